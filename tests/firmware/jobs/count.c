/* Counting. */
#include "../plain.h"
#include "ceiling.h"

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

static uint64_t joining(const uint64_t *masks, uint32_t n, uint32_t seed) {
    static uint32_t workspace[64 * 1024 / 4];
    size_t words = seed % 2 ? sizeof workspace / 4 : NQ_COUNT_MIN_WORDS(n);
    uint32_t allowed[NQ_MAX_COUNT_SIZE], made = 0;
    uint64_t most = 0;
    nq_counter counter;
    narrow_masks(masks, n, allowed);
    CHECK_EQ(nq_counter_init_masked(&counter, n, allowed, 0), NQ_OK);
    WATCH_STEPS(most, nq_counter_step(&counter, &budget, workspace, words, &(nq_tally){{0}}),
                status != NQ_PAUSED || ++made == 2000);
    return most;
}

static void count_steps(void) {
    const char *small = "step `nq_counter_step`, n = 8", *large = "step `nq_counter_step`, n = 14";
    report(small, dearest_count_step(8, NQ_COUNT_MIN_WORDS(8)));
    report(small, dearest_of_all(joining, 8, 140, 50));
    report(large, dearest_count_step(14, NQ_COUNT_MIN_WORDS(14)));
    report(large, dearest_count_step(14, 64 * 1024 / 4));
    report(large, dearest_of_all(joining, 14, 42, 10));
}

static void start(void) {
    nq_counter counter;
    nq_status status;
    MEASURE("step `nq_counter_init`, n = 28", status = nq_counter_init(&counter, 28, 0));
    CHECK_EQ(status, NQ_OK);
}

static uint64_t counting_a_puzzle(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint64_t workspace[NQ_COMPLETE_WORDS(8)], total, most = 0;
    nq_puzzle_counter counter;
    (void)seed;
    CHECK_EQ(nq_puzzle_counter_init(&counter, n, masks, workspace, SIZE_MAX), NQ_OK);
    WATCH_STEPS(most, nq_puzzle_counter_step(&counter, &budget, workspace, SIZE_MAX, &total),
                status != NQ_PAUSED);
    return most;
}

void measure_count(void) {
    RUN(count);
    RUN(start);
    RUN(count_steps);
    report("step `nq_puzzle_counter_step`, n = 8", dearest_of_all(counting_a_puzzle, 8, 700, 100));
}
