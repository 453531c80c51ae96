/* Makes a Cortex-M fault on an unaligned access, as some Zephyr boards do. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CCR (*(volatile uint32_t *)0xE000ED14)
#define CCR_UNALIGN_TRP (1u << 3)

__attribute__((constructor)) static void trap_unaligned(void) {
    CCR |= CCR_UNALIGN_TRP;
    __asm__ volatile("dsb\n isb" ::: "memory");
}

/* Replaces picolibc's handler, which spins. */
void arm_hardfault_isr(void) {
    puts("hard fault");
    exit(1);
}
