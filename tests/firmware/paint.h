/* Measures a call's stack by painting. */
#include <stdio.h>

#include "nqueens.h"

#define PAINT_WORDS 512
#define PAINT 0xC0FFEE11u

#ifdef __riscv
#define READ_STACK_POINTER "mv %0, sp"
#else
#define READ_STACK_POINTER "mov %0, sp"
#endif

/* Declares `top` as the stack pointer, and paints the words below it. */
#define PAINT_STACK(top)                              \
    volatile uint32_t *top;                           \
    __asm__ volatile(READ_STACK_POINTER : "=r"(top)); \
    for (int i = 1; i <= PAINT_WORDS; i++) top[-i] = PAINT

/* The words below `top` that have been used since. A call of its own would use some more. */
static inline __attribute__((always_inline)) int painted_depth(volatile uint32_t *top) {
    int depth = PAINT_WORDS;
    while (depth > 0 && top[-depth] == PAINT) depth--;
    return depth;
}

/* The body that measure.py gives a wrapper of each exported function. It prints "name: bytes"
 * whenever the call goes deeper than before. */
#define PAINTED(type, name, ...)                \
    static int deepest = -1;                    \
    PAINT_STACK(top);                           \
    type returned = __real_##name(__VA_ARGS__); \
    int depth = painted_depth(top);             \
    if (depth > deepest) {                      \
        deepest = depth;                        \
        printf(#name ": %d\n", 4 * depth);      \
    }                                           \
    return returned;
