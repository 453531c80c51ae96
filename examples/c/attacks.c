/* Draws a position as an LED board would: x is attacked, and ! is a queen under attack. */
#include <stdio.h>

#include "nqueens.h"

int main(void) {
    const uint64_t queens[6] = {1 << 1, 0, 1 << 3, 0, 0, 1 << 4};
    uint64_t attacked[6], clashing[6];

    if (nq_attacks(queens, 6, attacked, clashing, 6) != NQ_OK) return 1;
    for (int row = 0; row < 6; row++) {
        for (uint64_t square = 1; square < 1 << 6; square <<= 1) {
            if (queens[row] & square)
                putchar(clashing[row] & square ? '!' : 'Q');
            else
                putchar(attacked[row] & square ? 'x' : '.');
        }
        putchar('\n');
    }
    return 0;
}
