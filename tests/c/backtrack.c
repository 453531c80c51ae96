/* Counting with no workspace. */
#include "suite.h"

#if defined(NQ_16_BIT) || NQ_MAX_COUNT_SIZE == 8
enum { LARGEST = 8 };
#else
enum { LARGEST = 12 };
#endif

static void the_counts_are_the_published_ones(void) {
    uint64_t *total = GUARDED(uint64_t, 1);
    for (uint32_t n = 1; n <= LARGEST; n++) {
        CHECK_EQ(nq_count_search(n, total), NQ_OK);
        CHECK_EQ(*total, published_total(n));
    }
}

static void misuse_is_refused(void) {
    const uint32_t bad_sizes[] = {0, NQ_MAX_COUNT_SIZE + 1, 256 + 8, UINT32_C(65536) + 8,
                                  UINT32_MAX};
    uint64_t total = 77;
    for (size_t i = 0; i < sizeof bad_sizes / sizeof *bad_sizes; i++)
        CHECK_EQ(nq_count_search(bad_sizes[i], &total), NQ_ERROR_SIZE);
    CHECK_EQ(nq_count_search(8, NULL), NQ_ERROR_NULL);
    CHECK_EQ(total, 77);
}

void AT_WIDTH(test_backtrack)(void) {
    RUN(the_counts_are_the_published_ones);
    RUN(misuse_is_refused);
}
