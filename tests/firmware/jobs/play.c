/* Making and grading puzzles, and the next move. */
#include "play_steps.h"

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

static uint64_t workspace[NQ_COMPLETE_WORDS(MOST_ROWS)];

static uint64_t starting(const uint64_t *masks, uint32_t n, uint32_t seed) {
    nq_coach coach;
    (void)seed;
    uint64_t start = instructions();
    CHECK(nq_coach_init(&coach, masks, masks, masks, n) >= NQ_OK);
    return instructions() - start;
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

/* The cost of a square depends only on its symbol. */
static void write_and_read(void) {
    enum { N = NQ_MAX_BOARD_SIZE, SIZE = NQ_RENDER_SIZE(N) };
    uint64_t *queens = GUARDED(uint64_t, N), *blocked = GUARDED(uint64_t, N);
    char *text = GUARDED(char, SIZE);
    uint32_t rows;
    for (int symbol = 0; symbol < 4; symbol++) {
        memset(queens, symbol & 1 ? 0xFF : 0, N * sizeof *queens);
        memset(blocked, symbol & 2 ? 0xFF : 0, N * sizeof *blocked);
        MEASURE("step `nq_render_puzzle`, n = 64",
                CHECK_EQ(nq_render_puzzle(queens, blocked, N, text, SIZE, NULL), NQ_OK));
        MEASURE("step `nq_parse_puzzle`, n = 64",
                CHECK_EQ(nq_parse_puzzle(text, SIZE - 1, queens, blocked, N, &rows), NQ_OK));
    }
}

void measure_play(void) {
    static const uint64_t many_strikes[] = {0x7b, 0x29, 0xb2, 0x07, 0x5c, 0xa1, 0x44, 0x31};
    uint64_t widest = dearest_of_all(coaching, 32, 70, 30);
    RUN(make_puzzles);
    RUN(write_and_read);
    report(PLAY_CALLS "n = 8", making(8, 2000, 1500));
    report(PLAY_CALLS "n = 8", dearest_of_all(coaching, 8, 700, 500));
    report(PLAY_CALLS "n = 8", coaching(many_strikes, 8, 0));
    report(PLAY_CALLS "n = 16", making(16, 0, 30));
    report(PLAY_CALLS "n = 16", dearest_of_all(coaching, 16, 140, 100));
    report(PLAY_CALLS "n = 32", making(32, 0, 3));
    report(PLAY_CALLS "n = 32", widest);
    report(PLAY_CALLS "n = 8", trying(8, 150));
    report(PLAY_CALLS "n = 16", trying(16, 15));
    report(PLAY_CALLS "n = 32", trying(32, 3));
    report("step `nq_coach_init`, n = 32", dearest_of_all(starting, 32, 70, 30));
    /* Its steps are the solver's, and a coach's. */
    report("step `nq_coach_move_exact`, n = 32", dearest_of_all(coaching_exactly, 32, 70, 10));
    report("step `nq_coach_move_exact`, n = 32", widest);
}
