# make -C tests/firmware                  every check below, on every core
# make -C tests/firmware CORE=rv32 GOAL   one goal on one core: cortex-m0, cortex-m4f, rv32 or avr
#
# suite          run the C conformance suite in an emulator
# assembled      the same on the assembly that the Arduino library holds (avr only)
# no-panic       prove by linking that no exported function can panic
# neighbours     run beside the firmware's own memcpy and a second Rust static library (not avr)
# measure        check the budgets, and print the tables of docs/sizes.md (all cores)
# sizes          list each function's flash
# instructions   count instructions (rv32 only)

.DEFAULT_GOAL = every-core
include ../../examples/firmware/cores.mk
include ../c/areas.mk

ROOT = ../..
OUT = $(ROOT)/build/$(RUST_TARGET)
ARCHIVE = $(OUT)/libnqueens.a
HEADERS = $(ROOT)/include/nqueens.h $(ROOT)/tests/c/suite.h $(wildcard *.h)
CFLAGS = -O2 -std=c99 -Wall -Wextra -pedantic -Werror -DFIRMWARE -I. -I$(ROOT)/include
LINK = $(FIRMWARE_CC) $(CFLAGS) $(filter-out %.h,$^) $(FIRMWARE_LDFLAGS) -o $@
RUN = timeout 600 $(EMULATE) $<

# The suite needs more memory than a micro:bit or an ATmega328P has. Each area is an image of its
# own, since even the simulator gives the latter only 64 KiB of flash.
RAM_SIZE = 1M
STACK_SIZE = 32K
IMAGE_LDFLAGS = $(FIRMWARE_LDFLAGS)
ifeq ($(CORE),cortex-m0)
QEMU += -global nrf51-soc.sram-size=1048576
else ifeq ($(CORE),avr)
RAM_SIZE = 60K
FIRMWARE_LDFLAGS += -Wl,--defsym=__TEXT_REGION_LENGTH__=64K
AREAS := $(filter-out count% large list,$(AREAS))
# For images that are never run, and so need no console.
IMAGE_LDFLAGS = -Wl,--gc-sections,--defsym=__TEXT_REGION_LENGTH__=128K
endif

.PHONY: every-core suite assembled no-panic neighbours measure sizes instructions FORCE
.PHONY: archive stack state ram toy race first image symbols header lines
.DELETE_ON_ERROR:
.SECONDARY:

every-core:
	for core in cortex-m0 cortex-m4f rv32; do $(MAKE) CORE=$$core suite no-panic neighbours || exit; done
	$(MAKE) CORE=avr suite assembled no-panic
	$(MAKE) measure

suite: $(AREAS:%=run/suite/%)
assembled: $(AREAS:%=run/assembled/%)
neighbours state ram: %: run/%

run/%: $(OUT)/%.elf
	$(RUN)

instructions: $(OUT)/instructions.elf
	$(RUN) -icount shift=0

no-panic: tools
	$(MAKE) -C $(ROOT) no-panic TARGET=$(RUST_TARGET) CC='$(FIRMWARE_CC)' LDFLAGS='$(IMAGE_LDFLAGS)'

measure:
	./measure.py $(MEASURE_FLAGS)

sizes: $(ARCHIVE)
	$(CROSS)nm --size-sort --radix=d --demangle $(OUT)/nqueens.o
	$(CROSS)size $(OUT)/nqueens.o

$(ARCHIVE): FORCE | tools
	$(MAKE) -C $(ROOT) TARGET=$(RUST_TARGET)

