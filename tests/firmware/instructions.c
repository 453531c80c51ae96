/* Exact instruction counts on RV32, under QEMU's -icount. Prints one "name: count" a line. */
#include <stdio.h>

#include "../c/suite.h"
#include "plain.h"

static uint64_t instructions(void) {
    uint32_t high, low, again;
    do {
        __asm__ volatile(
            ".option push\n.option arch, +zicsr\n"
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
    uint8_t *ours = GUARDED(uint8_t, N *(BOARDS + 1)), *next = ours;
    uint8_t *theirs = GUARDED(uint8_t, N *(BOARDS + 1));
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
    WATCH_STEPS(most, nq_counter_step(&counter, &budget, workspace, words, &tally),
                status == NQ_OK);
    return most;
}

static void count_steps(void) {
    report("step `nq_counter_step`, n = 8, least workspace",
           dearest_count_step(8, NQ_COUNT_MIN_WORDS(8)));
    report("step `nq_counter_step`, n = 14, least workspace",
           dearest_count_step(14, NQ_COUNT_MIN_WORDS(14)));
    report("step `nq_counter_step`, n = 14, 64 KiB", dearest_count_step(14, 64 * 1024 / 4));
}

/* Solutions and hints for a board with about a tenth of its squares blocked. */
static void solver_steps(uint32_t n, const char *step_name, const char *hints_name) {
    size_t words = NQ_COMPLETE_WORDS(n);
    uint64_t *workspace = GUARDED(uint64_t, words), *masks = GUARDED(uint64_t, n), most = 0;
    uint8_t *columns = GUARDED(uint8_t, n);
    uint32_t seed = 1, calls = 0;
    nq_complete solver;
    memset(masks, 0xFF, n * sizeof *masks);
    for (uint32_t i = 0; i < n * n / 10; i++)
        masks[i % n] &= ~((uint64_t)1 << random_next(&seed) % n);

    CHECK_EQ(nq_complete_init(&solver, n, masks, 0, workspace, words), NQ_OK);
    WATCH_STEPS(most, nq_complete_step(&solver, &budget, workspace, words, columns, n),
                status == NQ_DONE || ++calls == 20000);
    report(step_name, most);

    most = 0;
    CHECK_EQ(nq_complete_init(&solver, n, masks, 0, workspace, words), NQ_OK);
    WATCH_STEPS(most, nq_complete_hints(&solver, &budget, workspace, words, masks, n),
                status != NQ_PAUSED);
    report(hints_name, most);
}

/* A random board, its check, and its completion once the last 64 rows are open again. */
static void large_steps(void) {
    enum { N = 1000, OPEN = 64, WORDS = NQ_LARGE_WORDS(N, OPEN) };
    uint64_t *workspace = GUARDED(uint64_t, WORDS), most[3] = {0};
    uint32_t *columns = GUARDED(uint32_t, N);
    nq_large large;
    for (int round = 0; round < 2; round++) {
        for (int row = round ? N - OPEN : 0; row < N; row++) columns[row] = NQ_LARGE_OPEN;
        CHECK_EQ(nq_large_init(&large, N, 1), NQ_OK);
        WATCH_STEPS(most[round],
                    nq_large_step(&large, &budget, NULL, 0, workspace, WORDS, columns, N, NULL),
                    status != NQ_PAUSED);
    }
    CHECK_EQ(nq_large_init(&large, N, 1), NQ_OK);
    WATCH_STEPS(most[2], nq_large_check(&large, &budget, columns, N, workspace, WORDS, NULL),
                status != NQ_PAUSED);
    report("step `nq_large_step`, n = 1000, every row open", most[0]);
    report("step `nq_large_step`, n = 1000, 64 rows open", most[1]);
    report("step `nq_large_check`, n = 1000", most[2]);
}

/* The calls that start a job take no budget. Each is given its largest board. */
static void starts(void) {
    enum { N = NQ_MAX_BOARD_SIZE, WORDS = NQ_COMPLETE_WORDS(N) };
    uint64_t *workspace = GUARDED(uint64_t, WORDS), *masks = GUARDED(uint64_t, N);
    uint32_t *narrow = GUARDED(uint32_t, N);
    nq_search search;
    nq_counter counter;
    nq_complete solver;
    nq_status status = NQ_OK;
    memset(masks, 0xFF, N * sizeof *masks);
    memset(narrow, 0xFF, N * sizeof *narrow);
    MEASURE("step `nq_search_init_masked`, n = 32",
            status |= nq_search_init_masked(&search, 32, narrow));
    MEASURE("step `nq_counter_init`, n = 28", status |= nq_counter_init(&counter, 28, 0));
    MEASURE("step `nq_complete_init`, n = 64",
            status |= nq_complete_init(&solver, N, masks, 0, workspace, WORDS));
    CHECK_EQ(status, NQ_OK);
}

int main(void) {
    RUN(enumerate);
    RUN(count);
    RUN(search_steps);
    RUN(count_steps);
    solver_steps(8, "step `nq_complete_step`, n = 8", "step `nq_complete_hints`, n = 8");
    solver_steps(64, "step `nq_complete_step`, n = 64", "step `nq_complete_hints`, n = 64");
    RUN(large_steps);
    RUN(starts);
    return 0;
}
