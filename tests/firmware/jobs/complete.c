/* The exact solver and hints. */
#include "ceiling.h"

static uint64_t workspace[NQ_COMPLETE_WORDS(NQ_MAX_BOARD_SIZE)];

/* How many steps of each puzzle are watched. */
static uint32_t calls(uint32_t n) {
    return n <= 8 ? 5000 : n <= 16 ? 400 : 1200;
}

static uint64_t solving(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint8_t columns[NQ_MAX_BOARD_SIZE];
    uint64_t most = 0;
    uint32_t made = 0;
    nq_complete solver;
    CHECK_EQ(nq_complete_init(&solver, n, masks, seed, workspace, SIZE_MAX), NQ_OK);
    WATCH_STEPS(most, nq_complete_step(&solver, &budget, workspace, SIZE_MAX, columns, n),
                status == NQ_DONE || ++made == calls(n));
    return most;
}

static uint64_t hinting(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint64_t hints[NQ_MAX_BOARD_SIZE], most = 0;
    uint32_t made = 0;
    nq_complete solver;
    CHECK_EQ(nq_complete_init(&solver, n, masks, seed, workspace, SIZE_MAX), NQ_OK);
    WATCH_STEPS(most, nq_complete_hints(&solver, &budget, workspace, SIZE_MAX, hints, n),
                status != NQ_PAUSED || ++made == calls(n));
    return most;
}

static void start(void) {
    enum { N = NQ_MAX_BOARD_SIZE, WORDS = NQ_COMPLETE_WORDS(N) };
    uint64_t *masks = GUARDED(uint64_t, N);
    nq_complete solver;
    nq_status status;
    MEASURE("step `nq_complete_init`, n = 64",
            status = nq_complete_init(&solver, N, masks, 0, workspace, WORDS));
    CHECK_EQ(status, NQ_OK);
}

/* Hints, against what a caller could do without them: join the solutions of the ordered search. */
static void small_hints(void) {
    enum { N = 8, WORDS = NQ_COMPLETE_WORDS(N), PUZZLES = 1000 };
    uint64_t ours = 0, by_search = 0;
    uint32_t seed = 1;
    for (int number = 0; number < PUZZLES; number++) {
        uint64_t masks[N], hints[N] = {0};
        uint32_t narrow[N], used[N] = {0}, budget = UINT32_MAX;
        uint8_t columns[N];
        nq_complete solver;
        nq_search search;
        played_board(masks, N, &seed);
        for (int row = 0; row < N; row++) narrow[row] = (uint32_t)masks[row];

        uint64_t first = instructions();
        nq_complete_init(&solver, N, masks, 0, workspace, WORDS);
        nq_complete_hints(&solver, &budget, workspace, WORDS, hints, N);
        uint64_t second = instructions();
        nq_search_init_masked(&search, N, narrow);
        while (nq_search_next(&search, columns, N) == NQ_OK)
            for (int row = 0; row < N; row++) used[row] |= 1u << columns[row];
        by_search += instructions() - second;
        ours += second - first;
        for (int row = 0; row < N; row++) CHECK_EQ(hints[row], used[row]);
    }
    report("hints 8x8", ours / PUZZLES);
    report("hints 8x8 by search", by_search / PUZZLES);
}

void measure_complete(void) {
    RUN(small_hints);
    RUN(start);
    report("step `nq_complete_step`, n = 8", dearest_of_all(solving, 8, 3000, 100));
    report("step `nq_complete_hints`, n = 8", dearest_of_all(hinting, 8, 3000, 100));
    report("step `nq_complete_step`, n = 16", dearest_of_all(solving, 16, 1000, 40));
    report("step `nq_complete_hints`, n = 16", dearest_of_all(hinting, 16, 1000, 40));
    report("step `nq_complete_step`, n = 64", dearest_of_all(solving, 64, 63, 3));
    report("step `nq_complete_hints`, n = 64", dearest_of_all(hinting, 64, 63, 3));
}
