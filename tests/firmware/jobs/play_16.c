#define NQ_MAX_N 16
#include "play_steps.h"

void measure_play_16(void) {
    report(PLAY_CALLS "n = 16", making(16, 0, 30));
    report(PLAY_CALLS "n = 16", dearest_of_all(coaching, 16, 70, 50));
    report(PLAY_CALLS "n = 16", trying(16, 15));
}
