# make                    build/libnqueens.a
# make TARGET=<triple>    build/<triple>/libnqueens.a, for any installed Rust target
# make run                build and run examples/c/solve.c; EXAMPLE=<name> picks another
# make check              build and run the C conformance suite
# make no-panic           prove by linking that no exported function can panic
# make header             regenerate include/nqueens.h

CARGO ?= cargo
RUSTC ?= rustc
CFLAGS ?= -O2 -std=c99 -Wall -Wextra -pedantic
BUILD = build
EXAMPLE = solve

OUT = $(BUILD)$(if $(TARGET),/$(TARGET))
ARCHIVE = $(OUT)/libnqueens.a
OBJECT = $(OUT)/nqueens.o
PROFILE = $(if $(findstring -none,$(TARGET)),firmware,archive)
CARGO_FLAGS = --profile $(PROFILE) --target-dir $(BUILD)/cargo $(if $(TARGET),--target $(TARGET))
EXAMPLES = $(patsubst examples/c/%.c,$(OUT)/examples/%,$(wildcard examples/c/*.c))
SUITE = $(wildcard tests/c/*.c)

.PHONY: all run examples check no-panic header clean FORCE
.DELETE_ON_ERROR:

all: $(ARCHIVE)

$(ARCHIVE): $(OBJECT)
	rm -f $@
	$(AR) rcs $@ $<

# Cargo decides whether the object is stale, but does not notice when it is gone.
$(OBJECT): FORCE
ifdef TARGET
	@libdir=$$($(RUSTC) --print target-libdir --target $(TARGET)) && test -d "$$libdir" || \
	    { echo "The Rust target is missing. Add it with: rustup target add $(TARGET)" >&2; exit 1; }
endif
	@mkdir -p $(OUT)
	@test -f $@ || test ! -d $(BUILD)/cargo || $(CARGO) clean --quiet -p n-queens $(CARGO_FLAGS)
	$(CARGO) archive $(CARGO_FLAGS) -- --emit=obj=$@ $(RUSTC_FLAGS)

run: $(OUT)/examples/$(EXAMPLE)
	$<

examples: $(EXAMPLES)

$(OUT)/examples/%: examples/c/%.c include/nqueens.h $(ARCHIVE)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -Iinclude $< $(ARCHIVE) $(LDFLAGS) -o $@

check: $(OUT)/suite
	$< $(AREA)

$(OUT)/suite: $(SUITE) tests/c/suite.h include/nqueens.h $(ARCHIVE)
	$(CC) $(CFLAGS) -Iinclude $(SUITE) $(ARCHIVE) -pthread $(LDFLAGS) -o $@

# In this build the panic handler calls an undefined symbol, and the link keeps every function.
PROOF = $(BUILD)/no-panic$(if $(TARGET),/$(TARGET))
no-panic:
	$(MAKE) BUILD=$(BUILD)/no-panic RUSTC_FLAGS='--cfg forbid_panic'
	$(CC) -Iinclude examples/c/solve.c $(PROOF)/nqueens.o $(LDFLAGS) -Wl,--no-gc-sections -o $(PROOF)/proof

header:
	UPDATE_HEADER=1 $(CARGO) test --no-default-features --test header is_current

clean:
	rm -rf $(BUILD)
