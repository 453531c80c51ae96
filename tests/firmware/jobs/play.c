/* Making and grading puzzles, and the next move. */
#include "ceiling.h"

/* The instructions to make an 8x8 puzzle, over a thousand seeds. */
static void make_puzzles(void) {
    static const char *const names[][2] = {
        {"make easy, mean", "make easy, worst"},
        {"make medium, mean", "make medium, worst"},
        {"make hard, mean", "make hard, worst"},
    };
    enum { N = 8, SEEDS = 1000 };
    uint64_t queens[N], blocked[N];
    nq_maker maker;
    for (nq_grade grade = NQ_GRADE_EASY; grade <= NQ_GRADE_HARD; grade++) {
        uint64_t sum = 0, most = 0;
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            uint64_t start = instructions();
            CHECK_EQ(nq_maker_init(&maker, N, grade, seed), NQ_OK);
            CHECK_EQ(nq_maker_step(&maker, &(uint32_t){UINT32_MAX}, queens, blocked, N), NQ_OK);
            uint64_t taken = instructions() - start;
            sum += taken;
            if (taken > most) most = taken;
        }
        report(names[grade][0], sum / SEEDS);
        report(names[grade][1], most);
    }
}

enum { MOST_ROWS = NQ_MAX_PLAY_SIZE };

static uint64_t workspace[NQ_COMPLETE_WORDS(MOST_ROWS)];

/* A maker takes no position, but its steps are a coach's. */
static uint64_t making(uint32_t n, uint32_t seeds) {
    uint64_t queens[MOST_ROWS], blocked[MOST_ROWS], most = 0;
    nq_maker maker;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        CHECK_EQ(nq_maker_init(&maker, n, seed % 3, seed / 3), NQ_OK);
        WATCH_STEPS(most, nq_maker_step(&maker, &budget, queens, blocked, n), status == NQ_OK);
    }
    return most;
}

/* For every other seed, the player has put a queen in the corner. */
static void start_coach(nq_coach *coach, const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint64_t none[MOST_ROWS] = {0}, played[MOST_ROWS] = {seed % 2}, blocked[MOST_ROWS];
    for (uint32_t row = 0; row < n; row++) blocked[row] = ~masks[row];
    CHECK_EQ(nq_coach_init(coach, none, blocked, played, n), NQ_OK);
}

/* How many steps of each question are watched. */
static uint32_t calls(uint32_t n) {
    return n <= 8 ? 200 : 8;
}

static uint64_t coaching(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint64_t most = 0;
    uint32_t made[3] = {0};
    nq_coach coach;
    nq_explanation explanation;
    start_coach(&coach, masks, n, seed);
    WATCH_STEPS(most, nq_coach_grade(&coach, &budget, &(nq_grade){0}),
                status != NQ_PAUSED || ++made[0] == calls(n));
    WATCH_STEPS(most, nq_coach_move(&coach, &budget, &(nq_move){0}),
                status != NQ_PAUSED || ++made[1] == calls(n));
    if (nq_explanation_init(&explanation, &coach) == NQ_OK)
        WATCH_STEPS(most, nq_explanation_step(&explanation, &budget, &(nq_strike){0}),
                    status == NQ_DONE || ++made[2] == calls(n));
    return most;
}

static uint64_t coaching_exactly(const uint64_t *masks, uint32_t n, uint32_t seed) {
    uint64_t most = 0;
    uint32_t made = 0;
    nq_coach coach;
    start_coach(&coach, masks, n, seed);
    WATCH_STEPS(most, nq_coach_move_exact(&coach, &budget, workspace, SIZE_MAX, &(nq_move){0}),
                status != NQ_PAUSED || ++made == 300);
    return most;
}

#define PLAY_CALLS \
    "step `nq_maker_step`, `nq_coach_grade`, `nq_coach_move`, `nq_explanation_step`, "

void measure_play(void) {
    uint64_t widest = dearest_of_all(coaching, 32, 70, 100);
    RUN(make_puzzles);
    /* Of several lines with one name, the greatest counts. */
    report(PLAY_CALLS "n = 8", making(8, 1500));
    report(PLAY_CALLS "n = 8", dearest_of_all(coaching, 8, 700, 500));
    report(PLAY_CALLS "n = 16", making(16, 30));
    report(PLAY_CALLS "n = 16", dearest_of_all(coaching, 16, 140, 200));
    report(PLAY_CALLS "n = 32", making(32, 3));
    report(PLAY_CALLS "n = 32", widest);
    /* Its steps are the solver's, and a coach's. */
    report("step `nq_coach_move_exact`, n = 32", dearest_of_all(coaching_exactly, 32, 70, 10));
    report("step `nq_coach_move_exact`, n = 32", widest);
}
