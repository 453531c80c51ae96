/* The lister. */
#include "ceiling.h"

/* How many boards the latest listing gave. */
static size_t given;

/* The first steps of a listing. Seed 0 lists the empty board's fundamental solutions instead. */
static uint64_t listing(const uint64_t *masks, uint32_t n, uint32_t seed) {
    static uint64_t workspace[NQ_LIST_MIN_WORDS(NQ_MAX_SEARCH_SIZE)];
    uint32_t allowed[NQ_MAX_SEARCH_SIZE], made = 0;
    uint8_t columns[NQ_MAX_SEARCH_SIZE];
    uint64_t most = 0;
    size_t words = NQ_LIST_MIN_WORDS(n), stored;
    nq_list list;
    narrow_masks(masks, n, allowed);
    CHECK_EQ(nq_list_init(&list, n, seed ? allowed : NULL, seed ? 0 : NQ_LIST_FUNDAMENTAL), NQ_OK);
    given = 0;
    WATCH_STEPS(most, nq_list_fill(&list, &budget, workspace, words, columns, n, &stored),
                (given += checked_boards(stored, columns, n), status == NQ_DONE || ++made == 9000));
    return most;
}

void measure_list(void) {
    const char *small = "step `nq_list_fill`, n = 8", *large = "step `nq_list_fill`, n = 32";
    uint64_t masks[NQ_MAX_SEARCH_SIZE];
    solved_board(masks, 32);
    report(large, listing(masks, 32, 1));
    CHECK_EQ(given, 1);
    report(small, listing(masks, 8, 0));
    CHECK_EQ(given, 12);
    report(small, dearest_of_all(listing, 8, 140, 100));
    report(large, dearest_of_all(listing, 32, 42, 10));
}
