/*
 * An Uno in simavr, wired as docs/toy.md says: a MAX7219, and five buttons that lead to ground.
 * This is a shared library for uno.py. It sees the sketch only at its pins and its EEPROM.
 */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "avr_eeprom.h"
#include "avr_ioport.h"
#include "sim_avr.h"
#include "sim_elf.h"

enum { HERTZ = 16000000, EEPROM_SIZE = 1024, MOST_WRITES = 64 };

/* Registers of the ATmega328P, by their addresses in the data space, and a bit of EECR. */
enum { DDRB = 0x24, DDRD = 0x2A, PORTD = 0x2B };
enum { EECR = 0x3F, EEDR = 0x40, EEARL = 0x41, EEARH = 0x42, EEPE = 1 << 1 };

/* The Uno's pins 10 to 12 are bits 2 to 4 of port B. Its pins 2 to 6 are those bits of port D. */
enum { LOAD_BIT = 2, CLK_BIT = 3, DIN_BIT = 4, FIRST_BUTTON = 2, LAST_BUTTON = 6 };

static elf_firmware_t firmware;
static avr_t *avr;
static uint16_t shift_register;

/* What uno.py reads and writes. A write to the EEPROM is an address and a byte. */
uint8_t max7219_registers[16];
uint8_t closed_pins;
uint16_t eeprom_writes[MOST_WRITES][2];
int eeprom_write_count;

static avr_irq_t *pin(char port, int bit) {
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit);
}

static bool is_driven(int bit) {
    return avr->data[DDRB] >> bit & 1;
}

/* A pin still has its old level while simavr tells of the new one. */
static bool rises(const avr_irq_t *irq, uint32_t level) {
    return (level & 1) && !(irq->value & 1);
}

/* The MAX7219 shifts on each rising edge of CLK, whatever LOAD is. */
static void on_clock(avr_irq_t *irq, uint32_t level, void *unused) {
    (void)unused;
    if (!rises(irq, level) || !is_driven(CLK_BIT) || !is_driven(DIN_BIT)) return;
    shift_register = (uint16_t)(shift_register << 1 | (pin('B', DIN_BIT)->value & 1));
}

/* On a rising edge of LOAD, bits 8 to 11 name a register, and bits 0 to 7 go into it. */
static void on_load(avr_irq_t *irq, uint32_t level, void *unused) {
    (void)unused;
    if (rises(irq, level) && is_driven(LOAD_BIT))
        max7219_registers[shift_register >> 8 & 0xF] = (uint8_t)shift_register;
}

static void on_eeprom_control(avr_t *chip, avr_io_addr_t address, uint8_t bits, void *unused) {
    (void)address, (void)unused;
    if (!(bits & EEPE)) return;
    if (eeprom_write_count == MOST_WRITES) {
        chip->state = cpu_Crashed;
        return;
    }
    uint16_t *write = eeprom_writes[eeprom_write_count++];
    write[0] = (uint16_t)(chip->data[EEARH] << 8 | chip->data[EEARL]);
    write[1] = chip->data[EEDR];
}

/* By default, simavr waits in real time while the chip sleeps. */
static void skip_sleep(avr_t *chip, avr_cycle_count_t cycles) {
    (void)chip, (void)cycles;
}

static void log_nothing(avr_t *chip, const int level, const char *format, va_list arguments) {
    (void)chip, (void)level, (void)format, (void)arguments;
}

bool load_sketch(const char *path) {
    avr_global_logger_set(log_nothing);
    return elf_read_firmware(path, &firmware) == 0;
}

/* Replaces the chip by a new one, so that nothing but these bytes can outlast a power cut. */
void power_on(uint8_t *eeprom) {
    if (avr) avr_terminate(avr);
    free(avr);
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = HERTZ;
    avr->sleep = skip_sleep;
    avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &(avr_eeprom_desc_t){.ee = eeprom, .size = EEPROM_SIZE});
    avr_register_io_write(avr, EECR, on_eeprom_control, NULL);
    avr_irq_register_notify(pin('B', CLK_BIT), on_clock, NULL);
    avr_irq_register_notify(pin('B', LOAD_BIT), on_load, NULL);
    memset(max7219_registers, 0, sizeof max7219_registers);
    shift_register = closed_pins = 0;
    eeprom_write_count = 0;
}

void read_eeprom(uint8_t *eeprom) {
    avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &(avr_eeprom_desc_t){.ee = eeprom, .size = EEPROM_SIZE});
}

/* Returns false if the chip crashed or stopped. */
bool run(int milliseconds) {
    avr_cycle_count_t end = avr->cycle;
    while (milliseconds--) {
        /* An open button reads high only if the sketch has turned its pull-up on. */
        uint8_t high = avr->data[PORTD] & ~avr->data[DDRD] & ~closed_pins;
        for (int bit = FIRST_BUTTON; bit <= LAST_BUTTON; bit++)
            avr_raise_irq(pin('D', bit), high >> bit & 1);
        for (end += HERTZ / 1000; avr->cycle < end;) {
            int state = avr_run(avr);
            if (state == cpu_Done || state == cpu_Crashed) return false;
        }
    }
    return true;
}
