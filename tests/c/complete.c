/* The exact solver and hints. */
#include "suite.h"

typedef struct {
    nq_complete *solver;
    uint64_t *workspace;
    size_t words;
    uint32_t n;
} job;

static job allocated(uint32_t n) {
    job j = {GUARDED(nq_complete, 1), GUARDED(uint64_t, NQ_COMPLETE_WORDS(n)), 0, n};
    j.words = nq_complete_words(n);
    return j;
}

/* allowed may be NULL for an empty board. */
static void start(job j, const uint64_t *allowed, uint64_t seed) {
    uint64_t open[NQ_MAX_BOARD_SIZE];
    memset(open, 0xFF, sizeof open);
    CHECK_EQ(nq_complete_init(j.solver, j.n, allowed ? allowed : open, seed, j.workspace, j.words),
             NQ_OK);
}

static nq_status next(job j, uint32_t slice, uint8_t *columns) {
    for (;;) {
        uint32_t budget = slice;
        nq_status status = nq_complete_step(j.solver, &budget, j.workspace, j.words, columns, j.n);
        if (status != NQ_PAUSED) return status;
        CHECK_EQ(budget, 0);
    }
}

static nq_status hints(job j, uint32_t slice, uint64_t *masks) {
    for (;;) {
        uint32_t budget = slice;
        nq_status status = nq_complete_hints(j.solver, &budget, j.workspace, j.words, masks, j.n);
        if (status != NQ_PAUSED) return status;
        CHECK_EQ(budget, 0);
    }
}

static void the_macro_is_the_function(void) {
    for (uint32_t n = 1; n <= NQ_MAX_BOARD_SIZE; n++)
        CHECK_EQ(nq_complete_words(n), NQ_COMPLETE_WORDS(n));
    CHECK_EQ(nq_complete_words(0), 0);
    CHECK_EQ(nq_complete_words(NQ_MAX_BOARD_SIZE + 1), 0);
    CHECK_EQ(nq_complete_words(UINT32_C(65536) + 8), 0);
    CHECK_EQ(nq_complete_words(UINT32_MAX), 0);
}

static void gives_every_solution_whatever_the_budget(void) {
    for (uint32_t n = 1; n <= 9; n++) {
        job j = allocated(n);
        uint8_t *columns = GUARDED(uint8_t, n);
        uint64_t total = 0;
        start(j, NULL, n);
        for (; next(j, 1 + n % 3, columns) == NQ_OK; total++) CHECK(is_solution(columns, n));
        CHECK_EQ(total, published_total(n));
        CHECK_EQ(next(j, 0, columns), NQ_DONE);
    }
}

static void finishes_naucks_puzzle_and_hints_at_it(void) {
    job j = allocated(8);
    uint64_t allowed[8], used[8] = {0}, *masks = GUARDED(uint64_t, 8);
    uint8_t columns[8];
    int total = 0;
    memset(allowed, 0xFF, sizeof allowed);
    allowed[3] = 1 << 3;
    allowed[4] = 1 << 1;
    start(j, allowed, 0);
    for (; next(j, 100, columns) == NQ_OK; total++)
        for (int row = 0; row < 8; row++) used[row] |= 1u << columns[row];
    CHECK(total == 2 && used[3] == allowed[3] && used[4] == allowed[4]);

    /* Hints may follow solutions, but not the other way round. */
    CHECK_EQ(hints(j, 1, masks), NQ_OK);
    CHECK(memcmp(masks, used, sizeof used) == 0);
    CHECK_EQ(hints(j, 0, masks), NQ_OK);
    CHECK_EQ(next(j, 100, columns), NQ_ERROR_STATE);

    allowed[0] = ~used[0];
    masks = GUARDED(uint64_t, 8);
    start(j, allowed, 0);
    CHECK_EQ(hints(j, 5, masks), NQ_NO_SOLUTION);
    CHECK_EQ(hints(j, 0, masks), NQ_NO_SOLUTION);
    CHECK(untouched(masks, sizeof used));
}

static uint32_t digest_of_open_board(uint32_t n) {
    job j = allocated(n);
    uint8_t *columns = GUARDED(uint8_t, n);
    uint32_t digest = 0;
    start(j, NULL, 1850);
    CHECK_EQ(next(j, 1000, columns), NQ_OK);
    CHECK(is_solution(columns, n));
    for (uint32_t row = 0; row < n; row++) digest = 31 * digest + columns[row];
    release_buffers();
    return digest;
}

