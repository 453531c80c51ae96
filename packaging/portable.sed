# Makes the compiler's assembly suit the tools of every board, for the Arduino library.

# Without Rust's attributes, the assembled object takes its float ABI from the board's own flags.
/^[[:blank:]]*\.(eabi_)?attribute/d

# GCC writes no such note for bare metal, and ld warns if only some objects have one.
/\.note\.GNU-stack/d

# RISC-V assemblers as old as those of the CH32V and the ESP32-C3 lack this short form.
s/^([[:blank:]]*)zext\.b([[:blank:]]+[a-z0-9]+, [a-z0-9]+)/\1andi\2, 255/
