/*
 * Usage: simulate CHIP RAM_BYTES IMAGE.elf [--report]
 *
 * Runs an AVR in simavr. Unlike the simavr program, this prints the console's bytes as they are,
 * exits with the status that the console leaves, and fails if the stack runs into the static data.
 * With --report it then prints the cycles run, the deepest stack, and that plus the static data.
 */
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "avr_uart.h"
#include "sim_avr.h"
#include "sim_elf.h"

enum { HERTZ = 16000000, MISUSED = 2, CRASHED = 125 };

/* Addresses are in the data space. */
typedef struct {
    const char *name;
    uint16_t ram_start;
    uint16_t status_register;  /* GPIOR0 */
    uint16_t console_register; /* GPIOR1, or 0 if the console is the UART. */
    uint32_t flash_bytes;
} chip;

static const chip CHIPS[] = {
    {"attiny85", 0x60, 0x31, 0x32, 8 * 1024},
    /* Twice the real flash, for the C suite. The linker holds other programs to 32 KiB. */
    {"atmega328p", 0x100, 0x3E, 0, 64 * 1024},
    {"atmega2560", 0x200, 0x3E, 0, 256 * 1024},
};

static const chip *find_chip(const char *name) {
    for (size_t i = 0; i < sizeof CHIPS / sizeof *CHIPS; i++)
        if (strcmp(CHIPS[i].name, name) == 0) return &CHIPS[i];
    fprintf(stderr, "simulate: %s is not attiny85, atmega328p or atmega2560\n", name);
    exit(MISUSED);
}

/* The first address past the static data, which the linker calls _end. */
static uint16_t find_end_of_data(const elf_firmware_t *firmware) {
    for (uint32_t i = 0; i < firmware->symbolcount; i++)
        if (strcmp(firmware->symbol[i]->symbol, "_end") == 0)
            return (uint16_t)firmware->symbol[i]->addr;
    fputs("simulate: the image has no symbol _end, so its stack cannot be checked\n", stderr);
    exit(MISUSED);
}

static void log_errors(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr;
    if (level <= LOG_ERROR) vfprintf(stderr, format, arguments);
}

static void print_uart_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq, (void)unused;
    putchar((int)byte);
}

static void print_register_byte(avr_t *avr, avr_io_addr_t address, uint8_t byte, void *unused) {
    (void)avr, (void)address, (void)unused;
    putchar(byte);
}

static void connect_console(avr_t *avr, const chip *model) {
    if (model->console_register) {
        avr_register_io_write(avr, model->console_register, print_register_byte, NULL);
        return;
    }
    /* By default simavr echoes the UART in colour, and sleeps whenever it is polled. */
    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_t *uart = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT);
    avr_irq_register_notify(uart, print_uart_byte, NULL);
}

/* Whether the next instruction is an `out` to either byte of the stack pointer. */
static bool writes_half_of_stack_pointer(const avr_t *avr) {
    enum { ANY_REGISTER = 0x01F0, OUT_SPL = 0xBE0D, OUT_SPH = 0xBE0E };
    if (avr->pc >= avr->flashend) return false;
    int opcode = (avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8) & ~ANY_REGISTER;
    return opcode == OUT_SPL || opcode == OUT_SPH;
}

/* Runs until the program ends or its stack passes `limit`. Gives the stack's lowest address. */
static unsigned run(avr_t *avr, unsigned limit) {
    unsigned lowest = avr->ramend + 1u;
    /* Between the writes of its two bytes, the stack pointer can be 255 bytes off. */
    bool is_half_written = false;
    while (avr->state != cpu_Done && avr->state != cpu_Crashed && lowest >= limit) {
        if (writes_half_of_stack_pointer(avr)) is_half_written = !is_half_written;
        avr_run(avr);
        /* The stack pointer names the next free byte. */
        unsigned top = (avr->data[R_SPL] | avr->data[R_SPH] << 8) + 1u;
        if (!is_half_written && top < lowest) lowest = top;
    }
    return lowest;
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    bool wants_report = argc == 5 && strcmp(argv[4], "--report") == 0;
    avr_global_logger_set(log_errors);
    if (argc != 4 + wants_report || elf_read_firmware(argv[3], &firmware) != 0) {
        fputs("usage: simulate CHIP RAM_BYTES IMAGE.elf [--report]\n", stderr);
        return MISUSED;
    }
    const chip *model = find_chip(argv[1]);
    unsigned end_of_data = find_end_of_data(&firmware);

    avr_t *avr = avr_make_mcu_by_name(model->name);
    avr->ramend = (uint16_t)(model->ram_start + atoi(argv[2]) - 1);
    avr->flashend = model->flash_bytes - 1;
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = HERTZ;
    connect_console(avr, model);

    unsigned lowest = run(avr, end_of_data);
    unsigned data = end_of_data - model->ram_start, stack = avr->ramend + 1u - lowest;
    if (lowest < end_of_data) {
        fprintf(stderr, "simulate: %u bytes of stack ran into %u of static data, at pc %#x\n", stack,
                data, (unsigned)avr->pc);
        return CRASHED;
    }
    if (avr->state == cpu_Crashed) return CRASHED;
    if (wants_report)
        printf("cycles: %llu\nstack: %u\nRAM: %u\n", (unsigned long long)avr->cycle, stack,
               data + stack);
    return avr->data[model->status_register];
}
