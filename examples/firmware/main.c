/*
 * The game of the Arduino example PuzzleToy, on any emulated core. The console stands in for the
 * LEDs, and a script for the player.
 */
#include <stdio.h>

#include "toy.h"

/* This player watches the search, picks a medium puzzle, goes wrong twice, and then takes hints. */
static command next_command(void) {
    static const char *script = "      srssrs";
    static command last;
    if (*script) return (command)*script++;
    return last = last == HINT ? SELECT : HINT;
}

command show(const picture *squares, uint16_t milliseconds) {
    (void)milliseconds;
    for (uint8_t row = 0; row < N; row++) {
        for (nq_mask square = 1; square; square <<= 1) {
            char symbol = '.';
            if (squares->flashing[row] & square) symbol = '+';
            if (squares->cursor[row] & square) symbol = 'o';
            if (squares->steady[row] & square) symbol = 'Q';
            if (squares->played[row] & square) symbol = 'q';
            if (squares->clashing[row] & square) symbol = '!';
            putchar(symbol);
        }
        putchar('\n');
    }
    putchar('\n');
    return next_command();
}

/* Nothing outlasts a run of the emulator, so there is never a game to go on with. */
bool load_game(saved_game *game) {
    (void)game;
    return false;
}

void save_game(const saved_game *game) {
    (void)game;
}

uint32_t random_seed(void) {
    return 2;
}

int main(void) {
    if (!play_game()) return 1;
    puts("solved");
    return 0;
}
