/*
 * The library, as the Rust compiler wrote it for each processor. Every Arduino core, PlatformIO and
 * ESP-IDF can assemble this, while each has rules of its own for archives.
 */

/* The Arduino tools also read this file as C++, to see which libraries it includes. */
#ifdef __ASSEMBLER__

/* Some Arm cores give the assembler no -mcpu, and it then assumes an ARMv4T. */
#if defined __arm__ && !defined __ARMEB__ && (__ARM_ARCH_PROFILE == 'M' || defined __ARM_ARCH_4T__)
#if __ARM_ARCH_ISA_THUMB == 2
.arch armv7-m
#include "arm_memory.inc"
#include "assembly/thumbv7m-none-eabi.inc"
#else
/* Every Cortex-M runs this code. */
.arch armv6-m
#include "arm_memory.inc"
#include "assembly/thumbv6m-none-eabi.inc"
#endif

#elif defined __riscv_32e || defined __riscv_abi_rve
#include "assembly/riscv32ec-unknown-none-elf.inc"
#elif __riscv_xlen == 32 && defined __riscv_div
#include "assembly/riscv32imc-unknown-none-elf.inc"
#elif __riscv_xlen == 32
#include "assembly/riscv32i-unknown-none-elf.inc"

#elif defined __XTENSA_EL__ && defined __XTENSA_WINDOWED_ABI__
#include "assembly/xtensa-esp32-none-elf.inc"
#elif defined __XTENSA_EL__
#ifdef ARDUINO
/* The ESP8266 core's linker script would put a .S file's .text in the chip's small IRAM. */
.set .Lnqueens_in_irom, 1
#endif
#include "assembly/xtensa-esp8266-none-elf.inc"

#elif __AVR_ARCH__ == 25
#include "assembly/avr25-none.inc"
#elif __AVR_ARCH__ == 5 || __AVR_ARCH__ == 51
#include "assembly/avr-none.inc"
#elif __AVR_ARCH__ == 6
#include "assembly/avr6-none.inc"
#elif __AVR_ARCH__ == 103 && defined __AVR_HAVE_JMP_CALL__
#include "assembly/avrxmega3-none.inc"

#else
#error "nqueens has no build for this processor. It has Cortex-M, RV32, RV32E, the ESP8266 and the ESP32s, and the AVR families avr25, avr5, avr51, avr6 and avrxmega3 from 16 KiB."
#endif

#endif
