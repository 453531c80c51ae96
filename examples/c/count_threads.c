/* Shares the units of a count among threads, and adds up their tallies. Link with -pthread. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

#include "nqueens.h"

enum { N = 14, THREADS = 2 };

static struct share {
    pthread_t thread;
    nq_counter counter;
    nq_tally tally;
    uint32_t workspace[NQ_COUNT_WORDS(N)];
} shares[THREADS];

/* A share that fails leaves its tally empty, and nq_tally_finish refuses the sum. */
static void *count_share(void *argument) {
    struct share *own = argument;
    nq_status status;
    do {
        uint32_t budget = UINT32_MAX;
        status =
            nq_counter_step(&own->counter, &budget, own->workspace, NQ_COUNT_WORDS(N), &own->tally);
    } while (status == NQ_PAUSED);
    return NULL;
}

int main(void) {
    nq_tally sum = {{0}};
    uint32_t units;
    uint64_t total;

    for (uint32_t i = 0; i < THREADS; i++) {
        nq_counter *counter = &shares[i].counter;
        if (nq_counter_init(counter, N, NQ_KERNEL_AUTO) != NQ_OK) return 1;
        if (nq_counter_units(counter, &units) != NQ_OK) return 1;
        if (nq_counter_select(counter, units * i / THREADS, units * (i + 1) / THREADS) != NQ_OK)
            return 1;
        if (pthread_create(&shares[i].thread, NULL, count_share, &shares[i]) != 0) return 1;
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        if (pthread_join(shares[i].thread, NULL) != 0) return 1;
        if (nq_tally_add(&sum, &shares[i].tally) != NQ_OK) return 1;
    }
    if (nq_tally_finish(&sum, &shares[0].counter, &total) != NQ_OK) return 1;
    printf("%" PRIu64 "\n", total);
    return 0;
}
