# make -C tests/firmware                  everything below but `sizes`, on every core
# make -C tests/firmware CORE=rv32 GOAL   one goal on one core: cortex-m0, cortex-m4f or rv32
#
# suite       run the C conformance suite in QEMU
# no-panic    prove by linking that no exported function can panic
# sizes       list each function's flash

.DEFAULT_GOAL = every-core
include ../../examples/firmware/cores.mk

ROOT = ../..
OUT = $(ROOT)/build/$(RUST_TARGET)
ARCHIVE = $(OUT)/libnqueens.a
CFLAGS = -O2 -std=c99 -Wall -Wextra -pedantic -Werror -I$(ROOT)/include
SUITE = $(wildcard $(ROOT)/tests/c/*.c)

# The suite's workspaces need more RAM than a micro:bit has.
RAM_SIZE = 1M
STACK_SIZE = 32K
ifeq ($(CORE),cortex-m0)
QEMU += -global nrf51-soc.sram-size=1048576
endif

.PHONY: every-core suite instructions no-panic sizes FORCE
.DELETE_ON_ERROR:

every-core:
	for core in cortex-m0 cortex-m4f rv32; do $(MAKE) CORE=$$core suite no-panic || exit; done

$(ARCHIVE): FORCE | tools
	$(MAKE) -C $(ROOT) TARGET=$(RUST_TARGET)

$(OUT)/suite.elf: $(SUITE) $(ROOT)/tests/c/suite.h $(ARCHIVE)
	$(FIRMWARE_CC) $(CFLAGS) -DFIRMWARE $(SUITE) $(ARCHIVE) $(FIRMWARE_LDFLAGS) -o $@

suite: $(OUT)/suite.elf
	timeout 300 $(QEMU_RUN) -kernel $<

$(OUT)/instructions.elf: instructions.c plain.c plain.h $(ROOT)/tests/c/suite.c $(ARCHIVE)
	$(FIRMWARE_CC) $(CFLAGS) $(filter-out %.h,$^) $(FIRMWARE_LDFLAGS) -o $@

instructions: $(OUT)/instructions.elf
	timeout 600 $(QEMU_RUN) -icount shift=0 -kernel $<

no-panic: tools
	$(MAKE) -C $(ROOT) no-panic TARGET=$(RUST_TARGET) CC='$(FIRMWARE_CC)' LDFLAGS='$(FIRMWARE_LDFLAGS)'

sizes: $(ARCHIVE)
	$(CROSS)nm --size-sort --radix=d --demangle $(OUT)/nqueens.o
	$(CROSS)size $(OUT)/nqueens.o