# Each object depends on every source, since board_8.c, for one, includes board.c.
$(OUT)/suite/%.o: $(ROOT)/tests/c/%.c $(wildcard $(ROOT)/tests/c/*.c) $(HEADERS) | tools
	@mkdir -p $(@D)
	$(FIRMWARE_CC) $(CFLAGS) -c $< -o $@

AREA_INPUTS = $(ROOT)/tests/c/main.c $(OUT)/suite/%.o $(OUT)/suite/suite.o $(HEADERS)

$(OUT)/suite/%.elf: $(AREA_INPUTS) $(ARCHIVE)
	$(LINK) $(call area_flags,$*)

$(OUT)/assembled/%.elf: $(AREA_INPUTS) $(ARCHIVE)
	@mkdir -p $(@D)
	$(subst $(ARCHIVE),$(OUT)/nqueens.s,$(LINK)) $(call area_flags,$*)

$(OUT)/instructions.elf: instructions.c plain.c $(wildcard jobs/*.[ch]) $(HEADERS) $(OUT)/suite/suite.o $(ARCHIVE)
	$(LINK)

# The archive comes first and whole, so anything that it shared with the others would collide.
$(OUT)/neighbours.elf: neighbours.c $(ARCHIVE) $(OUT)/libneighbour.a
	$(FIRMWARE_CC) $(CFLAGS) -fno-builtin -Wl,--whole-archive $(ARCHIVE) -Wl,--no-whole-archive \
	    neighbours.c $(OUT)/libneighbour.a $(FIRMWARE_LDFLAGS) -o $@

$(OUT)/libneighbour.a: neighbour.rs $(ARCHIVE)
	rustc --edition 2024 --crate-type staticlib --target $(RUST_TARGET) -O $< -o $@

# The rest serves measure.py, which writes the files in GENERATED.
GENERATED = $(ROOT)/build/generated/$(CORE)

archive: $(ARCHIVE)

stack: $(AREAS:%=run/painted/%)

$(OUT)/painted.o: $(GENERATED)/painted.c $(HEADERS)
	$(FIRMWARE_CC) $(CFLAGS) -ffunction-sections -c $< -o $@

$(OUT)/painted/%.elf: $(AREA_INPUTS) $(OUT)/painted.o $(ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) $(call area_flags,$*) @$(GENERATED)/painted.flags

$(OUT)/state.elf: $(GENERATED)/state.c $(HEADERS)
	$(LINK)

SKETCH = $(ROOT)/packaging/arduino/examples/PuzzleToy
TOY = $(ROOT)/examples/firmware/main.c $(SKETCH)/toy.c $(SKETCH)/toy.h
$(OUT)/ram.elf toy: private CFLAGS += -I$(SKETCH)

$(OUT)/ram.elf: $(TOY) ram.c $(HEADERS) $(ARCHIVE)
	$(LINK) -Os -Wl,--wrap=main

# The size of a program for an AVR, and what the simulator saw of its run.
toy: $(TOY)
race: race.c
toy race: $(ARCHIVE)
	$(FIRMWARE_CC) $(CFLAGS) -Os -DRACER=$(RACER) $(filter %.c,$^) $(ARCHIVE) $(FIRMWARE_LDFLAGS) -o $(OUT)/$@.elf
	timeout 600 $(EMULATE) $(OUT)/$@.elf --report
	$(CROSS)size $(OUT)/$@.elf

first: $(ROOT)/examples/c/solve.c $(ARCHIVE)
	$(FIRMWARE_CC) $(CFLAGS) -Os $^ $(FIRMWARE_LDFLAGS) -o $(OUT)/first.elf
	$(CROSS)size $(OUT)/first.elf

# The size of an image that holds the functions named in KEEP, and the routines that they call.
image: $(ARCHIVE)
	echo 'void _start(void) {}' | $(FIRMWARE_CC) -nostartfiles -xc - -xnone $(KEEP:%=-u %) \
	    $(ARCHIVE) $(IMAGE_LDFLAGS) -o $(OUT)/image.elf
	$(CROSS)size $(OUT)/image.elf

symbols: $(ARCHIVE)
	$(CROSS)readelf -sW $(ARCHIVE)

header: tools
	for width in -UNQ_MAX_N -DNQ_MAX_N=8 -DNQ_MAX_N=16; do \
	    $(FIRMWARE_CC) -E -P $$width $(ROOT)/include/nqueens.h || exit; \
	done

# The same code, with the source line of each instruction.
lines: tools
	CARGO_PROFILE_FIRMWARE_DEBUG=line-tables-only $(MAKE) -C $(ROOT) TARGET=$(RUST_TARGET) BUILD=build/lines
	$(CROSS)readelf -W --debug-dump=decodedline $(ROOT)/build/lines/$(RUST_TARGET)/nqueens.o
