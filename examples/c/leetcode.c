/* LeetCode 51, with that problem's C signature. Usage: leetcode [N] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "nqueens.h"

static void *resized(void *block, size_t bytes) {
    if (!(block = realloc(block, bytes))) abort();
    return block;
}

/* Every board as n strings, all from malloc. There are none for an n out of range. */
char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes) {
    nq_search search;
    uint8_t columns[NQ_MAX_SEARCH_SIZE];
    char ***boards = NULL;
    int count = 0, room = 0;

    *returnColumnSizes = NULL;
    nq_status status = nq_search_init(&search, (uint32_t)n);
    while (status == NQ_OK && nq_search_next(&search, columns, sizeof columns) == NQ_OK) {
        if (count == room) {
            room = 2 * room + 1;
            boards = resized(boards, room * sizeof *boards);
            *returnColumnSizes = resized(*returnColumnSizes, room * sizeof(int));
        }
        char **rows = boards[count] = resized(NULL, n * sizeof *rows);
        for (int row = 0; row < n; row++) {
            rows[row] = memset(resized(NULL, n + 1), '.', n);
            rows[row][columns[row]] = 'Q';
            rows[row][n] = '\0';
        }
        (*returnColumnSizes)[count++] = n;
    }
    *returnSize = count;
    return boards;
}

int main(int argc, char **argv) {
    int count, *sizes;
    char ***boards = solveNQueens(argc > 1 ? atoi(argv[1]) : 4, &count, &sizes);
    for (int board = 0; board < count; board++) {
        for (int row = 0; row < sizes[board]; row++) {
            puts(boards[board][row]);
            free(boards[board][row]);
        }
        puts("");
        free(boards[board]);
    }
    free(boards);
    free(sizes);
    return 0;
}
