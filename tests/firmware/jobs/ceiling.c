#include "ceiling.h"

enum { KINDS = 7, MOST_ROWS = NQ_MAX_BOARD_SIZE };

static uint64_t square(uint32_t column) {
    return (uint64_t)1 << column;
}

void played_board(uint64_t *masks, uint32_t n, uint32_t *seed) {
    memset(masks, 0xFF, n * sizeof *masks);
    for (uint32_t left = random_next(seed) % (n * n / 4); left > 0; left--) {
        uint32_t at = random_next(seed) % (n * n);
        masks[at / n] &= ~square(at % n);
    }
    for (uint32_t left = random_next(seed) % 3; left > 0; left--) {
        uint32_t at = random_next(seed) % (n * n);
        masks[at / n] = square(at % n);
    }
}

/* Every row and column has `width` squares, so a choice has to compare them all. n is a power of
 * two, which makes any odd stride reach every column. */
static void even_board(uint64_t *masks, uint32_t n, uint32_t width, uint32_t *seed) {
    uint32_t stride = random_next(seed) | 1, spacing = random_next(seed) | 1;
    memset(masks, 0, n * sizeof *masks);
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t i = 0; i < width; i++) masks[row] |= square((row * stride + i * spacing) % n);
}

/* Each queen of a solution is forced in turn, and most rows also have a square that an earlier
 * queen attacks. */
static void forced_board(uint64_t *masks, uint32_t n, uint32_t variant) {
    uint32_t column, earlier = 0;
    for (uint32_t turn = 0; turn < n; turn++, earlier = column) {
        uint32_t row = variant % 2 ? turn : n - 1 - turn;
        CHECK_EQ(nq_large_column(n, row, &column), NQ_OK);
        masks[row] = square(column) | (turn > 0 && variant % 3 ? square(earlier) : 0);
    }
}

void solved_board(uint64_t *masks, uint32_t n) {
    forced_board(masks, n, 0);
}

/* The kinds of puzzle between them reach the dearest form of each kind of step. */
static void seeded_puzzle(uint64_t *masks, uint32_t n, uint32_t number) {
    uint32_t seed = 2654435761u * (number + 1), variant = number / KINDS;
    memset(masks, 0xFF, n * sizeof *masks);
    switch (number % KINDS) {
    case 0: break;
    case 1: played_board(masks, n, &seed); break;
    case 2: even_board(masks, n, 4, &seed); break;
    case 3: even_board(masks, n, 2 + variant % (n - 1), &seed); break;
    case 4: even_board(masks, n, 3, &seed); break;
    case 5: forced_board(masks, n, variant); break;
    default:
        /* Some rows share too few columns, or just enough. The first run fails, so the tests
         * for a pigeonhole follow, and then the choices of the later runs. */
        for (uint32_t row = 0; row < n / 2; row++)
            masks[2 * row] = UINT64_C(0x3333333333333333) & ~(uint64_t)(variant % 2);
        if (variant % 3 == 0) masks[0] = UINT64_MAX;
    }
    for (uint32_t row = 0; row < n; row++) masks[row] &= UINT64_MAX >> (64 - n);
}

static void change_a_little(uint64_t *masks, uint32_t n, uint32_t *seed) {
    uint32_t row = random_next(seed) % n, other = random_next(seed) % n;
    uint64_t flipped = square(random_next(seed) % n), own = masks[row];
    switch (random_next(seed) % 4) {
    case 0: masks[row] ^= flipped; break;
    case 1: masks[row] = (own & (own - 1)) | flipped; break;
    case 2: masks[row] ^= flipped, masks[other] ^= flipped; break;
    default: masks[row] = masks[other], masks[other] = own;
    }
}

static uint64_t climb(dearest_step *job, uint32_t n, uint32_t number, uint32_t rounds) {
    uint64_t masks[MOST_ROWS], changed[MOST_ROWS];
    uint32_t seed = number + 1;
    seeded_puzzle(masks, n, number);
    uint64_t most = job(masks, n, number);
    while (rounds--) {
        memcpy(changed, masks, sizeof masks);
        change_a_little(changed, n, &seed);
        uint64_t taken = job(changed, n, number);
        if (taken < most) continue;
        most = taken;
        memcpy(masks, changed, sizeof masks);
    }
    return most;
}

uint64_t dearest_of_all(dearest_step *job, uint32_t n, uint32_t seeded, uint32_t rounds) {
    uint64_t masks[MOST_ROWS], most_of_all = 0;
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        uint64_t most = 0;
        uint32_t dearest = kind;
        for (uint32_t number = kind; number < seeded; number += KINDS) {
            seeded_puzzle(masks, n, number);
            uint64_t taken = job(masks, n, number);
            if (taken > most) most = taken, dearest = number;
        }
        most = climb(job, n, dearest, rounds);
        if (most > most_of_all) most_of_all = most;
    }
    return most_of_all;
}

size_t checked_boards(size_t count, const uint8_t *boards, uint32_t n) {
    for (size_t board = 0; board < count; board++) CHECK(is_solution(boards + board * n, n));
    return count;
}

void narrow_masks(const uint64_t *masks, uint32_t n, uint32_t *narrow) {
    for (uint32_t row = 0; row < n; row++) narrow[row] = (uint32_t)masks[row];
}
