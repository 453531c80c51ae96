/* Large boards. */
#include "ceiling.h"

#define MANY_OPEN "step `nq_large_step`, n = 1000, over 64 rows open"
#define FEW_OPEN "step `nq_large_step`, any n"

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
    report(MANY_OPEN, most[0]);
    report(FEW_OPEN, most[1]);
    report("step `nq_large_check`, n = 1000", most[2]);
}

/* Fills an empty board of `rows` rows, with a position's blocked squares at its top left. */
static uint64_t completing(uint32_t rows, const uint64_t *masks, uint32_t n, uint32_t seed) {
    static uint64_t workspace[NQ_LARGE_WORDS(1000, 64)];
    static uint32_t columns[1000];
    static nq_square blocked[64 * 64];
    uint64_t most = 0;
    uint32_t count = 0, made = 0;
    nq_large large;
    for (uint32_t at = 0; at < n * n; at++)
        if (!(masks[at / n] >> at % n & 1)) blocked[count++] = (nq_square){at / n, at % n};
    memset(columns, 0xFF, sizeof columns);
    CHECK_EQ(nq_large_init(&large, rows, seed), NQ_OK);
    WATCH_STEPS(
        most,
        nq_large_step(&large, &budget, blocked, count, workspace, SIZE_MAX, columns, rows, NULL),
        status != NQ_PAUSED || ++made == count + (rows > 64 ? 20000 : 5000));
    return most;
}

/* The exact solver takes these, so its dearest step is the job's. */
static uint64_t completing_few_rows(const uint64_t *masks, uint32_t n, uint32_t seed) {
    return completing(n, masks, n, seed);
}

static uint64_t completing_many_rows(const uint64_t *masks, uint32_t n, uint32_t seed) {
    return completing(1000, masks, n, seed);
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
    report(MANY_OPEN, most);
}

void measure_large(void) {
    RUN(large_steps);
    RUN(erased_steps);
    for (uint32_t seed = 20; seed < 30; seed++) report(FEW_OPEN, completing(64, NULL, 0, seed));
    report(MANY_OPEN, dearest_of_all(completing_many_rows, 16, 14, 2));
    report(FEW_OPEN, dearest_of_all(completing_few_rows, 64, 28, 1));
}