static void a_seed_gives_the_same_board_everywhere(void) {
    CHECK_EQ(digest_of_open_board(8), 1179388864);
    CHECK_EQ(digest_of_open_board(40), 2353190816);
#ifndef NQ_16_BIT
    CHECK_EQ(digest_of_open_board(NQ_MAX_BOARD_SIZE), 1635585742);
#endif
}

/* Placing queens alone would take millions of steps to refute either. */
static void pigeonholes_are_seen(void) {
    enum { N = 25 };
    job j = allocated(N);
    uint64_t crowded[N], one_colour[N];
    uint8_t columns[N];
    uint32_t budget = 3000;
    for (int row = 0; row < N; row++) {
        crowded[row] = row % 2 ? UINT64_MAX : 0xAAAAAA;
        one_colour[row] = UINT64_C(0x5555555555555555) << row % 2;
    }
    start(j, crowded, 0);
    CHECK_EQ(nq_complete_step(j.solver, &budget, j.workspace, j.words, columns, N), NQ_DONE);
    start(j, one_colour, 0);
    CHECK_EQ(nq_complete_step(j.solver, &budget, j.workspace, j.words, columns, N), NQ_DONE);
}

#if !defined(NQ_16_BIT) && !defined(FIRMWARE)
/* With two corners blocked, some squares are slow to rule out, so the vector search helps. */
static void hints_are_the_same_in_the_workspace_of_a_listing(void) {
    enum { N = 14, DEPTH = 6 };
    const size_t sizes[] = {NQ_COMPLETE_WORDS(N), NQ_LIST_WORDS(N), NQ_LIST_WORDS(N) + 1};
    nq_mask allowed[N], masks[3][N];
    for (int row = 0; row < N; row++) {
        allowed[row] = 0;
        for (int column = 0; column < N; column++)
            if (row + column >= DEPTH && row + column <= 2 * (N - 1) - DEPTH)
                allowed[row] |= (nq_mask)1 << column;
    }
    for (int i = 0; i < 3; i++) {
        nq_complete solver;
        uint64_t *workspace = GUARDED(uint64_t, sizes[i]);
        CHECK_EQ(nq_complete_init(&solver, N, allowed, 0, workspace, sizes[i]), NQ_OK);
        nq_status status;
        do status = nq_complete_hints(&solver, &(uint32_t){777}, workspace, sizes[i], masks[i], N);
        while (status == NQ_PAUSED);
        CHECK(status == NQ_OK && memcmp(masks[i], masks[0], sizeof masks[0]) == 0);
        CHECK_EQ(untouched(workspace + sizes[0], 8 * (sizes[i] - sizes[0])), i != 1);
        release_buffers();
    }

    /* The vector search then comes and goes, and must not answer an old question. */
    uint64_t *workspace = GUARDED(uint64_t, sizes[2]);
    for (uint32_t round = 0, seed = 1; round < 20; round++) {
        nq_complete solver;
        nq_status status = nq_complete_init(&solver, N, allowed, round, workspace, sizes[2]);
        do {
            size_t words = sizes[1 + random_next(&seed) % 2];
            status = nq_complete_hints(&solver, &(uint32_t){3000}, workspace, words, masks[1], N);
        } while (status == NQ_PAUSED);
        CHECK(status == NQ_OK && memcmp(masks[1], masks[0], sizeof masks[0]) == 0);
    }
}
#endif

static void init_refuses_misuse(void) {
    job j = allocated(4);
    const uint64_t allowed[4] = {15, 15, 15, 15};
    CHECK_EQ(nq_complete_init(NULL, 4, allowed, 0, j.workspace, j.words), NQ_ERROR_NULL);
    CHECK_EQ(nq_complete_init(j.solver, 4, NULL, 0, j.workspace, j.words), NQ_ERROR_NULL);
    CHECK_EQ(nq_complete_init(j.solver, 4, allowed, 0, NULL, j.words), NQ_ERROR_NULL);
    CHECK_EQ(nq_complete_init(j.solver, 0, allowed, 0, j.workspace, j.words), NQ_ERROR_SIZE);
    CHECK_EQ(nq_complete_init(j.solver, 65, allowed, 0, j.workspace, j.words), NQ_ERROR_SIZE);
    CHECK_EQ(nq_complete_init(j.solver, 4, allowed, 0, j.workspace, j.words - 1),
             NQ_ERROR_WORKSPACE);
    CHECK(untouched(j.solver, sizeof *j.solver) && untouched(j.workspace, 8 * j.words));
}

