#include "suite.h"

static const uint8_t four[] = {1, 3, 0, 2};
static const char four_text[] = ".Q..\n...Q\nQ...\n..Q.\n";

static void renders_rows_and_a_nul(void) {
    char *text = GUARDED(char, NQ_RENDER_SIZE(4) + 1);
    size_t needed = 0;
    CHECK_EQ(nq_render(four, 4, text, NQ_RENDER_SIZE(4) + 1, &needed), NQ_OK);
    CHECK(strcmp(text, four_text) == 0);
    CHECK_EQ(needed, sizeof four_text);
    CHECK(untouched(text + needed, 1));
}

static void every_size_fits_its_macro_and_reads_back(void) {
    for (uint32_t n = 1; n <= NQ_MAX_BOARD_SIZE; n++) {
        size_t size = NQ_RENDER_SIZE(n), needed = 0;
        uint8_t *columns = GUARDED(uint8_t, n);
        char *text = GUARDED(char, size);
        for (uint32_t row = 0; row < n; row++) columns[row] = (uint8_t)(n - 1 - row);

        CHECK_EQ(nq_render(columns, n, text, size - 1, &needed), NQ_ERROR_BUFFER);
        CHECK_EQ(needed, size);
        CHECK(untouched(text, size));
        CHECK_EQ(nq_render(columns, n, text, size, NULL), NQ_OK);
        CHECK_EQ(strlen(text), size - 1);
        for (uint32_t row = 0; row < n; row++) CHECK_EQ(text[row * (n + 1) + columns[row]], 'Q');

        uint8_t *read = GUARDED(uint8_t, n);
        uint32_t rows;
        CHECK_EQ(nq_parse(text, size - 1, read, n, &rows), NQ_OK);
        CHECK(rows == n && memcmp(read, columns, n) == 0);
        release_buffers();
    }
}

static void render_refuses_misuse(void) {
    enum { SIZE = NQ_RENDER_SIZE(4) };
    const uint8_t off_board[] = {1, 3, 0, 4};
    char *text = GUARDED(char, SIZE);
    size_t needed = 77;
    CHECK_EQ(nq_render(NULL, 4, text, SIZE, &needed), NQ_ERROR_NULL);
    CHECK_EQ(nq_render(four, 4, NULL, SIZE, &needed), NQ_ERROR_NULL);
    CHECK_EQ(nq_render(four, 0, text, SIZE, &needed), NQ_ERROR_SIZE);
    CHECK_EQ(nq_render(four, NQ_MAX_BOARD_SIZE + 1, text, SIZE, &needed), NQ_ERROR_SIZE);
    CHECK_EQ(nq_render(off_board, 4, text, SIZE, &needed), NQ_ERROR_OFF_BOARD);
    CHECK_EQ(nq_render(four, 4, text, 0, NULL), NQ_ERROR_BUFFER);
    CHECK(needed == 77 && untouched(text, SIZE));
}

static void many_boards_are_their_grids_with_empty_lines_between(void) {
    enum { MOST_BYTES = 12000 };
    uint32_t seed = 26;
    for (uint32_t n = 1; n <= NQ_MAX_BOARD_SIZE; n++) {
        size_t size = NQ_RENDER_SIZE(n), needed = 0, most = MOST_BYTES / size;
        size_t count = (most < 40 ? most : 40) - random_next(&seed) % 2;
        uint8_t *boards = GUARDED(uint8_t, count * n);
        char *text = GUARDED(char, count * size), *grid = GUARDED(char, size);
        for (size_t i = 0; i < count * n; i++) boards[i] = (uint8_t)(random_next(&seed) % n);

        CHECK_EQ(nq_render_many(boards, n, count, text, count * size - 1, &needed), NQ_ERROR_BUFFER);
        CHECK(needed == count * size && untouched(text, needed));
        CHECK_EQ(nq_render_many(boards, n, count, text, SIZE_MAX, NULL), NQ_OK);
        for (size_t i = 0; i < count; i++) {
            CHECK_EQ(nq_render(boards + i * n, n, grid, size, NULL), NQ_OK);
            if (i + 1 < count) grid[size - 1] = '\n';
            CHECK(memcmp(text + i * size, grid, size) == 0);
        }
        release_buffers();
    }
}

