#include <stdio.h>
#include <stdlib.h>

#include "suite.h"

enum { MAX = NQ_MAX_COUNT_SIZE };

typedef struct {
    uint32_t *words;
    size_t size;
} workspace;

static workspace workspace_of(size_t size) {
    return (workspace){GUARDED(uint32_t, size), size};
}

static workspace least_workspace(uint32_t n, uint32_t kernel) {
    return workspace_of(kernel > NQ_KERNEL_PORTABLE ? NQ_COUNT_VECTOR_WORDS(n)
                                                    : NQ_COUNT_MIN_WORDS(n));
}

static nq_counter *started(uint32_t n, uint32_t options) {
    nq_counter *counter = GUARDED(nq_counter, 1);
    CHECK_EQ(nq_counter_init(counter, n, options), NQ_OK);
    return counter;
}

static bool available(uint32_t kernel) {
    nq_status status = nq_counter_init(GUARDED(nq_counter, 1), 8, kernel);
    CHECK(status == NQ_OK || status == NQ_ERROR_KERNEL);
    return status == NQ_OK;
}

/* The sum of the selected units, `slice` steps at a time. */
static nq_tally sum_in_slices(nq_counter *counter, workspace space, uint32_t slice) {
    nq_tally tally;
    for (;;) {
        uint32_t budget = slice;
        nq_status status = nq_counter_step(counter, &budget, space.words, space.size, &tally);
        if (status == NQ_OK) return tally;
        CHECK_EQ(status, NQ_PAUSED);
        CHECK_EQ(budget, 0);
    }
}

static uint64_t total_in_slices(nq_counter *counter, workspace space, uint32_t slice) {
    nq_tally tally = sum_in_slices(counter, space, slice);
    uint64_t total;
    CHECK_EQ(nq_tally_finish(&tally, counter, &total), NQ_OK);
    return total;
}

static void the_size_macros_match_their_functions(void) {
    for (uint32_t n = 1; n <= MAX; n++) {
        CHECK_EQ(nq_count_min_words(n), NQ_COUNT_MIN_WORDS(n));
        CHECK_EQ(nq_count_words(n), NQ_COUNT_WORDS(n));
        CHECK(nq_count_min_words(n) <= nq_count_words(n));
    }
    CHECK(nq_count_min_words(0) == 0 && nq_count_min_words(MAX + 1) == 0);
    CHECK(nq_count_words(0) == 0 && nq_count_words(MAX + 1) == 0);
}

static void one_call_gives_the_published_counts(void) {
    for (uint32_t n = 1; n <= 12; n++) {
        workspace spaces[] = {workspace_of(NQ_COUNT_MIN_WORDS(n)), workspace_of(NQ_COUNT_WORDS(n))};
        uint64_t *total = GUARDED(uint64_t, 1);
        for (int i = 0; i < 2; i++) {
            *total = 77;
            CHECK_EQ(nq_count(n, spaces[i].words, spaces[i].size, total), NQ_OK);
            CHECK_EQ(*total, published_total(n));
        }
        release_buffers();
    }
}

/* Prints the kernels that it ran, for CI to compare with the processor that it emulates. */
static void every_kernel_gives_the_published_counts(void) {
    static const char *const names[] = {" auto", " portable", " avx2", " avx512", " neon"};
    /* OEIS A002562 (CC BY-SA 4.0). */
    static const uint16_t classes[] = {0, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341};
    char ran[64] = "kernels:";
    CHECK(available(NQ_KERNEL_AUTO) && available(NQ_KERNEL_PORTABLE));
    for (uint32_t kernel = NQ_KERNEL_AUTO; kernel <= NQ_KERNEL_NEON; kernel++) {
        if (!available(kernel)) continue;
        strcat(ran, names[kernel]);
        for (uint32_t n = 1; n <= 11; n++) {
            workspace least = least_workspace(n, kernel),
                      large = workspace_of(NQ_COUNT_WORDS(n) + 3);
            CHECK_EQ(total_in_slices(started(n, kernel), least, 100), published_total(n));
            CHECK_EQ(total_in_slices(started(n, kernel), large, UINT32_MAX), published_total(n));
            CHECK_EQ(total_in_slices(started(n, kernel | NQ_COUNT_FUNDAMENTAL), large, 100),
                     classes[n]);
            release_buffers();
        }
    }
    puts(ran);
}

