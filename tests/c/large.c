/* Boards of any size. */
#include "suite.h"

typedef struct {
    nq_large *state;
    uint64_t *workspace;
    size_t words;
    uint32_t *columns, n;
    nq_clash *clash;
} job;

/* An empty board, with a workspace for this many open rows. */
static job allocated(uint32_t n, uint32_t open_rows) {
    job j = {GUARDED(nq_large, 1),
             GUARDED(uint64_t, NQ_LARGE_WORDS(n, open_rows)),
             nq_large_words(n, open_rows),
             GUARDED(uint32_t, n),
             n,
             GUARDED(nq_clash, 1)};
    memset(j.columns, 0xFF, n * sizeof *j.columns);
    return j;
}

static nq_status step(job j, uint32_t *budget, const nq_square *blocked, size_t count) {
    return nq_large_step(j.state, budget, blocked, count, j.workspace, j.words, j.columns, j.n,
                         j.clash);
}

static nq_status check_step(job j, uint32_t *budget) {
    return nq_large_check(j.state, budget, j.columns, j.n, j.workspace, j.words, j.clash);
}

static nq_status complete(job j, uint64_t seed, const nq_square *blocked, size_t count) {
    uint32_t budget = 0;
    nq_status status;
    CHECK_EQ(nq_large_init(j.state, j.n, seed), NQ_OK);
    for (; (status = step(j, &budget, blocked, count)) == NQ_PAUSED; budget = 50)
        CHECK_EQ(budget, 0);
    return status;
}

static nq_status check(job j) {
    uint32_t budget = 0;
    nq_status status;
    CHECK_EQ(nq_large_init(j.state, j.n, 0), NQ_OK);
    for (; (status = check_step(j, &budget)) == NQ_PAUSED; budget = 7) CHECK_EQ(budget, 0);
    return status;
}

static bool is_large_solution(job j) {
    for (uint32_t a = 0; a < j.n; a++) {
        if (j.columns[a] >= j.n) return false;
        for (uint32_t b = 0; b < a; b++) {
            uint32_t across = j.columns[a] - j.columns[b];
            if (across == 0 || across == a - b || across == b - a) return false;
        }
    }
    return true;
}

static job by_formula(uint32_t n, uint32_t open_rows) {
    job j = allocated(n, open_rows);
    for (uint32_t row = 0; row < n; row++)
        CHECK_EQ(nq_large_column(n, row, &j.columns[row]), NQ_OK);
    return j;
}

static void the_macro_is_the_function(void) {
    const uint32_t sizes[] = {1, 15, 16, 31, 32, 64, 65, 1000, NQ_MAX_LARGE_SIZE};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (uint32_t open_rows = 0; open_rows <= 66; open_rows++)
            CHECK_EQ(nq_large_words(sizes[i], open_rows), NQ_LARGE_WORDS(sizes[i], open_rows));
    CHECK_EQ(nq_large_words(0, 0), 0);
    CHECK_EQ(nq_large_words(NQ_MAX_LARGE_SIZE + 1, 0), 0);
}

/* tests/large.rs pins the same boards. */
static void seeded_boards_are_the_same_everywhere(void) {
    const uint32_t pinned[][2] = {
        {8, 2775913920}, {20, 2275771532}, {65, 1467552236}, {500, 636403824}};
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++) {
        job j = allocated(pinned[i][0], pinned[i][0]);
        uint32_t digest = 0;
        CHECK_EQ(complete(j, 0x0123456789ABCDEF, NULL, 0), NQ_OK);
        CHECK(is_large_solution(j));
        for (uint32_t row = 0; row < j.n; row++) digest = 31 * digest + j.columns[row];
        CHECK_EQ(digest, pinned[i][1]);
    }
}

static void placed_queens_stay_and_blocked_squares_stay_empty(void) {
    for (uint32_t gap = 2; gap <= 20; gap += 18) {
        job j = by_formula(200, 200 / gap), known = by_formula(200, 0);
        const nq_square blocked[] = {{0, 0}, {0, 2}, {40, 0}};
        for (uint32_t row = 0; row < j.n; row += gap) j.columns[row] = NQ_LARGE_OPEN;
        CHECK_EQ(check(j), NQ_ERROR_OFF_BOARD);
        CHECK_EQ(complete(j, 1, blocked, 3), NQ_OK);
        CHECK(is_large_solution(j) && j.columns[0] != 0 && j.columns[0] != 2 && j.columns[40] != 0);
        for (uint32_t row = 0; row < j.n; row++)
            CHECK(row % gap == 0 || j.columns[row] == known.columns[row]);
    }
}

