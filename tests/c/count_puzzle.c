/* Counting a puzzle by the best method. */
#include "suite.h"

typedef struct {
    nq_puzzle_counter *counter;
    uint32_t n;
    uint64_t *allowed, *workspace, *total;
    size_t words;
} job;

static job empty_board(uint32_t n, size_t words) {
    job j = {GUARDED(nq_puzzle_counter, 1), n,    GUARDED(uint64_t, n), GUARDED(uint64_t, words),
             GUARDED(uint64_t, 1),          words};
    memset(j.allowed, 0xFF, n * sizeof *j.allowed);
    return j;
}

static nq_status count(job j) {
    return nq_count_puzzle(j.n, j.allowed, j.workspace, j.words, j.total);
}

static nq_status init(job j) {
    return nq_puzzle_counter_init(j.counter, j.n, j.allowed, j.workspace, j.words);
}

static nq_status step(job j, uint32_t *budget) {
    return nq_puzzle_counter_step(j.counter, budget, j.workspace, j.words, j.total);
}

static uint64_t total_in_slices(job j, uint32_t slice) {
    uint32_t budget = 0;
    nq_status status;
    CHECK_EQ(init(j), NQ_OK);
    for (; (status = step(j, &budget)) == NQ_PAUSED; budget = slice) CHECK_EQ(budget, 0);
    CHECK_EQ(status, NQ_OK);

    const uint64_t total = *j.total;
    *j.total = 77, budget = 5;
    CHECK(step(j, &budget) == NQ_OK && budget == 5 && *j.total == total);
    return total;
}

static bool can_join(void) {
    return nq_count_puzzle_words(8) > NQ_COMPLETE_WORDS(8);
}

static void the_macros_bound_the_function(void) {
    for (uint32_t n = 1; n <= NQ_MAX_BOARD_SIZE; n++)
        CHECK_EQ(nq_count_puzzle_words(n),
                 can_join() ? NQ_COUNT_PUZZLE_WORDS(n) : NQ_COMPLETE_WORDS(n));
#ifdef FIRMWARE
    CHECK_EQ(NQ_COUNT_PUZZLE_WORDS(8), nq_count_puzzle_words(8));
#endif
    CHECK(nq_count_puzzle_words(0) == 0 && nq_count_puzzle_words(NQ_MAX_BOARD_SIZE + 1) == 0);
}

static void empty_boards_give_the_published_counts(void) {
    for (uint32_t n = 1; n <= (can_join() ? 12u : 9u); n++) {
        job least = empty_board(n, NQ_COMPLETE_WORDS(n)),
            most = empty_board(n, nq_count_puzzle_words(n));
        CHECK(count(least) == NQ_OK && *least.total == published_total(n));
        CHECK_EQ(total_in_slices(most, n), published_total(n));
        most.words = SIZE_MAX, *most.total = 77;
        CHECK(count(most) == NQ_OK && *most.total == published_total(n));
        release_buffers();
    }
}

static void puzzles_agree_with_the_search(void) {
    uint32_t seed = 7, narrow[11];
    uint64_t solutions = 0;
    for (uint32_t round = 0; round < (can_join() ? 33u : 27u); round++) {
        const uint32_t n = 1 + round / 3;
        job j = empty_board(n, nq_count_puzzle_words(n));
        nq_search search;
        uint8_t columns[11];
        uint64_t expected = 0;
        for (uint32_t row = 0; row < n; row++) {
            narrow[row] = 0;
            for (uint32_t draw = 0; draw < 2 + round % 3; draw++) narrow[row] |= random_next(&seed);
            j.allowed[row] = narrow[row];
        }
        CHECK_EQ(nq_search_init_masked(&search, n, narrow), NQ_OK);
        while (nq_search_next(&search, columns, n) == NQ_OK) expected++;
        CHECK_EQ(total_in_slices(j, 100), expected);
        solutions += expected;
        release_buffers();
    }
    CHECK(solutions > 100);
}

static void check_both_refuse(job j, nq_status why) {
    CHECK_EQ(count(j), why);
    CHECK_EQ(init(j), why);
}

