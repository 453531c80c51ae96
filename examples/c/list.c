/* Prints every board at full speed, a buffer at a time. Usage: list [N]
 * With 0 in place of NQ_LIST_ANY_ORDER they come in lexicographic order, several times more slowly. */
#include <stdio.h>
#include <stdlib.h>

#include "nqueens.h"

enum { MOST = NQ_MAX_SEARCH_SIZE, BATCH = 256 };

int main(int argc, char **argv) {
    static uint64_t workspace[NQ_LIST_WORDS(MOST)];
    static uint8_t boards[BATCH * MOST];
    static char text[BATCH * NQ_RENDER_SIZE(MOST)];
    uint32_t n = argc > 1 ? (uint32_t)atoi(argv[1]) : 8;
    nq_list list;

    nq_status status = nq_list_init(&list, n, NULL, NQ_LIST_ANY_ORDER);
    while (status >= 0 && status != NQ_DONE) {
        uint32_t budget = UINT32_MAX;
        size_t count, size;
        status = nq_list_fill(&list, &budget, workspace, NQ_LIST_WORDS(n), boards, BATCH * n, &count);
        if (status < 0 || count == 0) continue;
        if (nq_render_many(boards, n, count, text, sizeof text, &size) != NQ_OK) return 1;
        /* An empty line takes the place of the NUL, to part these boards from the next. */
        text[size - 1] = '\n';
        if (fwrite(text, 1, size, stdout) != size) return 1;
    }
    if (status < 0) fprintf(stderr, "%s\n", nq_status_message(status));
    return status < 0;
}
