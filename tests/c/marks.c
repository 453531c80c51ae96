/* A state that another build, job or width wrote is refused, and is left as it is. */
#include "suite.h"

enum { N = 8, WORDS = NQ_COMPLETE_WORDS(N), MARK_BITS = 32 };

/* The header declares one width at a time. These take pointers to the narrow types. */
nq_status nq_search_init_8(void *search, uint32_t n);
nq_status nq_search_init_16(void *search, uint32_t n);
nq_status nq_search_next_8(void *search, uint8_t *columns, size_t capacity);
nq_status nq_search_next_16(void *search, uint8_t *columns, size_t capacity);

typedef struct {
    union {
        nq_search search;
        nq_maker maker;
        nq_coach coach;
        nq_explanation explanation;
        nq_complete complete;
#ifndef NQ_16_BIT
        nq_list list;
        nq_counter counter;
        nq_puzzle_counter puzzle_counter;
        nq_large large;
#endif
    } state;
    uint64_t workspace[WORDS];
    uint32_t count_workspace[512];
} job;

enum {
    SEARCH,
    SEARCH_8,
    SEARCH_16,
    MAKER,
    COACH,
    EXPLANATION,
    COMPLETE,
#ifndef NQ_16_BIT
    LIST,
    COUNTER,
    PUZZLE_COUNTER,
    LARGE,
#endif
    KINDS
};

static nq_status start_explanation(nq_explanation *explanation) {
    nq_coach coach;
    CHECK_EQ(nq_coach_init(&coach, (const nq_mask[]){0}, NULL, NULL, 1), NQ_OK);
    CHECK_EQ(nq_coach_move(&coach, &(uint32_t){10}, &(nq_move){0}), NQ_OK);
    return nq_explanation_init(explanation, &coach);
}

static nq_status start(int kind, job *own) {
    const uint64_t none[N] = {0};
    switch (kind) {
    case SEARCH: return nq_search_init(&own->state.search, N);
    case SEARCH_8: return nq_search_init_8(&own->state, N);
    case SEARCH_16: return nq_search_init_16(&own->state, N);
    case MAKER: return nq_maker_init(&own->state.maker, N, NQ_GRADE_EASY, 1);
    case COACH: return nq_coach_init(&own->state.coach, none, NULL, NULL, N);
    case EXPLANATION: return start_explanation(&own->state.explanation);
#ifndef NQ_16_BIT
    case LIST: return nq_list_init(&own->state.list, N, NULL, 0);
    case COUNTER: return nq_counter_init(&own->state.counter, N, 0);
    case PUZZLE_COUNTER:
        return nq_puzzle_counter_init(&own->state.puzzle_counter, N, none, own->workspace, WORDS);
    case LARGE: return nq_large_init(&own->state.large, N, 1);
#endif
    default: return nq_complete_init(&own->state.complete, N, none, 1, own->workspace, WORDS);
    }
}

static nq_status go_on(int kind, job *own) {
    uint32_t budget = 1;
    uint8_t columns[N];
    uint64_t masks[2][N], *words = own->workspace;
    switch (kind) {
    case SEARCH: return nq_search_next(&own->state.search, columns, N);
    case SEARCH_8: return nq_search_next_8(&own->state, columns, N);
    case SEARCH_16: return nq_search_next_16(&own->state, columns, N);
    case MAKER: return nq_maker_step(&own->state.maker, &budget, masks[0], masks[1], N);
    case COACH: return nq_coach_move(&own->state.coach, &budget, &(nq_move){0});
    case EXPLANATION: return nq_explanation_step(&own->state.explanation, &budget, &(nq_strike){0});
#ifndef NQ_16_BIT
    case LIST:
        return nq_list_fill(&own->state.list, &budget, words, WORDS, columns, N, &(size_t){0});
    case COUNTER:
        return nq_counter_step(&own->state.counter, &budget, own->count_workspace, 512,
                               &(nq_tally){{0}});
    case PUZZLE_COUNTER:
        return nq_puzzle_counter_step(&own->state.puzzle_counter, &budget, words, WORDS, masks[0]);
    case LARGE:
        return nq_large_check(&own->state.large, &budget, (const uint32_t[N]){0}, N, words, WORDS,
                              NULL);
#endif
    default: return nq_complete_step(&own->state.complete, &budget, words, WORDS, columns, N);
    }
}

static void check_refused(int kind, job *own, job *copy) {
    copy->state = own->state;
    CHECK_EQ(go_on(kind, own), NQ_ERROR_STATE);
    CHECK(same_state(&own->state, &copy->state, sizeof own->state));
}

static void a_state_serves_only_its_own_job_and_width(void) {
    job *own = GUARDED(job, 1), *copy = GUARDED(job, 1);
    for (int kind = 0; kind < KINDS; kind++) {
        CHECK_EQ(start(kind, own), NQ_OK);
        for (int other = 0; other < KINDS; other++)
            if (other != kind) check_refused(other, own, copy);
        CHECK(go_on(kind, own) >= NQ_OK);
    }
}

/* Another build has another mark, in the first four bytes. */
static void every_bit_of_the_mark_counts(void) {
    job *own = GUARDED(job, 1), *copy = GUARDED(job, 1);
    uint8_t *mark = (uint8_t *)&own->state;
    for (int kind = 0; kind < KINDS; kind++) {
        CHECK_EQ(start(kind, own), NQ_OK);
        for (int bit = 0; bit < MARK_BITS; bit++) {
            mark[bit / 8] ^= (uint8_t)(1 << bit % 8);
            check_refused(kind, own, copy);
            mark[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
        CHECK(go_on(kind, own) >= NQ_OK);
    }
}

#ifndef NQ_16_BIT
static nq_status start_on(int kind, job *own, uint32_t kernel) {
    return kind == LIST ? nq_list_init(&own->state.list, N, NULL, kernel)
                        : nq_counter_init(&own->state.counter, N, kernel);
}

/* No processor has both kernels. The state that one of them would save differs from the portable
 * kernel's in the one byte that differs between that and NQ_KERNEL_AUTO. */
static void a_state_whose_kernel_is_missing_here_says_so(void) {
    job *own = GUARDED(job, 1), *copy = GUARDED(job, 1);
    uint8_t *bytes = (uint8_t *)&own->state, *others = (uint8_t *)&copy->state;
    const uint32_t missing =
        start_on(LIST, own, NQ_KERNEL_NEON) == NQ_OK ? NQ_KERNEL_AVX2 : NQ_KERNEL_NEON;
    for (int kind = LIST; kind <= COUNTER; kind++) {
        size_t at = 0;
        CHECK_EQ(start_on(kind, own, missing), NQ_ERROR_KERNEL);
        CHECK_EQ(start_on(kind, own, NQ_KERNEL_PORTABLE), NQ_OK);
        CHECK_EQ(start_on(kind, copy, NQ_KERNEL_AUTO), NQ_OK);
        while (same_state(bytes + at, others + at, 1)) at++;
        CHECK_EQ(bytes[at], NQ_KERNEL_PORTABLE);
        bytes[at] = (uint8_t)missing;
        copy->state = own->state;
        CHECK_EQ(go_on(kind, own), NQ_ERROR_KERNEL);
        CHECK(same_state(&own->state, &copy->state, sizeof own->state));
    }
}
#endif

void test_marks(void) {
    RUN(a_state_serves_only_its_own_job_and_width);
    RUN(every_bit_of_the_mark_counts);
#ifndef NQ_16_BIT
    RUN(a_state_whose_kernel_is_missing_here_says_so);
#endif
}
