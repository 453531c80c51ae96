/* The lister. */
#include "ceiling.h"

/* The first steps of a listing. Seed 0 lists the empty board's fundamental solutions instead. */
static uint64_t listing(const uint64_t *masks, uint32_t n, uint32_t seed) {
    static uint64_t workspace[NQ_LIST_MIN_WORDS(NQ_MAX_SEARCH_SIZE)];
    uint32_t allowed[NQ_MAX_SEARCH_SIZE], made = 0;
    uint8_t columns[NQ_MAX_SEARCH_SIZE];
    uint64_t most = 0;
    size_t words = NQ_LIST_MIN_WORDS(n), stored, given = 0;
    nq_list list;
    narrow_masks(masks, n, allowed);
    CHECK_EQ(nq_list_init(&list, n, seed ? allowed : NULL, seed ? 0 : NQ_LIST_FUNDAMENTAL), NQ_OK);
    WATCH_STEPS(most, nq_list_fill(&list, &budget, workspace, words, columns, n, &stored),
                (given += stored, status == NQ_DONE || ++made == 9000));
    CHECK(given == 0 || is_solution(columns, n));
    return most;
}

void measure_list(void) {
    report("step `nq_list_fill`, n = 8", dearest_of_all(listing, 8, 140, 100));
    report("step `nq_list_fill`, n = 32", dearest_of_all(listing, 32, 42, 10));
}
