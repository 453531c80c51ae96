/*
 * A puzzle toy. Open the serial monitor at 115200 baud, and send any of these keys to start.
 *
 *     u d l r   move the cursor, o      q   place or lift a queen      h   play a hint
 *
 * Q is a queen, ! is one that clashes, and + is a square that is still open. toy.c is the game.
 * For real LEDs and buttons, rewrite the functions here.
 */
#include "toy.h"

void show(const frame *leds) {
    for (uint8_t row = 0; row < N; row++) {
        for (uint8_t column = 0; column < N; column++) {
            char symbol = '.';
            if (bitRead(leds->dim[row], column)) symbol = '+';
            if (bitRead(leds->cursor[row], column)) symbol = 'o';
            if (bitRead(leds->bright[row], column)) symbol = 'Q';
            if (bitRead(leds->blinking[row], column)) symbol = '!';
            Serial.print(symbol);
        }
        Serial.println();
    }
    Serial.println();
    delay(200);
}

void explain(const nq_move *hint) {
    Serial.print(hint->removes ? F("remove ") : F("place "));
    Serial.print(char('a' + hint->column));
    Serial.println(N - hint->row);
}

button read_button() {
    int key = Serial.read();
    return key > 0 && strchr("udlrqh", key) ? button(key) : NO_BUTTON;
}

/* The moment at which the player pressed a key. */
uint32_t random_seed() {
    return micros();
}

void other_work() {
    yield();
}

void setup() {
    Serial.begin(115200);
    while (!Serial) continue;
}

void loop() {
    Serial.println(play_game() ? F("solved") : F("the library gave an error"));
}
