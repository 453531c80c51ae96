/*
 * Output and an end for an ATtiny, which has no UART and little room. Each byte goes to a spare
 * register that simulate.c watches. These functions replace avr-libc's, which need a stream in RAM.
 */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* avr-libc's putchar and vfprintf both call this. */
int fputc(int byte, FILE *stream) {
    (void)stream;
    GPIOR1 = (uint8_t)byte;
    return byte;
}

int fputs(const char *text, FILE *stream) {
    (void)stream;
    while (*text) GPIOR1 = (uint8_t)*text++;
    return 0;
}

int puts(const char *text) {
    while (*text) GPIOR1 = (uint8_t)*text++;
    GPIOR1 = '\n';
    return 0;
}

/* Only a program that calls this pays for vfprintf, which is large. */
int printf(const char *format, ...) {
    FILE stream = FDEV_SETUP_STREAM(NULL, NULL, _FDEV_SETUP_WRITE);
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(&stream, format, arguments);
    va_end(arguments);
    return length;
}

/* Sleeps for good, with the status in another spare register. */
void exit(int status) {
    GPIOR0 = (uint8_t)status;
    cli();
    for (;;) sleep_mode();
}
