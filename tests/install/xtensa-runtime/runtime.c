/*
 * All the C library that the tests need in qemu-xtensa, for either ABI. Debian's libraries have
 * only the ESP8266's ABI, and lack the arithmetic that this chip has in ROM.
 *
 * Build it with -fno-builtin, or the compiler makes these routines call themselves.
 */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

enum { LINUX_WRITE = 13, LINUX_EXIT = 119, STANDARD_OUTPUT = 1 };

static void system_call(int number, int first, const void *second, int third) {
    register int a2 __asm__("a2") = number;
    register int a6 __asm__("a6") = first;
    register const void *a3 __asm__("a3") = second;
    register int a4 __asm__("a4") = third;
    /* The bytes of `syscall`, which this assembler lacks. */
    __asm__ volatile(".byte 0, 0x50, 0" : "+r"(a2) : "r"(a6), "r"(a3), "r"(a4) : "memory");
}

void exit(int status) {
    for (;;) system_call(LINUX_EXIT, status, NULL, 0);
}

int main(void);

void start_program(void) {
    exit(main());
}

/* No call reaches _start, so it cannot open a register window as a C function does. */
__asm__(".section .text._start, \"ax\"\n"
        ".literal_position\n"
        ".p2align 2\n"
        ".global _start\n"
        "_start:\n"
#ifdef __XTENSA_WINDOWED_ABI__
        /* When windows spill, this one's a4 to a7 go below the address that is kept at a1 - 12. */
        "mov a2, a1\n"
        "addi a1, a1, -32\n"
        "addi a3, a1, -12\n"
        "s32i a2, a3, 0\n"
        "call8 start_program\n"
#else
        "call0 start_program\n"
#endif
        ".text");

/* Memory and strings. */

void *memcpy(void *to, const void *from, size_t count) {
    for (size_t i = 0; i < count; i++) ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *start, int byte, size_t count) {
    for (size_t i = 0; i < count; i++) ((char *)start)[i] = (char)byte;
    return start;
}

int memcmp(const void *left, const void *right, size_t count) {
    for (const unsigned char *l = left, *r = right; count > 0; l++, r++, count--)
        if (*l != *r) return *l - *r;
    return 0;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

int strcmp(const char *left, const char *right) {
    return memcmp(left, right, strlen(left) + 1);
}

char *strcat(char *text, const char *more) {
    memcpy(text + strlen(text), more, strlen(more) + 1);
    return text;
}

/* The suite frees all its buffers after each test, and the heap then starts again. */
static uint64_t heap[128 * 1024];
static size_t words_used, blocks_held;

void *malloc(size_t bytes) {
    size_t words = bytes / sizeof *heap + 1;
    if (words > sizeof heap / sizeof *heap - words_used) return NULL;
    blocks_held++;
    words_used += words;
    return &heap[words_used - words];
}

void free(void *block) {
    if (block && --blocks_held == 0) words_used = 0;
}

/* Arithmetic that the processor has no instruction for. */

uint64_t __muldi3(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    for (; b; a <<= 1, b >>= 1)
        if (b & 1) product += a;
    return product;
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
    uint64_t quotient = 0, bit = 1;
    for (; divisor < dividend && !(divisor >> 63); divisor <<= 1) bit <<= 1;
    for (; bit; divisor >>= 1, bit >>= 1) {
        if (dividend < divisor) continue;
        dividend -= divisor;
        quotient |= bit;
    }
    return quotient;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
    return dividend - __udivdi3(dividend, divisor) * divisor;
}

uint32_t __udivsi3(uint32_t dividend, uint32_t divisor) {
    return (uint32_t)__udivdi3(dividend, divisor);
}

uint32_t __umodsi3(uint32_t dividend, uint32_t divisor) {
    return dividend - __udivsi3(dividend, divisor) * divisor;
}

static uint64_t magnitude(int64_t number) {
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

int32_t __divsi3(int32_t dividend, int32_t divisor) {
    int64_t quotient = (int64_t)__udivdi3(magnitude(dividend), magnitude(divisor));
    return (int32_t)((dividend < 0) == (divisor < 0) ? quotient : -quotient);
}

int32_t __modsi3(int32_t dividend, int32_t divisor) {
    return dividend - __divsi3(dividend, divisor) * divisor;
}

/* Printing. */

static void print(const char *text, size_t length) {
    system_call(LINUX_WRITE, STANDARD_OUTPUT, text, (int)length);
}

int puts(const char *line) {
    print(line, strlen(line));
    print("\n", 1);
    return 0;
}

static void print_digits(uint64_t number) {
    if (number >= 10) print_digits(number / 10);
    print(&"0123456789"[number % 10], 1);
}

static void print_number(int64_t number) {
    if (number < 0) print("-", 1);
    print_digits(magnitude(number));
}

/* It knows %s, %d and %lld, which report a failed check. */
int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        if (memcmp(format, "%s", 2) == 0) {
            const char *text = va_arg(arguments, const char *);
            print(text, strlen(text));
            format += 2;
        } else if (memcmp(format, "%d", 2) == 0) {
            print_number(va_arg(arguments, int));
            format += 2;
        } else if (memcmp(format, "%lld", 4) == 0) {
            print_number(va_arg(arguments, long long));
            format += 4;
        } else {
            print(format++, 1);
        }
    }
    va_end(arguments);
    return 0;
}