static void a_budget_of_one_gets_there_and_a_finished_count_stays_finished(void) {
    nq_counter *counter = started(8, 0);
    workspace space = least_workspace(8, 0);
    nq_tally *tally = GUARDED(nq_tally, 1);
    uint32_t budget = 0;
    CHECK_EQ(nq_counter_step(counter, &budget, space.words, space.size, tally), NQ_PAUSED);
    CHECK_EQ(total_in_slices(counter, space, 1), 92);
    budget = 5;
    CHECK_EQ(nq_counter_step(counter, &budget, space.words, space.size, tally), NQ_DONE);
    CHECK(budget == 5 && untouched(tally, sizeof *tally));
}

static void units_add_up_in_any_order_but_only_once_each(void) {
    nq_counter *counters[] = {started(10, NQ_KERNEL_PORTABLE), started(10, NQ_KERNEL_AUTO)};
    workspace spaces[] = {least_workspace(10, 0), workspace_of(NQ_COUNT_WORDS(10))};
    nq_tally sum = {{0}}, part = {{0}};
    uint32_t units;
    uint64_t total = 77;
    CHECK_EQ(nq_counter_units(counters[0], &units), NQ_OK);
    CHECK(units > 1);
    for (uint32_t unit = units; unit-- > 0;) {
        CHECK_EQ(nq_tally_finish(&sum, counters[0], &total), NQ_ERROR_INCOMPLETE);
        CHECK_EQ(nq_counter_select(counters[unit % 2], unit, unit + 1), NQ_OK);
        part = sum_in_slices(counters[unit % 2], spaces[unit % 2], 1000);
        CHECK_EQ(nq_tally_add(&sum, &part), NQ_OK);
    }
    CHECK_EQ(nq_tally_finish(&sum, started(11, 0), &total), NQ_ERROR_INCOMPLETE);
    CHECK_EQ(total, 77);
    CHECK_EQ(nq_tally_finish(&sum, started(10, 0), &total), NQ_OK);
    CHECK_EQ(total, 724);
    CHECK_EQ(nq_tally_add(&sum, &part), NQ_OK);
    CHECK_EQ(nq_tally_finish(&sum, counters[0], &total), NQ_ERROR_INCOMPLETE);
}

static void shards_hold_each_unit_once(void) {
    nq_counter *counter = started(10, NQ_KERNEL_AUTO);
    workspace space = workspace_of(NQ_COUNT_WORDS(10));
    for (uint32_t shards = 1; shards <= 7; shards += 2) {
        nq_tally sum = {{0}};
        uint64_t total;
        for (uint32_t shard = 0; shard < shards; shard++) {
            nq_status status;
            for (uint32_t run = 0;
                 (status = nq_counter_select_shard(counter, shard, shards, run)) == NQ_OK; run++) {
                nq_tally part = sum_in_slices(counter, space, 1000);
                CHECK_EQ(nq_tally_add(&sum, &part), NQ_OK);
            }
            CHECK_EQ(status, NQ_DONE);
        }
        CHECK(nq_tally_finish(&sum, counter, &total) == NQ_OK && total == 724);
    }
    CHECK_EQ(nq_counter_select_shard(counter, 0, UINT32_MAX, UINT32_MAX), NQ_DONE);
}

static void size_max_means_enough(void) {
    workspace space = workspace_of(NQ_COUNT_WORDS(10));
    uint64_t total;
    space.size = SIZE_MAX;
    CHECK(nq_count(10, space.words, space.size, &total) == NQ_OK && total == 724);
    CHECK_EQ(total_in_slices(started(10, NQ_KERNEL_AUTO), space, 100), 724);
}

static uint64_t count_by_listing(uint32_t n, const uint32_t *allowed) {
    nq_search search;
    uint8_t columns[MAX];
    uint64_t found = 0;
    CHECK_EQ(nq_search_init_masked(&search, n, allowed), NQ_OK);
    while (nq_search_next(&search, columns, n) == NQ_OK) found++;
    return found;
}

static void puzzles_agree_with_the_search(void) {
    uint32_t seed = 7;
    uint64_t solutions = 0;
    for (uint32_t round = 0; round < 50; round++) {
        uint32_t n = 1 + round / 5, kernel = round % 5, *allowed = GUARDED(uint32_t, n);
        nq_counter *counter = GUARDED(nq_counter, 1);
        if (!available(kernel)) kernel = NQ_KERNEL_PORTABLE;
        for (uint32_t row = 0; row < n; row++) {
            allowed[row] = random_next(&seed);
            allowed[row] |= random_next(&seed);
        }
        uint64_t expected = count_by_listing(n, allowed);
        CHECK_EQ(nq_counter_init_masked(counter, n, allowed, kernel), NQ_OK);
        CHECK_EQ(total_in_slices(counter, least_workspace(n, kernel), 100), expected);
        solutions += expected;
        release_buffers();
    }
    CHECK(solutions > 100);
}

