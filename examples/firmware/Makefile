# make -C examples/firmware             build main.c and run it in QEMU, on a Cortex-M0
# make -C examples/firmware CORE=rv32   the same on another core: cortex-m4f or rv32

.DEFAULT_GOAL = run
include cores.mk

NQUEENS = ../..
OUT = $(NQUEENS)/build/$(RUST_TARGET)
CFLAGS = -Os -std=c99 -Wall -Wextra -Werror

# All of the firmware's RAM, its stack included. The link fails if the data does not fit.
RAM_SIZE = 8K
STACK_SIZE = 2K

.PHONY: run FORCE

run: $(OUT)/firmware.elf
	$(QEMU_RUN) -kernel $<

$(OUT)/firmware.elf: main.c Makefile $(OUT)/libnqueens.a
	$(FIRMWARE_CC) $(CFLAGS) -I$(NQUEENS)/include main.c $(OUT)/libnqueens.a $(FIRMWARE_LDFLAGS) -o $@
	$(CROSS)size $@

$(OUT)/libnqueens.a: FORCE | tools
	$(MAKE) -C $(NQUEENS) TARGET=$(RUST_TARGET)
