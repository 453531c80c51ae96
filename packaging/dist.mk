# `make dist`: the library, compiled, for those who have no Rust. The top Makefile includes this.

TARGET_ROWS = grep '^[a-z]' packaging/targets.txt
DIST_TARGETS = $(shell $(TARGET_ROWS) | cut -d' ' -f1)

# The Arduino library holds the assembly of these. packaging/arduino/nqueens.S picks one.
ARDUINO_TARGETS = thumbv6m-none-eabi thumbv7m-none-eabi $(filter avr%,$(DIST_TARGETS)) \
    riscv32i-unknown-none-elf riscv32imc-unknown-none-elf riscv32ec-unknown-none-elf

STAGE = $(BUILD)/dist
BUNDLE = nqueens-$(VERSION)-firmware
PACKAGE = $(STAGE)/$(BUNDLE)/lib/cmake/nqueens
LICENCES = LICENSE packaging/NOTICE

.PHONY: dist dist-targets dist-archives bundle arduino-library

dist: bundle arduino-library

dist-targets:
	@echo $(DIST_TARGETS)

dist-archives:
	for target in $(DIST_TARGETS); do $(MAKE) TARGET=$$target all || exit; done
	rm -rf $(STAGE)

bundle: dist-archives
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

# Without Rust's attributes, the assembled object takes its float ABI from the board's own flags.
arduino-library: dist-archives
	mkdir -p $(STAGE)/nqueens/src/assembly
	for target in $(ARDUINO_TARGETS); do \
	    grep -vE '^[[:blank:]]*\.(eabi_)?attribute' $(BUILD)/$$target/nqueens.s \
	        >$(STAGE)/nqueens/src/assembly/$$target.inc || exit; \
	done
	cp include/nqueens.h packaging/arduino/nqueens.S $(STAGE)/nqueens/src
	cp -RL packaging/arduino/examples $(LICENCES) $(STAGE)/nqueens
	echo version=$(VERSION) | cat packaging/arduino/library.properties - >$(STAGE)/nqueens/library.properties
	rm -f $(BUILD)/nqueens-$(VERSION)-arduino.zip
	cd $(STAGE) && zip -qr ../nqueens-$(VERSION)-arduino.zip nqueens