/* Forced queens finish the first, and a walk the second. */
static void neighbouring_rows_come_back(void) {
    for (uint32_t rows = 65; rows <= 150; rows += 85) {
        job j = by_formula(300, rows);
        memset(j.columns, 0xFF, rows * sizeof *j.columns);
        uint32_t budget = 300000;
        CHECK_EQ(nq_large_init(j.state, j.n, 1), NQ_OK);
        CHECK_EQ(step(j, &budget, NULL, 0), NQ_OK);
        CHECK(is_large_solution(j));
    }
}

static void small_boards_have_even_chances(void) {
    job j = allocated(5, 5);
    uint32_t seen[5][5] = {{0}};
    for (uint32_t seed = 0; seed < 2000; seed++) {
        memset(j.columns, 0xFF, j.n * sizeof *j.columns);
        CHECK(complete(j, seed, NULL, 0) == NQ_OK && is_large_solution(j));
        seen[j.columns[0]][j.columns[1]]++;
    }
    /* The first two queens tell the ten solutions apart. */
    for (uint32_t first = 0; first < 5; first++)
        for (uint32_t leap = 2; leap <= 3; leap++)
            CHECK(seen[first][(first + leap) % 5] > 150 && seen[first][(first + leap) % 5] < 250);
}

static void size_max_means_enough(void) {
    job j = allocated(100, 100);
    uint32_t budget = 100000;
    CHECK_EQ(nq_large_init(j.state, j.n, 1), NQ_OK);
    CHECK_EQ(
        nq_large_step(j.state, &budget, NULL, 0, j.workspace, SIZE_MAX, j.columns, SIZE_MAX, NULL),
        NQ_OK);
    CHECK_EQ(nq_large_init(j.state, j.n, 1), NQ_OK);
    CHECK_EQ(nq_large_check(j.state, &budget, j.columns, SIZE_MAX, j.workspace, SIZE_MAX, NULL),
             NQ_OK);
}

static void faults_are_named(void) {
    job j = by_formula(100, 1);
    const nq_square own = {7, j.columns[7]}, unsorted[] = {{2, 0}, {1, 0}}, off = {0, 100};
    CHECK_EQ(check(j), NQ_OK);
    CHECK_EQ(complete(j, 0, unsorted, 2), NQ_ERROR_ARGUMENT);
    CHECK_EQ(complete(j, 0, &off, 1), NQ_ERROR_OFF_BOARD);
    j.columns[7] = NQ_LARGE_OPEN;
    CHECK_EQ(complete(j, 0, &own, 1), NQ_NO_SOLUTION);
    j.columns[7] = 100;
    CHECK_EQ(check(j), NQ_ERROR_OFF_BOARD);
    CHECK(untouched(j.clash, sizeof *j.clash));

    j.columns[7] = j.columns[2];
    CHECK(check(j) == NQ_CLASH && j.clash->first_row == 2 && j.clash->second_row == 7);
    j.columns[7] = j.columns[0];
    CHECK(complete(j, 0, NULL, 0) == NQ_CLASH && j.clash->first_row == 0);
    j.clash = NULL;
    CHECK_EQ(check(j), NQ_CLASH);
    CHECK_EQ(complete(allocated(10, 9), 0, NULL, 0), NQ_ERROR_WORKSPACE);
}

static void check_both_refuse(job j, uint32_t *budget, nq_status why) {
    CHECK_EQ(step(j, budget, NULL, 0), why);
    CHECK_EQ(check_step(j, budget), why);
}

