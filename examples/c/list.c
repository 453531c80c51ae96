/* Lists the 365,596 boards of n = 14 at full speed, a buffer at a time. With 0 in place of
 * NQ_LIST_ANY_ORDER they come in lexicographic order, several times more slowly. */
#include <stdio.h>

#include "nqueens.h"

enum { N = 14 };

int main(void) {
    static uint64_t workspace[NQ_LIST_WORDS(N)];
    uint8_t boards[256][N];
    size_t stored, in_corner = 0, total = 0;
    nq_list list;
    nq_status status;

    if (nq_list_init(&list, N, NULL, NQ_LIST_ANY_ORDER) != NQ_OK) return 1;
    do {
        uint32_t budget = UINT32_MAX;
        status = nq_list_fill(&list, &budget, workspace, NQ_LIST_WORDS(N), (uint8_t *)boards,
                              sizeof boards, &stored);
        if (status < 0) return 1;
        for (size_t i = 0; i < stored; i++) in_corner += boards[i][0] == 0;
        total += stored;
    } while (status != NQ_DONE);
    printf("%zu of %zu boards have a queen in the top left corner\n", in_corner, total);
    return 0;
}
