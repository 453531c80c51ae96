/*
 * A puzzle toy with 8x8 LEDs and six buttons. It shows the search until a button is pressed, then
 * makes a puzzle, lights the squares that are still open, and gives the next move on request.
 *
 * To put it on your board, rewrite the functions of the first part.
 */
#include <stdio.h>
#include <string.h>

#include "nqueens.h"

enum { N = 8 };

typedef enum {
    NO_BUTTON = ' ',
    UP = 'u',
    DOWN = 'd',
    LEFT = 'l',
    RIGHT = 'r',
    QUEEN = 'q',
    HINT = 'h'
} button;

/* A picture: for each row, a mask of its LEDs in each state. Bit c is column c. */
typedef struct {
    uint8_t bright[N], dim[N], blinking[N], cursor[N];
} frame;

/* ---- The hardware. Here the console stands in for the LEDs, and a script for the player. ---- */

/* The LED driver goes here: a MAX7219 or an HT16K33 takes a byte for each row. */
static void show(const frame *leds) {
    for (int row = 0; row < N; row++) {
        for (int column = 0; column < N; column++) {
            uint8_t led = (uint8_t)(1 << column);
            char symbol = '.';
            if (leds->dim[row] & led) symbol = '+';
            if (leds->cursor[row] & led) symbol = 'o';
            if (leds->bright[row] & led) symbol = 'Q';
            if (leds->blinking[row] & led) symbol = '!';
            putchar(symbol);
        }
        putchar('\n');
    }
    putchar('\n');
}

/* This player watches for a while, goes wrong twice, and then asks for hint after hint. */
static button read_button(void) {
    static const char *script = "      qdrrqhuq";
    return *script ? (button)*script++ : HINT;
}

/* Read a free-running timer here, or the noise of an analogue pin. */
static uint32_t random_seed(void) {
    return 2;
}

/* Feed the watchdog and refresh the LEDs here. It is called between slices of any long work. */
static void other_work(void) {
}

/* ---- The toy ---- */

/* Size this to your watchdog: docs/embedded.md gives the most instructions for a step. */
enum { STEPS_PER_SLICE = 1 };

/* The jobs take turns, so they share their memory. */
static union {
    nq_search search;
    nq_maker maker;
    nq_coach coach;
} job;

/* The puzzle, and every queen that is on the board now. */
static uint64_t clues[N], blocked[N], queens[N];
static unsigned cursor_row, cursor_column;

/* Shows each queen that the search places or takes back, until a button is pressed. */
static bool show_search(void) {
    nq_status status = NQ_DONE;
    while (read_button() == NO_BUTTON) {
        frame leds = {0};
        uint8_t columns[N];
        uint32_t budget = 1, placed = N;
        if (status == NQ_DONE && nq_search_init(&job.search, N) != NQ_OK) return false;
        status = nq_search_step(&job.search, &budget, columns, N);
        if (status != NQ_OK && nq_search_partial(&job.search, columns, N, &placed) != NQ_OK)
            return false;
        for (uint32_t row = 0; row < placed; row++) leds.bright[row] = (uint8_t)(1 << columns[row]);
        show(&leds);
        other_work();
    }
    return true;
}

static bool make_puzzle(nq_grade grade) {
    nq_status status = nq_maker_init(&job.maker, N, grade, random_seed());
    if (status != NQ_OK) return false;
    do {
        uint32_t budget = STEPS_PER_SLICE;
        other_work();
        status = nq_maker_step(&job.maker, &budget, clues, blocked, N);
    } while (status == NQ_PAUSED);
    memcpy(queens, clues, sizeof queens);
    return status == NQ_OK;
}

/* Queens are bright, or blink if they clash, and open squares are dim. Tells if it is solved. */
static bool show_position(void) {
    frame leds = {0};
    uint64_t allowed[N];
    nq_status status = nq_allowed(queens, blocked, N, allowed, N);
    bool is_solved = status == NQ_OK;
    if (status < 0) return false;
    for (int row = 0; row < N; row++) {
        leds.bright[row] = (uint8_t)queens[row];
        leds.dim[row] = (uint8_t)allowed[row];
        leds.blinking[row] = leds.bright[row] & (uint8_t)~leds.dim[row];
        if (!leds.bright[row]) is_solved = false;
    }
    leds.cursor[cursor_row] = (uint8_t)(1 << cursor_column);
    show(&leds);
    return is_solved;
}

/* Places or lifts a queen. The puzzle's own stay where they are. */
static void toggle(uint32_t row, uint32_t column) {
    queens[row] = (queens[row] ^ 1u << column) | clues[row];
}

static bool play_hint(void) {
    static const char *const reasons[] = {
        [NQ_REASON_ROW] = "last in row",
        [NQ_REASON_COLUMN] = "last in column",
        [NQ_REASON_STRUCK_ROW] = "rest of row fails",
        [NQ_REASON_STRUCK_COLUMN] = "rest of column fails",
        [NQ_REASON_SEARCH] = "by search",
        [NQ_REASON_CLASH] = "clash",
        [NQ_REASON_DEAD_END] = "dead end",
    };
    nq_move next;
    nq_status status = nq_coach_init(&job.coach, clues, blocked, queens, N);
    if (status != NQ_OK) return false;
    do {
        uint32_t budget = STEPS_PER_SLICE;
        other_work();
        status = nq_coach_move(&job.coach, &budget, &next);
    } while (status == NQ_PAUSED);
    if (status != NQ_OK) return false;
    printf("%s %c%d: %s\n", next.removes ? "remove" : "place", 'a' + (int)next.column,
           N - (int)next.row, reasons[next.reason]);
    toggle(next.row, next.column);
    return true;
}

/* Waits for a button, and does what it says. The cursor wraps around. */
static bool play_button(void) {
    button pressed;
    while ((pressed = read_button()) == NO_BUTTON) other_work();
    cursor_row = (cursor_row + N + (pressed == DOWN) - (pressed == UP)) % N;
    cursor_column = (cursor_column + N + (pressed == RIGHT) - (pressed == LEFT)) % N;
    if (pressed == QUEEN) toggle(cursor_row, cursor_column);
    return pressed != HINT || play_hint();
}

int main(void) {
    if (!show_search() || !make_puzzle(NQ_GRADE_MEDIUM)) return 1;
    while (!show_position())
        if (!play_button()) return 1;
    puts("solved");
    return 0;
}
