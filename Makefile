# make                    build/libnqueens.a
# make TARGET=<name>      build/<name>/libnqueens.a, for a name in packaging/targets.txt or a Rust target
#                         build/<name>/nqueens.s, for xtensa-esp32-none-elf or xtensa-esp8266-none-elf
# make run                build and run examples/c/solve.c; EXAMPLE=<name> picks another
# make shared             build/libnqueens.so
# make install            header, archive, pkg-config file and CMake package; takes PREFIX, DESTDIR,
#                         and SHARED=1 to add the shared library
# make dist               a bundle of archives, and a library for Arduino, PlatformIO and ESP-IDF
# make check              build and run the C conformance suite; AREA=<name> picks a part
# make no-panic           prove by linking that no exported function can panic
# make header             regenerate include/nqueens.h

include tests/c/areas.mk

CARGO ?= cargo
RUSTC ?= rustc
CFLAGS ?= -O2 -std=c99 -Wall -Wextra -pedantic
PREFIX ?= /usr/local
BUILD = build
EXAMPLE = solve
# Only the command line sets these: other tools leave their own in the environment.
TARGET =
SHARED =

# In a packaged crate, each dependency has such a line too, after the package's own.
VERSION = $(firstword $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml))
SOURCES := $(shell find src -name '*.rs') build.rs Cargo.toml Cargo.lock \
    .cargo/config.toml packaging/targets.txt
TARGET_ROW := $(shell awk '$$1 == "$(TARGET)" { print $$2, $$3 }' packaging/targets.txt)
RUST_TARGET = $(or $(firstword $(TARGET_ROW)),$(TARGET))
TARGET_FLAG = $(filter -C%,$(TARGET_ROW))
OUT = $(BUILD)$(if $(TARGET),/$(TARGET))
CARGO_DIR = $(BUILD)/cargo
ARCHIVE = $(OUT)/libnqueens.a
OBJECT = $(OUT)/nqueens.o
ASSEMBLY = $(OUT)/nqueens.s
SHARED_LIBRARY = $(OUT)/libnqueens.so
# The layout of a state may change only with the major version.
SONAME = libnqueens.so.$(firstword $(subst ., ,$(VERSION)))
PROFILE = $(if $(findstring -none,$(TARGET)),firmware,archive)
# The host is named too, or a `[build] target` in a parent folder's .cargo/config.toml would apply.
CARGO_FLAGS = --profile $(PROFILE) --target-dir $(CARGO_DIR) \
    --target $(or $(RUST_TARGET),$(shell $(RUSTC) --print host-tuple))
