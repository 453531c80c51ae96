/* Counting. */
#include "../plain.h"
#include "meter.h"

/* nq_count backtracks at this size, but a counter always runs the join. */
static uint64_t joined(uint32_t n, uint32_t *workspace, size_t words) {
    nq_counter counter;
    nq_tally tally;
    uint32_t budget = UINT32_MAX;
    uint64_t total = 0;
    CHECK_EQ(nq_counter_init(&counter, n, 0), NQ_OK);
    CHECK_EQ(nq_counter_step(&counter, &budget, workspace, words, &tally), NQ_OK);
    CHECK_EQ(nq_tally_finish(&tally, &counter, &total), NQ_OK);
    return total;
}

static void count(void) {
    enum { N = 14, WORDS = 64 * 1024 / 4, LEAST = NQ_COUNT_MIN_WORDS(N) };
    uint32_t *workspace = GUARDED(uint32_t, WORDS);
    uint64_t totals[4] = {0};
    MEASURE("plain count", totals[0] = plain_count(N));
    MEASURE("join in 64 KiB", totals[1] = joined(N, workspace, WORDS));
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

static void start(void) {
    nq_counter counter;
    nq_status status;
    MEASURE("step `nq_counter_init`, n = 28", status = nq_counter_init(&counter, 28, 0));
    CHECK_EQ(status, NQ_OK);
}

/* The empty board, and boards with more and more squares blocked. */
static void puzzle_steps(void) {
    enum { N = 8, WORDS = NQ_COMPLETE_WORDS(N) };
    uint64_t workspace[WORDS], masks[N], total, most = 0;
    uint32_t seed = 1;
    nq_puzzle_counter counter;
    for (uint32_t number = 0; number < 1000; number++) {
        if (number % 25 == 0) memset(masks, 0xFF, sizeof masks);
        CHECK_EQ(nq_puzzle_counter_init(&counter, N, masks, workspace, WORDS), NQ_OK);
        WATCH_STEPS(most, nq_puzzle_counter_step(&counter, &budget, workspace, WORDS, &total),
                    status != NQ_PAUSED);
        masks[number % N] &= ~(1u << random_next(&seed) % N);
    }
    report("step `nq_puzzle_counter_step`, n = 8", most);
}

void measure_count(void) {
    RUN(count);
    RUN(start);
    RUN(count_steps);
    RUN(puzzle_steps);
}
