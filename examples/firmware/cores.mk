# For each CORE: the Rust target, the C compiler and its flags, and a QEMU board to run it on.

CORE ?= cortex-m0

ifeq ($(CORE),cortex-m0)
RUST_TARGET = thumbv6m-none-eabi
CROSS = arm-none-eabi-
CPU_FLAGS = -mcpu=cortex-m0 -mthumb
QEMU = qemu-system-arm -M microbit
else ifeq ($(CORE),cortex-m4f)
RUST_TARGET = thumbv7em-none-eabihf
CROSS = arm-none-eabi-
CPU_FLAGS = -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
QEMU = qemu-system-arm -M mps2-an386
else ifeq ($(CORE),rv32)
RUST_TARGET = riscv32imc-unknown-none-elf
CROSS = riscv64-unknown-elf-
CPU_FLAGS = -march=rv32imac -mabi=ilp32
QEMU = qemu-system-riscv32 -M virt -bios none
else
$(error CORE must be cortex-m0, cortex-m4f or rv32)
endif

ifeq ($(CORE),rv32)
FLASH_ORIGIN = 0x80000000
RAM_ORIGIN = 0x80100000
PACKAGES = gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf qemu-system-misc
else
FLASH_ORIGIN = 0
RAM_ORIGIN = 0x20000000
PACKAGES = gcc-arm-none-eabi picolibc-arm-none-eabi qemu-system-arm
endif

# Picolibc brings the start-up code and the linker script. Through semihosting, printf reaches
# QEMU's standard error, and main's result becomes QEMU's exit status.
FIRMWARE_CC = $(CROSS)gcc $(CPU_FLAGS) --specs=picolibc.specs
FIRMWARE_LDFLAGS = --oslib=semihost --crt0=hosted -Wl,--gc-sections,-z,noexecstack \
    -Wl,--defsym=__flash=$(FLASH_ORIGIN),--defsym=__flash_size=256K \
    -Wl,--defsym=__ram=$(RAM_ORIGIN),--defsym=__ram_size=$(RAM_SIZE) \
    -Wl,--defsym=__stack_size=$(STACK_SIZE) -T picolibc.ld
QEMU_RUN = $(QEMU) -display none -monitor none -serial none -semihosting

.PHONY: tools
tools:
	@{ command -v $(firstword $(QEMU)) && echo '#include <stdio.h>' | $(FIRMWARE_CC) -E -; } \
	    >/dev/null 2>&1 || { echo "Tools for $(CORE) are missing. On Debian or Ubuntu:" \
	    "sudo apt-get install $(PACKAGES)" >&2; exit 1; }
