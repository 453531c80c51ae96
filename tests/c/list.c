#include "suite.h"

typedef struct {
    nq_list *list;
    uint64_t *workspace;
    size_t words;
} listing;

static listing started(uint32_t n, const uint32_t *allowed, uint32_t options, size_t words) {
    listing l = {GUARDED(nq_list, 1), GUARDED(uint64_t, words), words};
    CHECK_EQ(nq_list_init(l.list, n, allowed, options), NQ_OK);
    return l;
}

static nq_status fill(listing l, uint32_t *budget, uint8_t *boards, size_t capacity,
                      size_t *stored) {
    return nq_list_fill(l.list, budget, l.workspace, l.words, boards, capacity, stored);
}

static bool is_available(uint32_t kernel) {
    nq_list list;
    return nq_list_init(&list, 1, NULL, kernel) == NQ_OK;
}

static bool search_for(nq_search *search, uint32_t n, bool fundamental, uint8_t *columns) {
    while (nq_search_next(search, columns, n) == NQ_OK) {
        bool leads = false;
        CHECK_EQ(nq_is_fundamental(columns, n, &leads), NQ_OK);
        if (leads || !fundamental) return true;
    }
    return false;
}

/* The rest of a listing is what the search gives next. Returns how many boards that is. */
static size_t check_follows(listing l, nq_search *search, uint32_t n, bool fundamental,
                            uint32_t slice, size_t capacity) {
    uint8_t *boards = GUARDED(uint8_t, capacity), expected[NQ_MAX_SEARCH_SIZE];
    size_t stored, total = 0;
    nq_status status;
    do {
        uint32_t budget = slice;
        status = fill(l, &budget, boards, capacity, &stored);
        CHECK(status == NQ_DONE || (status == NQ_PAUSED && budget == 0) ||
              (status == NQ_FULL && stored == capacity / n));
        for (size_t i = 0; i < stored; i++, total++) {
            CHECK(search_for(search, n, fundamental, expected));
            CHECK(memcmp(boards + i * n, expected, n) == 0);
        }
    } while (status != NQ_DONE);
    return total;
}

static void the_size_macros_match_their_functions(void) {
    for (uint32_t n = 1; n <= NQ_MAX_SEARCH_SIZE; n++) {
        CHECK_EQ(nq_list_min_words(n), NQ_LIST_MIN_WORDS(n));
        CHECK_EQ(nq_list_words(n), NQ_LIST_WORDS(n));
    }
    CHECK(nq_list_min_words(0) == 0 && nq_list_min_words(NQ_MAX_SEARCH_SIZE + 1) == 0);
    CHECK(nq_list_words(0) == 0 && nq_list_words(UINT32_MAX) == 0);
}

static void every_kernel_gives_the_boards_of_the_search(void) {
    uint32_t seed = 1;
    for (uint32_t kernel = NQ_KERNEL_AUTO; kernel <= NQ_KERNEL_NEON; kernel++) {
        for (uint32_t round = 0; round < 18 && is_available(kernel); round++) {
            uint32_t n = 1 + round / 2, options = kernel | (round % 2 ? NQ_LIST_FUNDAMENTAL : 0);
            size_t words = kernel == NQ_KERNEL_AUTO ? NQ_LIST_MIN_WORDS(n) : NQ_LIST_WORDS(n) / 4;
            nq_search search;
            uint8_t columns[9];
            CHECK_EQ(nq_search_init(&search, n), NQ_OK);
            check_follows(started(n, NULL, options, words), &search, n, round % 2,
                          1 + random_next(&seed) % 50, n + random_next(&seed) % 90);
            CHECK(!search_for(&search, n, round % 2, columns));
            release_buffers();
        }
    }
}

/* Around a known solution for n = 6k + 2, each row has two more squares. */
static void every_kernel_obeys_masks_on_wide_boards(void) {
    uint32_t seed = 2, allowed[NQ_MAX_SEARCH_SIZE];
    for (uint32_t kernel = NQ_KERNEL_PORTABLE; kernel <= NQ_KERNEL_NEON; kernel++) {
        for (uint32_t n = 14; n <= 32 && is_available(kernel); n += 6) {
            nq_search search;
            uint8_t columns[NQ_MAX_SEARCH_SIZE];
            for (uint32_t row = 0; row < n; row++) {
                uint32_t known = row == n / 2       ? 2
                                 : row == n / 2 + 1 ? 0
                                 : row == n - 1     ? 4
                                                    : (2 * row + 1 + (row >= n / 2)) % n;
                allowed[row] = UINT32_C(1) << known;
                for (int i = 0; i < 2; i++) allowed[row] |= UINT32_C(1) << random_next(&seed) % n;
            }
            CHECK_EQ(nq_search_init_masked(&search, n, allowed), NQ_OK);
            listing l = started(n, allowed, kernel, NQ_LIST_WORDS(n) / 4);
            CHECK(check_follows(l, &search, n, false, 1000, 3 * n) > 0);
            CHECK_EQ(nq_search_next(&search, columns, n), NQ_DONE);
            release_buffers();
        }
    }
}

