/* The ordered search. */
#include "../plain.h"
#include "meter.h"

/* The masks of a board whose only open squares are one solution, for n = 6k + 2. */
static uint32_t *single_solution(uint32_t n) {
    uint32_t *allowed = GUARDED(uint32_t, n), half = n / 2;
    for (uint32_t row = 0; row < n; row++) allowed[row] = 1u << (2 * row + 1 + (row >= half)) % n;
    allowed[half] = 1 << 2;
    allowed[half + 1] = 1 << 0;
    allowed[n - 1] = 1 << 4;
    return allowed;
}

/* A step costs most when it writes a board of 32 rows, or goes back up through all of them. */
static void search_steps(void) {
    enum { N = NQ_MAX_SEARCH_SIZE };
    nq_search search;
    uint8_t columns[N] = {0};
    uint64_t most = 0;
    CHECK_EQ(nq_search_init_masked(&search, N, single_solution(N)), NQ_OK);
    WATCH_STEPS(most, nq_search_step(&search, &budget, columns, N), status == NQ_DONE);
    CHECK(is_solution(columns, N));
    report("step `nq_search_step`, n = 32", most);
}

static void enumerate(void) {
    enum { N = 10, BOARDS = 724 };
    uint8_t *ours = GUARDED(uint8_t, N * (BOARDS + 1)), *next = ours;
    uint8_t *theirs = GUARDED(uint8_t, N * (BOARDS + 1));
    nq_search search;
    plain_search plain;
    MEASURE("enumerate", {
        nq_search_init(&search, N);
        while (nq_search_next(&search, next, N) == NQ_OK) next += N;
    });
    CHECK_EQ(next - ours, N * BOARDS);
    MEASURE("plain enumerate", {
        plain_init(&plain, N);
        for (next = theirs; plain_next(&plain, next);) next += N;
    });
    CHECK(memcmp(ours, theirs, N * (BOARDS + 1)) == 0);
}

static void start(void) {
    uint32_t allowed[NQ_MAX_SEARCH_SIZE];
    nq_search search;
    nq_status status;
    memset(allowed, 0xFF, sizeof allowed);
    MEASURE("step `nq_search_init_masked`, n = 32",
            status = nq_search_init_masked(&search, 32, allowed));
    CHECK_EQ(status, NQ_OK);
}

void measure_search(void) {
    RUN(enumerate);
    RUN(start);
    RUN(search_steps);
}
