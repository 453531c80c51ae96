/* The toy in an emulator. The console stands in for the LEDs, and a script for the player. */
#include <stdio.h>

#include "toy.h"

void show(const frame *leds) {
    for (int row = 0; row < N; row++) {
        for (int column = 0; column < N; column++) {
            nq_mask led = (nq_mask)(1 << column);
            char symbol = '.';
            if (leds->dim[row] & led) symbol = '+';
            if (leds->cursor[row] & led) symbol = 'o';
            if (leds->bright[row] & led) symbol = 'Q';
            if (leds->blinking[row] & led) symbol = '!';
            putchar(symbol);
        }
        putchar('\n');
    }
    putchar('\n');
}

void explain(const nq_move *hint) {
    static const char *const reasons[] = {
        [NQ_REASON_ROW] = "last in row",
        [NQ_REASON_COLUMN] = "last in column",
        [NQ_REASON_STRUCK_ROW] = "rest of row fails",
        [NQ_REASON_STRUCK_COLUMN] = "rest of column fails",
        [NQ_REASON_SEARCH] = "by search",
        [NQ_REASON_CLASH] = "clash",
        [NQ_REASON_DEAD_END] = "dead end",
    };
    fputs(hint->removes ? "remove " : "place ", stdout);
    putchar('a' + (int)hint->column);
    putchar('0' + N - (int)hint->row);
    fputs(": ", stdout);
    puts(reasons[hint->reason]);
}

/* This player watches for a while, goes wrong twice, and then asks for hint after hint. */
button read_button(void) {
    static const char *script = "      qrqhdq";
    return *script ? (button)*script++ : HINT;
}

uint32_t random_seed(void) {
    return 2;
}

void other_work(void) {
}

int main(void) {
    if (!play_game()) return 1;
    puts("solved");
    return 0;
}