static void misuse_is_refused(void) {
    job j = allocated(100, 100), bad;
    nq_large zeroed, before;
    uint32_t budget = 5;
    CHECK_EQ(nq_large_init(NULL, 100, 0), NQ_ERROR_NULL);
    CHECK_EQ(nq_large_init(j.state, 0, 0), NQ_ERROR_SIZE);
    CHECK_EQ(nq_large_init(j.state, NQ_MAX_LARGE_SIZE + 1, 0), NQ_ERROR_SIZE);
    CHECK(untouched(j.state, sizeof *j.state));
    CHECK_EQ(nq_large_init(j.state, 100, 0), NQ_OK);
    memset(&zeroed, 0, sizeof zeroed);
    before = *j.state;

    check_both_refuse(j, NULL, NQ_ERROR_NULL);
    bad = j, bad.state = NULL, check_both_refuse(bad, &budget, NQ_ERROR_NULL);
    bad = j, bad.workspace = NULL, check_both_refuse(bad, &budget, NQ_ERROR_NULL);
    bad = j, bad.columns = NULL, check_both_refuse(bad, &budget, NQ_ERROR_NULL);
    bad = j, bad.words = 1, check_both_refuse(bad, &budget, NQ_ERROR_WORKSPACE);
    bad = j, bad.n = 99, check_both_refuse(bad, &budget, NQ_ERROR_BUFFER);
    bad = j, bad.state = &zeroed, check_both_refuse(bad, &budget, NQ_ERROR_STATE);
    CHECK_EQ(step(j, &budget, NULL, 1), NQ_ERROR_NULL);
    CHECK(budget == 5 && untouched(j.workspace, 8 * j.words));
    CHECK(memcmp(j.state, &before, sizeof before) == 0);

    /* One init serves one of the two jobs. */
    CHECK_EQ(complete(j, 0, NULL, 0), NQ_OK);
    CHECK_EQ(check_step(j, &budget), NQ_ERROR_STATE);
    CHECK_EQ(check(j), NQ_OK);
    CHECK_EQ(step(j, &budget, NULL, 0), NQ_ERROR_STATE);
}

static void scribbles_stay_in_bounds_and_in_budget(void) {
    const job jobs[] = {allocated(6, 6), allocated(70, 70)};
    uint32_t seed = 1;
    for (int round = 0; round < 200; round++) {
        job j = jobs[round % 2];
        uint32_t budget = random_next(&seed) % 500;
        memset(j.columns, 0xFF, j.n * sizeof *j.columns);
        CHECK_EQ(nq_large_init(j.state, j.n, (uint64_t)round), NQ_OK);
        for (int call = 0; call < 3; call++, budget = 60) {
            uint32_t given = budget;
            round % 5 ? step(j, &budget, NULL, 0) : check_step(j, &budget);
            CHECK(budget <= given);
            if (round % 3 == 0) scribble(j.workspace, 8 * j.words, &seed);
            if (round % 3 == 1) scribble(j.columns, 4 * j.n, &seed);
            if (round % 7 != 0) scribble(j.state, sizeof *j.state, &seed);
        }
    }
}

/* The walks come only after a long repair, so the rounds above do not reach them. */
static void scribbles_during_the_walks_stay_in_bounds(void) {
    job j = by_formula(300, 150), saved = allocated(300, 150);
    uint32_t seed = 1, budget = 0;
    nq_status status;
    memset(j.columns, 0xFF, 150 * sizeof *j.columns);
    CHECK_EQ(nq_large_init(j.state, j.n, 1), NQ_OK);
    for (; (status = step(j, &budget, NULL, 0)) == NQ_PAUSED; budget = 300) {
        *saved.state = *j.state;
        memcpy(saved.workspace, j.workspace, 8 * j.words);
        memcpy(saved.columns, j.columns, 4 * j.n);
        scribble(saved.state, sizeof *saved.state, &seed);
        budget = 50;
        step(saved, &budget, NULL, 0);
        CHECK(budget <= 50);
    }
    CHECK_EQ(status, NQ_OK);
}

void test_large(void) {
    RUN(the_macro_is_the_function);
    RUN(seeded_boards_are_the_same_everywhere);
    RUN(placed_queens_stay_and_blocked_squares_stay_empty);
    RUN(neighbouring_rows_come_back);
    RUN(small_boards_have_even_chances);
    RUN(size_max_means_enough);
    RUN(faults_are_named);
    RUN(misuse_is_refused);
    RUN(scribbles_stay_in_bounds_and_in_budget);
    RUN(scribbles_during_the_walks_stay_in_bounds);
}
