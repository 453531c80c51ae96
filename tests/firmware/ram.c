/* Wraps the firmware example's main, and reports its RAM: static data and the deepest stack. */
#include "paint.h"

/* From the linker script of picolibc or avr-libc. */
extern char __data_start[], __heap_start[], __stack[];

int __real_main(void);

int __wrap_main(void) {
    PAINT_STACK(top);
    int status = __real_main();
    int stack = painted_depth(top) + (int)(__stack - (char *)top);
    printf("RAM: %d\n", (int)(__heap_start - __data_start) + stack);
    return status;
}
