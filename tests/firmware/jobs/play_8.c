#define NQ_MAX_N 8
#include "play_steps.h"

void measure_play_8(void) {
    report(PLAY_CALLS "n = 8", making(8, 2000, 300));
    report(PLAY_CALLS "n = 8", dearest_of_all(coaching, 8, 140, 200));
    report(PLAY_CALLS "n = 8", trying(8, 150));
}
