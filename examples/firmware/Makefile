# make -C examples/firmware                build the toy, and run it on an emulated Cortex-M0
# make -C examples/firmware CORE=rv32      the same on another core: cortex-m4f, rv32, avr or attiny85
# make -C examples/firmware PROGRAM=list   the smallest program, list.c

.DEFAULT_GOAL = run
include cores.mk

PROGRAM = main
SOURCES = $(PROGRAM).c $(if $(filter main,$(PROGRAM)),$(TOY)/toy.c)
NQUEENS = ../..
TOY = $(NQUEENS)/packaging/arduino/examples/PuzzleToy
OUT = $(NQUEENS)/build/$(RUST_TARGET)
CFLAGS = -Os -std=c99 -Wall -Wextra -Werror

# All of the firmware's RAM, its stack included. The link fails if the data does not fit.
RAM_SIZE = $(if $(filter avr,$(CORE)),2K,8K)
STACK_SIZE = 2K

.PHONY: run FORCE

run: $(OUT)/$(PROGRAM).elf
	$(EMULATE) $<

$(OUT)/$(PROGRAM).elf: $(SOURCES) $(TOY)/toy.h Makefile $(OUT)/libnqueens.a
	$(FIRMWARE_CC) $(CFLAGS) -I$(NQUEENS)/include -I$(TOY) $(SOURCES) $(OUT)/libnqueens.a \
	    $(FIRMWARE_LDFLAGS) -o $@
	$(CROSS)size $@

$(OUT)/libnqueens.a: FORCE | tools
	$(MAKE) -C $(NQUEENS) TARGET=$(RUST_TARGET)
