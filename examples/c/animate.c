/* Shows the search in a terminal: each queen placed and taken back, up to the first solution. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "nqueens.h"

enum { N = 8 };

static void draw(const uint8_t *columns, uint32_t placed) {
    for (uint32_t row = 0; row < N; row++) {
        for (int column = 0; column < N; column++)
            fputs(row < placed && columns[row] == column ? " Q" : " .", stdout);
        putchar('\n');
    }
}

/* A terminal shows the next frame in the same place. A file gets one below the other. */
static void end_frame(void) {
    const struct timespec delay = {.tv_nsec = 80000000};
    if (!isatty(STDOUT_FILENO)) {
        putchar('\n');
        return;
    }
    nanosleep(&delay, NULL);
    printf("\033[%dA", N);
}

int main(void) {
    nq_search search;
    uint8_t columns[N];
    uint32_t budget = 1, placed;
    nq_status status;

    if (nq_search_init(&search, N) != NQ_OK) return 1;
    while ((status = nq_search_step(&search, &budget, columns, N)) == NQ_PAUSED) {
        if (nq_search_partial(&search, columns, N, &placed) != NQ_OK) return 1;
        draw(columns, placed);
        end_frame();
        budget = 1;
    }
    if (status != NQ_OK) return 1;
    draw(columns, N);
    return 0;
}