EXAMPLES = $(patsubst examples/c/%.c,$(OUT)/examples/%,$(wildcard examples/c/*.c))
SUITE = $(wildcard tests/c/*.c)

# What rustc writes, and what a plain `make` makes of it. The Arduino library needs assembly too.
COMPILED = $(OBJECT)
EMIT = --emit=obj=$(OBJECT) $(if $(filter $(ARDUINO_TARGETS),$(TARGET)),--emit=asm=$(ASSEMBLY))
PRODUCT = $(ARCHIVE)

.DEFAULT_GOAL = all
ifneq ($(filter xtensa%,$(TARGET)),)
include packaging/xtensa/xtensa.mk
NEEDS_LLVM_22 = Xtensa needs Rust 1.95 or later.
else ifeq ($(RUST_TARGET),avr-none)
NEEDS_LLVM_22 = AVR needs Rust 1.95 or later: a link with -mrelax corrupts the code of an older one.
endif
LLVM = $(shell $(RUSTC) -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')

# Rust ships no `core` for these, and building one takes an unstable flag.
ifneq ($(filter avr-none msp430-none-elf riscv32e% %.json,$(RUST_TARGET)),)
export RUSTC_BOOTSTRAP = 1
BUILD_CORE = -Zbuild-std=core
NEEDED_FOLDER = $$($(RUSTC) --print sysroot)/lib/rustlib/src
ADD_IT = rustup component add rust-src
else
NEEDED_FOLDER = $$($(RUSTC) --print target-libdir $(if $(TARGET),--target $(TARGET)))
ADD_IT = rustup target add $(TARGET)
endif

# In the environment, the flag reaches `core` too, where that is built.
SET_FLAG = $(if $(TARGET_FLAG),RUSTFLAGS="$(TARGET_FLAG) $$RUSTFLAGS")

comma = ,
ifneq ($(findstring $(comma),$(BUILD)),)
$(error BUILD must hold no comma: rustc would split the path there)
endif

.PHONY: all shared run examples install check no-panic header clean
.DELETE_ON_ERROR:

all: $(PRODUCT)

# The same run of rustc that writes the object links the module.
ifeq ($(TARGET),wasm32-unknown-unknown)
LINK_MODULE = --crate-type cdylib
all: $(OUT)/nqueens.wasm
$(OUT)/nqueens.wasm: $(OBJECT)
	cp $(CARGO_DIR)/$(TARGET)/$(PROFILE)/nqueens.wasm $@
endif

ifeq ($(PROFILE),archive)
$(ARCHIVE): $(OBJECT)
	rm -f $@
	$(AR) rcs $@ $<
else
# Apple's ar cannot index an ELF object, and no linker finds a function without the index. It is
# the member named "/", which follows the 8 bytes that open an archive.
ELF_ARCHIVERS = llvm-ar arm-none-eabi-ar riscv64-unknown-elf-ar riscv32-unknown-elf-ar \
    riscv-none-elf-ar avr-ar
$(ARCHIVE): $(OBJECT)
	@for ar in '$(AR)' $(ELF_ARCHIVERS); do \
	    rm -f $@; $$ar rcs $@ $< 2>/dev/null && head -c 10 $@ | grep -qx '/ ' && exit; \
	done; \
	echo "$(AR) cannot index an ELF object. Name your cross toolchain's, as in AR=arm-none-eabi-ar" >&2; exit 1
endif

# `cargo archive` is defined in .cargo/config.toml. Cargo does not notice that the file is gone.
$(COMPILED): $(SOURCES)
	$(if $(NEEDS_LLVM_22),@test "$(LLVM)" -ge 22 || { echo "$(NEEDS_LLVM_22)" >&2; exit 1; })
	@folder=$(NEEDED_FOLDER) || exit; test -d "$$folder" || \
	    { echo "The Rust target is missing. Add it with: $(ADD_IT)" >&2; exit 1; }
	@mkdir -p $(OUT)
	@test -f $@ || test ! -d $(CARGO_DIR) || $(CARGO) clean --quiet -p n-queens $(CARGO_FLAGS)
	$(SET_FLAG) $(CARGO) archive $(CARGO_FLAGS) $(BUILD_CORE) $(LINK_MODULE) -- $(EMIT) $(RUSTC_FLAGS)
	@touch -c $@

shared: $(SHARED_LIBRARY)

# A program that links it asks the loader for the soname, so that name is made too.
$(SHARED_LIBRARY): $(OBJECT)
	$(CC) -shared $< -Wl,-soname,$(SONAME),--gc-sections,-z,defs $(LDFLAGS) -o $@
	ln -sf $(@F) $(@D)/$(SONAME)

run: $(OUT)/examples/$(EXAMPLE)
	$<

examples: $(EXAMPLES)

$(OUT)/examples/%: examples/c/%.c include/nqueens.h $(ARCHIVE)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -Iinclude $< $(ARCHIVE) -pthread $(LDFLAGS) -o $@

check: $(OUT)/suite
	$< $(AREA)

$(OUT)/suite: $(SUITE) tests/c/suite.h include/nqueens.h $(ARCHIVE)
	$(CC) $(CFLAGS) $(call area_flags,$(AREAS)) -Iinclude $(SUITE) $(ARCHIVE) -pthread $(LDFLAGS) -o $@

# In this build the panic handler calls an undefined symbol, and the link keeps every function.
# If it fails, `objdump -drC` on that object shows which functions call into core's panics.
PROOF = $(BUILD)/no-panic$(if $(TARGET),/$(TARGET))
no-panic:
	$(MAKE) BUILD=$(BUILD)/no-panic CARGO_DIR=$(CARGO_DIR) ARDUINO_TARGETS= \
	    RUSTC_FLAGS='--cfg forbid_panic' $(PROOF)/nqueens.o
	$(CC) -Iinclude examples/c/solve.c $(PROOF)/nqueens.o $(LDFLAGS) -Wl,--no-gc-sections -o $(PROOF)/proof

header:
	UPDATE_HEADER=1 $(CARGO) test --package n-queens --test header is_current

clean:
	rm -rf $(BUILD)

# The installed files find the others from their own place, so the tree can be moved.
define PKG_CONFIG_FILE
prefix=$${pcfiledir}/../..

Name: nqueens
Description: Solve and count N-Queens, with no allocator
Version: $(VERSION)
Cflags: -I$${prefix}/include
Libs: -L$${prefix}/lib -lnqueens
endef

define CMAKE_CONFIG_FILE
if(NOT TARGET nqueens::nqueens)
  get_filename_component(_nqueens_prefix "$${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(nqueens::nqueens STATIC IMPORTED)
  set_target_properties(nqueens::nqueens PROPERTIES
    IMPORTED_LOCATION "$${_nqueens_prefix}/lib/libnqueens.a"
    INTERFACE_INCLUDE_DIRECTORIES "$${_nqueens_prefix}/include")
  unset(_nqueens_prefix)
endif()
endef

# One version means that one or any later, since a program is compiled again with the header that
# it finds. The top of a range, as in 1.0...<2, keeps later ones out.
define CMAKE_VERSION_FILE
set(PACKAGE_VERSION "$(VERSION)")
if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION_RANGE)
  if(PACKAGE_VERSION VERSION_GREATER PACKAGE_FIND_VERSION_MAX OR
      (PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION_MAX AND
       PACKAGE_FIND_VERSION_RANGE_MAX STREQUAL "EXCLUDE"))
    set(PACKAGE_VERSION_COMPATIBLE FALSE)
  endif()
elseif(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
endef

export PKG_CONFIG_FILE CMAKE_CONFIG_FILE CMAKE_VERSION_FILE
DEST = $(DESTDIR)$(PREFIX)

install: $(ARCHIVE) $(if $(filter 1,$(SHARED)),$(SHARED_LIBRARY))
	install -d "$(DEST)/include" "$(DEST)/lib/pkgconfig" "$(DEST)/lib/cmake/nqueens"
	install -m 644 include/nqueens.h "$(DEST)/include"
	install -m 644 $(ARCHIVE) "$(DEST)/lib"
ifeq ($(SHARED),1)
	install -m 755 $(SHARED_LIBRARY) "$(DEST)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(DEST)/lib/libnqueens.so"
endif
	umask 022; echo "$$PKG_CONFIG_FILE" >"$(DEST)/lib/pkgconfig/nqueens.pc"
	umask 022; echo "$$CMAKE_CONFIG_FILE" >"$(DEST)/lib/cmake/nqueens/nqueensConfig.cmake"
	umask 022; echo "$$CMAKE_VERSION_FILE" >"$(DEST)/lib/cmake/nqueens/nqueensConfigVersion.cmake"

include packaging/dist.mk
