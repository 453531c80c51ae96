/*
 * Usage: simulate RAM_BYTES IMAGE.elf
 *
 * Runs an ATmega328P in simavr. Unlike the simavr program, this prints the UART's bytes as they
 * are, and exits with the status that console.c leaves.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "avr_uart.h"
#include "sim_avr.h"
#include "sim_elf.h"

enum { RAM_START = 0x100, GPIOR0 = 0x3E, HERTZ = 16000000, CRASHED = 125 };

static void print_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq, (void)unused;
    putchar((int)byte);
}

static void log_errors(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr;
    if (level <= LOG_ERROR) vfprintf(stderr, format, arguments);
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    avr_global_logger_set(log_errors);
    if (argc != 3 || elf_read_firmware(argv[2], &firmware) != 0) {
        fputs("usage: simulate RAM_BYTES IMAGE.elf\n", stderr);
        return 2;
    }
    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    avr->ramend = (uint16_t)(RAM_START + atoi(argv[1]) - 1);
    avr->flashend = 0xFFFF; /* It is for the linker to hold a program to the chip's 32 KiB. */
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = HERTZ;

    /* By default simavr echoes the UART in colour, and sleeps whenever it is polled. */
    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_t *uart = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT);
    avr_irq_register_notify(uart, print_byte, NULL);

    int state;
    do state = avr_run(avr);
    while (state != cpu_Done && state != cpu_Crashed);
    return state == cpu_Done ? avr->data[GPIOR0] : CRASHED;
}
