#include "suite.h"

enum { N = 8, MAX = NQ_MAX_PLAY_SIZE, PLENTY = 30000 };

typedef struct {
    nq_mask queens[N], blocked[N];
} clues;

/* Repeats a call that reads `budget`, in slices of this many steps, until it does not pause. */
#define IN_SLICES(status, steps, call)             \
    do {                                           \
        uint32_t budget = steps;                   \
        status = call;                             \
        CHECK(status != NQ_PAUSED || budget == 0); \
    } while (status == NQ_PAUSED)

static nq_status make(uint32_t n, nq_grade grade, uint64_t seed, uint32_t steps, clues *puzzle) {
    nq_maker maker;
    nq_status status;
    memset(puzzle, 0, sizeof *puzzle);
    CHECK_EQ(nq_maker_init(&maker, n, grade, seed), NQ_OK);
    IN_SLICES(status, steps, nq_maker_step(&maker, &budget, puzzle->queens, puzzle->blocked, N));
    return status;
}

static nq_status grade_of(const clues *puzzle, uint32_t n, nq_grade *grade) {
    nq_coach coach;
    nq_status status;
    CHECK_EQ(nq_coach_init(&coach, puzzle->queens, puzzle->blocked, NULL, n), NQ_OK);
    IN_SLICES(status, 1, nq_coach_grade(&coach, &budget, grade));
    CHECK_EQ(nq_coach_grade(&coach, &(uint32_t){0}, grade), status);
    return status;
}

static nq_status move_for(const clues *puzzle, const nq_mask *played, uint32_t n, nq_move *next) {
    nq_coach coach;
    nq_status status;
    CHECK_EQ(nq_coach_init(&coach, puzzle->queens, puzzle->blocked, played, n), NQ_OK);
    IN_SLICES(status, 1, nq_coach_move(&coach, &budget, next));
    CHECK_EQ(nq_coach_move(&coach, &(uint32_t){0}, next), status);
    return status;
}

/* The ordered search, which shares no code with the maker, must find just one. */
static void only_solution(const clues *puzzle, uint32_t n, uint8_t *columns) {
    nq_mask allowed[N];
    nq_search_mask narrow[N];
    uint8_t other[N];
    nq_search search;
    CHECK_EQ(nq_allowed(puzzle->queens, puzzle->blocked, n, allowed, N), NQ_OK);
    for (uint32_t row = 0; row < n; row++) narrow[row] = (nq_search_mask)allowed[row];
    CHECK_EQ(nq_search_init_masked(&search, n, narrow), NQ_OK);
    CHECK_EQ(nq_search_next(&search, columns, N), NQ_OK);
    CHECK_EQ(nq_search_next(&search, other, N), NQ_DONE);
}

/* Gives a checksum of the moves. */
static uint32_t moves_lead_to(const clues *puzzle, uint32_t n, const uint8_t *columns,
                              uint32_t *seed) {
    uint32_t checksum = 0;
    nq_mask played[N];
    nq_move next;
    nq_status status;
    memcpy(played, puzzle->queens, sizeof played);
    for (int i = 0; i < 3; i++) {
        uint32_t row = random_next(seed) % n;
        played[row] |= 1u << random_next(seed) % n;
    }
    while ((status = move_for(puzzle, played, n, &next)) == NQ_OK) {
        CHECK_EQ(next.removes, next.column != columns[next.row]);
        CHECK_EQ(next.removes, played[next.row] >> next.column & 1);
        CHECK_EQ(next.removes, next.reason == NQ_REASON_CLASH || next.reason == NQ_REASON_DEAD_END);
        played[next.row] ^= 1u << next.column;
        checksum = 31 * checksum + (next.row * N + next.column) * N + next.reason;
    }
    CHECK_EQ(status, NQ_DONE);
    for (uint32_t row = 0; row < n; row++) CHECK_EQ(played[row], 1u << columns[row]);
    return checksum;
}

