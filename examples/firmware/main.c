/* Firmware to start from: it prints boards, and searches in slices from its main loop. */
#include <stdio.h>

#include "nqueens.h"

enum { N = 8, BOARDS_TO_PRINT = 2 };

/* Size this to your watchdog: docs/embedded.md gives the most instructions for a step. */
enum { STEPS_PER_SLICE = 100 };

static nq_search search;
static unsigned boards, turns;

static void print_board(const uint8_t columns[N]) {
    char text[NQ_RENDER_SIZE(N)];
    if (nq_render(columns, N, text, sizeof text, NULL) == NQ_OK) puts(text);
}

/* Searches until the slice is used up (NQ_PAUSED) or no board is left (NQ_DONE). */
static nq_status search_slice(void) {
    uint32_t budget = STEPS_PER_SLICE;
    uint8_t columns[N];
    nq_status status;
    while ((status = nq_search_step(&search, &budget, columns, sizeof columns)) == NQ_OK)
        if (boards++ < BOARDS_TO_PRINT) print_board(columns);
    return status;
}

/* Feed the watchdog, scan the buttons and refresh the LEDs here. */
static void other_work(void) {
    turns++;
}

int main(void) {
    nq_status status = nq_search_init(&search, N);
    if (status != NQ_OK) return 1;
    while ((status = search_slice()) == NQ_PAUSED) other_work();
    printf("%u boards in %u turns of the main loop: %s\n", boards, turns, nq_status_message(status));
    return status == NQ_DONE ? 0 : 1;
}
