/* Boards of any size: one row by formula, then a random board around a placed queen, checked. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "nqueens.h"

#define N 100000
#define WORDS NQ_LARGE_WORDS(N, N - 1)

int main(void) {
    static uint64_t workspace[WORDS];
    static uint32_t columns[N];
    nq_large large;
    uint32_t column, budget = 100 * N;

    if (nq_large_column(4000000000u, 12345, &column) != NQ_OK) return 1;
    printf("4,000,000,000 queens: row 12345 has column %" PRIu32 "\n", column);

    memset(columns, 0xFF, sizeof columns); /* NQ_LARGE_OPEN in every row */
    columns[0] = 42;
    if (nq_large_init(&large, N, 2024) != NQ_OK) return 1;
    if (nq_large_step(&large, &budget, NULL, 0, workspace, WORDS, columns, N, NULL) != NQ_OK)
        return 1;
    printf("%d queens: %" PRIu32 " %" PRIu32 " %" PRIu32 " ...\n", N, columns[0], columns[1],
           columns[2]);

    if (nq_large_init(&large, N, 0) != NQ_OK) return 1;
    nq_status verdict = nq_large_check(&large, &budget, columns, N, workspace, WORDS, NULL);
    printf("check: %s\n", nq_status_message(verdict));
    return verdict != NQ_OK;
}
