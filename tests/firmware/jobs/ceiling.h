/* Checking the ceilings of the watchdog table. A position is each row's mask of open squares. */
#ifndef CEILING_H
#define CEILING_H

#include "meter.h"

/* Runs a job on a position, and gives the instructions of its dearest step. */
typedef uint64_t dearest_step(const uint64_t *masks, uint32_t n, uint32_t seed);

/* Tries a job on this many seeded positions. Then it climbs from the dearest of each kind, for this
 * many rounds: it changes a few squares, and keeps the change unless the step got cheaper. */
uint64_t dearest_of_all(dearest_step *job, uint32_t n, uint32_t seeded, uint32_t rounds);

/* As a player leaves it: up to two queens, and up to a quarter of the squares blocked. */
void played_board(uint64_t *masks, uint32_t n, uint32_t *seed);

/* Opens just the squares of one solution. */
void solved_board(uint64_t *masks, uint32_t n);

/* Gives `count`, having checked that each of these boards is a solution. */
size_t checked_boards(size_t count, const uint8_t *boards, uint32_t n);

/* The masks as a search takes them. */
void narrow_masks(const uint64_t *masks, uint32_t n, uint32_t *narrow);

#endif
