/* The ordered search. */
#include "../plain.h"
#include "ceiling.h"

/* How many boards the latest search gave. */
static uint32_t given;

/* A step costs most when it writes a board of 32 rows, or goes back up through all of them. */
static uint64_t searching(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint32_t allowed[NQ_MAX_SEARCH_SIZE], made = 0;
    uint8_t columns[NQ_MAX_SEARCH_SIZE];
    uint64_t most = 0;
    nq_search search;
    (void)seed;
    narrow_masks(masks, n, allowed);
    CHECK_EQ(nq_search_init_masked(&search, n, allowed), NQ_OK);
    given = 0;
    WATCH_STEPS(most, nq_search_step(&search, &budget, columns, n),
                (given += checked_boards(status == NQ_OK, columns, n),
                 status == NQ_DONE || ++made == 300));
    return most;
}

static void steps(void) {
    enum { N = NQ_MAX_SEARCH_SIZE };
    const char *name = "step `nq_search_step`, n = 32";
    uint64_t masks[N];
    solved_board(masks, N);
    report(name, searching(masks, N, 0));
    CHECK_EQ(given, 1);
    report(name, dearest_of_all(searching, N, 70, 100));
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
    RUN(steps);
}
