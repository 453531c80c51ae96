/* Memory may start uninitialised, so the library writes all of it before a job can look at it. */
#include "suite.h"

/* The first size that the exact solver gives all its methods. */
enum { N = 9, WORDS = NQ_COMPLETE_WORDS(N), PLENTY = 100 };

/* A job may write FILL_BYTE, but hardly four of them in a row. */
static bool written(const void *memory, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 4)
        if (untouched((const uint8_t *)memory + at, 4)) return false;
    return true;
}

#define CHECK_INIT(type, call)                \
    do {                                      \
        type *state = GUARDED(type, 1);       \
        CHECK_EQ(call, NQ_OK);                \
        CHECK(written(state, sizeof *state)); \
    } while (0)

static const nq_mask none[N], open[N] = {511, 511, 511, 511, 511, 511, 511, 511, 511};

static void init_writes_the_whole_state(void) {
    uint64_t *workspace = GUARDED(uint64_t, WORDS);
    nq_coach *coach = GUARDED(nq_coach, 1);
    CHECK_EQ(nq_coach_init(coach, none, NULL, NULL, 1), NQ_OK);
    CHECK_EQ(nq_coach_move(coach, &(uint32_t){PLENTY}, GUARDED(nq_move, 1)), NQ_OK);

    CHECK_INIT(nq_search, nq_search_init(state, 1));
    CHECK_INIT(nq_search, nq_search_init_masked(state, 1, &(nq_search_mask){1}));
    CHECK_INIT(nq_maker, nq_maker_init(state, 1, NQ_GRADE_EASY, 1));
    CHECK_INIT(nq_coach, nq_coach_init(state, none, NULL, NULL, 1));
    CHECK_INIT(nq_explanation, nq_explanation_init(state, coach));
    CHECK_INIT(nq_complete, nq_complete_init(state, N, open, 1, workspace, WORDS));
#ifndef NQ_16_BIT
    CHECK_INIT(nq_list, nq_list_init(state, N, NULL, 0));
    CHECK_INIT(nq_counter, nq_counter_init(state, N, 0));
    CHECK_INIT(nq_puzzle_counter, nq_puzzle_counter_init(state, N, open, workspace, WORDS));
    CHECK_INIT(nq_large, nq_large_init(state, N, 1));
#endif
}

/* Takes a new `workspace`, and repeats the call with a budget of one step until it gives a result. */
#define CHECK_JOB(type, words, init, call)                \
    do {                                                  \
        type *workspace = GUARDED(type, words);           \
        nq_status status = init;                          \
        CHECK_EQ(status, NQ_OK);                          \
        for (status = NQ_PAUSED; status == NQ_PAUSED;) {  \
            uint32_t budget = 1;                          \
            status = call;                                \
        }                                                 \
        CHECK(status >= NQ_OK);                           \
        CHECK(written(workspace, sizeof(type) * (words))); \
    } while (0)

static void the_solver_gets_a_written_workspace(void) {
    nq_complete *solver = GUARDED(nq_complete, 1);
    nq_coach *coach = GUARDED(nq_coach, 1);
    uint8_t columns[N];
    nq_mask masks[N];
    nq_move next;
    CHECK_JOB(uint64_t, WORDS, nq_complete_init(solver, N, open, 1, workspace, WORDS),
              nq_complete_step(solver, &budget, workspace, WORDS, columns, N));
    CHECK_JOB(uint64_t, WORDS, nq_complete_init(solver, N, open, 1, workspace, WORDS),
              nq_complete_hints(solver, &budget, workspace, WORDS, masks, N));
    CHECK_JOB(uint64_t, WORDS, nq_coach_init(coach, none, NULL, NULL, N),
              nq_coach_move_exact(coach, &budget, workspace, WORDS, &next));
    /* Once the move has come, the next call may bring another workspace. */
    CHECK_JOB(uint64_t, WORDS, NQ_OK, nq_coach_move_exact(coach, &budget, workspace, WORDS, &next));
}

