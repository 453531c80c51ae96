/* Exact instruction counts on RV32, under QEMU's -icount. Prints one "name: count" a line. Those
 * whose names begin with "step" are held to the ceilings of budgets.py. */
#include "jobs/meter.h"

int main(void) {
    measure_search();
    measure_list();
    measure_count();
    measure_complete();
    measure_play();
    measure_play_8();
    measure_play_16();
    measure_large();
    return 0;
}
