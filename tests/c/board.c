#include "suite.h"

enum { MAX = NQ_MAX_BOARD_SIZE };

/* A solution that is the first of its class. Odd columns, then even ones, give one for n = 6k + 4,
 * but not for n = 8. */
static uint8_t *largest_solution(void) {
    uint8_t *columns = GUARDED(uint8_t, MAX);
    for (int row = 0; row < MAX; row++) columns[row] = (uint8_t)((2 * row + 1) % (MAX + 1));
    if (MAX == 8) memcpy(columns, "\0\4\7\5\2\6\1\3", 8);
    CHECK(is_solution(columns, MAX));
    return columns;
}

static void check_names_the_clash(void) {
    nq_clash *clash = GUARDED(nq_clash, 1);
    uint8_t *columns = largest_solution();
    CHECK_EQ(nq_check(columns, MAX, clash), NQ_OK);
    CHECK(untouched(clash, sizeof *clash));

    columns[MAX - 1] = columns[0];
    CHECK_EQ(nq_check(columns, MAX, clash), NQ_CLASH);
    CHECK(clash->first_row == 0 && clash->second_row == MAX - 1);
    CHECK_EQ(nq_check((const uint8_t[]){1, 3, 2, 0}, 4, clash), NQ_CLASH);
    CHECK(clash->first_row == 1 && clash->second_row == 2);
    CHECK_EQ(nq_check(columns, MAX, NULL), NQ_CLASH);
}

static void attacks_cover_lines_and_name_clashing_queens(void) {
    const nq_mask queens[] = {0x1, 0x0, 0x4, 0x2};
    nq_mask *attacked = GUARDED(nq_mask, MAX), *clashing = GUARDED(nq_mask, MAX);
    CHECK_EQ(nq_attacks((const nq_mask[]){0x1, 0x0, 0x4, 0x0}, 4, attacked, NULL, 4), NQ_OK);
    CHECK(attacked[0] == 0xF && attacked[1] == 0xF && attacked[2] == 0xF && attacked[3] == 0xF);
    CHECK_EQ(nq_attacks(queens, 4, attacked, clashing, MAX), NQ_OK);
    CHECK(memcmp(clashing, queens, sizeof queens) == 0);
    CHECK(untouched(attacked + 4, sizeof *attacked) && untouched(clashing + 4, sizeof *clashing));

    nq_mask *corner = GUARDED(nq_mask, MAX), top_right = (nq_mask)1 << (MAX - 1);
    memset(corner, 0, MAX * sizeof *corner);
    corner[0] = top_right;
    CHECK_EQ(nq_attacks(corner, MAX, attacked, clashing, MAX), NQ_OK);
    CHECK(attacked[0] == top_right - 1 && clashing[0] == 0);
    for (int row = 1; row < MAX; row++)
        CHECK(attacked[row] == (top_right | top_right >> row) && clashing[row] == 0);
}

static void each_symmetry_moves_the_queens_as_named(void) {
    static const struct {
        nq_symmetry symmetry;
        uint8_t image[5];
    } cases[] = {
        {NQ_SYMMETRY_IDENTITY, {0, 2, 4, 1, 3}},   {NQ_SYMMETRY_FLIP_COLUMNS, {4, 2, 0, 3, 1}},
        {NQ_SYMMETRY_FLIP_ROWS, {3, 1, 4, 2, 0}},  {NQ_SYMMETRY_ROTATE_180, {1, 3, 0, 2, 4}},
        {NQ_SYMMETRY_TRANSPOSE, {0, 3, 1, 4, 2}},  {NQ_SYMMETRY_ROTATE_90, {4, 1, 3, 0, 2}},
        {NQ_SYMMETRY_ROTATE_270, {2, 4, 1, 3, 0}}, {NQ_SYMMETRY_ANTI_TRANSPOSE, {2, 0, 3, 1, 4}},
    };
    uint8_t *image = GUARDED(uint8_t, 5);
    for (int i = 0; i < 8; i++) {
        CHECK_EQ(nq_transform(cases[0].image, 5, cases[i].symmetry, image, 5), NQ_OK);
        CHECK(memcmp(image, cases[i].image, 5) == 0);
    }
}

static void transform_works_in_place(void) {
    uint8_t *columns = largest_solution(), *image = GUARDED(uint8_t, MAX);
    for (nq_symmetry symmetry = 0; symmetry < 8; symmetry++) {
        CHECK_EQ(nq_transform(columns, MAX, symmetry, image, MAX), NQ_OK);
        CHECK_EQ(nq_transform(columns, MAX, symmetry, columns, MAX), NQ_OK);
        CHECK(is_solution(columns, MAX) && memcmp(columns, image, MAX) == 0);
    }
}

static void twelve_solutions_of_eight_are_fundamental(void) {
    nq_search *search = GUARDED(nq_search, 1);
    uint8_t columns[8];
    bool *fundamental = GUARDED(bool, 1);
    int classes = 0;
    CHECK_EQ(nq_search_init(search, 8), NQ_OK);
    while (nq_search_next(search, columns, 8) == NQ_OK) {
        CHECK_EQ(nq_is_fundamental(columns, 8, fundamental), NQ_OK);
        classes += *fundamental;
    }
    CHECK_EQ(classes, 12);
    CHECK_EQ(nq_is_fundamental(largest_solution(), MAX, fundamental), NQ_OK);
    CHECK(*fundamental);
}