/* Only the bottom row shows that the first column is taken, so nq_search stalls here. */
static void a_sparse_puzzle_starts_within_two_million_steps(void) {
    enum { N = 30 };
    const size_t sizes[] = {NQ_LIST_MIN_WORDS(N), NQ_LIST_WORDS(N) / 4};
    uint32_t allowed[N];
    uint8_t boards[2][N];
    memset(allowed, 0xFF, sizeof allowed);
    allowed[N - 1] = 1;
    for (int i = 0; i < 2; i++) {
        listing l = started(N, allowed, 0, sizes[i]);
        uint32_t steps = 0;
        for (size_t stored = 0; stored == 0; steps += 1000) {
            uint32_t budget = 1000;
            CHECK(fill(l, &budget, boards[i], N, &stored) > NQ_DONE && steps < 2000000);
        }
        CHECK(is_solution(boards[i], N) && boards[i][N - 1] == 0);
    }
    CHECK(memcmp(boards[0], boards[1], N) == 0);
}

static void an_exact_fit_is_done_and_size_max_means_enough(void) {
    uint8_t *boards = GUARDED(uint8_t, 24);
    uint32_t budget = UINT32_MAX;
    size_t stored;
    listing l = started(6, NULL, 0, NQ_LIST_WORDS(6));
    CHECK_EQ(fill(l, &budget, boards, 23, &stored), NQ_FULL);
    CHECK(stored == 3 && untouched(boards + 18, 6));
    CHECK_EQ(fill(l, &budget, boards + 18, 6, &stored), NQ_DONE);
    CHECK(stored == 1 && memcmp(boards + 18, "\4\2\0\5\3\1", 6) == 0);
    budget = 0;
    CHECK_EQ(fill(l, &budget, boards, 24, &stored), NQ_DONE);
    CHECK_EQ(stored, 0);

    CHECK_EQ(nq_list_init(l.list, 6, NULL, 0), NQ_OK);
    l.words = SIZE_MAX;
    budget = UINT32_MAX;
    CHECK_EQ(fill(l, &budget, boards, SIZE_MAX, &stored), NQ_DONE);
    CHECK_EQ(stored, 4);
}

static void parts_in_turn_give_every_board(void) {
    enum { N = 13 };
    uint32_t allowed[N], parts = 0;
    nq_search search;
    nq_status status;
    uint8_t columns[N];
    for (int row = 0; row < N; row++) allowed[row] = row % 2 ? 0x1F55 : 0x0AFE;
    CHECK_EQ(nq_search_init_masked(&search, N, allowed), NQ_OK);
    listing dealer = started(N, allowed, 0, NQ_LIST_MIN_WORDS(N));
    listing part = started(1, NULL, 0, NQ_LIST_WORDS(N) / 4);
    do {
        uint32_t budget = 100;
        status = nq_list_split(dealer.list, &budget, dealer.workspace, dealer.words, part.list);
        if (status != NQ_OK) continue;
        CHECK(check_follows(part, &search, N, false, 5000, 100) > 0);
        parts++;
    } while (status == NQ_OK || status == NQ_PAUSED);
    CHECK(status == NQ_DONE && parts > 1);
    CHECK_EQ(nq_search_next(&search, columns, N), NQ_DONE);
}

/* Adds up the rest of a listing, by sums that do and do not depend on the order of its boards. */
typedef struct {
    uint32_t boards, in_any_order, in_order;
} digest;

static void add_board(digest *sums, const uint8_t *columns, uint32_t n) {
    uint32_t hash = 1;
    for (uint32_t row = 0; row < n; row++) hash = (hash ^ hash >> 15 ^ columns[row]) * 0x9E3779B1u;
    sums->boards++;
    sums->in_any_order += hash;
    sums->in_order = sums->in_order * 31 + hash;
}

static void add_listing(digest *sums, listing l, uint32_t n, uint32_t slice, uint8_t *boards,
                        size_t capacity) {
    nq_status status;
    do {
        uint32_t budget = slice;
        size_t stored;
        status = fill(l, &budget, boards, capacity, &stored);
        CHECK(status == NQ_DONE || (status == NQ_PAUSED && budget == 0) ||
              (status == NQ_FULL && stored == capacity / n));
        for (size_t i = 0; i < stored; i++) add_board(sums, boards + i * n, n);
    } while (status != NQ_DONE);
}

