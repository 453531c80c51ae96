#include "suite.h"

static nq_search *started(uint32_t n) {
    nq_search *search = GUARDED(nq_search, 1);
    CHECK_EQ(nq_search_init(search, n), NQ_OK);
    return search;
}

static void gives_every_solution_in_order(void) {
    for (uint32_t n = 1; n <= 9 && n <= NQ_MAX_SEARCH_SIZE; n++) {
        nq_search *search = started(n);
        uint8_t *columns = GUARDED(uint8_t, n), previous[9];
        uint64_t found = 0;
        while (nq_search_next(search, columns, n) == NQ_OK) {
            CHECK(is_solution(columns, n));
            CHECK(found++ == 0 || memcmp(previous, columns, n) < 0);
            memcpy(previous, columns, n);
        }
        CHECK_EQ(found, published_total(n));

        memset(columns, FILL_BYTE, n);
        CHECK_EQ(nq_search_next(search, columns, n), NQ_DONE);
        CHECK(untouched(columns, n));
    }
}

static void a_copy_goes_on_from_the_same_place(void) {
    nq_search *search = started(6), *copy = GUARDED(nq_search, 1);
    uint8_t columns[6];
    CHECK_EQ(nq_search_next(search, columns, 6), NQ_OK);
    *copy = *search;
    memset(search, 0, sizeof *search);
    CHECK_EQ(nq_search_next(copy, columns, SIZE_MAX), NQ_OK);
    CHECK(memcmp(columns, "\2\5\1\4\0\3", 6) == 0);
}

static void budgets_lose_no_solution(void) {
    for (uint32_t slice = 1; slice < 100; slice *= 3) {
        nq_search *sliced = started(7), *whole = started(7);
        uint8_t columns[7], expected[7];
        uint32_t budget = 0, pauses = 0;
        nq_status status;
        while ((status = nq_search_step(sliced, &budget, columns, 7)) != NQ_DONE) {
            if (status == NQ_PAUSED) {
                CHECK_EQ(budget, 0);
                budget = slice;
                pauses++;
                continue;
            }
            CHECK_EQ(status, NQ_OK);
            CHECK_EQ(nq_search_next(whole, expected, 7), NQ_OK);
            CHECK(memcmp(columns, expected, 7) == 0);
        }
        CHECK(pauses >= 200 / slice);
        CHECK_EQ(nq_search_next(whole, expected, 7), NQ_DONE);
        budget = 0;
        CHECK_EQ(nq_search_step(sliced, &budget, columns, 7), NQ_DONE);
    }
}

static void masks_place_queens_and_block_squares(void) {
    nq_search *search = GUARDED(nq_search, 1);
    nq_search_mask *allowed = GUARDED(nq_search_mask, 8);
    uint8_t boards[3][8];
    size_t stored;
    memset(allowed, 0xFF, 8 * sizeof *allowed);
    allowed[3] = 1 << 3;
    allowed[4] = 1 << 1;
    CHECK_EQ(nq_search_init_masked(search, 8, allowed), NQ_OK);
    CHECK_EQ(nq_search_fill(search, boards[0], sizeof boards, &stored), NQ_DONE);
    CHECK_EQ(stored, 2);
    for (int i = 0; i < 2; i++)
        CHECK(is_solution(boards[i], 8) && boards[i][3] == 3 && boards[i][4] == 1);

    allowed[7] = 0;
    CHECK_EQ(nq_search_init_masked(search, 8, allowed), NQ_OK);
    CHECK_EQ(nq_search_next(search, boards[0], 8), NQ_DONE);
}

static void the_largest_board_uses_every_row_and_column(void) {
    enum { N = NQ_MAX_SEARCH_SIZE };
    nq_search *search = GUARDED(nq_search, 1);
    nq_search_mask *allowed = GUARDED(nq_search_mask, N);
    uint8_t *columns = GUARDED(uint8_t, N);
    memset(allowed, 0xFF, N * sizeof *allowed);
#ifndef NQ_MAX_N
    /* Most of a known solution: for n = 6k + 2, odd columns, then 2, 0, 6, 8, ..., 4. */
    for (uint32_t row = 0; row < N; row++)
        allowed[row] = row < 16               ? UINT32_C(2) << 2 * row
                       : row < 18 || row > 24 ? UINT32_MAX
                                              : UINT32_C(1) << (2 * row - 30);
#endif
    CHECK_EQ(nq_search_init_masked(search, N, allowed), NQ_OK);
    CHECK_EQ(nq_search_next(search, columns, N), NQ_OK);
    CHECK(is_solution(columns, N));
}

static void fill_resumes_and_knows_an_exact_fit(void) {
    nq_search *search = started(6);
    uint8_t *boards = GUARDED(uint8_t, 24);
    size_t stored;
    CHECK_EQ(nq_search_fill(search, boards, 23, &stored), NQ_FULL);
    CHECK_EQ(stored, 3);
    CHECK(untouched(boards + 18, 6));
    CHECK_EQ(nq_search_fill(search, boards + 18, 6, &stored), NQ_DONE);
    CHECK_EQ(stored, 1);
    CHECK(memcmp(boards,
                 "\1\3\5\0\2\4"
                 "\2\5\1\4\0\3"
                 "\3\0\4\1\5\2"
                 "\4\2\0\5\3\1",
                 24) == 0);
    CHECK_EQ(nq_search_fill(search, boards, 24, &stored), NQ_DONE);
    CHECK_EQ(stored, 0);
}

