# `make dist`: the library, compiled, for those who have no Rust. The top Makefile includes this.

TARGET_ROWS = grep '^[a-z]' packaging/targets.txt
DIST_TARGETS = $(shell $(TARGET_ROWS) | cut -d' ' -f1)

# The Arduino library holds the assembly of these. packaging/arduino/src/nqueens.S picks one.
ARDUINO_TARGETS = thumbv6m-none-eabi thumbv7m-none-eabi $(filter avr%,$(DIST_TARGETS)) \
    riscv32i-unknown-none-elf riscv32imc-unknown-none-elf riscv32ec-unknown-none-elf \
    xtensa-esp32-none-elf xtensa-esp8266-none-elf

STAGE = $(BUILD)/dist
BUNDLE = nqueens-$(VERSION)-firmware
PACKAGE = $(STAGE)/$(BUNDLE)/lib/cmake/nqueens
LIBRARY = $(STAGE)/nqueens
LICENCES = LICENSE packaging/NOTICE

.PHONY: dist dist-targets bundle arduino-library

dist: bundle arduino-library

dist-targets:
	@echo $(DIST_TARGETS)

build-for-%:
	$(MAKE) TARGET=$* all

bundle: $(DIST_TARGETS:%=build-for-%)
	rm -rf $(STAGE)/$(BUNDLE)
	mkdir -p $(STAGE)/$(BUNDLE)/include $(STAGE)/$(BUNDLE)/example $(PACKAGE)
	for target in $(DIST_TARGETS); do \
	    folder=$(STAGE)/$(BUNDLE)/lib/$$target; \
	    mkdir $$folder && cp $(BUILD)/$$target/libnqueens.a $$folder || exit; \
	done
	cp include/nqueens.h $(STAGE)/$(BUNDLE)/include
	cp examples/c/solve.c packaging/bundle/CMakeLists.txt $(STAGE)/$(BUNDLE)/example
	cp packaging/bundle/nqueensConfig.cmake packaging/nqueensTarget.cmake \
	    packaging/checked-header.h.in $(PACKAGE)
	echo "$$CMAKE_VERSION_FILE" >$(PACKAGE)/nqueensConfigVersion.cmake
	cp $(LICENCES) $(STAGE)/$(BUNDLE)
	$(TARGET_ROWS) | sed -E 's/^([^ ]+) +[^ ]+ +[^ ]+ +(.*)/| \2 | `\1` |/' | \
	    cat packaging/bundle/README.md - >$(STAGE)/$(BUNDLE)/README.md
	tar -C $(STAGE) -czf $(BUILD)/$(BUNDLE).tar.gz $(BUNDLE)

# One folder for Arduino, PlatformIO and ESP-IDF, and its zip.
arduino-library: $(ARDUINO_TARGETS:%=build-for-%)
	rm -rf $(LIBRARY) $(BUILD)/nqueens-$(VERSION)-arduino.zip
	mkdir -p $(LIBRARY)/src/assembly
	cp -RL packaging/arduino/* $(LICENCES) $(LIBRARY)
	cp include/nqueens.h $(LIBRARY)/src
	for target in $(ARDUINO_TARGETS); do \
	    sed -E -f packaging/portable.sed $(BUILD)/$$target/nqueens.s \
	        >$(LIBRARY)/src/assembly/$$target.inc || exit; \
	done
	for manifest in library.properties library.json idf_component.yml; do \
	    sed 's/@VERSION@/$(VERSION)/' packaging/arduino/$$manifest >$(LIBRARY)/$$manifest || exit; \
	done
	cd $(STAGE) && zip -qr ../nqueens-$(VERSION)-arduino.zip nqueens
