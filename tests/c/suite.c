/* The helpers of suite.h. */
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef WITH_VALGRIND
#include <valgrind/memcheck.h>
#else
#define VALGRIND_DISABLE_ERROR_REPORTING ((void)0)
#define VALGRIND_ENABLE_ERROR_REPORTING ((void)0)
#define VALGRIND_MAKE_MEM_NOACCESS(start, bytes) ((void)0)
#define VALGRIND_MAKE_MEM_UNDEFINED(start, bytes) ((void)0)
#define VALGRIND_MAKE_MEM_DEFINED(start, bytes) ((void)0)
#endif

enum { GUARD_SIZE = 64, GUARD_BYTE = 0x5C };

/* An allocation: this header, `lead` guard bytes, the buffer, GUARD_SIZE guard bytes. */
typedef struct block {
    struct block *next;
    size_t lead, bytes;
    uint64_t body[];
} block;

#ifdef FIRMWARE
static block *blocks;
#else
static __thread block *blocks;
#endif

void check_equal(int64_t actual, int64_t expected, const char *what, const char *file, int line) {
    if (actual == expected) return;
#ifdef __AVR__ /* Its printf has no long long. */
    printf("%s:%d: %s is %ld, not %ld\n", file, line, what, (long)actual, (long)expected);
#else
    printf("%s:%d: %s is %lld, not %lld\n", file, line, what, (long long)actual,
           (long long)expected);
#endif
    exit(1);
}

void check_true(bool holds, const char *what, const char *file, int line) {
    check_equal(holds, true, what, file, line);
}

static bool all_bytes_are(const void *buffer, size_t bytes, uint8_t value) {
    for (size_t i = 0; i < bytes; i++)
        if (((const uint8_t *)buffer)[i] != value) return false;
    return true;
}

void *guarded(size_t count, size_t element) {
    CHECK(count <= SIZE_MAX / 2 / element);
    size_t bytes = count * element;
    /* An odd multiple of the element's alignment shows up code that counts on more. */
    size_t alignment = element & (0 - element);
    size_t lead = GUARD_SIZE + (alignment < 8 ? alignment : 8);
    block *fresh = malloc(sizeof *fresh + lead + bytes + GUARD_SIZE);
    CHECK(fresh != NULL);
    fresh->next = blocks;
    fresh->lead = lead;
    fresh->bytes = bytes;
    blocks = fresh;

    uint8_t *buffer = (uint8_t *)fresh->body + lead;
    memset(buffer - lead, GUARD_BYTE, lead + bytes + GUARD_SIZE);
    memset(buffer, FILL_BYTE, bytes);
    VALGRIND_MAKE_MEM_UNDEFINED(buffer, bytes);
    VALGRIND_MAKE_MEM_NOACCESS(buffer - lead, lead);
    VALGRIND_MAKE_MEM_NOACCESS(buffer + bytes, GUARD_SIZE);
    return buffer;
}

void release_buffers(void) {
    while (blocks) {
        block *old = blocks;
        const uint8_t *before = (const uint8_t *)old->body;
        const uint8_t *after = before + old->lead + old->bytes;
        VALGRIND_MAKE_MEM_DEFINED(before, old->lead);
        VALGRIND_MAKE_MEM_DEFINED(after, GUARD_SIZE);
        CHECK(all_bytes_are(before, old->lead, GUARD_BYTE));
        CHECK(all_bytes_are(after, GUARD_SIZE, GUARD_BYTE));
        blocks = old->next;
        free(old);
    }
}

bool untouched(const void *buffer, size_t bytes) {
    VALGRIND_DISABLE_ERROR_REPORTING;
    volatile bool holds = false;
    if (all_bytes_are(buffer, bytes, FILL_BYTE)) holds = true;
    VALGRIND_ENABLE_ERROR_REPORTING;
    return holds;
}

bool same_state(const void *state, const void *copy, size_t bytes) {
    /* Valgrind holds the padding between a state's fields to be uninitialised. */
    VALGRIND_MAKE_MEM_DEFINED(state, bytes);
    VALGRIND_MAKE_MEM_DEFINED(copy, bytes);
    return memcmp(state, copy, bytes) == 0;
}

/* Marsaglia's xorshift. */
uint32_t random_next(uint32_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return *seed;
}

void scribble(void *buffer, size_t bytes, uint32_t *seed) {
    /* A few bytes get past the library's own checks more often than a whole buffer does. */
    enum { MARK_BYTES = 4 };
    bool whole = random_next(seed) % 4 == 0;
    size_t count = whole ? bytes : 1 + random_next(seed) % 16;
    /* A state that lost its mark would just be refused. */
    for (size_t i = whole ? MARK_BYTES : 0; i < count; i++) {
        size_t at = whole ? i : random_next(seed) % bytes;
        ((uint8_t *)buffer)[at] = (uint8_t)random_next(seed);
    }
}

bool is_solution(const uint8_t *columns, uint32_t n) {
    for (uint32_t row = 0; row < n; row++) {
        if (columns[row] >= n) return false;
        for (uint32_t above = 0; above < row; above++) {
            uint32_t apart = (uint32_t)abs(columns[row] - columns[above]);
            if (apart == 0 || apart == row - above) return false;
        }
    }
    return true;
}

/* OEIS A000170 (CC BY-SA 4.0). */
uint64_t published_total(uint32_t n) {
    static const uint32_t totals[] = {0,  1,   0,   0,    2,     10,    4,     40,
                                      92, 352, 724, 2680, 14200, 73712, 365596};
    CHECK(n < sizeof totals / sizeof *totals);
    return totals[n];
}
