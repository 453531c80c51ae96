/* The five buttons, as commands. */
#ifndef BUTTONS_H
#define BUTTONS_H

#include "toy.h"

void connect_buttons();

/* Gives each command once, and otherwise NO_COMMAND. Call it about once a millisecond. */
command read_buttons();

#endif