#ifndef NQ_16_BIT
static void lists_and_counts_get_a_written_workspace(void) {
    enum { JOIN_WORDS = 5000 };
    nq_counter *counter = GUARDED(nq_counter, 1);
    nq_puzzle_counter *puzzle_counter = GUARDED(nq_puzzle_counter, 1);
    nq_tally tally;
    uint64_t total;
    nq_list *list = GUARDED(nq_list, 1), *part = GUARDED(nq_list, 1);
    uint8_t board[N];
    size_t stored;
    CHECK_JOB(uint64_t, WORDS, nq_list_init(list, N, NULL, 0),
              nq_list_fill(list, &budget, workspace, WORDS, board, N, &stored));
    CHECK_JOB(uint64_t, WORDS, nq_list_init(list, N, NULL, 0),
              nq_list_split(list, &budget, workspace, WORDS, part));
    CHECK_JOB(uint32_t, JOIN_WORDS, nq_counter_init(counter, N, 0),
              nq_counter_step(counter, &budget, workspace, JOIN_WORDS, &tally));
    CHECK_JOB(uint64_t, WORDS, nq_puzzle_counter_init(puzzle_counter, N, open, workspace, WORDS),
              nq_puzzle_counter_step(puzzle_counter, &budget, workspace, WORDS, &total));
    CHECK_JOB(uint64_t, WORDS, NQ_OK,
              ((void)budget, nq_count_puzzle(N, open, workspace, WORDS, &total)));
}

static void a_large_board_gets_a_written_workspace(void) {
    enum { ROWS = 50, LARGE_WORDS = NQ_LARGE_WORDS(ROWS, ROWS) };
    nq_large *large = GUARDED(nq_large, 1);
    uint32_t *columns = memset(GUARDED(uint32_t, ROWS), 0xFF, ROWS * sizeof *columns);
    CHECK_JOB(
        uint64_t, LARGE_WORDS, nq_large_init(large, ROWS, 1),
        nq_large_step(large, &budget, NULL, 0, workspace, LARGE_WORDS, columns, ROWS, NULL));
}
#endif

#if !defined(NQ_16_BIT) && !defined(FIRMWARE)
static void the_join_of_a_whole_count_gets_a_written_workspace(void) {
    enum { ROWS = 12, COUNT_WORDS = NQ_COUNT_WORDS(ROWS), ALL = NQ_COUNT_PUZZLE_WORDS(ROWS) };
    nq_mask all[ROWS];
    uint64_t total;
    memset(all, 0xFF, sizeof all);
    CHECK_JOB(uint32_t, COUNT_WORDS, NQ_OK,
              ((void)budget, nq_count(ROWS, workspace, COUNT_WORDS, &total)));
    release_buffers();
    CHECK_JOB(uint64_t, ALL, NQ_OK,
              ((void)budget, nq_count_puzzle(ROWS, all, workspace, ALL, &total)));
}

/* A workspace can be 128 MiB, which would take far longer to clear than this puzzle to count. */
static void a_sparse_puzzle_leaves_the_words_of_the_join_alone(void) {
    enum { ALL = NQ_COUNT_PUZZLE_WORDS(N), JOIN_WORDS = NQ_COUNT_WORDS(N) / 2 };
    uint64_t *workspace = GUARDED(uint64_t, ALL), total;
    CHECK_EQ(nq_count_puzzle(N, none, workspace, ALL, &total), NQ_OK);
    CHECK(untouched(workspace + ALL - JOIN_WORDS, 8 * JOIN_WORDS));
}
#endif

void test_uninitialised(void) {
    RUN(init_writes_the_whole_state);
    RUN(the_solver_gets_a_written_workspace);
#ifndef NQ_16_BIT
    RUN(lists_and_counts_get_a_written_workspace);
    RUN(a_large_board_gets_a_written_workspace);
#ifndef FIRMWARE
    RUN(the_join_of_a_whole_count_gets_a_written_workspace);
    RUN(a_sparse_puzzle_leaves_the_words_of_the_join_alone);
#endif
#endif
}
