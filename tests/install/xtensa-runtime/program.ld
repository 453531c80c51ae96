/*
 * Memory for qemu-xtensa. Like the ESP8266's Arduino core, this gives flash only to the code of C
 * files and to .irom0.text.*. All other code goes to IRAM, where a test can see it.
 */
ENTRY(_start)

SECTIONS {
    . = 0x400000;
    .flash : {
        *(.irom0.text.*)
        EXCLUDE_FILE(*.S.o) *(.literal .text .literal.* .text.*)
    }
    .iram : { *(.literal .text .literal.* .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    . = ALIGN(0x1000);
    .data : { *(.data .data.*) }
    .bss : { *(.bss .bss.* COMMON) }
}