static void check_both_refuse(nq_complete *solver, uint32_t *budget, uint64_t *workspace,
                              size_t words, uint64_t *output, size_t capacity, nq_status why) {
    CHECK_EQ(nq_complete_step(solver, budget, workspace, words, (uint8_t *)output, capacity), why);
    CHECK_EQ(nq_complete_hints(solver, budget, workspace, words, output, capacity), why);
}

static void solving_refuses_misuse(void) {
    job j = allocated(4);
    nq_complete zeroed, before;
    uint64_t *out = GUARDED(uint64_t, 4);
    uint32_t budget = 500;
    start(j, NULL, 0);
    memset(&zeroed, 0, sizeof zeroed);
    before = *j.solver;
    check_both_refuse(NULL, &budget, j.workspace, j.words, out, 4, NQ_ERROR_NULL);
    check_both_refuse(j.solver, NULL, j.workspace, j.words, out, 4, NQ_ERROR_NULL);
    check_both_refuse(j.solver, &budget, NULL, j.words, out, 4, NQ_ERROR_NULL);
    check_both_refuse(j.solver, &budget, j.workspace, j.words, NULL, 4, NQ_ERROR_NULL);
    check_both_refuse(j.solver, &budget, j.workspace, j.words - 1, out, 4, NQ_ERROR_WORKSPACE);
    check_both_refuse(j.solver, &budget, j.workspace, j.words, out, 3, NQ_ERROR_BUFFER);
    check_both_refuse(&zeroed, &budget, j.workspace, j.words, out, 4, NQ_ERROR_STATE);
    CHECK(budget == 500 && untouched(out, 4 * sizeof *out));
    CHECK(memcmp(j.solver, &before, sizeof before) == 0);
}

static void an_overwritten_workspace_is_an_error_and_no_verdict(void) {
    job j = allocated(12);
    uint8_t columns[12];
    uint32_t budget = 25; /* Enough to clear the workspace, load the rows and choose. */
    start(j, NULL, 0);
    CHECK_EQ(nq_complete_step(j.solver, &budget, j.workspace, j.words, columns, j.n), NQ_PAUSED);
    memset(j.workspace, 0xFF, 8 * j.words);
    CHECK_EQ(next(j, 100, columns), NQ_ERROR_INTERNAL);
}

/* Boards of up to 8 rows have a search of their own. */
static void scribbles_stay_in_bounds_and_in_budget(void) {
    const job jobs[] = {allocated(7), allocated(10)};
    uint8_t *columns[] = {GUARDED(uint8_t, 7), GUARDED(uint8_t, 10)};
    uint64_t *masks[] = {GUARDED(uint64_t, 7), GUARDED(uint64_t, 10)};
    uint32_t seed = 1;
    for (int round = 0; round < 600; round++) {
        int size = round / 300;
        job j = jobs[size];
        start(j, NULL, (uint64_t)round);
        for (int call = 0; call < 3; call++) {
            uint32_t budget = 16;
            if (round % 2)
                nq_complete_hints(j.solver, &budget, j.workspace, j.words, masks[size], j.n);
            else
                nq_complete_step(j.solver, &budget, j.workspace, j.words, columns[size], j.n);
            CHECK(budget <= 16);
            if (round % 3 != 0) scribble(j.workspace, 8 * j.words, &seed);
            if (round % 3 != 1) scribble(j.solver, sizeof *j.solver, &seed);
        }
    }
}

void test_complete(void) {
    RUN(the_macro_is_the_function);
    RUN(gives_every_solution_whatever_the_budget);
    RUN(finishes_naucks_puzzle_and_hints_at_it);
    RUN(a_seed_gives_the_same_board_everywhere);
    RUN(pigeonholes_are_seen);
#if !defined(NQ_16_BIT) && !defined(FIRMWARE)
    RUN(hints_are_the_same_in_the_workspace_of_a_listing);
#endif
    RUN(init_refuses_misuse);
    RUN(solving_refuses_misuse);
    RUN(an_overwritten_workspace_is_an_error_and_no_verdict);
    RUN(scribbles_stay_in_bounds_and_in_budget);
}
