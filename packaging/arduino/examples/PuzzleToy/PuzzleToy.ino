/*
 * A puzzle toy: an Uno, an 8x8 LED matrix with a MAX7219, and five buttons.
 *
 *     matrix    VCC 5V, GND GND, DIN 12, CLK 11, CS 10
 *     buttons   up 2, down 3, left 4, right 5, middle 6; each from its pin to GND
 *
 * Press a button, choose E, M or H with the arrows, and tap the middle button. Then add queens
 * until there are eight, and no two share a row, a column or a diagonal.
 *
 *     steady      a clue           arrows                  move the cursor
 *     winking     your queen       tap the middle          place or lift a queen
 *     flickering  she is attacked  hold it                 point at the next move
 *     blinking    the cursor       hold it for 3 seconds   choose a new puzzle
 *
 * The game is kept in the first 512 bytes of the EEPROM, over whatever was there.
 */
#ifndef __AVR__
#error "PuzzleToy needs an AVR board, such as an Uno R3. toy.h says how to put the game on others."
#endif

#include <avr/sleep.h>

#include "buttons.h"
#include "matrix.h"
#include "toy.h"

command show(const picture *squares, uint16_t milliseconds) {
    /* The rhythms start again with each picture, so that a moved cursor is lit at once. */
    uint32_t start = millis();
    uint16_t beats_drawn = 0;
    for (uint32_t elapsed = 0; elapsed < milliseconds; elapsed = millis() - start) {
        if (elapsed >= uint32_t(beats_drawn) * BEAT_TIME) draw_beat(*squares, beats_drawn++);
        command given = read_buttons();
        if (given != NO_COMMAND) return given;
        /* The timer behind millis() ends this sleep within about a millisecond. */
        sleep_mode();
    }
    return NO_COMMAND;
}

/* The moment of the press differs from player to player, and so does the first puzzle. */
uint32_t random_seed() {
    return millis();
}

void setup() {
    set_sleep_mode(SLEEP_MODE_IDLE);
    connect_matrix();
    connect_buttons();
}

void loop() {
    /* After an error, as after a solved puzzle, the next call offers a new game. */
    play_game();
}