/* The checksum is what a desktop makes, so that every platform and width must make the same. */
static void puzzles_have_their_grade_and_are_the_same_everywhere(void) {
    uint32_t checksum = 0, seed = 1;
    for (uint32_t n = 5; n <= N; n++) {
        for (nq_grade grade = NQ_GRADE_EASY; grade <= NQ_GRADE_HARD; grade++) {
            clues puzzle, in_one_call;
            uint8_t columns[N];
            nq_grade found;
            CHECK_EQ(make(n, grade, UINT64_MAX / n, 1, &puzzle), NQ_OK);
            CHECK_EQ(make(n, grade, UINT64_MAX / n, PLENTY, &in_one_call), NQ_OK);
            CHECK(memcmp(&puzzle, &in_one_call, sizeof puzzle) == 0);
            CHECK_EQ(grade_of(&puzzle, n, &found), NQ_OK);
            CHECK_EQ(found, grade);
            only_solution(&puzzle, n, columns);
            checksum += moves_lead_to(&puzzle, n, columns, &seed);
            for (uint32_t row = 0; row < n; row++)
                checksum = 31 * checksum + (uint32_t)puzzle.queens[row] +
                           ((uint32_t)puzzle.blocked[row] << N);
        }
    }
    CHECK_EQ(checksum, UINT32_C(1573499590));
}

static void some_sizes_have_no_puzzle(void) {
    clues puzzle;
    CHECK_EQ(make(1, NQ_GRADE_EASY, 0, 1, &puzzle), NQ_OK);
    CHECK_EQ(make(1, NQ_GRADE_MEDIUM, 0, 1, &puzzle), NQ_NO_SOLUTION);
    CHECK_EQ(make(2, NQ_GRADE_EASY, 0, 1, &puzzle), NQ_NO_SOLUTION);
    CHECK_EQ(make(3, NQ_GRADE_HARD, 0, 1, &puzzle), NQ_NO_SOLUTION);
    CHECK_EQ(make(4, NQ_GRADE_HARD, 0, 1, &puzzle), NQ_NO_SOLUTION);
}

static void check_move(const clues *puzzle, const nq_mask *played, uint32_t n, nq_move expected) {
    nq_move next;
    CHECK_EQ(move_for(puzzle, played, n, &next), NQ_OK);
    CHECK(next.row == expected.row && next.column == expected.column);
    CHECK(next.removes == expected.removes && next.reason == expected.reason);
}

static void moves_name_their_reason(void) {
    const clues one_queen = {{0x2}, {0}}, corner = {{0x1}, {0}}, empty = {{0}, {0}};
    nq_grade *grade = GUARDED(nq_grade, 1);
    nq_move *next = GUARDED(nq_move, 1);
    check_move(&one_queen, NULL, 4, (nq_move){1, 3, 0, NQ_REASON_ROW});
    check_move(&one_queen, (const nq_mask[]){0x4, 0, 0, 0}, 4,
               (nq_move){0, 2, 1, NQ_REASON_CLASH});
    check_move(&empty, corner.queens, 4, (nq_move){0, 0, 1, NQ_REASON_DEAD_END});
    CHECK_EQ(move_for(&corner, NULL, 4, next), NQ_NO_SOLUTION);
    CHECK_EQ(grade_of(&corner, 4, grade), NQ_NO_SOLUTION);
    CHECK_EQ(grade_of(&empty, 4, grade), NQ_AMBIGUOUS);
    CHECK(untouched(grade, sizeof *grade) && untouched(next, sizeof *next));
}

static void maker_refuses_misuse(void) {
    nq_maker *maker = GUARDED(nq_maker, 1), copy;
    nq_mask *queens = GUARDED(nq_mask, N), *blocked = GUARDED(nq_mask, N);
    uint32_t budget = PLENTY;
    CHECK_EQ(nq_maker_init(NULL, N, NQ_GRADE_EASY, 0), NQ_ERROR_NULL);
    CHECK_EQ(nq_maker_init(maker, 0, NQ_GRADE_EASY, 0), NQ_ERROR_SIZE);
    CHECK_EQ(nq_maker_init(maker, MAX + 1, NQ_GRADE_EASY, 0), NQ_ERROR_SIZE);
    CHECK_EQ(nq_maker_init(maker, N, NQ_GRADE_HARD + 1, 0), NQ_ERROR_ARGUMENT);
    CHECK(untouched(maker, sizeof *maker));
    memset(maker, 0, sizeof *maker);
    CHECK_EQ(nq_maker_step(maker, &budget, queens, blocked, N), NQ_ERROR_STATE);

    CHECK_EQ(nq_maker_init(maker, N, NQ_GRADE_EASY, 0), NQ_OK);
    copy = *maker;
    CHECK_EQ(nq_maker_step(NULL, &budget, queens, blocked, N), NQ_ERROR_NULL);
    CHECK_EQ(nq_maker_step(maker, NULL, queens, blocked, N), NQ_ERROR_NULL);
    CHECK_EQ(nq_maker_step(maker, &budget, NULL, blocked, N), NQ_ERROR_NULL);
    CHECK_EQ(nq_maker_step(maker, &budget, queens, NULL, N), NQ_ERROR_NULL);
    CHECK_EQ(nq_maker_step(maker, &budget, queens, blocked, N - 1), NQ_ERROR_BUFFER);
    CHECK_EQ(nq_maker_step(maker, &(uint32_t){0}, queens, blocked, N), NQ_PAUSED);
    CHECK(budget == PLENTY && same_state(maker, &copy, sizeof copy));
    CHECK(untouched(queens, N * sizeof *queens) && untouched(blocked, N * sizeof *blocked));
}

