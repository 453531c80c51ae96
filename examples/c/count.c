/* Counts the solutions of the 12x12 board: quickly in a workspace, and slowly with none. */
#include <inttypes.h>
#include <stdio.h>

#include "nqueens.h"

/* On a small machine, anything from NQ_COUNT_MIN_WORDS(12) words will do. */
static uint32_t workspace[NQ_COUNT_WORDS(12)];

int main(void) {
    uint64_t total;

    if (nq_count(12, workspace, NQ_COUNT_WORDS(12), &total) != NQ_OK) return 1;
    printf("%" PRIu64 " with a workspace\n", total);

    if (nq_count_search(12, &total) != NQ_OK) return 1;
    printf("%" PRIu64 " without one\n", total);
    return 0;
}
