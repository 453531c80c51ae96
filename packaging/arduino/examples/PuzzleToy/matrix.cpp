#include "matrix.h"

#include <Arduino.h>

const uint8_t DIN_PIN = 12, CLK_PIN = 11, CS_PIN = 10;

/* Modules differ. If the letter E is mirrored however you turn yours, change this. */
const bool IS_MIRRORED = false;

/* From 0 to 15. */
const uint8_t BRIGHTNESS = 2;

/* The beats in which a square is lit, from left to right. */
const uint8_t PLAYED_RHYTHM = 0b11111110;
const uint8_t CLASHING_RHYTHM = 0b10101010;
const uint8_t FLASHING_RHYTHM = 0b01110000;
const uint8_t CURSOR_RHYTHM = 0b10001000;
/* A queen under the cursor keeps her rhythm in these beats, and is dark in the rest. */
const uint8_t UNDER_CURSOR_RHYTHM = 0b11110000;

/* The MAX7219's registers. Each of its eight "digits" is a row. */
enum {
    FIRST_DIGIT = 0x1,
    DECODE_MODE = 0x9,
    INTENSITY = 0xA,
    SCAN_LIMIT = 0xB,
    SHUTDOWN = 0xC,
    DISPLAY_TEST = 0xF
};

/* The chip takes a bit as CLK rises, highest first, and obeys the last 16 as CS rises. */
static void send(uint8_t address, uint8_t value, uint8_t bit_order = MSBFIRST) {
    digitalWrite(CS_PIN, LOW);
    shiftOut(DIN_PIN, CLK_PIN, MSBFIRST, address);
    shiftOut(DIN_PIN, CLK_PIN, bit_order, value);
    digitalWrite(CS_PIN, HIGH);
}

void connect_matrix() {
    pinMode(DIN_PIN, OUTPUT);
    pinMode(CLK_PIN, OUTPUT);
    pinMode(CS_PIN, OUTPUT);
}

static nq_mask lit_in_row(const picture &squares, uint8_t row, uint16_t beat) {
    auto during = [beat](uint8_t rhythm, nq_mask mask) -> nq_mask {
        return bitRead(rhythm, 7 - beat % 8) ? mask : 0;
    };
    nq_mask steady = squares.steady[row], played = squares.played[row];
    nq_mask clashing = squares.clashing[row], cursor = squares.cursor[row];
    nq_mask queens =
        steady | during(PLAYED_RHYTHM, played & ~clashing) | during(CLASHING_RHYTHM, clashing);
    nq_mask at_cursor =
        during(UNDER_CURSOR_RHYTHM, queens) | during(CURSOR_RHYTHM, ~(steady | played));
    nq_mask elsewhere = queens | during(FLASHING_RHYTHM, squares.flashing[row]);
    return (at_cursor & cursor) | (elsewhere & ~cursor);
}

void draw_beat(const picture &squares, uint16_t beat) {
    /* A mask's lowest bit is the left column, which most modules wire to the highest. */
    for (uint8_t row = 0; row < N; row++)
        send(FIRST_DIGIT + row, lit_in_row(squares, row, beat), IS_MIRRORED ? MSBFIRST : LSBFIRST);
    /* The settings go with every beat, so that noise or a loose wire upsets only one. */
    send(DECODE_MODE, 0);
    send(INTENSITY, BRIGHTNESS);
    send(SCAN_LIMIT, N - 1);
    send(DISPLAY_TEST, 0);
    send(SHUTDOWN, 1); /* 1 is normal operation. */
}
