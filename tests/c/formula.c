/* One fixed board of any size. */
#include "suite.h"

static void the_formula_gives_solutions(void) {
    uint8_t columns[15];
    for (uint32_t n = 4; n <= sizeof columns; n++) {
        for (uint32_t row = 0, column; row < n; row++) {
            CHECK_EQ(nq_large_column(n, row, &column), NQ_OK);
            CHECK(column < n);
            columns[row] = (uint8_t)column;
        }
        CHECK(is_solution(columns, n));
    }
}

static void sizes_do_not_wrap(void) {
    uint32_t column;
    CHECK_EQ(nq_large_column(UINT32_C(65536) + 8, 65000, &column), NQ_OK);
    CHECK_EQ(column, 64456);
    CHECK_EQ(nq_large_column(UINT32_MAX, UINT32_MAX - 1, &column), NQ_OK);
    CHECK_EQ(column, UINT32_MAX - 1);
}

static void misuse_is_refused(void) {
    uint32_t column = 77;
    CHECK_EQ(nq_large_column(2, 0, &column), NQ_NO_SOLUTION);
    CHECK_EQ(nq_large_column(3, 0, &column), NQ_NO_SOLUTION);
    CHECK_EQ(nq_large_column(0, 0, &column), NQ_ERROR_SIZE);
    CHECK_EQ(nq_large_column(8, 8, &column), NQ_ERROR_OFF_BOARD);
    CHECK_EQ(nq_large_column(8, 0, NULL), NQ_ERROR_NULL);
    CHECK_EQ(column, 77);
}

void test_formula(void) {
    RUN(the_formula_gives_solutions);
    RUN(sizes_do_not_wrap);
    RUN(misuse_is_refused);
}
