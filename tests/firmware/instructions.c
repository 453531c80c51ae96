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

/* Repeats a call that reads `budget`, one step at a time, until `finished` holds for its `status`.
 * Raises `most` to the instructions of the dearest call. */
#define WATCH_STEPS(most, call, finished)                \
    for (;;) {                                           \
        uint32_t budget = 1;                             \
        uint64_t start = instructions();                 \
        nq_status status = call;                         \
        uint64_t taken = instructions() - start;         \
        if (taken > most) most = taken;                  \
        CHECK(status >= NQ_OK);                          \
        if (finished) break;                             \
    }

/* The masks of a board whose only open squares are one solution, for n = 6k + 2. */
static uint32_t *single_solution(uint32_t n) {
    uint32_t *allowed = GUARDED(uint32_t, n), half = n / 2;
    for (uint32_t row = 0; row < n; row++) allowed[row] = 1u << (2 * row + 1 + (row >= half)) % n;
    allowed[half] = 1 << 2;
    allowed[half + 1] = 1 << 0;
    allowed[n - 1] = 1 << 4;
    return allowed;
}

/* A step costs most when it writes a board of 32 rows, or goes back up through all of them. */
static void search_steps(void) {
    enum { N = NQ_MAX_SEARCH_SIZE };
    nq_search search;
    uint8_t columns[N] = {0};
    uint64_t most = 0;
    CHECK_EQ(nq_search_init_masked(&search, N, single_solution(N)), NQ_OK);
    WATCH_STEPS(most, nq_search_step(&search, &budget, columns, N), status == NQ_DONE);
    CHECK(is_solution(columns, N));
    report("step `nq_search_step`, n = 32", most);
}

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
    enum { N = 14, WORDS = 64 * 1024 / 4, LEAST = NQ_COUNT_MIN_WORDS(N) };
    uint32_t *workspace = GUARDED(uint32_t, WORDS);
    uint64_t totals[4] = {0};
    MEASURE("plain count", totals[0] = plain_count(N));
    MEASURE("count in 64 KiB", nq_count(N, workspace, WORDS, &totals[1]));
    MEASURE("count in least", nq_count(N, workspace, LEAST, &totals[2]));
    MEASURE("count by search", nq_count_search(N, &totals[3]));
    for (int i = 0; i < 4; i++) CHECK_EQ(totals[i], published_total(N));
}

static uint64_t dearest_count_step(uint32_t n, size_t words) {
    uint32_t *workspace = GUARDED(uint32_t, words);
    nq_counter counter;
    nq_tally tally;
    uint64_t most = 0;
    CHECK_EQ(nq_counter_init(&counter, n, NQ_COUNT_FUNDAMENTAL), NQ_OK);
    WATCH_STEPS(most, nq_counter_step(&counter, &budget, workspace, words, &tally), status == NQ_OK);
    return most;
}

static void count_steps(void) {
    report("step `nq_counter_step`, n = 8, least workspace", dearest_count_step(8, NQ_COUNT_MIN_WORDS(8)));
    report("step `nq_counter_step`, n = 14, least workspace", dearest_count_step(14, NQ_COUNT_MIN_WORDS(14)));
    report("step `nq_counter_step`, n = 14, 64 KiB", dearest_count_step(14, 64 * 1024 / 4));
}

int main(void) {
    RUN(enumerate);
    RUN(count);
    RUN(search_steps);
    RUN(count_steps);
    return 0;
}
