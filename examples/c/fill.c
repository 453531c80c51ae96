/* Collects the solutions of the 8x8 board in batches of 40. */
#include <stdio.h>

#include "nqueens.h"

int main(void) {
    nq_search search;
    uint8_t boards[40][8];
    size_t stored;
    nq_status status;

    if (nq_search_init(&search, 8) != NQ_OK) return 1;
    do {
        status = nq_search_fill(&search, (uint8_t *)boards, sizeof boards, &stored);
        if (status < 0) return 1;
        printf("%zu boards: %s\n", stored, nq_status_message(status));
    } while (status == NQ_FULL);
    return 0;
}
