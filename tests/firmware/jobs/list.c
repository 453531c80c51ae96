/* The lister. */
#include "meter.h"

/* Every step up to the first `boards` boards. */
static uint64_t dearest_step(uint32_t n, const uint32_t *allowed, uint32_t options, size_t boards) {
    size_t words = NQ_LIST_MIN_WORDS(n), stored, given = 0;
    uint64_t *workspace = GUARDED(uint64_t, words), most = 0;
    uint8_t *columns = GUARDED(uint8_t, n);
    nq_list list;
    CHECK_EQ(nq_list_init(&list, n, allowed, options), NQ_OK);
    WATCH_STEPS(most, nq_list_fill(&list, &budget, workspace, words, columns, n, &stored),
                (given += stored) == boards || status == NQ_DONE);
    CHECK(given == boards && is_solution(columns, n));
    release_buffers();
    return most;
}

/* Entering a part costs most when every queen is forced, one after the other. */
static uint64_t dearest_of(uint32_t n, size_t boards) {
    uint32_t allowed[NQ_MAX_SEARCH_SIZE];
    for (uint32_t row = 0; row < n; row++) CHECK_EQ(nq_large_column(n, row, &allowed[row]), NQ_OK);
    for (uint32_t row = 0; row < n; row++) allowed[row] = UINT32_C(1) << allowed[row];
    uint64_t most = dearest_step(n, allowed, 0, 1);
    uint64_t classes = dearest_step(n, NULL, NQ_LIST_FUNDAMENTAL, boards);
    return classes > most ? classes : most;
}

void measure_list(void) {
    report("step `nq_list_fill`, n = 8", dearest_of(8, 12));
    report("step `nq_list_fill`, n = 30", dearest_of(30, 3));
}
