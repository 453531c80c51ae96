/* Counting instructions on RV32. Each file beside this one measures one job. */
#ifndef METER_H
#define METER_H

#include <stdio.h>

#include "../../c/suite.h"

void measure_search(void);
void measure_list(void);
void measure_count(void);
void measure_complete(void);
void measure_play(void);
void measure_play_8(void);
void measure_play_16(void);
void measure_large(void);

static inline uint64_t instructions(void) {
    uint32_t high, low, again;
    do {
        __asm__ volatile(
            ".option push\n.option arch, +zicsr\n"
            "csrr %0, minstreth\ncsrr %1, minstret\ncsrr %2, minstreth\n.option pop"
            : "=r"(high), "=r"(low), "=r"(again)::"memory");
    } while (high != again);
    return (uint64_t)high << 32 | low;
}

/* If several reports have one name, measure.py takes the greatest count. */
static inline void report(const char *name, uint64_t count) {
    printf("%s: %llu\n", name, (unsigned long long)count);
}

/* Runs the statement, and reports its instructions. */
#define MEASURE(name, ...)                    \
    do {                                      \
        uint64_t start = instructions();      \
        __VA_ARGS__;                          \
        report(name, instructions() - start); \
    } while (0)

/* Repeats a call that reads `budget`, one step at a time, until `finished` holds for its `status`.
 * Raises `most` to the instructions of the dearest call. */
#define WATCH_STEPS(most, call, finished)        \
    for (;;) {                                   \
        uint32_t budget = 1;                     \
        uint64_t start = instructions();         \
        nq_status status = call;                 \
        uint64_t taken = instructions() - start; \
        if (taken > most) most = taken;          \
        CHECK(status >= NQ_OK);                  \
        if (finished) break;                     \
    }

#endif
