/* Prints one solution of each symmetry class of the 8x8 board, and its quarter turn. */
#include <stdio.h>

#include "nqueens.h"

static void print_columns(const uint8_t columns[8], const char *end) {
    for (int row = 0; row < 8; row++) printf("%d", columns[row]);
    fputs(end, stdout);
}

int main(void) {
    nq_search search;
    uint8_t columns[8], turned[8];
    bool fundamental;

    if (nq_search_init(&search, 8) != NQ_OK) return 1;
    while (nq_search_next(&search, columns, sizeof columns) == NQ_OK) {
        if (nq_is_fundamental(columns, 8, &fundamental) != NQ_OK) return 1;
        if (!fundamental) continue;
        if (nq_transform(columns, 8, NQ_SYMMETRY_ROTATE_90, turned, 8) != NQ_OK) return 1;
        print_columns(columns, " turns into ");
        print_columns(turned, "\n");
    }
    return 0;
}
