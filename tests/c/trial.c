/* Strikes by trial. */
#include <stdlib.h>

#include "suite.h"

enum { N = 8, PLENTY = 30000 };

/* A hard puzzle: queens on h5 and a1. Its first move takes four chains of two queens. */
static const nq_mask clues[N] = {[3] = 1 << 7, [7] = 1 << 0};

/* Starts on the coach's move, and gives the coach's status. */
static nq_status start(nq_explanation *explanation, const nq_mask *queens, const nq_mask *played,
                       nq_move *advice) {
    nq_coach coach;
    CHECK_EQ(nq_coach_init(&coach, queens, NULL, played, N), NQ_OK);
    nq_status status = nq_coach_move(&coach, &(uint32_t){PLENTY}, advice);
    CHECK_EQ(nq_explanation_init(explanation, &coach), NQ_OK);
    return status;
}

static int squares_in(const nq_mask *open, bool is_column, int line) {
    int count = 0;
    for (int at = 0; at < N; at++) count += is_column ? open[at] >> line & 1 : open[line] >> at & 1;
    return count;
}

static void place(nq_mask *open, int row, int column) {
    CHECK(open[row] >> column & 1);
    for (int square = 0; square < N * N; square++) {
        int down = abs(square / N - row), across = abs(square % N - column);
        if (down + across > 0 && (down == 0 || across == 0 || down == across))
            open[square / N] &= (nq_mask) ~(1u << square % N);
    }
}

/* Checks that each queen of the chain is forced, and that the line is then empty. */
static void check_chain(const nq_trial *trial, const nq_mask *before) {
    nq_mask open[N];
    memcpy(open, before, sizeof open);
    place(open, (int)trial->strike.row, (int)trial->strike.column);
    for (uint32_t at = 0; at < trial->forced; at++) {
        int row = trial->rows[at], column = trial->columns[at];
        CHECK(squares_in(open, false, row) == 1 || squares_in(open, true, column) == 1);
        place(open, row, column);
    }
    CHECK_EQ(squares_in(open, trial->strike.empties_column, (int)trial->strike.line), 0);
}

static void every_move_of_a_hard_puzzle_is_forced(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_trial *trial = GUARDED(nq_trial, 1);
    nq_mask queens[N], open[N];
    nq_move advice, next;
    uint32_t moves = 0, forced = 0;
    memcpy(queens, clues, sizeof queens);
    for (; start(explanation, clues, queens, &advice) == NQ_OK; moves++) {
        CHECK(moves > 0 || advice.reason == NQ_REASON_SEARCH);
        CHECK_EQ(nq_allowed(queens, NULL, N, open, N), NQ_OK);
        for (;;) {
            nq_status status = nq_explanation_trial(explanation, &(uint32_t){1}, trial, &next);
            if (status == NQ_DONE) break;
            if (status == NQ_PAUSED) continue;
            CHECK_EQ(status, NQ_OK);
            check_chain(trial, open);
            open[trial->strike.row] ^= (nq_mask)(1u << trial->strike.column);
            if (moves == 0) forced += trial->forced;
        }
        bool is_column = next.reason == NQ_REASON_COLUMN || next.reason == NQ_REASON_STRUCK_COLUMN;
        CHECK(!next.removes && next.reason != NQ_REASON_SEARCH);
        CHECK(open[next.row] >> next.column & 1);
        CHECK_EQ(squares_in(open, is_column, (int)(is_column ? next.column : next.row)), 1);
        queens[next.row] = (nq_mask)(1u << next.column);
    }
    CHECK(moves == 6 && forced == 8);

    /* The board is solved, so there is no move to store. */
    nq_move *none = GUARDED(nq_move, 1);
    CHECK_EQ(nq_explanation_trial(explanation, &(uint32_t){0}, trial, none), NQ_DONE);
    CHECK(untouched(none, sizeof *none));
}

static void a_wrong_queen_gets_its_chain(void) {
    const nq_mask played[N] = {[1] = 1 << 2};
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_trial *trial = GUARDED(nq_trial, 1);
    nq_mask open[N];
    nq_move advice, next;
    CHECK_EQ(start(explanation, clues, played, &advice), NQ_OK);
    /* The plain call has nothing to say, and takes nothing away. */
    CHECK_EQ(nq_explanation_step(explanation, &(uint32_t){PLENTY}, &(nq_strike){0}), NQ_DONE);
    CHECK_EQ(nq_explanation_trial(explanation, &(uint32_t){PLENTY}, trial, &next), NQ_OK);
    CHECK(next.reason == NQ_REASON_DEAD_END && memcmp(&next, &advice, sizeof next) == 0);
    CHECK(trial->strike.row == 1 && trial->strike.column == 2 && trial->forced == 2);
    CHECK_EQ(nq_allowed(clues, NULL, N, open, N), NQ_OK);
    check_chain(trial, open);
    CHECK_EQ(nq_explanation_trial(explanation, &(uint32_t){0}, trial, &next), NQ_DONE);
}

static void with_no_chain_the_coachs_move_stands(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_trial *trial = GUARDED(nq_trial, 1);
    nq_move advice, next;
    CHECK_EQ(start(explanation, (const nq_mask[N]){0}, NULL, &advice), NQ_OK);
    CHECK_EQ(nq_explanation_trial(explanation, &(uint32_t){PLENTY}, trial, &next), NQ_DONE);
    CHECK(next.reason == NQ_REASON_SEARCH && memcmp(&next, &advice, sizeof next) == 0);
    CHECK(untouched(trial, sizeof *trial));
}

static void misuse_is_refused(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1), *copy = GUARDED(nq_explanation, 1);
    nq_trial *trial = GUARDED(nq_trial, 1);
    nq_move advice, *next = GUARDED(nq_move, 1);
    uint32_t budget = PLENTY;
    memset(explanation, 0, sizeof *explanation);
    CHECK_EQ(nq_explanation_trial(explanation, &budget, trial, next), NQ_ERROR_STATE);
    CHECK_EQ(start(explanation, clues, NULL, &advice), NQ_OK);
    *copy = *explanation;
    CHECK_EQ(nq_explanation_trial(NULL, &budget, trial, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_trial(explanation, NULL, trial, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_trial(explanation, &budget, NULL, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_trial(explanation, &budget, trial, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_trial(explanation, &(uint32_t){0}, trial, next), NQ_PAUSED);
    CHECK(budget == PLENTY && untouched(trial, sizeof *trial) && untouched(next, sizeof *next));
    CHECK(same_state(explanation, copy, sizeof *copy));
}

/* Any status will do. The guard bytes and the sanitizers watch the accesses. */
static void scribbled_state_stays_inside_the_buffers(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_trial *trial = GUARDED(nq_trial, 1);
    nq_move *next = GUARDED(nq_move, 1);
    uint32_t seed = 7;
    for (int round = 0; round < 60; round++) {
        CHECK_EQ(start(explanation, clues, (const nq_mask[N]){0, round % 2 ? 4 : 0}, next), NQ_OK);
        for (int turn = 0; turn < 3; turn++) {
            scribble(explanation, sizeof *explanation, &seed);
            if (nq_explanation_trial(explanation, &(uint32_t){20}, trial, next) == NQ_OK)
                CHECK(trial->forced <= NQ_MAX_FORCED);
        }
    }
}

void AT_WIDTH(test_trial)(void) {
    RUN(every_move_of_a_hard_puzzle_is_forced);
    RUN(a_wrong_queen_gets_its_chain);
    RUN(with_no_chain_the_coachs_move_stands);
    RUN(misuse_is_refused);
    RUN(scribbled_state_stays_inside_the_buffers);
}
