/* Measures a call's stack by painting. measure.py wraps every exported function in PAINTED. */
#include <stdio.h>

#include "nqueens.h"

#define PAINT_WORDS 512
#define PAINT 0xC0FFEE11u

#ifdef __riscv
#define READ_STACK_POINTER "mv %0, sp"
#else
#define READ_STACK_POINTER "mov %0, sp"
#endif

/* The body of a wrapper. It prints "name: bytes" whenever the call goes deeper than before. */
#define PAINTED(type, name, ...)                            \
    static int deepest = -1;                                \
    volatile uint32_t *top;                                 \
    __asm__ volatile(READ_STACK_POINTER : "=r"(top));       \
    for (int i = 1; i <= PAINT_WORDS; i++) top[-i] = PAINT; \
    type returned = __real_##name(__VA_ARGS__);             \
    int depth = PAINT_WORDS;                                \
    while (depth > 0 && top[-depth] == PAINT) depth--;      \
    if (depth > deepest) {                                  \
        deepest = depth;                                    \
        printf(#name ": %d\n", 4 * depth);                  \
    }                                                       \
    return returned;