/* In a workspace of this size, whole and then in parts. */
static digest in_any_order(uint32_t n, const uint32_t *allowed, uint32_t kernel, size_t words,
                           uint32_t *seed) {
    digest whole = {0, 0, 0}, in_parts = whole;
    uint32_t slice = 1 + random_next(seed) % 500;
    size_t capacity = n + random_next(seed) % 400;
    uint8_t *boards = GUARDED(uint8_t, capacity);
    nq_status status;
    listing l = started(n, allowed, kernel | NQ_LIST_ANY_ORDER, words);
    add_listing(&whole, l, n, slice, boards, capacity);
    listing dealer = started(n, allowed, NQ_LIST_ANY_ORDER, NQ_LIST_MIN_WORDS(n));
    do {
        uint32_t budget = slice, before = in_parts.boards;
        status = nq_list_split(dealer.list, &budget, dealer.workspace, dealer.words, l.list);
        if (status != NQ_OK) continue;
        add_listing(&in_parts, l, n, slice, boards, capacity);
        CHECK(in_parts.boards > before);
    } while (status == NQ_OK || status == NQ_PAUSED);
    CHECK(status == NQ_DONE && memcmp(&whole, &in_parts, sizeof whole) == 0);
    release_buffers();
    return whole;
}

/* A desktop uses symmetry from 11 rows on. The last round is a puzzle. */
static void any_order_gives_the_boards_of_the_search_in_one_order(void) {
    const uint8_t sizes[] = {1, 2, 3, 4, 5, 6, 11, 13};
    uint32_t seed = 3, allowed[13];
    for (size_t round = 0; round < sizeof sizes; round++) {
        uint32_t n = sizes[round];
        digest expected = {0, 0, 0};
        uint8_t columns[13];
        nq_search search;
        for (uint32_t row = 0; row < n; row++)
            allowed[row] = n < 13 ? UINT32_MAX : row % 2 ? 0x1F55 : 0x0AFE;
        CHECK_EQ(nq_search_init_masked(&search, n, allowed), NQ_OK);
        while (nq_search_next(&search, columns, n) == NQ_OK) add_board(&expected, columns, n);
        digest least = in_any_order(n, n < 13 ? NULL : allowed, 0, NQ_LIST_MIN_WORDS(n), &seed);
        CHECK(least.boards == expected.boards && least.in_any_order == expected.in_any_order);
        for (uint32_t kernel = NQ_KERNEL_AUTO; kernel <= NQ_KERNEL_NEON; kernel++) {
            if (!is_available(kernel)) continue;
            digest own = in_any_order(n, allowed, kernel, NQ_LIST_WORDS(n) / 4, &seed);
            CHECK(memcmp(&own, &least, sizeof own) == 0);
        }
    }
}

static void classes_in_any_order_are_the_same_boards(void) {
    nq_search search;
    CHECK_EQ(nq_search_init(&search, 8), NQ_OK);
    listing l = started(8, NULL, NQ_LIST_FUNDAMENTAL | NQ_LIST_ANY_ORDER, NQ_LIST_WORDS(8) / 4);
    CHECK_EQ(check_follows(l, &search, 8, true, 100, 20), 12);
}

static void init_refuses_misuse(void) {
    nq_list *list = GUARDED(nq_list, 1);
    const uint32_t *allowed = GUARDED(uint32_t, 8);
    const uint32_t bad_sizes[] = {0, NQ_MAX_SEARCH_SIZE + 1, 256 + 8, UINT32_MAX};
    for (int i = 0; i < 4; i++) CHECK_EQ(nq_list_init(list, bad_sizes[i], allowed, 0), NQ_ERROR_SIZE);
    CHECK_EQ(nq_list_init(NULL, 8, NULL, 0), NQ_ERROR_NULL);
    CHECK_EQ(nq_list_init(list, 8, NULL, NQ_KERNEL_NEON + 1), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_list_init(list, 8, NULL, 0x200), NQ_ERROR_ARGUMENT);
    CHECK_EQ(nq_list_init(list, 8, allowed, NQ_LIST_FUNDAMENTAL), NQ_ERROR_ARGUMENT);
    uint32_t missing = is_available(NQ_KERNEL_NEON) ? NQ_KERNEL_AVX2 : NQ_KERNEL_NEON;
    CHECK_EQ(nq_list_init(list, 8, NULL, missing), NQ_ERROR_KERNEL);
    CHECK(untouched(list, sizeof *list));
}

