/* The LEDs. Each is only on or off, so each state of a square has a rhythm of its own. */
#ifndef MATRIX_H
#define MATRIX_H

#include "toy.h"

/* In milliseconds. A rhythm has eight beats. */
const uint8_t BEAT_TIME = 125;

void connect_matrix();

/* Lights the LEDs that are on during this beat. */
void draw_beat(const picture &squares, uint16_t beat);

#endif
