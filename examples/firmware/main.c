/* Firmware to start from: it prints boards and hints, working in slices from its main loop. */
#include <stdio.h>

#include "nqueens.h"

enum { N = 8, BOARDS_TO_PRINT = 2, WORDS = NQ_COMPLETE_WORDS(N) };

/* Size this to your watchdog: docs/embedded.md gives the most instructions for a step. */
enum { STEPS_PER_SLICE = 100 };

/* The two jobs take turns, so they share their memory. */
static union {
    struct {
        nq_search search;
        uint8_t columns[N];
        char text[NQ_RENDER_SIZE(N)];
    } list;
    struct {
        nq_complete solver;
        uint64_t workspace[WORDS];
        uint64_t masks[N];
    } hints;
} job;

static unsigned boards, turns;

/* Feed the watchdog, scan the buttons and refresh the LEDs here. */
static void other_work(void) {
    turns++;
}

/* Searches until the slice is used up (NQ_PAUSED) or no board is left (NQ_DONE). */
static nq_status search_slice(void) {
    uint32_t budget = STEPS_PER_SLICE;
    uint8_t *columns = job.list.columns;
    char *text = job.list.text;
    nq_status status;
    while ((status = nq_search_step(&job.list.search, &budget, columns, N)) == NQ_OK) {
        if (boards++ >= BOARDS_TO_PRINT) continue;
        if (nq_render(columns, N, text, NQ_RENDER_SIZE(N), NULL) == NQ_OK) puts(text);
    }
    return status;
}

static bool list_boards(void) {
    nq_status status;
    if (nq_search_init(&job.list.search, N) != NQ_OK) return false;
    while ((status = search_slice()) == NQ_PAUSED) other_work();
    printf("%u boards in %u turns of the main loop\n\n", boards, turns);
    return status == NQ_DONE;
}

static nq_status hints_slice(void) {
    uint32_t budget = STEPS_PER_SLICE;
    return nq_complete_hints(&job.hints.solver, &budget, job.hints.workspace, WORDS,
                             job.hints.masks, N);
}

/* The player has placed one queen. A + marks each square that some solution uses. */
static bool show_hints(int queen_row, int queen_column) {
    uint64_t *masks = job.hints.masks;
    nq_status status;
    for (int row = 0; row < N; row++)
        masks[row] = row == queen_row ? 1u << queen_column : UINT64_MAX;
    if (nq_complete_init(&job.hints.solver, N, masks, 0, job.hints.workspace, WORDS) != NQ_OK)
        return false;
    while ((status = hints_slice()) == NQ_PAUSED) other_work();
    if (status != NQ_OK) return false;

    for (int row = 0; row < N; row++) {
        char mark = row == queen_row ? 'Q' : '+';
        for (int column = 0; column < N; column++) putchar(masks[row] >> column & 1 ? mark : '.');
        putchar('\n');
    }
    return true;
}

int main(void) {
    return list_boards() && show_hints(0, 0) ? 0 : 1;
}
