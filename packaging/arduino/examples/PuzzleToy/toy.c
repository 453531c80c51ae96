/* The game of toy.h. */
#include "toy.h"

#include <string.h>

enum { GRADES = NQ_GRADE_HARD + 1, WHOLE_ROW = 0xFF };

/* How long each picture stays, in milliseconds. A board or a letter is then shown again. */
enum { SEARCH_STEP_TIME = 200, SOLVED_TIME = 5000, WAITING_TIME = 30000 };

/* E, M and H. The lowest bit is the left column, so the E reads backwards here. */
static const nq_mask LETTERS[GRADES][N] = {
    {0x7E, 0x06, 0x06, 0x3E, 0x3E, 0x06, 0x06, 0x7E},
    {0xC3, 0xE7, 0xFF, 0xDB, 0xC3, 0xC3, 0xC3, 0xC3},
    {0x66, 0x66, 0x66, 0x7E, 0x7E, 0x66, 0x66, 0x66},
};

/* The jobs take turns, so they share their memory. */
static union {
    nq_search search;
    nq_maker maker;
    nq_coach coach;
} job;

static saved_game game;
static picture screen;

static void clear_screen(void) {
    memset(&screen, 0, sizeof screen);
}

static command await_command(void) {
    command given;
    do given = show(&screen, WAITING_TIME);
    while (given == NO_COMMAND);
    return given;
}

/* Shows each queen that the search places or takes back, until a button is pressed. */
static bool show_search(void) {
    nq_status status = NQ_DONE;
    do {
        uint8_t columns[N];
        uint32_t budget = 1, placed = N;
        if (status == NQ_DONE && nq_search_init(&job.search, N) != NQ_OK) return false;
        status = nq_search_step(&job.search, &budget, columns, N);
        if (status != NQ_OK && nq_search_partial(&job.search, columns, N, &placed) != NQ_OK)
            return false;
        clear_screen();
        for (uint8_t row = 0; row < (uint8_t)placed; row++)
            screen.steady[row] = (nq_mask)(1 << columns[row]);
    } while (show(&screen, SEARCH_STEP_TIME) == NO_COMMAND);
    return true;
}

/* Lets the player set game.grade. Returns false if they leave instead, by holding the button. */
static bool choose_grade(void) {
    for (uint8_t grade = game.grade;;) {
        grade %= GRADES;
        clear_screen();
        memcpy(screen.steady, LETTERS[grade], N);
        command given = await_command();
        if (given == HINT) return false;
        if (given == UP || given == RIGHT) grade++;
        if (given == DOWN || given == LEFT) grade += GRADES - 1;
        if (given == SELECT) {
            game.grade = grade;
            return true;
        }
    }
}

/* The toy has nothing else to do meanwhile, so neither this nor a hint works in slices. */
static bool make_puzzle(void) {
    nq_mask blocked[N];
    uint32_t budget = UINT32_MAX;
    if (nq_maker_init(&job.maker, N, game.grade, random_seed()) != NQ_OK ||
        nq_maker_step(&job.maker, &budget, game.clues, blocked, N) != NQ_OK)
        return false;
    memset(game.played, 0, N);
    save_game(&game);
    return true;
}

/* Draws the queens, and tells whether they are a solution. */
static bool draw_queens(void) {
    nq_mask queens[N], allowed[N];
    for (uint8_t row = 0; row < N; row++) queens[row] = game.clues[row] | game.played[row];
    bool is_solved = nq_allowed(queens, NULL, N, allowed, N) == NQ_OK;
    clear_screen();
    for (uint8_t row = 0; row < N; row++) {
        screen.steady[row] = game.clues[row];
        screen.played[row] = game.played[row];
        screen.clashing[row] = game.played[row] & (nq_mask)~allowed[row];
        if (!queens[row]) is_solved = false;
    }
    return is_solved;
}

static nq_mask cursor_mask(void) {
    return (nq_mask)(1 << game.cursor_column);
}

/* Takes the cursor to the next move. Flashes the line that forces it, or else both of its lines. */
static bool draw_hint(void) {
    nq_move next;
    uint32_t budget = UINT32_MAX;
    if (nq_coach_init(&job.coach, game.clues, NULL, game.played, N) != NQ_OK ||
        nq_coach_move(&job.coach, &budget, &next) != NQ_OK)
        return false;
    game.cursor_row = (uint8_t)next.row;
    game.cursor_column = (uint8_t)next.column;
    uint8_t reason = (uint8_t)next.reason;
    if (reason != NQ_REASON_ROW && reason != NQ_REASON_STRUCK_ROW)
        memset(screen.flashing, cursor_mask(), N);
    if (reason != NQ_REASON_COLUMN && reason != NQ_REASON_STRUCK_COLUMN)
        screen.flashing[game.cursor_row] = WHOLE_ROW;
    return true;
}

/* Places or lifts a queen at the cursor. A clue stays where it is. */
static void toggle_queen(void) {
    nq_mask square = cursor_mask();
    if (game.clues[game.cursor_row] & square) return;
    game.played[game.cursor_row] ^= square;
    save_game(&game);
}

/* Obeys the player until the puzzle is solved. */
static bool play_puzzle(void) {
    command given = NO_COMMAND;
    while (!draw_queens()) {
        if (given == HINT && !draw_hint()) return false;
        /* The cursor wraps around. */
        game.cursor_row %= N;
        game.cursor_column %= N;
        screen.cursor[game.cursor_row] = cursor_mask();
        given = await_command();
        if (given == UP) game.cursor_row--;
        if (given == DOWN) game.cursor_row++;
        if (given == LEFT) game.cursor_column--;
        if (given == RIGHT) game.cursor_column++;
        if (given == SELECT) toggle_queen();
        if (given == MENU && choose_grade() && !make_puzzle()) return false;
    }
    memset(screen.flashing, WHOLE_ROW, N);
    show(&screen, SOLVED_TIME);
    return true;
}

bool play_game(void) {
    /* Only the first game after power-on can be a saved one. */
    static bool has_started;
    bool resumes = !has_started && load_game(&game);
    has_started = true;
    if (resumes) return play_puzzle();
    do {
        if (!show_search()) return false;
    } while (!choose_grade());
    return make_puzzle() && play_puzzle();
}
