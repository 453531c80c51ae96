/* The least that a C program needs on an ATmega at 16 MHz: stdio on the UART, and an end. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdio.h>
#include <stdlib.h>

static int send(char byte, FILE *stream) {
    (void)stream;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)byte;
    return 0;
}

static FILE uart = FDEV_SETUP_STREAM(send, NULL, _FDEV_SETUP_WRITE);

__attribute__((constructor)) static void open_console(void) {
    UBRR0 = 0; /* One million baud. */
    UCSR0B = _BV(TXEN0);
    stdout = stderr = &uart;
}

/* Sleeps for good, with the status in a spare register for simulate.c or a debugger to read. */
void exit(int status) {
    GPIOR0 = (uint8_t)status;
    cli();
    for (;;) sleep_mode();
}
