/* Usage: list N BOARDS. Lists that many boards into new memory, and prints the seconds taken. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "nqueens.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    uint32_t n = (uint32_t)atoi(argv[1]), budget = UINT32_MAX;
    size_t total = (size_t)atol(argv[2]), words = nq_list_words(n), stored;
    uint64_t *workspace = malloc(words * sizeof *workspace);
    uint8_t *boards = malloc(total * n);
    nq_list list;
    if (nq_list_init(&list, n, NULL, 0) != NQ_OK) return 1;

    double start = now();
    nq_status status = nq_list_fill(&list, &budget, workspace, words, boards, total * n, &stored);
    printf("%f\n", now() - start);
    return status == NQ_DONE && stored == total ? 0 : 1;
}
