#include "buttons.h"

#include <Arduino.h>

const uint8_t MIDDLE_PIN = 6;

/* A contact bounces, so a change counts only once this many readings in a row have seen it. */
const uint8_t SETTLING_READINGS = 20;

/* How long the middle button is held, in milliseconds. */
const uint16_t HINT_TIME = 700, MENU_TIME = 3000;

struct Contact {
    bool is_down;
    uint8_t other_readings;
};

static struct {
    uint8_t pin;
    command direction;
    Contact contact;
} arrows[] = {{2, UP, {}}, {3, DOWN, {}}, {4, LEFT, {}}, {5, RIGHT, {}}};

void connect_buttons() {
    for (auto &arrow : arrows) pinMode(arrow.pin, INPUT_PULLUP);
    pinMode(MIDDLE_PIN, INPUT_PULLUP);
}

/* Reads the pin, and tells whether its button has now gone down or up. */
static bool has_changed(Contact &contact, uint8_t pin) {
    bool is_down = digitalRead(pin) == LOW;
    contact.other_readings = is_down == contact.is_down ? 0 : contact.other_readings + 1;
    if (contact.other_readings < SETTLING_READINGS) return false;
    contact = {is_down, 0};
    return true;
}

/* A tap is known only when it ends. A hold gives its commands while it lasts. */
static command read_middle() {
    static Contact middle;
    static uint32_t pressed_at;
    static command reached;
    uint32_t now = millis();
    if (has_changed(middle, MIDDLE_PIN)) {
        if (!middle.is_down) return reached == SELECT ? SELECT : NO_COMMAND;
        pressed_at = now;
        reached = SELECT;
    }
    if (!middle.is_down) return NO_COMMAND;
    if (reached == SELECT && now - pressed_at >= HINT_TIME) return reached = HINT;
    if (reached == HINT && now - pressed_at >= MENU_TIME) return reached = MENU;
    return NO_COMMAND;
}

command read_buttons() {
    for (auto &arrow : arrows)
        if (has_changed(arrow.contact, arrow.pin) && arrow.contact.is_down) return arrow.direction;
    return read_middle();
}
