/* The costliest steps of the maker and the coach, at the width of the file that includes this. */
#include "ceiling.h"

#define PLAY_CALLS                                                                     \
    "step `nq_maker_step`, `nq_coach_grade`, `nq_coach_move`, `nq_explanation_step`, " \
    "`nq_explanation_trial`, "

enum { MOST_ROWS = NQ_MAX_PLAY_SIZE };

/* The maker's steps run the coach's code, so the coach's positions cover them too. */
static uint64_t making(uint32_t n, uint32_t first_seed, uint32_t seeds) {
    nq_mask queens[MOST_ROWS], blocked[MOST_ROWS];
    uint64_t most = 0;
    nq_maker maker;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        CHECK_EQ(nq_maker_init(&maker, n, seed % 3, first_seed + seed / 3), NQ_OK);
        WATCH_STEPS(most, nq_maker_step(&maker, &budget, queens, blocked, n), status == NQ_OK);
    }
    return most;
}

/* For every other seed, the player has put a queen in the corner. */
static void start_coach(nq_coach *coach, const uint64_t *masks, uint32_t n, uint32_t seed) {
    nq_mask none[MOST_ROWS] = {0}, played[MOST_ROWS] = {seed % 2}, blocked[MOST_ROWS];
    for (uint32_t row = 0; row < n; row++) blocked[row] = (nq_mask)~masks[row];
    CHECK_EQ(nq_coach_init(coach, none, blocked, played, n), NQ_OK);
}

/* How many steps of each question are watched: enough to guess in every row, and to go on. */
static uint32_t calls(uint32_t n) {
    return n <= 8 ? 200 : n + 16;
}

static uint64_t coaching(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint64_t most = 0;
    uint32_t made[4] = {0};
    nq_coach coach;
    nq_explanation explanation;
    nq_trial trial;
    nq_move next;
    start_coach(&coach, masks, n, seed);
    WATCH_STEPS(most, nq_coach_grade(&coach, &budget, &(nq_grade){0}),
                status != NQ_PAUSED || ++made[0] == calls(n));
    WATCH_STEPS(most, nq_coach_move(&coach, &budget, &(nq_move){0}),
                status != NQ_PAUSED || ++made[1] == calls(n));
    if (nq_explanation_init(&explanation, &coach) != NQ_OK) return most;
    WATCH_STEPS(most, nq_explanation_step(&explanation, &budget, &(nq_strike){0}),
                status == NQ_DONE || ++made[2] == calls(n));
    CHECK_EQ(nq_explanation_init(&explanation, &coach), NQ_OK);
    WATCH_STEPS(most, nq_explanation_trial(&explanation, &budget, &trial, &next),
                status == NQ_DONE || ++made[3] == calls(n));
    return most;
}

/* Raises *most to the dearest step of the next move's trials, and gives that move's row. */
static uint32_t watch_trials(const nq_mask *queens, const nq_mask *played, uint32_t n,
                             uint64_t *most) {
    nq_coach coach;
    nq_explanation explanation;
    nq_trial trial;
    nq_move next;
    CHECK_EQ(nq_coach_init(&coach, queens, NULL, played, n), NQ_OK);
    CHECK_EQ(nq_coach_move(&coach, &(uint32_t){UINT32_MAX}, &next), NQ_OK);
    CHECK_EQ(nq_explanation_init(&explanation, &coach), NQ_OK);
    WATCH_STEPS(*most, nq_explanation_trial(&explanation, &budget, &trial, &next),
                status == NQ_DONE);
    return next.row;
}

/* Trials of a maker's puzzles, where nearly every queen is forced in the end: for the first move,
 * and with each open square of that move's row played. */
static uint64_t trying(uint32_t n, uint32_t seeds) {
    nq_mask queens[MOST_ROWS], blocked[MOST_ROWS], open[MOST_ROWS];
    uint64_t most = 0;
    nq_maker maker;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        nq_mask played[MOST_ROWS] = {0};
        CHECK_EQ(nq_maker_init(&maker, n, seed % 3, seed), NQ_OK);
        CHECK_EQ(nq_maker_step(&maker, &(uint32_t){UINT32_MAX}, queens, blocked, n), NQ_OK);
        CHECK_EQ(nq_allowed(queens, blocked, n, open, n), NQ_OK);
        uint32_t row = watch_trials(queens, played, n, &most);
        for (; open[row]; open[row] ^= played[row]) {
            played[row] = (nq_mask)(open[row] & (~open[row] + 1));
            watch_trials(queens, played, n, &most);
        }
    }
    return most;
}
