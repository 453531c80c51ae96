# For each CORE: the Rust target, the C compiler and its flags, and an emulator.
#
# Set RAM_SIZE and STACK_SIZE, in bytes or as 8K. Make `tools` first. Then link with FIRMWARE_CC
# and FIRMWARE_LDFLAGS, and run an image with `$(EMULATE) IMAGE`: what it prints is shown, and the
# result of its main is the exit status.
#
# The ATtiny85 and the ATmega2560 have the RAM of the real chip, whatever RAM_SIZE says. On an AVR,
# `$(EMULATE) IMAGE --report` also prints the cycles run, the deepest stack and the RAM used.

CORE ?= cortex-m0
FIRMWARE_FOLDER := $(dir $(lastword $(MAKEFILE_LIST)))

ifeq ($(CORE),cortex-m0)
RUST_TARGET = thumbv6m-none-eabi
CROSS = arm-none-eabi-
CPU_FLAGS = -mcpu=cortex-m0 -mthumb
QEMU = qemu-system-arm
BOARD = microbit
else ifeq ($(CORE),cortex-m4f)
RUST_TARGET = thumbv7em-none-eabihf
CROSS = arm-none-eabi-
CPU_FLAGS = -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
QEMU = qemu-system-arm
BOARD = mps2-an386
else ifeq ($(CORE),cortex-m33)
RUST_TARGET = thumbv8m.main-none-eabi
CROSS = arm-none-eabi-
CPU_FLAGS = -mcpu=cortex-m33 -mthumb
QEMU = qemu-system-arm
BOARD = mps2-an505
else ifeq ($(CORE),rv32)
RUST_TARGET = riscv32imc-unknown-none-elf
CROSS = riscv64-unknown-elf-
CPU_FLAGS = -march=rv32imac -mabi=ilp32
QEMU = qemu-system-riscv32 -bios none
BOARD = virt
else ifeq ($(CORE),rv32e)
RUST_TARGET = riscv32ec-unknown-none-elf
CROSS = riscv64-unknown-elf-
CPU_FLAGS = -march=rv32ec -mabi=ilp32e
QEMU = qemu-system-riscv32 -bios none -cpu rv32,e=on,i=off,m=off,a=off,f=off,d=off,h=off
BOARD = virt
else ifeq ($(CORE),avr)
RUST_TARGET = avr-none
CROSS = avr-
CHIP = atmega328p
RAM_ORIGIN = 0x100
RAM_BYTES = $(shell echo $$(($(RAM_SIZE:K=*1024))))
CONSOLE = console.c
else ifeq ($(CORE),atmega2560)
RUST_TARGET = avr6-none
CROSS = avr-
CHIP = atmega2560
RAM_ORIGIN = 0x200
RAM_BYTES = 8192
CONSOLE = console.c
else ifeq ($(CORE),attiny85)
RUST_TARGET = avr25-none
CROSS = avr-
CHIP = attiny85
RAM_ORIGIN = 0x60
RAM_BYTES = 512
CONSOLE = tiny_console.c
else
$(error CORE must be cortex-m0, cortex-m4f, cortex-m33, rv32, rv32e, avr, atmega2560 or attiny85)
endif

ifeq ($(CROSS),avr-)
PACKAGES = gcc-avr avr-libc libsimavr-dev libelf-dev pkg-config
else ifeq ($(CROSS),riscv64-unknown-elf-)
FLASH_ORIGIN = 0x80000000
RAM_ORIGIN = 0x80100000
PACKAGES = gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf qemu-system-misc
else
FLASH_ORIGIN = $(if $(filter mps2-an505,$(BOARD)),0x10000000,0)
RAM_ORIGIN = $(if $(filter mps2-an505,$(BOARD)),0x38000000,0x20000000)
PACKAGES = gcc-arm-none-eabi picolibc-arm-none-eabi qemu-system-arm
endif

ifeq ($(CROSS),avr-)
CPU_FLAGS = -mmcu=$(CHIP)
SIMULATE = $(FIRMWARE_FOLDER)../../build/simulate
FIRMWARE_CC = $(CROSS)gcc $(CPU_FLAGS)
# The stack has whatever RAM the data leaves.
FIRMWARE_LDFLAGS = -Os -ffunction-sections $(FIRMWARE_FOLDER)avr/$(CONSOLE) -Wl,--gc-sections \
    -Wl,--defsym=__DATA_REGION_LENGTH__=$(RAM_BYTES),--defsym=__stack=$(RAM_ORIGIN)+$(RAM_BYTES)-1
EMULATE = $(SIMULATE) $(CHIP) $(RAM_BYTES)
FIND_EMULATOR = pkg-config --exists simavr

tools: $(SIMULATE)
$(SIMULATE): $(FIRMWARE_FOLDER)avr/simulate.c | installed-tools
	@mkdir -p $(@D)
	cc -O2 -Wall -Wextra -Werror $< $$(pkg-config --cflags --libs simavr | sed 's/^-I/-isystem/') -o $@
else
# Picolibc brings the start-up code and the linker script. It prints and exits by semihosting.
FLASH_SIZE = $(if $(filter microbit,$(BOARD)),256K,512K)
FIRMWARE_CC = $(CROSS)gcc $(CPU_FLAGS) --specs=picolibc.specs
FIRMWARE_LDFLAGS = --oslib=semihost --crt0=hosted -Wl,--gc-sections,-z,noexecstack \
    -Wl,--defsym=__flash=$(FLASH_ORIGIN),--defsym=__flash_size=$(FLASH_SIZE) \
    -Wl,--defsym=__ram=$(RAM_ORIGIN),--defsym=__ram_size=$(RAM_SIZE) \
    -Wl,--defsym=__stack_size=$(STACK_SIZE) -T picolibc.ld
EMULATE = $(QEMU) -M $(BOARD) -display none -monitor none -serial none -semihosting -kernel
FIND_EMULATOR = command -v $(firstword $(QEMU))
endif

.PHONY: tools installed-tools
tools: installed-tools
installed-tools:
	@{ $(FIND_EMULATOR) && echo '#include <stdio.h>' | $(FIRMWARE_CC) -E -; } \
	    >/dev/null 2>&1 || { echo "Tools for $(CORE) are missing. On Debian or Ubuntu:" \
	    "sudo apt-get install $(PACKAGES)" >&2; exit 1; }
