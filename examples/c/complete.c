/* Finishes Nauck's puzzle of 1850: queens on b4 and d5. */
#include <stdio.h>

#include "nqueens.h"

#define ANY UINT64_MAX
#define WORDS NQ_COMPLETE_WORDS(8)

int main(void) {
    const uint64_t allowed[8] = {ANY, ANY, ANY, 1 << 3, 1 << 1, ANY, ANY, ANY};
    static uint64_t workspace[WORDS];
    nq_complete solver;
    uint8_t columns[8];
    char text[NQ_RENDER_SIZE(8)];

    nq_status status = nq_complete_init(&solver, 8, allowed, 0, workspace, WORDS);
    while (status == NQ_OK || status == NQ_PAUSED) {
        uint32_t budget = 100;
        status = nq_complete_step(&solver, &budget, workspace, WORDS, columns, sizeof columns);
        if (status == NQ_OK && nq_render(columns, 8, text, sizeof text, NULL) == NQ_OK) puts(text);
    }
    return status != NQ_DONE;
}