static void check_all_refuse(const uint8_t *columns, uint32_t n, nq_status why) {
    uint8_t *image = GUARDED(uint8_t, MAX + 1);
    bool *fundamental = GUARDED(bool, 1);
    nq_clash *clash = GUARDED(nq_clash, 1);
    CHECK_EQ(nq_check(columns, n, clash), why);
    CHECK_EQ(nq_transform(columns, n, NQ_SYMMETRY_TRANSPOSE, image, MAX + 1), why);
    CHECK_EQ(nq_is_fundamental(columns, n, fundamental), why);
    CHECK(untouched(image, MAX + 1) && untouched(fundamental, sizeof *fundamental));
    CHECK(why == NQ_CLASH || untouched(clash, sizeof *clash));
}

static void boards_refuse_misuse(void) {
    uint8_t *columns = largest_solution(), *image = GUARDED(uint8_t, MAX);
    check_all_refuse(NULL, 4, NQ_ERROR_NULL);
    check_all_refuse(columns, 0, NQ_ERROR_SIZE);
    check_all_refuse(columns, MAX + 1, NQ_ERROR_SIZE);
    check_all_refuse(columns, MAX - 1, NQ_ERROR_OFF_BOARD);
    check_all_refuse((const uint8_t[]){0, 2, 0}, 3, NQ_CLASH);
    CHECK_EQ(nq_is_fundamental(columns, MAX, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_transform(columns, MAX, 0, NULL, MAX), NQ_ERROR_NULL);
    CHECK_EQ(nq_transform(columns, MAX, 0, image, MAX - 1), NQ_ERROR_BUFFER);
    CHECK_EQ(nq_transform(columns, MAX, 8, image, MAX), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_transform(columns, MAX, UINT32_C(65536), image, MAX), NQ_ERROR_ARGUMENT);
    CHECK(untouched(image, MAX));
}

static void attacks_refuses_misuse(void) {
    const nq_mask queens[] = {0x1, 0x4};
    nq_mask *attacked = GUARDED(nq_mask, 2), *clashing = GUARDED(nq_mask, 2);
    CHECK_EQ(nq_attacks(NULL, 1, attacked, clashing, 2), NQ_ERROR_NULL);
    CHECK_EQ(nq_attacks(queens, 1, NULL, clashing, 2), NQ_ERROR_NULL);
    CHECK_EQ(nq_attacks(queens, 0, attacked, clashing, 2), NQ_ERROR_SIZE);
    CHECK_EQ(nq_attacks(queens, MAX + 1, attacked, clashing, 2), NQ_ERROR_SIZE);
    CHECK_EQ(nq_attacks(queens, 1, attacked, clashing, 0), NQ_ERROR_BUFFER);
    CHECK_EQ(nq_attacks(queens, 2, attacked, clashing, 2), NQ_ERROR_OFF_BOARD);
    CHECK(untouched(attacked, sizeof queens) && untouched(clashing, sizeof queens));
}

static void allowed_leaves_out_what_is_blocked_or_attacked(void) {
    const nq_mask queens[] = {0x2, 0, 0, 0}, blocked[] = {0, 0, 0x4, 0xF1};
    nq_mask *allowed = GUARDED(nq_mask, 5);
    CHECK_EQ(nq_allowed(queens, NULL, 4, allowed, 5), NQ_OK);
    CHECK(allowed[0] == 0x2 && allowed[1] == 0x8 && allowed[2] == 0x5 && allowed[3] == 0xD);
    CHECK_EQ(nq_allowed(queens, blocked, 4, allowed, 4), NQ_OK);
    CHECK(allowed[0] == 0x2 && allowed[1] == 0x8 && allowed[2] == 0x1 && allowed[3] == 0xC);
    CHECK(untouched(allowed + 4, sizeof *allowed));

    CHECK_EQ(nq_allowed((const nq_mask[]){0x6, 0, 0, 0}, NULL, 4, allowed, 4), NQ_CLASH);
    CHECK(allowed[0] == 0 && allowed[3] == 0x9);
    CHECK_EQ(nq_allowed((const nq_mask[]){0x1, 0, 0, 0x8}, NULL, 4, allowed, 4), NQ_CLASH);
    CHECK(allowed[0] == 0 && allowed[3] == 0);
    CHECK_EQ(nq_allowed(queens, queens, 4, allowed, 4), NQ_CLASH);
    CHECK(allowed[0] == 0);
}

static void allowed_refuses_misuse(void) {
    const nq_mask queens[] = {0x1, 0x4};
    nq_mask *allowed = GUARDED(nq_mask, 2);
    CHECK_EQ(nq_allowed(NULL, NULL, 1, allowed, 2), NQ_ERROR_NULL);
    CHECK_EQ(nq_allowed(queens, NULL, 1, NULL, 2), NQ_ERROR_NULL);
    CHECK_EQ(nq_allowed(queens, NULL, 0, allowed, 2), NQ_ERROR_SIZE);
    CHECK_EQ(nq_allowed(queens, NULL, MAX + 1, allowed, 2), NQ_ERROR_SIZE);
    CHECK_EQ(nq_allowed(queens, NULL, 2, allowed, 1), NQ_ERROR_BUFFER);
    CHECK_EQ(nq_allowed(queens, NULL, 2, allowed, 2), NQ_ERROR_OFF_BOARD);
    CHECK(untouched(allowed, sizeof queens));
}

void AT_WIDTH(test_board)(void) {
    RUN(check_names_the_clash);
    RUN(attacks_cover_lines_and_name_clashing_queens);
    RUN(each_symmetry_moves_the_queens_as_named);
    RUN(transform_works_in_place);
    RUN(twelve_solutions_of_eight_are_fundamental);
    RUN(boards_refuse_misuse);
    RUN(attacks_refuses_misuse);
    RUN(allowed_leaves_out_what_is_blocked_or_attacked);
    RUN(allowed_refuses_misuse);
}