static void misuse_is_refused(void) {
    const uint32_t bad_sizes[] = {0, NQ_MAX_BOARD_SIZE + 1, 256 + 8, UINT32_MAX};
    job j = empty_board(8, NQ_COMPLETE_WORDS(8)), bad;
    nq_puzzle_counter *before = GUARDED(nq_puzzle_counter, 1);
    uint32_t budget = 5;
    for (int i = 0; i < 4; i++)
        bad = j, bad.n = bad_sizes[i], check_both_refuse(bad, NQ_ERROR_SIZE);
    bad = j, bad.allowed = NULL, check_both_refuse(bad, NQ_ERROR_NULL);
    bad = j, bad.workspace = NULL, check_both_refuse(bad, NQ_ERROR_NULL);
    bad = j, bad.words--, check_both_refuse(bad, NQ_ERROR_WORKSPACE);
    bad = j, bad.total = NULL, bad.counter = NULL, check_both_refuse(bad, NQ_ERROR_NULL);
    CHECK(untouched(j.counter, sizeof *j.counter) && untouched(j.workspace, 8 * j.words));

    CHECK_EQ(init(j), NQ_OK);
    bad = j, bad.counter = memset(before, 0, sizeof *before);
    CHECK_EQ(step(bad, &budget), NQ_ERROR_STATE);
    *before = *j.counter;
    CHECK_EQ(step(j, NULL), NQ_ERROR_NULL);
    bad = j, bad.counter = NULL, CHECK_EQ(step(bad, &budget), NQ_ERROR_NULL);
    bad = j, bad.workspace = NULL, CHECK_EQ(step(bad, &budget), NQ_ERROR_NULL);
    bad = j, bad.total = NULL, CHECK_EQ(step(bad, &budget), NQ_ERROR_NULL);
    bad = j, bad.words--, CHECK_EQ(step(bad, &budget), NQ_ERROR_WORKSPACE);
    CHECK(budget == 5 && untouched(j.total, sizeof *j.total));
    CHECK(same_state(j.counter, before, sizeof *before));
}

/* Starts the count, and stops on the step in which a desktop begins to weigh the methods. That
 * step writes the join's state, which follows the solver's words. */
static void run_to_the_weighing(job j) {
    const uint64_t *state = j.workspace + NQ_LIST_WORDS(j.n), zeros[16] = {0};
    memset(j.workspace, 0, 8 * j.words);
    CHECK_EQ(init(j), NQ_OK);
    while (memcmp(state, zeros, sizeof zeros) == 0) CHECK_EQ(step(j, &(uint32_t){1}), NQ_PAUSED);
}

/* The workspace would hold the vector search or the join, but not both. */
static void a_middling_workspace_goes_to_the_join(void) {
    if (!can_join()) return;
    job j = empty_board(12, NQ_COMPLETE_WORDS(12) + 112 + NQ_COUNT_VECTOR_WORDS(12) / 2);
    CHECK(count(j) == NQ_OK && *j.total == published_total(12));
    CHECK(!untouched(j.workspace + j.words - 1, 8));
}

/* The budgets end in the weighing and in the join. */
static void a_cleared_workspace_is_an_error_and_no_count(void) {
    if (!can_join()) return;
    job j = empty_board(12, nq_count_puzzle_words(12));
    for (uint32_t steps = 1; steps <= 51; steps += 50) {
        run_to_the_weighing(j);
        CHECK_EQ(step(j, &(uint32_t){steps}), NQ_PAUSED);
        memset(j.workspace, 0, 8 * j.words);
        CHECK_EQ(step(j, &(uint32_t){UINT32_MAX}), NQ_ERROR_STATE);
    }
}

/* The budgets end in the trial, in the weighing and in the join. */
static void scribbles_stay_in_bounds_and_in_budget(void) {
    job j = empty_board(11, nq_count_puzzle_words(11));
    uint32_t seed = 3;
    for (int round = 0; round < 120; round++) {
        bool is_past_trial = can_join() && round % 4 > 1;
        uint32_t budget = (is_past_trial ? 0 : 1000) + random_next(&seed) % 60;
        uint64_t *words = j.workspace + (is_past_trial ? NQ_LIST_WORDS(11) : 0);
        if (is_past_trial)
            run_to_the_weighing(j);
        else
            CHECK_EQ(init(j), NQ_OK);
        CHECK(step(j, &budget) >= NQ_OK);
        if (round % 3)
            scribble(j.counter, sizeof *j.counter, &seed);
        else
            scribble(words, j.words < 500 ? 8 * j.words : 8 * 500, &seed);
        budget = 50;
        step(j, &budget);
        CHECK(budget <= 50);
    }
}

void test_count_puzzle(void) {
    RUN(the_macros_bound_the_function);
    RUN(empty_boards_give_the_published_counts);
    RUN(puzzles_agree_with_the_search);
    RUN(misuse_is_refused);
    RUN(a_middling_workspace_goes_to_the_join);
    RUN(a_cleared_workspace_is_an_error_and_no_count);
    RUN(scribbles_stay_in_bounds_and_in_budget);
}
