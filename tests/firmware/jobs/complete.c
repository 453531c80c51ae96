/* The exact solver and hints. */
#include "meter.h"

static uint64_t square(uint32_t column) {
    return (uint64_t)1 << column;
}

/* As a player leaves it: up to two queens, and up to a quarter of the squares blocked. */
static void played_board(uint64_t *masks, uint32_t n, uint32_t *seed) {
    memset(masks, 0xFF, n * sizeof *masks);
    for (uint32_t left = random_next(seed) % (n * n / 4); left > 0; left--) {
        uint32_t at = random_next(seed) % (n * n);
        masks[at / n] &= ~square(at % n);
    }
    for (uint32_t left = random_next(seed) % 3; left > 0; left--) {
        uint32_t at = random_next(seed) % (n * n);
        masks[at / n] = square(at % n);
    }
}

/* Every row and column has `width` squares, so a choice has to compare them all. n is a power of
 * two, which makes any odd stride reach every column. */
static void even_board(uint64_t *masks, uint32_t n, uint32_t width, uint32_t *seed) {
    uint32_t stride = random_next(seed) | 1, spacing = random_next(seed) | 1;
    memset(masks, 0, n * sizeof *masks);
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t i = 0; i < width; i++) masks[row] |= square((row * stride + i * spacing) % n);
}

/* The kinds of puzzle between them reach the dearest form of each kind of step. */
static void seeded_puzzle(uint64_t *masks, uint32_t n, uint32_t number) {
    uint32_t seed = 2654435761u * (number + 1), variant = number / 5;
    memset(masks, 0xFF, n * sizeof *masks);
    switch (number % 5) {
    case 0: break;
    case 1: played_board(masks, n, &seed); break;
    case 2: even_board(masks, n, 4, &seed); break;
    case 3: even_board(masks, n, 2 + variant % (n - 1), &seed); break;
    default:
        /* Some rows share too few columns, or just enough. The first run fails, so the tests
         * for a pigeonhole follow, and then the choices of the later runs. */
        for (uint32_t row = 0; row < n / 2; row++)
            masks[2 * row] = UINT64_C(0x3333333333333333) & ~(uint64_t)(variant % 2);
        if (variant % 3 == 0) masks[0] = UINT64_MAX;
    }
}

/* The published figure is a ceiling: no step seen may pass it, nor may all fall far short. */
static void report_ceiling(const char *call, uint32_t n, uint64_t most, uint64_t ceiling) {
    printf("dearest `%s`, n = %u: %llu\n", call, (unsigned)n, (unsigned long long)most);
    printf("step `%s`, n = %u: %llu\n", call, (unsigned)n, (unsigned long long)ceiling);
    CHECK(most <= ceiling && most >= ceiling * 3 / 4);
}

/* Watches up to `calls` steps of the solutions, and then of the hints, of each puzzle. */
static void steps(uint32_t n, uint32_t puzzles, uint32_t calls, uint64_t step_ceiling,
                  uint64_t hints_ceiling) {
    size_t words = NQ_COMPLETE_WORDS(n);
    uint64_t *workspace = GUARDED(uint64_t, words), *masks = GUARDED(uint64_t, n), most[2] = {0};
    uint8_t *columns = GUARDED(uint8_t, n);
    nq_complete solver;
    for (uint32_t number = 0; number < puzzles; number++) {
        uint32_t made = 0;
        seeded_puzzle(masks, n, number);
        CHECK_EQ(nq_complete_init(&solver, n, masks, number, workspace, words), NQ_OK);
        WATCH_STEPS(most[0], nq_complete_step(&solver, &budget, workspace, words, columns, n),
                    status == NQ_DONE || ++made == calls);
        made = 0;
        CHECK_EQ(nq_complete_init(&solver, n, masks, number, workspace, words), NQ_OK);
        WATCH_STEPS(most[1], nq_complete_hints(&solver, &budget, workspace, words, masks, n),
                    status != NQ_PAUSED || ++made == calls);
    }
    report_ceiling("nq_complete_step", n, most[0], step_ceiling);
    report_ceiling("nq_complete_hints", n, most[1], hints_ceiling);
    release_buffers();
}

static void start(void) {
    enum { N = NQ_MAX_BOARD_SIZE, WORDS = NQ_COMPLETE_WORDS(N) };
    uint64_t *workspace = GUARDED(uint64_t, WORDS), *masks = GUARDED(uint64_t, N);
    nq_complete solver;
    nq_status status;
    MEASURE("step `nq_complete_init`, n = 64",
            status = nq_complete_init(&solver, N, masks, 0, workspace, WORDS));
    CHECK_EQ(status, NQ_OK);
}

/* Hints, against what a caller could do without them: join the solutions of the ordered search. */
static void small_hints(void) {
    enum { N = 8, WORDS = NQ_COMPLETE_WORDS(N), PUZZLES = 1000 };
    uint64_t workspace[WORDS], ours = 0, by_search = 0;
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
    steps(8, 3000, 5000, 330, 700);
    steps(16, 1000, 400, 60000, 60000);
    steps(64, 60, 1200, 235000, 235000);
}
