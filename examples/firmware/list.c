/* The least firmware that uses the library: it prints every solution for eight queens. */
#include <stdio.h>

#define NQ_MAX_N 8
#include "nqueens.h"

int main(void) {
    nq_search search;
    uint8_t columns[8];
    char text[NQ_RENDER_SIZE(8)];
    unsigned boards = 0;

    if (nq_search_init(&search, 8) != NQ_OK) return 1;
    while (nq_search_next(&search, columns, sizeof columns) == NQ_OK) {
        if (nq_render(columns, 8, text, sizeof text, NULL) == NQ_OK) puts(text);
        boards++;
    }
    printf("%u boards\n", boards);
    return 0;
}
