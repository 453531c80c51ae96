/* Counts the solutions of a 14x14 puzzle. The library picks the method. */
#include <inttypes.h>
#include <stdio.h>

#include "nqueens.h"

enum { N = 14 };

/* On a microcontroller, NQ_COMPLETE_WORDS(N) words are all that it uses. */
static uint64_t workspace[NQ_COUNT_PUZZLE_WORDS(N)];

int main(void) {
    uint64_t allowed[N], total;

    /* No queen may stand on the main diagonal. */
    for (int row = 0; row < N; row++) allowed[row] = ~(UINT64_C(1) << row);
    if (nq_count_puzzle(N, allowed, workspace, NQ_COUNT_PUZZLE_WORDS(N), &total) != NQ_OK) return 1;
    printf("%" PRIu64 "\n", total);
    return 0;
}
