/* Making and grading puzzles, and the next move. */
#include "meter.h"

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

/* Makes puzzles of each grade, grades them, and follows the moves from a wrong queen. */
static void play_steps(uint32_t n, uint32_t seeds, const char *maker_name, const char *coach_name) {
    uint64_t *queens = GUARDED(uint64_t, n), *blocked = GUARDED(uint64_t, n);
    uint64_t *played = GUARDED(uint64_t, n), most[2] = {0};
    nq_maker maker;
    nq_coach coach;
    nq_grade grade;
    nq_move next;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        CHECK_EQ(nq_maker_init(&maker, n, seed % 3, seed), NQ_OK);
        WATCH_STEPS(most[0], nq_maker_step(&maker, &budget, queens, blocked, n), status == NQ_OK);
        CHECK_EQ(nq_coach_init(&coach, queens, blocked, NULL, n), NQ_OK);
        WATCH_STEPS(most[1], nq_coach_grade(&coach, &budget, &grade), status != NQ_PAUSED);
        memset(played, 0, n * sizeof *played);
        played[seed % n] = 1;
        for (;;) {
            CHECK_EQ(nq_coach_init(&coach, queens, blocked, played, n), NQ_OK);
            WATCH_STEPS(most[1], nq_coach_move(&coach, &budget, &next), status != NQ_PAUSED);
            if (nq_coach_move(&coach, &(uint32_t){0}, &next) != NQ_OK) break;
            played[next.row] ^= (uint64_t)1 << next.column;
        }
    }
    report(maker_name, most[0]);
    report(coach_name, most[1]);
}

void measure_play(void) {
    RUN(make_puzzles);
    play_steps(8, 300, "step `nq_maker_step`, n = 8",
               "step `nq_coach_grade`, `nq_coach_move`, n = 8");
    play_steps(32, 6, "step `nq_maker_step`, n = 32",
               "step `nq_coach_grade`, `nq_coach_move`, n = 32");
    release_buffers();
}