static void coach_refuses_misuse(void) {
    const nq_mask none[] = {0, 0}, clashing[] = {0x1, 0x2}, one[] = {0x1, 0}, outside[] = {0, 0x4};
    nq_coach *coach = GUARDED(nq_coach, 1);
    nq_grade *grade = GUARDED(nq_grade, 1);
    nq_move *next = GUARDED(nq_move, 1);
    uint32_t budget = PLENTY;
    CHECK_EQ(nq_coach_init(NULL, none, NULL, NULL, 2), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_init(coach, NULL, none, none, 2), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_init(coach, none, NULL, NULL, 0), NQ_ERROR_SIZE);
    CHECK_EQ(nq_coach_init(coach, none, NULL, NULL, MAX + 1), NQ_ERROR_SIZE);
    CHECK_EQ(nq_coach_init(coach, outside, NULL, NULL, 2), NQ_ERROR_OFF_BOARD);
    CHECK_EQ(nq_coach_init(coach, none, NULL, outside, 2), NQ_ERROR_OFF_BOARD);
    CHECK(untouched(coach, sizeof *coach));
    memset(coach, 0, sizeof *coach);
    CHECK_EQ(nq_coach_grade(coach, &budget, grade), NQ_ERROR_STATE);
    CHECK_EQ(nq_coach_move(coach, &budget, next), NQ_ERROR_STATE);

    CHECK_EQ(nq_coach_init(coach, clashing, NULL, NULL, 2), NQ_CLASH);
    CHECK_EQ(nq_coach_init(coach, one, one, NULL, 1), NQ_CLASH);
    CHECK_EQ(nq_coach_move(coach, &(uint32_t){PLENTY}, next), NQ_NO_SOLUTION);
    CHECK_EQ(nq_coach_init(coach, none, outside, clashing, 2), NQ_OK);
    CHECK_EQ(nq_coach_grade(NULL, &budget, grade), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_grade(coach, NULL, grade), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_grade(coach, &budget, NULL), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move(NULL, &budget, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move(coach, NULL, next), NQ_ERROR_NULL);
    CHECK_EQ(nq_coach_move(coach, &budget, NULL), NQ_ERROR_NULL);
    CHECK(budget == PLENTY && untouched(grade, sizeof *grade) && untouched(next, sizeof *next));
}

/* Any status will do. The guard bytes and the sanitizers watch the accesses. */
static void scribbled_state_stays_inside_the_buffers(void) {
    const nq_mask queens[N] = {0x1}, played[N] = {0, 0x4, 0x3};
    nq_maker *maker = GUARDED(nq_maker, 1);
    nq_coach *coach = GUARDED(nq_coach, 1);
    nq_mask *masks = GUARDED(nq_mask, N), *blocked = GUARDED(nq_mask, N);
    nq_grade *grade = GUARDED(nq_grade, 1);
    nq_move *next = GUARDED(nq_move, 1);
    uint32_t seed = 7;
    for (nq_grade round = 0; round < 90; round++) {
        CHECK_EQ(nq_maker_init(maker, N, round % 3, round), NQ_OK);
        CHECK_EQ(nq_coach_init(coach, queens, NULL, played, N), NQ_OK);
        for (int turn = 0; turn < 3; turn++) {
            nq_maker_step(maker, &(uint32_t){4}, masks, blocked, N);
            if (round % 2)
                nq_coach_grade(coach, &(uint32_t){2}, grade);
            else
                nq_coach_move(coach, &(uint32_t){2}, next);
            scribble(maker, sizeof *maker, &seed);
            scribble(coach, sizeof *coach, &seed);
        }
    }
}

void AT_WIDTH(test_play)(void) {
    RUN(puzzles_have_their_grade_and_are_the_same_everywhere);
    RUN(some_sizes_have_no_puzzle);
    RUN(moves_name_their_reason);
    RUN(maker_refuses_misuse);
    RUN(coach_refuses_misuse);
    RUN(scribbled_state_stays_inside_the_buffers);
}
