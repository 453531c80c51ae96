/* What a firmware developer would write without the library, to compare instructions with. */
#ifndef PLAIN_H
#define PLAIN_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t untried, queen, columns, rightward, leftward;
} plain_row;

typedef struct {
    int n, row;
    plain_row rows[32];
} plain_search;

/* A bitmask iterator over the same boards as nq_search, with no masks, budget or checks. */
void plain_init(plain_search *search, int n);
bool plain_next(plain_search *search, uint8_t *columns);

/* Recursive bitmask backtracking, halved by the mirror. */
uint64_t plain_count(int n);

#endif
