/* Counts the solutions for n on many machines. Each rank draws runs of units from a shared ticket
 * counter, so fast ranks do more, and the tallies add up exactly. From the repository's root:
 *
 *     make
 *     mpicc -O2 -Iinclude examples/mpi/count.c build/libnqueens.a -o build/mpi-count
 *     mpiexec -n 3 build/mpi-count 18
 */
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "nqueens.h"

/* More runs end closer together, but each one pays for a set-up. */
enum { RUNS_PER_RANK = 16 };

static void fail(const char *cause) {
    fprintf(stderr, "error: %s\n", cause);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static void check(nq_status status) {
    if (status != NQ_OK) fail(nq_status_message(status));
}

static void add_tallies(void *parts, void *sums, int *count, MPI_Datatype *type) {
    (void)type;
    for (int i = 0; i < *count; i++) check(nq_tally_add((nq_tally *)sums + i, (nq_tally *)parts + i));
}

/* The sum of the runs that this rank draws. */
static nq_tally work(nq_counter *counter, size_t words, MPI_Win tickets, uint32_t ranks) {
    uint32_t *workspace = calloc(words, sizeof *workspace);
    nq_tally sum = {{0}}, part;
    uint32_t units, first;
    nq_status status;

    if (workspace == NULL) fail("out of memory");
    check(nq_counter_units(counter, &units));
    const uint32_t run = units / ranks / RUNS_PER_RANK + 1;
    for (;;) {
        MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, tickets);
        MPI_Fetch_and_op(&run, &first, MPI_UINT32_T, 0, 0, MPI_SUM, tickets);
        MPI_Win_unlock(0, tickets);
        if (first >= units) break;

        check(nq_counter_select(counter, first, units - first < run ? units : first + run));
        do {
            /* Some MPIs hand out tickets only while rank 0 is inside one of their calls. */
            uint32_t budget = 1000;
            int ignored;
            MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &ignored, MPI_STATUS_IGNORE);
            status = nq_counter_step(counter, &budget, workspace, words, &part);
        } while (status == NQ_PAUSED);
        check(status);
        check(nq_tally_add(&sum, &part));
    }
    free(workspace);
    return sum;
}

int main(int argc, char **argv) {
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    char *end = NULL;
    const unsigned long n = argc == 2 ? strtoul(argv[1], &end, 10) : 0;
    if (n < 1 || n > NQ_MAX_COUNT_SIZE || *end != '\0') {
        if (rank == 0) fprintf(stderr, "usage: %s N, from 1 to %d\n", argv[0], NQ_MAX_COUNT_SIZE);
        MPI_Finalize();
        return 2;
    }
    nq_counter counter;
    check(nq_counter_init(&counter, (uint32_t)n, NQ_KERNEL_AUTO));

    uint32_t *next_unit;
    MPI_Win tickets;
    const MPI_Aint size = rank == 0 ? sizeof *next_unit : 0;
    MPI_Win_allocate(size, sizeof *next_unit, MPI_INFO_NULL, MPI_COMM_WORLD, &next_unit, &tickets);
    if (rank == 0) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, tickets);
        *next_unit = 0;
        MPI_Win_unlock(0, tickets);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    nq_tally own = work(&counter, nq_count_words((uint32_t)n), tickets, (uint32_t)ranks), sum;
    MPI_Win_free(&tickets);

    MPI_Datatype tally;
    MPI_Op add;
    MPI_Type_contiguous(2, MPI_UINT64_T, &tally);
    MPI_Type_commit(&tally);
    MPI_Op_create(add_tallies, 1, &add);
    MPI_Reduce(&own, &sum, 1, tally, add, 0, MPI_COMM_WORLD);
    MPI_Op_free(&add);
    MPI_Type_free(&tally);

    if (rank == 0) {
        uint64_t total;
        check(nq_tally_finish(&sum, &counter, &total)); /* Proves that each unit was added once. */
        printf("%" PRIu64 "\n", total);
    }
    MPI_Finalize();
    return 0;
}
