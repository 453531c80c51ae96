/* Large boards. */
#include "meter.h"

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

/* The exact solver's dearest step here places the first queen when every square is free. */
static void exact_steps(void) {
    enum { N = NQ_MAX_BOARD_SIZE, WORDS = NQ_LARGE_WORDS(N, N) };
    uint64_t *workspace = GUARDED(uint64_t, WORDS), most = 0;
    uint32_t *columns = GUARDED(uint32_t, N);
    nq_large large;
    for (uint32_t seed = 0; seed < 10; seed++) {
        for (int row = 0; row < N; row++) columns[row] = NQ_LARGE_OPEN;
        CHECK_EQ(nq_large_init(&large, N, seed), NQ_OK);
        WATCH_STEPS(most,
                    nq_large_step(&large, &budget, NULL, 0, workspace, WORDS, columns, N, NULL),
                    status != NQ_PAUSED);
    }
    report("step `nq_large_step`, n = 64, every row open", most);
}

/* Half of the formula's board, which takes forced queens and walks to finish. */
static void erased_steps(void) {
    enum { N = 1000, OPEN = 500, WORDS = NQ_LARGE_WORDS(N, OPEN) };
    uint64_t *workspace = GUARDED(uint64_t, WORDS), most = 0;
    uint32_t *columns = GUARDED(uint32_t, N);
    nq_large large;
    for (uint32_t row = 0; row < N; row++) {
        CHECK_EQ(nq_large_column(N, row, &columns[row]), NQ_OK);
        if (row < OPEN) columns[row] = NQ_LARGE_OPEN;
    }
    CHECK_EQ(nq_large_init(&large, N, 1), NQ_OK);
    WATCH_STEPS(most, nq_large_step(&large, &budget, NULL, 0, workspace, WORDS, columns, N, NULL),
                status != NQ_PAUSED);
    report("step `nq_large_step`, n = 1000, 500 rows open", most);
}

void measure_large(void) {
    RUN(large_steps);
    RUN(erased_steps);
    RUN(exact_steps);
}
