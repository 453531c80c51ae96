# `make dist`: the library, compiled, for those who have no Rust. The top Makefile includes this.

# The bundle holds each bare-metal row of this table.
TARGET_TABLE = sed -n '/^| Core and C flags/,/^$$/p' docs/embedded.md
DIST_TARGETS = $(shell $(TARGET_TABLE) | grep -o '`[^` ]*-none[^` ]*`' | tr -d '`')

# Arduino looks in src/<mcu>/<fpu>-<float ABI>, and then in src/<mcu>.
ARDUINO_ARCHIVES = cortex-m0:thumbv6m-none-eabi cortex-m0plus:thumbv6m-none-eabi \
    cortex-m3:thumbv7m-none-eabi cortex-m4:thumbv7em-none-eabi cortex-m7:thumbv7em-none-eabi \
    cortex-m33:thumbv8m.main-none-eabi \
    cortex-m4/fpv4-sp-d16-hard:thumbv7em-none-eabihf cortex-m7/fpv4-sp-d16-hard:thumbv7em-none-eabihf \
    cortex-m7/fpv5-d16-hard:thumbv7em-none-eabihf cortex-m33/fpv5-sp-d16-hard:thumbv8m.main-none-eabihf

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
	cp packaging/bundle/nqueensConfig.cmake packaging/nqueensTarget.cmake $(PACKAGE)
	echo "$$CMAKE_VERSION_FILE" >$(PACKAGE)/nqueensConfigVersion.cmake
	cp $(LICENCES) $(STAGE)/$(BUNDLE)
	$(TARGET_TABLE) | grep -e '^| Core' -e '^|--' -e -none | cat packaging/bundle/README.md - \
	    >$(STAGE)/$(BUNDLE)/README.md
	tar -C $(STAGE) -czf $(BUILD)/$(BUNDLE).tar.gz $(BUNDLE)

arduino-library: dist-archives
	mkdir -p $(STAGE)/nqueens/src
	for pair in $(ARDUINO_ARCHIVES); do \
	    folder=$(STAGE)/nqueens/src/$${pair%:*}; \
	    mkdir -p $$folder && cp $(BUILD)/$${pair#*:}/libnqueens.a $$folder || exit; \
	done
	cat packaging/arduino/prologue.S $(BUILD)/avr-none/nqueens.s >$(STAGE)/nqueens/src/avr.S
	cp include/nqueens.h $(STAGE)/nqueens/src
	cp -R packaging/arduino/examples $(LICENCES) $(STAGE)/nqueens
	echo version=$(VERSION) | cat packaging/arduino/library.properties - >$(STAGE)/nqueens/library.properties
	rm -f $(BUILD)/nqueens-$(VERSION)-arduino.zip
	cd $(STAGE) && zip -qr ../nqueens-$(VERSION)-arduino.zip nqueens
