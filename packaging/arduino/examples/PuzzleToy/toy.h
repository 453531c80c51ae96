/*
 * A puzzle toy with 8x8 LEDs and five buttons.
 *
 * toy.c is the game, and knows nothing of the hardware. To put it on other parts, write the four
 * functions at the end of this file.
 */
#ifndef TOY_H
#define TOY_H

#define NQ_MAX_N 8
#include "nqueens.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { N = NQ_MAX_N };

/* The middle button gives SELECT for a tap, HINT for a hold, and MENU for a long hold. */
typedef enum {
    NO_COMMAND = ' ',
    UP = 'u',
    DOWN = 'd',
    LEFT = 'l',
    RIGHT = 'r',
    SELECT = 's',
    HINT = 'h',
    MENU = 'm'
} command;

/* For each row, a mask of the squares in each state. Bit c is column c, counted from the left. */
typedef struct {
    nq_mask steady[N];   /* Clues, letters and the search. */
    nq_mask played[N];   /* The player's queens. */
    nq_mask clashing[N]; /* Those of them that another queen attacks. */
    nq_mask cursor[N];
    nq_mask flashing[N]; /* The lines that point at a hint, or the rest of a solved board. */
} picture;

/* All that must outlast a power cut. No 8x8 puzzle from the maker has blocked squares. */
typedef struct {
    nq_mask clues[N], played[N];
    uint8_t grade, cursor_row, cursor_column;
} saved_game;

/* Plays the saved game or a new one. Returns true once it is solved, or false on an error. */
bool play_game(void);

/* Shows a picture until the player gives a command, or gives NO_COMMAND once the time is up. */
command show(const picture *squares, uint16_t milliseconds);

/* Reads the last game that was saved whole. If there is none, returns false and writes nothing. */
bool load_game(saved_game *game);

void save_game(const saved_game *game);

/* Called just after the player has chosen a grade, so a running clock will do. */
uint32_t random_seed(void);

#ifdef __cplusplus
}
#endif

#endif
