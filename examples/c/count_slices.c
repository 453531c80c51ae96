/* Counts the symmetry classes of the 12x12 board in slices, in the smallest workspace. */
#include <inttypes.h>
#include <stdio.h>

#include "nqueens.h"

static nq_counter counter;
static uint32_t workspace[NQ_COUNT_MIN_WORDS(12)];

int main(void) {
    nq_tally tally;
    uint64_t total;
    nq_status status;

    if (nq_counter_init(&counter, 12, NQ_COUNT_FUNDAMENTAL) != NQ_OK) return 1;
    do { /* Other work goes in this loop. */
        uint32_t budget = 100;
        status = nq_counter_step(&counter, &budget, workspace, NQ_COUNT_MIN_WORDS(12), &tally);
    } while (status == NQ_PAUSED);

    if (status != NQ_OK || nq_tally_finish(&tally, &counter, &total) != NQ_OK) return 1;
    printf("%" PRIu64 " classes\n", total);
    return 0;
}
