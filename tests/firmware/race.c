/*
 * Lists the 92 boards on an AVR, by the library if RACER is 1 and by plain C if it is 2. If it is
 * 0, the program does nothing, which gives the cost of starting and ending.
 */
#define NQ_MAX_N 8
#include "nqueens.h"

#if RACER == 0
int main(void) {
    return 0;
}
#else
static uint8_t boards;

/* The compiler must suppose that this reads the whole board. */
__attribute__((noinline)) static void visit(const uint8_t *board) {
    __asm__ volatile("" : : "r"(board) : "memory");
    boards++;
}

#if RACER == 1
static void list(void) {
    nq_search search;
    uint8_t columns[8];
    if (nq_search_init(&search, 8) != NQ_OK) return;
    while (nq_search_next(&search, columns, 8) == NQ_OK) visit(columns);
}
#else
/* It gives each queen as a bit, and so is spared turning that into a column. */
static uint8_t queens[8];

static void place(uint8_t row, uint8_t columns, uint8_t rightward, uint8_t leftward) {
    if (row == 8) {
        visit(queens);
        return;
    }
    for (uint8_t open = ~(columns | rightward | leftward); open; open &= open - 1) {
        uint8_t queen = queens[row] = open & -open;
        place(row + 1, columns | queen, (rightward | queen) << 1, (leftward | queen) >> 1);
    }
}

static void list(void) {
    place(0, 0, 0, 0);
}
#endif

int main(void) {
    list();
    return boards != 92;
}
#endif
