/* Measures a call's stack by painting. */
#include <stdio.h>

#include "nqueens.h"

#ifdef __AVR__
#include <avr/io.h>
typedef uint8_t stack_slot;
/* An AVR's stack pointer names the next free byte. */
#define READ_STACK_POINTER(top) top = (stack_slot *)SP + 1
#else
typedef uint32_t stack_slot;
#ifdef __riscv
#define READ_STACK_POINTER(top) __asm__ volatile("mv %0, sp" : "=r"(top))
#else
#define READ_STACK_POINTER(top) __asm__ volatile("mov %0, sp" : "=r"(top))
#endif
#endif

enum { SLOT_BYTES = sizeof(stack_slot), PAINT_SLOTS = 2048 / SLOT_BYTES };
#define PAINT ((stack_slot)0xC0FFEE97u)

/* Declares `top` as the stack pointer, and paints the slots below it. */
#define PAINT_STACK(top)      \
    volatile stack_slot *top; \
    READ_STACK_POINTER(top);  \
    for (int i = 1; i <= PAINT_SLOTS; i++) top[-i] = PAINT

/* The bytes below `top` that have been used since. A call of its own would use some more. */
static inline __attribute__((always_inline)) int painted_depth(volatile stack_slot *top) {
    int depth = PAINT_SLOTS;
    while (depth > 0 && top[-depth] == PAINT) depth--;
    return depth * SLOT_BYTES;
}

/* The body that probes.py gives a wrapper of each exported function. It prints "name: bytes"
 * whenever the call goes deeper than before. */
#define PAINTED(type, name, ...)                \
    static int deepest = -1;                    \
    PAINT_STACK(top);                           \
    type returned = __real_##name(__VA_ARGS__); \
    int depth = painted_depth(top);             \
    if (depth > deepest) {                      \
        deepest = depth;                        \
        printf(#name ": %d\n", depth);          \
    }                                           \
    return returned;
