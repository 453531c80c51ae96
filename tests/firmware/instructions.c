/* Exact instruction counts on RV32, under QEMU's -icount. Prints one "name: count" a line. */
#include <stdio.h>

#include "../c/suite.h"
#include "plain.h"

static uint64_t instructions(void) {
    uint32_t high, low, again;
    do {
        __asm__ volatile(".option push\n.option arch, +zicsr\n"
                         "csrr %0, minstreth\ncsrr %1, minstret\ncsrr %2, minstreth\n.option pop"
                         : "=r"(high), "=r"(low), "=r"(again)::"memory");
    } while (high != again);
    return (uint64_t)high << 32 | low;
}

static void report(const char *name, uint64_t count) {
    printf("%s: %llu\n", name, (unsigned long long)count);
}

/* Runs the statement, and reports its instructions. */
#define MEASURE(name, ...)                    \
    do {                                      \
        uint64_t start = instructions();      \
        __VA_ARGS__;                          \
        report(name, instructions() - start); \
    } while (0)

static void enumerate(void) {
    enum { N = 10, BOARDS = 724 };
    uint8_t *ours = GUARDED(uint8_t, N * (BOARDS + 1)), *next = ours;
    uint8_t *theirs = GUARDED(uint8_t, N * (BOARDS + 1));
    nq_search search;
    plain_search plain;
    MEASURE("enumerate", {
        nq_search_init(&search, N);
        while (nq_search_next(&search, next, N) == NQ_OK) next += N;
    });
    CHECK_EQ(next - ours, N * BOARDS);
    MEASURE("plain enumerate", {
        plain_init(&plain, N);
        for (next = theirs; plain_next(&plain, next);) next += N;
    });
    CHECK(memcmp(ours, theirs, N * (BOARDS + 1)) == 0);
}

static void count(void) {
    uint64_t total;
    MEASURE("plain count", total = plain_count(14));
    CHECK_EQ(total, published_total(14));
}

int main(void) {
    RUN(enumerate);
    RUN(count);
    return 0;
}
