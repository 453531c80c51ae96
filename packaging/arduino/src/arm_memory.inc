/*
 * The compiler calls the Arm ABI's memory routines, which the Due's newlib 2.1 lacks. These stand
 * in for them. They are local to this object, so a firmware that has its own keeps them.
 */

#define __aeabi_memcpy memcpy
#define __aeabi_memcpy4 memcpy
#define __aeabi_memcpy8 memcpy
#define __aeabi_memset nqueens_fill
#define __aeabi_memset4 nqueens_fill
#define __aeabi_memset8 nqueens_fill
#define __aeabi_memclr nqueens_clear
#define __aeabi_memclr4 nqueens_clear
#define __aeabi_memclr8 nqueens_clear

    .syntax unified
    .thumb
    .section .text.nqueens_fill, "ax", %progbits
    .p2align 1

/* nqueens_clear(start, count) runs on into nqueens_fill(start, count, byte). */
    .thumb_func
nqueens_clear:
    movs r2, #0
    .thumb_func
nqueens_fill:
    /* memset takes the byte before the count. */
    mov r3, r1
    mov r1, r2
    mov r2, r3
    /* A Cortex-M0 has no far branch but a call. Pushing two words keeps the stack aligned. */
    push {r4, lr}
    bl memset
    pop {r4, pc}
