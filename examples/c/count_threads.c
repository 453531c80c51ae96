/* Shares a count among threads. Its units differ in size, so each thread draws the next one as it
 * goes. Link with -pthread. */
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

#include "nqueens.h"

enum { N = 14, THREADS = 2 };

static struct worker {
    pthread_t thread;
    nq_counter counter;
    nq_tally sum;
    uint32_t workspace[NQ_COUNT_WORDS(N)];
} workers[THREADS];

static uint32_t draw_unit(void) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static uint32_t next_unit;
    pthread_mutex_lock(&lock);
    uint32_t unit = next_unit++;
    pthread_mutex_unlock(&lock);
    return unit;
}

/* A unit that fails is left out of the sum, which nq_tally_finish then refuses. */
static void *work(void *argument) {
    struct worker *own = argument;
    for (;;) {
        uint32_t unit = draw_unit();
        nq_tally part;
        nq_status status;
        /* This fails once the units have run out. */
        if (nq_counter_select(&own->counter, unit, unit + 1) != NQ_OK) return NULL;
        do {
            uint32_t budget = UINT32_MAX;
            status =
                nq_counter_step(&own->counter, &budget, own->workspace, NQ_COUNT_WORDS(N), &part);
        } while (status == NQ_PAUSED);
        if (status != NQ_OK || nq_tally_add(&own->sum, &part) != NQ_OK) return NULL;
    }
}

int main(void) {
    nq_tally sum = {{0}};
    uint64_t total;

    for (int i = 0; i < THREADS; i++) {
        if (nq_counter_init(&workers[i].counter, N, NQ_KERNEL_AUTO) != NQ_OK) return 1;
        if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0) return 1;
    }
    for (int i = 0; i < THREADS; i++) {
        if (pthread_join(workers[i].thread, NULL) != 0) return 1;
        if (nq_tally_add(&sum, &workers[i].sum) != NQ_OK) return 1;
    }
    if (nq_tally_finish(&sum, &workers[0].counter, &total) != NQ_OK) return 1;
    printf("%" PRIu64 "\n", total);
    return 0;
}