static void check_both_refuse(listing l, nq_status why) {
    uint8_t *boards = GUARDED(uint8_t, 8);
    nq_list *part = GUARDED(nq_list, 1);
    uint32_t budget = 5;
    size_t stored = 77;
    CHECK_EQ(fill(l, &budget, boards, 8, &stored), why);
    CHECK_EQ(nq_list_split(l.list, &budget, l.workspace, l.words, part), why);
    CHECK(budget == 5 && stored == 77 && untouched(boards, 8) && untouched(part, sizeof *part));
}

static void listing_refuses_misuse(void) {
    listing l = started(8, NULL, 0, NQ_LIST_MIN_WORDS(8));
    nq_list *before = GUARDED(nq_list, 1), *zeroed = GUARDED(nq_list, 1);
    uint8_t *boards = GUARDED(uint8_t, 8);
    uint32_t budget = 1000;
    size_t stored;
    *before = *l.list;
    memset(zeroed, 0, sizeof *zeroed);
    check_both_refuse((listing){NULL, l.workspace, l.words}, NQ_ERROR_NULL);
    check_both_refuse((listing){l.list, NULL, l.words}, NQ_ERROR_NULL);
    check_both_refuse((listing){l.list, l.workspace, l.words - 1}, NQ_ERROR_WORKSPACE);
    check_both_refuse((listing){zeroed, l.workspace, l.words}, NQ_ERROR_STATE);
    CHECK_EQ(fill(l, NULL, boards, 8, &stored), NQ_ERROR_NULL);
    CHECK_EQ(fill(l, &budget, NULL, 8, &stored), NQ_ERROR_NULL);
    CHECK_EQ(fill(l, &budget, boards, 8, NULL), NQ_ERROR_NULL);
    CHECK_EQ(fill(l, &budget, boards, 7, &stored), NQ_ERROR_BUFFER);
    CHECK_EQ(nq_list_split(l.list, NULL, l.workspace, l.words, zeroed), NQ_ERROR_NULL);
    CHECK_EQ(nq_list_split(l.list, &budget, l.workspace, l.words, NULL), NQ_ERROR_NULL);
    CHECK(budget == 1000 && untouched(boards, 8) && untouched(l.workspace, 8 * l.words));
    CHECK(same_state(l.list, before, sizeof *before));

    CHECK_EQ(fill(l, &budget, boards, 8, &stored), NQ_FULL);
    CHECK_EQ(nq_list_split(l.list, &budget, l.workspace, l.words, zeroed), NQ_ERROR_STATE);
}

static void scribbled_state_and_workspace_stay_in_bounds(void) {
    uint32_t seed = 1;
    for (uint32_t round = 0; round < 600; round++) {
        uint32_t n = 1 + random_next(&seed) % 20, budget = 200, kernel = round % 5;
        uint32_t order = round < 300 ? 0 : NQ_LIST_ANY_ORDER;
        size_t words = kernel ? NQ_LIST_WORDS(n) / 4 : NQ_LIST_MIN_WORDS(n), stored = 0;
        if (!is_available(kernel)) continue;
        listing l = started(n, NULL, kernel | order | (round % 3 ? 0 : NQ_LIST_FUNDAMENTAL), words);
        uint8_t *boards = GUARDED(uint8_t, 3 * n);
        CHECK(fill(l, &budget, boards, 3 * n, &stored) > NQ_OK);
        if (round % 2)
            scribble(l.list, sizeof *l.list, &seed);
        else
            scribble(l.workspace, 8 * (words < 128 ? words : 128), &seed);
        budget = 300;
        if (round % 7 == 0) nq_list_split(l.list, &budget, l.workspace, words, GUARDED(nq_list, 1));
        fill(l, &budget, boards, 3 * n, &stored);
        CHECK(budget <= 300 && stored <= 3 * n);
        release_buffers();
    }
}

void test_list(void) {
    RUN(the_size_macros_match_their_functions);
    RUN(every_kernel_gives_the_boards_of_the_search);
    RUN(every_kernel_obeys_masks_on_wide_boards);
    RUN(a_sparse_puzzle_starts_within_two_million_steps);
    RUN(an_exact_fit_is_done_and_size_max_means_enough);
    RUN(parts_in_turn_give_every_board);
    RUN(any_order_gives_the_boards_of_the_search_in_one_order);
    RUN(classes_in_any_order_are_the_same_boards);
    RUN(init_refuses_misuse);
    RUN(listing_refuses_misuse);
    RUN(scribbled_state_and_workspace_stay_in_bounds);
}
