/*
 * The conformance suite: one C program for desktops and for firmware in an emulator.
 *
 * Each area is a file that defines test_<area>(), and areas.mk finds it. The suite also runs
 * on several threads at once, so tests keep no mutable statics and take buffers from GUARDED:
 * at most 512 KiB in one test, and 48 KiB under NQ_16_BIT, where int has 16 bits too.
 */
#ifndef SUITE_H
#define SUITE_H

#include <string.h>

#include "nqueens.h"

/* A file such as board_8.c defines NQ_MAX_N and includes board.c. This names its entry point. */
#ifdef NQ_MAX_N
#define AT_WIDTH(name) NQ_AT_WIDTH_(name)
#else
#define AT_WIDTH(name) name
#endif

/* A failed check prints its place and ends the program. */
#define CHECK(condition) check_true(condition, WORDING(condition), __FILE__, __LINE__)
#define CHECK_EQ(actual, expected) \
    check_equal((int64_t)(actual), (int64_t)(expected), WORDING(actual), __FILE__, __LINE__)
void check_true(bool holds, const char *what, const char *file, int line);
void check_equal(int64_t actual, int64_t expected, const char *what, const char *file, int line);

/* An ATmega328P has no flash to spare for the text of each check. */
#ifdef __AVR__
#define WORDING(expression) "the value"
#else
#define WORDING(expression) #expression
#endif

/* Runs one test, then releases its buffers. */
#define RUN(test) (test(), release_buffers())

/* A buffer filled with FILL_BYTE, between guard bytes. It is aligned only as its type needs. To
 * valgrind it is uninitialised. */
#define GUARDED(type, count) ((type *)guarded(count, sizeof(type)))
#define FILL_BYTE 0xA5
void *guarded(size_t count, size_t element);

/* Checks the guard bytes of every buffer of this thread, and frees them all. */
void release_buffers(void);

/* Whether every byte still holds FILL_BYTE. */
bool untouched(const void *buffer, size_t bytes);

/* Whether two states hold the same bytes, padding included. */
bool same_state(const void *state, const void *copy, size_t bytes);

/* The next number of a repeatable random sequence. The seed must not be 0. */
uint32_t random_next(uint32_t *seed);

/* Overwrites a few random bytes of a buffer, or all but the first four. */
void scribble(void *buffer, size_t bytes, uint32_t *seed);

/* Compares every pair of queens, without the library. */
bool is_solution(const uint8_t *columns, uint32_t n);

/* The number of solutions, for n up to 14. */
uint64_t published_total(uint32_t n);

#endif