static void the_partial_board_shows_each_step(void) {
    /* The search of the 4x4 board, up to its first solution. */
    static const char *const shown[] = {"0", "02", "03", "031", "1", "13", "130"};
    nq_search *search = started(4);
    uint8_t *columns = GUARDED(uint8_t, 4), solution[4];
    uint32_t placed = 9;
    CHECK_EQ(nq_search_partial(search, columns, 4, &placed), NQ_OK);
    CHECK_EQ(placed, 0);
    for (int step = 0; step < 7; step++) {
        uint32_t budget = 1;
        CHECK_EQ(nq_search_step(search, &budget, solution, 4), step < 6 ? NQ_PAUSED : NQ_OK);
        CHECK_EQ(nq_search_partial(search, columns, 4, &placed), NQ_OK);
        CHECK_EQ(placed, strlen(shown[step]));
        for (uint32_t row = 0; row < placed; row++) CHECK_EQ('0' + columns[row], shown[step][row]);
    }
}

static void init_refuses_misuse(void) {
    nq_search *search = GUARDED(nq_search, 1);
    const nq_search_mask *allowed = GUARDED(nq_search_mask, 1);
    const uint32_t bad_sizes[] = {0, NQ_MAX_SEARCH_SIZE + 1, 256 + 8, 65536 + 8, UINT32_MAX};
    for (int i = 0; i < 5; i++) {
        CHECK_EQ(nq_search_init(search, bad_sizes[i]), NQ_ERROR_SIZE);
        CHECK_EQ(nq_search_init_masked(search, bad_sizes[i], allowed), NQ_ERROR_SIZE);
    }
    CHECK_EQ(nq_search_init(NULL, 8), NQ_ERROR_NULL);
    CHECK_EQ(nq_search_init_masked(NULL, 1, allowed), NQ_ERROR_NULL);
    CHECK_EQ(nq_search_init_masked(search, 8, NULL), NQ_ERROR_NULL);
    CHECK(untouched(search, sizeof *search));
    CHECK_EQ(nq_search_init(search, NQ_MAX_SEARCH_SIZE), NQ_OK);
}

static void check_all_refuse(nq_search *search, uint8_t *columns, size_t capacity, nq_status why) {
    uint32_t budget = 5, placed = 9;
    size_t stored = 77;
    CHECK_EQ(nq_search_next(search, columns, capacity), why);
    CHECK_EQ(nq_search_step(search, &budget, columns, capacity), why);
    CHECK_EQ(nq_search_fill(search, columns, capacity, &stored), why);
    CHECK_EQ(nq_search_partial(search, columns, capacity, &placed), why);
    CHECK(budget == 5 && stored == 77 && placed == 9);
}

static void searching_refuses_misuse(void) {
    nq_search *search = started(8), *before = started(8), *zeroed = GUARDED(nq_search, 1);
    uint8_t *columns = GUARDED(uint8_t, 8);
    memset(zeroed, 0, sizeof *zeroed);
    *before = *search;
    check_all_refuse(NULL, columns, 8, NQ_ERROR_NULL);
    check_all_refuse(search, NULL, 8, NQ_ERROR_NULL);
    check_all_refuse(search, columns, 0, NQ_ERROR_BUFFER);
    check_all_refuse(search, columns, 7, NQ_ERROR_BUFFER);
    check_all_refuse(zeroed, columns, 8, NQ_ERROR_STATE);
    CHECK_EQ(nq_search_step(search, NULL, columns, 8), NQ_ERROR_NULL);
    CHECK_EQ(nq_search_fill(search, columns, 8, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_search_partial(search, columns, 8, NULL), NQ_ERROR_NULL);
    CHECK(untouched(columns, 8));
    CHECK(same_state(search, before, sizeof *search));
}

static void scribbled_state_stays_in_bounds(void) {
    nq_search *search = GUARDED(nq_search, 1), *copy = GUARDED(nq_search, 1);
    uint8_t *columns = GUARDED(uint8_t, NQ_MAX_SEARCH_SIZE);
    uint32_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        uint32_t n = 1 + random_next(&seed) % NQ_MAX_SEARCH_SIZE, budget = 50;
        uint8_t *tail = columns + NQ_MAX_SEARCH_SIZE - n;
        size_t stored;
        CHECK_EQ(nq_search_init(search, n), NQ_OK);
        CHECK(nq_search_step(search, &budget, tail, n) >= NQ_OK);
        scribble(search, sizeof *search, &seed);
        *copy = *search;
        uint32_t placed = 0;
        nq_search_partial(search, tail, n, &placed);
        CHECK(placed <= n);

        budget = 200;
        nq_status status = nq_search_step(search, &budget, tail, n);
        CHECK(budget <= 200);
        if (status == NQ_PAUSED) continue;
        /* The calls without a budget are now known to end. */
        if (status == NQ_OK || round % 2)
            CHECK_EQ(nq_search_next(copy, tail, n), status);
        else
            CHECK_EQ(nq_search_fill(copy, tail, n, &stored), status);
    }
}

void AT_WIDTH(test_search)(void) {
    RUN(gives_every_solution_in_order);
    RUN(a_copy_goes_on_from_the_same_place);
    RUN(budgets_lose_no_solution);
    RUN(masks_place_queens_and_block_squares);
    RUN(the_largest_board_uses_every_row_and_column);
    RUN(fill_resumes_and_knows_an_exact_fit);
    RUN(the_partial_board_shows_each_step);
    RUN(init_refuses_misuse);
    RUN(searching_refuses_misuse);
    RUN(scribbled_state_stays_in_bounds);
}
