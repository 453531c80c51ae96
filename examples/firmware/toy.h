/*
 * A puzzle toy with 8x8 LEDs and six buttons. It shows the search until a button is pressed, then
 * makes a puzzle, lights the squares that are still open, and gives the next move on request.
 *
 * toy.c is the game. To put it on your board, write the five functions that it calls.
 */
#ifndef TOY_H
#define TOY_H

#define NQ_MAX_N 8
#include "nqueens.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { N = NQ_MAX_N };

typedef enum {
    NO_BUTTON = ' ',
    UP = 'u',
    DOWN = 'd',
    LEFT = 'l',
    RIGHT = 'r',
    QUEEN = 'q',
    HINT = 'h'
} button;

/* A picture: for each row, a mask of its LEDs in each state. Bit c is column c. */
typedef struct {
    nq_mask bright[N], dim[N], blinking[N], cursor[N];
} frame;

/* Plays one game, and tells whether it ended in a solution. */
bool play_game(void);

/* The LED driver: a MAX7219 or an HT16K33 takes a byte for each row. */
void show(const frame *leds);

/* Says why a hint was given, if the toy has a display or a speaker. */
void explain(const nq_move *hint);

button read_button(void);

/* Read a free-running timer here, or the noise of an analogue pin. */
uint32_t random_seed(void);

/* Feed the watchdog and refresh the LEDs here. It is called between slices of any long work. */
void other_work(void);

#ifdef __cplusplus
}
#endif

#endif
