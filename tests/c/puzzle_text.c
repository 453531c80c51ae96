/* A puzzle as text. */
#include "suite.h"

static const nq_mask four_queens[] = {0x2, 0, 0x9, 0}, four_blocked[] = {0, 0xC, 0x1, 0};
static const char four_text[] = ".Q..\n..##\n!..Q\n....\n";

static nq_status parse(const char *text, nq_mask *queens, nq_mask *blocked, size_t capacity,
                       uint32_t *n) {
    size_t length = strlen(text);
    const char *copy = memcpy(GUARDED(char, length), text, length);
    return nq_parse_puzzle(copy, length, queens, blocked, capacity, n);
}

static void each_symbol_is_written_and_read(void) {
    char *text = GUARDED(char, sizeof four_text + 1);
    nq_mask *queens = GUARDED(nq_mask, 5), *blocked = GUARDED(nq_mask, 5);
    size_t needed = 0;
    uint32_t n;
    CHECK_EQ(nq_render_puzzle(four_queens, four_blocked, 4, text, SIZE_MAX, &needed), NQ_OK);
    CHECK(strcmp(text, four_text) == 0 && needed == sizeof four_text);
    CHECK(untouched(text + needed, 1));
    CHECK_EQ(nq_render_puzzle(four_queens, NULL, 4, text, needed, NULL), NQ_OK);
    CHECK(strcmp(text, ".Q..\n....\nQ..Q\n....\n") == 0);

    CHECK_EQ(parse("\xEF\xBB\xBF .Q..\r\n..##\r\n\r\n!..Q\t....", queens, blocked, 5, &n), NQ_OK);
    CHECK(n == 4 && untouched(queens + 4, sizeof *queens));
    CHECK(untouched(blocked + 4, sizeof *blocked));
    CHECK(memcmp(queens, four_queens, sizeof four_queens) == 0);
    CHECK(memcmp(blocked, four_blocked, sizeof four_blocked) == 0);
}

static void every_size_fits_its_macro_and_reads_back(void) {
    for (uint32_t n = 1; n <= NQ_MAX_BOARD_SIZE; n++) {
        size_t size = NQ_RENDER_SIZE(n), needed = 0;
        nq_mask *queens = GUARDED(nq_mask, n), *blocked = GUARDED(nq_mask, n);
        char *text = GUARDED(char, size);
        for (uint32_t row = 0; row < n; row++) {
            queens[row] = (nq_mask)((nq_mask)1 << row);
            blocked[row] = (nq_mask)((nq_mask)1 << (n - 1));
        }
        CHECK_EQ(nq_render_puzzle(queens, blocked, n, text, size - 1, &needed), NQ_ERROR_BUFFER);
        CHECK(needed == size && untouched(text, size));
        CHECK_EQ(nq_render_puzzle(queens, blocked, n, text, size, NULL), NQ_OK);
        CHECK(strlen(text) == size - 1 && text[size - 3] == '!');
        for (uint32_t row = 0; row + 1 < n; row++)
            CHECK(text[row * (n + 1) + row] == 'Q' && text[row * (n + 1) + n - 1] == '#');

        nq_mask *read = GUARDED(nq_mask, 2 * n);
        uint32_t rows;
        CHECK_EQ(nq_parse_puzzle(text, size - 1, read, read + n, n, &rows), NQ_OK);
        CHECK(rows == n && memcmp(read, queens, n * sizeof *read) == 0);
        CHECK(memcmp(read + n, blocked, n * sizeof *read) == 0);
        release_buffers();
    }
}

/* These are what `nqueens puzzle N --difficulty hard --seed 1` prints, now and for good. */
static void a_seed_gives_the_programs_text(void) {
    static const char *const printed[] = {
        "#....\n.....\n..#..\n...#.\n..#.#\n",
        "........\n........\n........\n........\nQ.......\n........\n........\n.......Q\n",
    };
    nq_mask queens[8], blocked[8];
    char text[NQ_RENDER_SIZE(8)];
    nq_maker maker;
    for (uint32_t n = 5; n <= 8; n += 3) {
        CHECK_EQ(nq_maker_init(&maker, n, NQ_GRADE_HARD, 1), NQ_OK);
        CHECK_EQ(nq_maker_step(&maker, &(uint32_t){30000}, queens, blocked, n), NQ_OK);
        CHECK_EQ(nq_render_puzzle(queens, blocked, n, text, sizeof text, NULL), NQ_OK);
        CHECK(strcmp(text, printed[n == 8]) == 0);
    }
}

static void render_refuses_misuse(void) {
    enum { SIZE = NQ_RENDER_SIZE(4), TOO_MANY = NQ_MAX_BOARD_SIZE + 1 };
    char *text = GUARDED(char, SIZE);
    size_t needed = 77;
    CHECK_EQ(nq_render_puzzle(NULL, four_blocked, 4, text, SIZE, &needed), NQ_ERROR_NULL);
    CHECK_EQ(nq_render_puzzle(four_queens, NULL, 4, NULL, SIZE, &needed), NQ_ERROR_NULL);
    CHECK_EQ(nq_render_puzzle(four_queens, NULL, 0, text, SIZE, &needed), NQ_ERROR_SIZE);
    CHECK_EQ(nq_render_puzzle(four_queens, NULL, TOO_MANY, text, SIZE, &needed), NQ_ERROR_SIZE);
    CHECK_EQ(nq_render_puzzle(four_queens, NULL, 3, text, SIZE, &needed), NQ_ERROR_OFF_BOARD);
    CHECK_EQ(nq_render_puzzle(four_queens, NULL, 4, text, 0, NULL), NQ_ERROR_BUFFER);
    CHECK(needed == 77 && untouched(text, SIZE));
}

static void parse_refuses_misuse(void) {
    nq_mask *queens = GUARDED(nq_mask, 4), *blocked = GUARDED(nq_mask, 4);
    char tall[2 * (NQ_MAX_BOARD_SIZE + 1) + 1] = "";
    uint32_t n = 77;
    for (int row = 0; row <= NQ_MAX_BOARD_SIZE; row++) strcat(tall, "#\n");
    CHECK_EQ(nq_parse_puzzle(NULL, 1, queens, blocked, 4, &n), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, NULL, blocked, 4, &n), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, queens, NULL, 4, &n), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, queens, blocked, 4, NULL), NQ_ERROR_NULL);
    CHECK_EQ(parse(four_text, queens, blocked, 3, &n), NQ_ERROR_BUFFER);
    CHECK_EQ(parse(" \n", queens, blocked, 4, &n), NQ_ERROR_SIZE);
    CHECK_EQ(parse(tall, queens, blocked, 4, &n), NQ_ERROR_SIZE);
    CHECK_EQ(parse("Q# .", queens, blocked, 4, &n), NQ_ERROR_GRID);
    CHECK_EQ(parse("Q# ...", queens, blocked, 4, &n), NQ_ERROR_GRID);
    CHECK_EQ(parse("Q# .x", queens, blocked, 4, &n), NQ_ERROR_GRID);
    CHECK(n == 77 && untouched(queens, 4 * sizeof *queens));
    CHECK(untouched(blocked, 4 * sizeof *blocked));
}

void AT_WIDTH(test_puzzle_text)(void) {
    RUN(each_symbol_is_written_and_read);
    RUN(every_size_fits_its_macro_and_reads_back);
    RUN(a_seed_gives_the_programs_text);
    RUN(render_refuses_misuse);
    RUN(parse_refuses_misuse);
}
