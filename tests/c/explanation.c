/* The strikes behind a move. */
#include <stdlib.h>

#include "suite.h"

enum { N = 8, PLENTY = 30000 };

/* Queens on f4, h3 and d1. No line has one square until four have been struck. */
static const nq_mask three_queens[N] = {[4] = 1 << 5, [5] = 1 << 7, [7] = 1 << 3};

static nq_coach *advised(const nq_mask *queens, nq_move *next) {
    nq_coach *coach = GUARDED(nq_coach, 1);
    CHECK_EQ(nq_coach_init(coach, queens, NULL, NULL, N), NQ_OK);
    CHECK_EQ(nq_coach_move(coach, &(uint32_t){PLENTY}, next), NQ_OK);
    return coach;
}

/* Whether a queen on the struck square attacks every open square of the line. */
static bool holds(const nq_strike *strike, const nq_mask *open) {
    for (int at = 0; at < N; at++) {
        int row = strike->empties_column ? at : (int)strike->line;
        int column = strike->empties_column ? (int)strike->line : at;
        int down = abs(row - (int)strike->row), across = abs(column - (int)strike->column);
        bool is_attacked = down + across > 0 && (down == 0 || across == 0 || down == across);
        if (open[row] >> column & 1 && !is_attacked) return false;
    }
    return open[strike->row] >> strike->column & 1;
}

static void the_strikes_hold_and_force_the_move(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_strike *strike = GUARDED(nq_strike, 1);
    nq_mask open[N];
    nq_move next;
    nq_status status;
    nq_coach *coach = advised(three_queens, &next);
    int strikes = 0;
    CHECK_EQ(nq_allowed(three_queens, NULL, N, open, N), NQ_OK);
    CHECK_EQ(nq_explanation_init(explanation, coach), NQ_OK);
    memset(coach, 0, sizeof *coach);
    while ((status = nq_explanation_step(explanation, &(uint32_t){1}, strike)) != NQ_DONE) {
        if (status == NQ_PAUSED) continue;
        CHECK(status == NQ_OK && holds(strike, open));
        open[strike->row] ^= (nq_mask)(1 << strike->column);
        strikes++;
    }
    CHECK(strikes == 4 && next.reason == NQ_REASON_STRUCK_COLUMN);
    for (uint32_t row = 0; row < N; row++) CHECK_EQ(open[row] >> next.column & 1, row == next.row);
    CHECK_EQ(nq_explanation_step(explanation, &(uint32_t){0}, strike), NQ_DONE);
}

static void another_kind_of_move_has_no_strikes(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_strike *strike = GUARDED(nq_strike, 1);
    nq_move next;
    CHECK_EQ(nq_explanation_init(explanation, advised((const nq_mask[N]){0}, &next)), NQ_OK);
    CHECK_EQ(nq_explanation_step(explanation, &(uint32_t){0}, strike), NQ_DONE);
    CHECK(next.reason == NQ_REASON_SEARCH && untouched(strike, sizeof *strike));
}

static void misuse_is_refused(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1), *copy = GUARDED(nq_explanation, 1);
    nq_strike *strike = GUARDED(nq_strike, 1);
    nq_move next;
    nq_coach *coach = advised(three_queens, &next), *other = GUARDED(nq_coach, 1);
    uint32_t budget = PLENTY;
    CHECK_EQ(nq_explanation_init(NULL, coach), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_init(explanation, NULL), NQ_ERROR_NULL);
    memset(other, FILL_BYTE, sizeof *other);
    memset(explanation, FILL_BYTE, sizeof *explanation);
    CHECK_EQ(nq_explanation_init(explanation, other), NQ_ERROR_STATE);
    CHECK_EQ(nq_coach_init(other, three_queens, NULL, NULL, N), NQ_OK);
    CHECK_EQ(nq_explanation_init(explanation, other), NQ_ERROR_STATE);
    CHECK_EQ(nq_coach_move(other, &(uint32_t){1}, &next), NQ_PAUSED);
    CHECK_EQ(nq_explanation_init(explanation, other), NQ_ERROR_STATE);
    CHECK(nq_coach_grade(other, &(uint32_t){PLENTY}, &(nq_grade){0}) != NQ_PAUSED);
    CHECK_EQ(nq_explanation_init(explanation, other), NQ_ERROR_STATE);
    CHECK_EQ(nq_explanation_step(explanation, &budget, strike), NQ_ERROR_STATE);
    CHECK(untouched(explanation, sizeof *explanation));
    memset(explanation, 0, sizeof *explanation);
    CHECK_EQ(nq_explanation_step(explanation, &budget, strike), NQ_ERROR_STATE);

    CHECK_EQ(nq_explanation_init(explanation, coach), NQ_OK);
    *copy = *explanation;
    CHECK_EQ(nq_explanation_step(NULL, &budget, strike), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_step(explanation, NULL, strike), NQ_ERROR_NULL);
    CHECK_EQ(nq_explanation_step(explanation, &budget, NULL), NQ_ERROR_NULL);
    CHECK(budget == PLENTY && untouched(strike, sizeof *strike));
    CHECK(same_state(explanation, copy, sizeof *copy));
}

/* Any status will do. The guard bytes and the sanitizers watch the accesses. */
static void scribbled_state_stays_inside_the_buffers(void) {
    nq_explanation *explanation = GUARDED(nq_explanation, 1);
    nq_strike *strike = GUARDED(nq_strike, 1);
    nq_move next;
    nq_coach *coach = advised(three_queens, &next), *copy = GUARDED(nq_coach, 1);
    uint32_t seed = 5;
    for (int round = 0; round < 60; round++) {
        *copy = *coach;
        if (round % 2) scribble(copy, sizeof *copy, &seed);
        nq_status status = nq_explanation_init(explanation, copy);
        CHECK(status == NQ_OK || round % 2);
        if (status != NQ_OK) continue;
        for (int turn = 0; turn < 3; turn++) {
            nq_explanation_step(explanation, &(uint32_t){5}, strike);
            scribble(explanation, sizeof *explanation, &seed);
        }
    }
}

void AT_WIDTH(test_explanation)(void) {
    RUN(the_strikes_hold_and_force_the_move);
    RUN(another_kind_of_move_has_no_strikes);
    RUN(misuse_is_refused);
    RUN(scribbled_state_stays_inside_the_buffers);
}