static void the_largest_board_starts_in_its_least_workspace(void) {
    nq_counter *counter = started(MAX, NQ_KERNEL_PORTABLE);
    workspace space = least_workspace(MAX, 0);
    nq_tally tally;
    uint32_t budget = 200;
    CHECK_EQ(nq_counter_step(counter, &budget, space.words, space.size, &tally), NQ_PAUSED);
}

static void starting_refuses_misuse(void) {
    nq_counter *counter = GUARDED(nq_counter, 1);
    workspace space = least_workspace(8, 0);
    const uint32_t *allowed = GUARDED(uint32_t, 8), bad_sizes[] = {0, MAX + 1, 256 + 8, UINT32_MAX};
    uint64_t total = 77;
    for (int i = 0; i < 4; i++) {
        CHECK_EQ(nq_count(bad_sizes[i], space.words, space.size, &total), NQ_ERROR_SIZE);
        CHECK_EQ(nq_counter_init(counter, bad_sizes[i], 0), NQ_ERROR_SIZE);
        CHECK_EQ(nq_counter_init_masked(counter, bad_sizes[i], allowed, 0), NQ_ERROR_SIZE);
    }
    CHECK_EQ(nq_count(8, NULL, space.size, &total), NQ_ERROR_NULL);
    CHECK_EQ(nq_count(8, space.words, space.size, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_count(8, space.words, space.size - 1, &total), NQ_ERROR_WORKSPACE);
    CHECK_EQ(nq_count(MAX, space.words, 0, &total), NQ_ERROR_WORKSPACE);
    CHECK_EQ(nq_counter_init(NULL, 8, 0), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_init(counter, 8, NQ_KERNEL_NEON + 1), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_counter_init(counter, 8, 2 * NQ_COUNT_FUNDAMENTAL), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_counter_init_masked(NULL, 8, allowed, 0), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_init_masked(counter, 8, NULL, 0), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_init_masked(counter, 8, allowed, NQ_COUNT_FUNDAMENTAL), NQ_ERROR_ARGUMENT);
    /* No processor has both of these. */
    uint32_t absent = available(NQ_KERNEL_NEON) ? NQ_KERNEL_AVX2 : NQ_KERNEL_NEON;
    CHECK_EQ(nq_counter_init(counter, 8, absent), NQ_ERROR_KERNEL);
    CHECK(total == 77 && untouched(counter, sizeof *counter) &&
          untouched(space.words, 4 * space.size));
}

static void check_all_refuse(nq_counter *counter, nq_status why) {
    workspace space = least_workspace(8, 0);
    nq_tally tally = {{0}};
    uint32_t number = 5;
    uint64_t total = 77;
    CHECK_EQ(nq_counter_units(counter, &number), why);
    CHECK_EQ(nq_counter_select(counter, 0, 0), why);
    CHECK_EQ(nq_counter_select_shard(counter, 0, 1, 0), why);
    CHECK_EQ(nq_counter_step(counter, &number, space.words, space.size, &tally), why);
    CHECK_EQ(nq_tally_finish(&tally, counter, &total), why);
    CHECK(number == 5 && total == 77 && untouched(space.words, 4 * space.size));
}

static void counting_refuses_misuse(void) {
    nq_counter *counter = started(8, 0), *before = GUARDED(nq_counter, 1);
    workspace space = least_workspace(8, 0);
    nq_tally *tally = GUARDED(nq_tally, 1);
    uint32_t budget = 5, units;
    uint64_t total;
    check_all_refuse(NULL, NQ_ERROR_NULL);
    check_all_refuse(memset(before, 0, sizeof *before), NQ_ERROR_STATE);

    *before = *counter;
    CHECK_EQ(nq_counter_units(counter, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_units(counter, &units), NQ_OK);
    CHECK_EQ(nq_counter_select(counter, 1, 0), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_counter_select_shard(counter, 0, 0, 0), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_counter_select_shard(counter, 2, 2, 0), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_counter_select(counter, 0, units + 1), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_counter_step(counter, NULL, space.words, space.size, tally), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_step(counter, &budget, NULL, space.size, tally), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_step(counter, &budget, space.words, space.size, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_counter_step(counter, &budget, space.words, space.size - 1, tally),
             NQ_ERROR_WORKSPACE);
    CHECK_EQ(nq_tally_add(NULL, tally), NQ_ERROR_NULL);
    CHECK_EQ(nq_tally_add(tally, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_tally_finish(NULL, counter, &total), NQ_ERROR_NULL);
    CHECK_EQ(nq_tally_finish(tally, counter, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_tally_finish(&(nq_tally){{1, 2}}, counter, &total), NQ_ERROR_INCOMPLETE);
    CHECK(budget == 5 && untouched(tally, sizeof *tally));
    CHECK(same_state(counter, before, sizeof *counter));
}

static void scribbled_state_and_workspace_stay_in_bounds(void) {
    nq_counter *counter = GUARDED(nq_counter, 1);
    workspace spaces[] = {least_workspace(12, 0), least_workspace(12, NQ_KERNEL_AVX2)};
    uint32_t seed = 3;
    for (int round = 0; round < 300; round++) {
        workspace space = spaces[round % 2];
        uint32_t n = 6 + random_next(&seed) % 7, budget = random_next(&seed) % 100, units;
        nq_tally tally = {{0}};
        uint64_t total;
        CHECK_EQ(nq_counter_init(counter, n, round % 5 ? 0 : NQ_COUNT_FUNDAMENTAL), NQ_OK);
        CHECK(nq_counter_step(counter, &budget, space.words, space.size, &tally) >= NQ_OK);
        if (round % 3)
            scribble(counter, sizeof *counter, &seed);
        else
            scribble(space.words, 4 * space.size, &seed);

        budget = 50;
        nq_counter_step(counter, &budget, space.words, space.size, &tally);
        CHECK(budget <= 50);
        if (nq_counter_units(counter, &units) != NQ_OK) continue;
        nq_tally_finish(&tally, counter, &total);
        CHECK_EQ(nq_counter_select(counter, units / 2, units), NQ_OK);
        budget = 10;
        nq_counter_step(counter, &budget, space.words, space.size, &tally);
    }
}

static void a_cleared_workspace_ends_the_count(void) {
    nq_counter *counter = started(12, 0);
    workspace space = least_workspace(12, NQ_KERNEL_AVX2);
    nq_tally tally;
    uint32_t units;
    CHECK_EQ(nq_counter_units(counter, &units), NQ_OK);
    for (uint32_t unit = units - 2; unit < units; unit++) {
        uint32_t budget = 100000;
        memset(space.words, 0, 4 * space.size);
        CHECK_EQ(nq_counter_select(counter, unit, unit + 1), NQ_OK);
        nq_status status = nq_counter_step(counter, &budget, space.words, space.size, &tally);
        CHECK(status == NQ_OK || status == NQ_ERROR_STATE);
    }
}

/* On a desktop, one word fewer is refused for a kernel that is asked for by name. */
static void the_vector_macro_is_the_least_for_a_vector_kernel(void) {
    nq_counter *counter = GUARDED(nq_counter, 1);
    nq_tally tally;
    for (uint32_t kernel = NQ_KERNEL_AVX2; kernel <= NQ_KERNEL_NEON; kernel++) {
        for (uint32_t n = 1; n <= MAX && nq_counter_init(counter, n, kernel) == NQ_OK; n++) {
            uint32_t budget = 0;
            size_t words = NQ_COUNT_VECTOR_WORDS(n);
            uint32_t *memory = malloc(4 * words);
            CHECK_EQ(nq_counter_step(counter, &budget, memory, words - 1, &tally),
                     NQ_ERROR_WORKSPACE);
            CHECK(nq_counter_step(counter, &budget, memory, words, &tally) >= NQ_OK);
            free(memory);
        }
    }
}

void test_count(void) {
    RUN(a_cleared_workspace_ends_the_count);
    RUN(the_vector_macro_is_the_least_for_a_vector_kernel);
    RUN(the_size_macros_match_their_functions);
    RUN(one_call_gives_the_published_counts);
    RUN(every_kernel_gives_the_published_counts);
    RUN(a_budget_of_one_gets_there_and_a_finished_count_stays_finished);
    RUN(units_add_up_in_any_order_but_only_once_each);
    RUN(shards_hold_each_unit_once);
    RUN(size_max_means_enough);
    RUN(puzzles_agree_with_the_search);
    RUN(the_largest_board_starts_in_its_least_workspace);
    RUN(starting_refuses_misuse);
    RUN(counting_refuses_misuse);
    RUN(scribbled_state_and_workspace_stay_in_bounds);
}
