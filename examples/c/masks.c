/* Nauck's puzzle of 1850: finish the 8x8 board that has queens on d5 and b4. */
#include <stdio.h>

#include "nqueens.h"

int main(void) {
    nq_search search;
    uint32_t allowed[8];
    uint8_t columns[8];
    char text[NQ_RENDER_SIZE(8)];

    for (int row = 0; row < 8; row++) allowed[row] = UINT32_MAX;
    allowed[3] = 1u << 3; /* To block this square instead: allowed[3] &= ~(1u << 3). */
    allowed[4] = 1u << 1;

    if (nq_search_init_masked(&search, 8, allowed) != NQ_OK) return 1;
    while (nq_search_next(&search, columns, sizeof columns) == NQ_OK)
        if (nq_render(columns, 8, text, sizeof text, NULL) == NQ_OK) puts(text);
    return 0;
}
