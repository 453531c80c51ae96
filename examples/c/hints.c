/* With a queen in the corner, marks each square that some solution uses. */
#include <stdio.h>

#include "nqueens.h"

#define ANY UINT64_MAX
#define WORDS NQ_COMPLETE_WORDS(8)

int main(void) {
    const uint64_t allowed[8] = {1 << 0, ANY, ANY, ANY, ANY, ANY, ANY, ANY};
    static uint64_t workspace[WORDS];
    nq_complete solver;
    uint64_t hints[8];
    nq_status status;

    if (nq_complete_init(&solver, 8, allowed, 0, workspace, WORDS) != NQ_OK) return 1;
    do {
        uint32_t budget = 100;
        status = nq_complete_hints(&solver, &budget, workspace, WORDS, hints, 8);
    } while (status == NQ_PAUSED);
    if (status != NQ_OK) return 1;

    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) putchar(hints[row] >> column & 1 ? '+' : '.');
        putchar('\n');
    }
    return 0;
}
