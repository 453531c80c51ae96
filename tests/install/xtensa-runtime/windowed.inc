# The ESP32's instructions that Debian's assembler, which is for the ESP8266, lacks.

.irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
.set .Lnumber_a\number, \number
.endr
.set .Lnumber_sp, 1

.macro entry base, size
.byte 0x36, (\size >> 3 & 15) << 4 | .Lnumber_\base, \size >> 7
.endm

.macro retw
.byte 0x90, 0, 0
.endm

.macro retw.n
retw
.endm

.macro callx8 target
.byte 0xe0, .Lnumber_\target, 0
.endm

.macro call8 target
movi a8, \target
callx8 a8
.endm

.macro sext to, from, bit
.byte (\bit - 7) << 4, .Lnumber_\to << 4 | .Lnumber_\from, 0x23
.endm
