/* The game of toy.h. It knows nothing of the hardware. */
#include "toy.h"

#include <string.h>

/* Size this to your watchdog: docs/embedded.md gives the most instructions for a step. */
enum { STEPS_PER_SLICE = 1 };

/* The jobs take turns, so they share their memory. */
static union {
    nq_search search;
    nq_maker maker;
    nq_coach coach;
} job;

/* The puzzle, and every queen that is on the board now. */
static nq_mask clues[N], blocked[N], queens[N];
static uint8_t cursor_row, cursor_column;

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
        for (uint8_t row = 0; row < placed; row++) leds.bright[row] = (nq_mask)(1 << columns[row]);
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
    nq_status status = nq_allowed(queens, blocked, N, leds.dim, N);
    bool is_solved = status == NQ_OK;
    if (status < 0) return false;
    for (int row = 0; row < N; row++) {
        leds.bright[row] = queens[row];
        leds.blinking[row] = leds.bright[row] & (nq_mask)~leds.dim[row];
        if (!leds.bright[row]) is_solved = false;
    }
    leds.cursor[cursor_row] = (nq_mask)(1 << cursor_column);
    show(&leds);
    return is_solved;
}

/* Places or lifts a queen. The puzzle's own stay where they are. */
static void toggle(uint8_t row, uint8_t column) {
    queens[row] = (nq_mask)(queens[row] ^ 1 << column) | clues[row];
}

static bool play_hint(void) {
    nq_move next;
    nq_status status = nq_coach_init(&job.coach, clues, blocked, queens, N);
    if (status != NQ_OK) return false;
    do {
        uint32_t budget = STEPS_PER_SLICE;
        other_work();
        status = nq_coach_move(&job.coach, &budget, &next);
    } while (status == NQ_PAUSED);
    if (status != NQ_OK) return false;
    explain(&next);
    toggle((uint8_t)next.row, (uint8_t)next.column);
    return true;
}

/* Waits for a button, and does what it says. The cursor wraps around. */
static bool play_button(void) {
    button pressed;
    while ((pressed = read_button()) == NO_BUTTON) other_work();
    cursor_row = (uint8_t)(cursor_row + N + (pressed == DOWN) - (pressed == UP)) % N;
    cursor_column = (uint8_t)(cursor_column + N + (pressed == RIGHT) - (pressed == LEFT)) % N;
    if (pressed == QUEEN) toggle(cursor_row, cursor_column);
    return pressed != HINT || play_hint();
}

bool play_game(void) {
    if (!show_search() || !make_puzzle(NQ_GRADE_MEDIUM)) return false;
    while (!show_position())
        if (!play_button()) return false;
    return true;
}