static void render_many_refuses_misuse(void) {
    enum { SIZE = 2 * NQ_RENDER_SIZE(4) };
    const uint8_t boards[] = {1, 3, 0, 2, 2, 0, 3, 4};
    char *text = GUARDED(char, SIZE);
    size_t needed = 77;
    CHECK_EQ(nq_render_many(NULL, 4, 1, text, SIZE, &needed), NQ_ERROR_NULL);
    CHECK_EQ(nq_render_many(boards, 4, 1, NULL, SIZE, &needed), NQ_ERROR_NULL);
    CHECK_EQ(nq_render_many(boards, 0, 1, text, SIZE, &needed), NQ_ERROR_SIZE);
    CHECK_EQ(nq_render_many(boards, NQ_MAX_BOARD_SIZE + 1, 1, text, SIZE, &needed), NQ_ERROR_SIZE);
    CHECK_EQ(nq_render_many(boards, 4, 2, text, SIZE, &needed), NQ_ERROR_OFF_BOARD);
    CHECK_EQ(needed, 77);
    /* The size of this text wraps around to a few bytes. */
    size_t too_many = SIZE_MAX / NQ_RENDER_SIZE(4) + 1;
    CHECK_EQ(nq_render_many(boards, 4, too_many, text, SIZE_MAX, &needed), NQ_ERROR_BUFFER);
    CHECK(needed == SIZE_MAX);
    CHECK_EQ(nq_render_many(boards, 4, 0, text, 0, &needed), NQ_OK);
    CHECK_EQ(nq_render_many(boards, 4, 0, text, SIZE, &needed), NQ_OK);
    CHECK(needed == 0 && untouched(text, SIZE));
}

static nq_status parse(const char *text, uint8_t *columns, size_t capacity, uint32_t *n) {
    size_t length = strlen(text);
    return nq_parse(memcpy(GUARDED(char, length), text, length), length, columns, capacity, n);
}

static void parse_takes_any_line_ends(void) {
    uint8_t *columns = GUARDED(uint8_t, 5);
    uint32_t n;
    CHECK_EQ(parse("\xEF\xBB\xBF .Q..\r\n...Q\r\n\r\nQ...\t..Q.", columns, 5, &n), NQ_OK);
    CHECK(n == 4 && memcmp(columns, four, 4) == 0 && untouched(columns + 4, 1));
}

static void parse_refuses_misuse(void) {
    uint8_t *columns = GUARDED(uint8_t, 4);
    char tall[2 * (NQ_MAX_BOARD_SIZE + 1) + 1] = "";
    uint32_t n = 77;
    for (int row = 0; row <= NQ_MAX_BOARD_SIZE; row++) strcat(tall, "Q\n");
    CHECK_EQ(nq_parse(NULL, 1, columns, 4, &n), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, NULL, 4, &n), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, columns, 4, NULL), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, columns, 3, &n), NQ_ERROR_BUFFER);
    CHECK_EQ(parse("", columns, 4, &n), NQ_ERROR_SIZE);
    CHECK_EQ(parse(tall, columns, 4, &n), NQ_ERROR_SIZE);
    CHECK_EQ(parse("Q. ..", columns, 4, &n), NQ_ERROR_GRID);
    CHECK_EQ(parse("Q. QQ", columns, 4, &n), NQ_ERROR_GRID);
    CHECK_EQ(parse("Q. ..Q", columns, 4, &n), NQ_ERROR_GRID);
    CHECK(n == 77 && untouched(columns, 4));
}

void AT_WIDTH(test_text)(void) {
    RUN(renders_rows_and_a_nul);
    RUN(every_size_fits_its_macro_and_reads_back);
    RUN(render_refuses_misuse);
    RUN(many_boards_are_their_grids_with_empty_lines_between);
    RUN(render_many_refuses_misuse);
    RUN(parse_takes_any_line_ends);
    RUN(parse_refuses_misuse);
}
