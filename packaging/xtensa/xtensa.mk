# `make TARGET=xtensa-...`. The top Makefile includes this.
#
# Rust 1.95's own Xtensa targets disagree with its LLVM on the data layout, so the JSON files here
# replace them. The ESP32's names only what the ESP32, S2 and S3 share; LLVM's cpu `esp32` would
# crash on the floating point in `core`.

RUST_TARGET = packaging/xtensa/$(TARGET).json
ifeq ($(wildcard $(RUST_TARGET)),)
$(error Use TARGET=xtensa-esp32-none-elf for the ESP32, S2 and S3, or TARGET=xtensa-esp8266-none-elf)
endif

SOURCES += $(RUST_TARGET)
CARGO_FLAGS += -Zjson-target-spec

# LLVM's object does not link, since its literals are misaligned. So the product is assembly, and
# an archive takes the firmware's own compiler as CC.
COMPILED = $(OUT)/llvm.s
EMIT = --emit=asm=$(COMPILED)
PRODUCT = $(ASSEMBLY)

$(ASSEMBLY): $(COMPILED) packaging/xtensa/for-gnu-as.awk
	awk -f packaging/xtensa/for-gnu-as.awk $< >$@
	@echo "Add $@ to your firmware's sources."

$(OBJECT): $(ASSEMBLY)
	$(CC) -c $< -o $@
