/* Searches in short slices, so that a main loop stays responsive. */
#include <stdio.h>

#include "nqueens.h"

int main(void) {
    nq_search search;
    uint8_t columns[20];
    unsigned pauses = 0;
    nq_status status;

    if (nq_search_init(&search, 20) != NQ_OK) return 1;
    do {
        uint32_t budget = 1000;
        status = nq_search_step(&search, &budget, columns, sizeof columns);
        if (status == NQ_PAUSED) pauses++; /* Other work goes here. */
    } while (status == NQ_PAUSED);
    if (status != NQ_OK) return 1;

    printf("the first board, after %u pauses:", pauses);
    for (int row = 0; row < 20; row++) printf(" %d", columns[row]);
    puts("");
    return 0;
}
