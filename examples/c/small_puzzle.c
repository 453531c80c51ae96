/* Finishes an 8x8 puzzle, counts its solutions and marks its hints, all by one small search. */
#include <stdio.h>

#define NQ_MAX_N 8
#include "nqueens.h"

int main(void) {
    /* Nauck's puzzle of 1850 has queens on d5 and b4. Bit c of a row is column c. */
    const nq_mask queens[8] = {[3] = 1 << 3, [4] = 1 << 1}, blocked[8] = {0};
    nq_mask allowed[8], hints[8] = {0};
    nq_search search;
    uint8_t columns[8];
    char text[NQ_RENDER_SIZE(8)];
    unsigned count = 0;

    if (nq_allowed(queens, blocked, 8, allowed, 8) != NQ_OK) return 1;
    /* Without NQ_MAX_N the two types differ: copy each mask to an nq_search_mask first. */
    if (nq_search_init_masked(&search, 8, allowed) != NQ_OK) return 1;
    while (nq_search_next(&search, columns, 8) == NQ_OK) {
        /* The first board finishes the puzzle, and the squares of every board are its hints. */
        if (++count == 1 && nq_render(columns, 8, text, sizeof text, NULL) == NQ_OK) puts(text);
        for (int row = 0; row < 8; row++) hints[row] |= (nq_mask)(1 << columns[row]);
    }

    printf("%u solutions use these squares:\n", count);
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) putchar(hints[row] >> column & 1 ? '+' : '.');
        putchar('\n');
    }
    return 0;
}
