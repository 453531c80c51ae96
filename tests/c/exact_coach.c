/* The next move, decided by the exact solver. */
#include "suite.h"

enum { N = 12, WORDS = NQ_COMPLETE_WORDS(N), PLENTY = 30000 };

static const nq_mask none[N];

static nq_status move_in_slices(nq_coach *coach, uint64_t *workspace, nq_move *next) {
    nq_status status;
    do status = nq_coach_move_exact(coach, &(uint32_t){3}, workspace, WORDS, next);
    while (status == NQ_PAUSED);
    CHECK_EQ(nq_coach_move_exact(coach, &(uint32_t){0}, workspace, SIZE_MAX, next), status);
    return status;
}

static void the_moves_lead_from_wrong_queens_to_a_solution(void) {
    nq_coach *coach = GUARDED(nq_coach, 1);
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    uint64_t *workspace = GUARDED(uint64_t, WORDS);
    nq_mask played[N] = {0x3, 0x1}, open[N];
    nq_move next;
    for (int moves = 0;; moves++) {
        CHECK(moves <= N + 3);
        CHECK_EQ(nq_coach_init(coach, none, NULL, played, N), NQ_OK);
        nq_status status = move_in_slices(coach, workspace, &next);
        if (status == NQ_DONE) break;
        CHECK_EQ(status, NQ_OK);
        CHECK_EQ(nq_explanation_init(explanation, coach), NQ_OK);
        CHECK_EQ(next.removes, played[next.row] >> next.column & 1);
        played[next.row] ^= 1u << next.column;
    }
    CHECK_EQ(nq_allowed(played, NULL, N, open, N), NQ_OK);
    for (int row = 0; row < N; row++) CHECK(played[row] != 0);
}

static void a_pigeonhole_is_seen_sooner_than_without_a_workspace(void) {
    nq_coach *coach = GUARDED(nq_coach, 1);
    uint64_t *workspace = GUARDED(uint64_t, WORDS);
    nq_move *next = GUARDED(nq_move, 1);
    nq_mask blocked[N];
    /* Four columns are open in three rows alone. */
    for (int row = 0; row < N; row++) blocked[row] = row % 4 == 1 ? 0 : 0x492;
    CHECK_EQ(nq_coach_init(coach, none, blocked, NULL, N), NQ_OK);
    CHECK_EQ(nq_coach_move(coach, &(uint32_t){800}, next), NQ_PAUSED);
    CHECK_EQ(nq_coach_move_exact(coach, &(uint32_t){800}, workspace, WORDS, next), NQ_NO_SOLUTION);
    CHECK(untouched(next, sizeof *next));
}

static void misuse_is_refused(void) {
    nq_coach *coach = GUARDED(nq_coach, 1), *copy = GUARDED(nq_coach, 1);
    uint64_t *workspace = GUARDED(uint64_t, WORDS);
    nq_move *next = GUARDED(nq_move, 1);
    uint32_t budget = PLENTY;
    memset(coach, 0, sizeof *coach);
    CHECK_EQ(nq_coach_move_exact(coach, &budget, workspace, WORDS, next), NQ_ERROR_STATE);
    CHECK_EQ(nq_coach_init(coach, none, NULL, NULL, N), NQ_OK);
    *copy = *coach;
    CHECK_EQ(nq_coach_move_exact(NULL, &budget, workspace, WORDS, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move_exact(coach, NULL, workspace, WORDS, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move_exact(coach, &budget, NULL, WORDS, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move_exact(coach, &budget, workspace, WORDS, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move_exact(coach, &budget, workspace, WORDS - 1, next), NQ_ERROR_WORKSPACE);
    CHECK(budget == PLENTY && same_state(coach, copy, sizeof *copy));
    CHECK(untouched(next, sizeof *next) && untouched(workspace, WORDS * sizeof *workspace));
}

/* Any status will do. The guard bytes and the sanitizers watch the accesses. */
static void scribbled_state_stays_inside_the_buffers(void) {
    nq_coach *coach = GUARDED(nq_coach, 1);
    uint64_t *workspace = GUARDED(uint64_t, WORDS);
    nq_move *next = GUARDED(nq_move, 1);
    uint32_t seed = 3;
    for (int round = 0; round < 60; round++) {
        CHECK_EQ(nq_coach_init(coach, none, NULL, (const nq_mask[N]){0x1, round % 2}, N), NQ_OK);
        for (int turn = 0; turn < 3; turn++) {
            nq_coach_move_exact(coach, &(uint32_t){15}, workspace, WORDS, next);
            if (round % 3 == 0) scribble(workspace, WORDS * sizeof *workspace, &seed);
            scribble(coach, sizeof *coach, &seed);
        }
    }
}

void test_exact_coach(void) {
    RUN(the_moves_lead_from_wrong_queens_to_a_solution);
    RUN(a_pigeonhole_is_seen_sooner_than_without_a_workspace);
    RUN(misuse_is_refused);
    RUN(scribbled_state_stays_inside_the_buffers);
}
