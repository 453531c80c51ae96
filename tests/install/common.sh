# shellcheck shell=sh disable=SC2034 # Variables are set for the scripts that include this one.
# Shared by the scripts beside it. Each then works in a scratch folder outside the checkout.
set -eu

checkout=$(cd "$(dirname "$0")/../.." && pwd)
tools=$checkout/build/python/bin
python=$tools/python
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    cat "$work/log"
    echo "failed: $*"
    exit 1
}

# Runs a command quietly, and shows what it printed only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 </dev/null || fail "$@"
}

# Usage: logged PATTERN: the last command printed such a line.
logged() {
    grep -q -e "$1" "$work/log" || fail "expected to see: $1"
}

# Usage: prints_the_boards WHAT COMMAND...
# The checksum is of the 92 boards of n = 8 in order, without blank lines.
prints_the_boards() {
    what=$1
    shift
    quietly "$@"
    [ "$(tr -d '\r' <"$work/log" | grep . | cksum)" = "337136637 6624" ] || fail "$what: wrong boards"
    echo "ok $what"
}

# Usage: refuses MESSAGE COMMAND...
refuses() {
    message=$1
    shift
    if "$@" >"$work/log" 2>&1 </dev/null; then fail "expected the error: $message"; fi
    # CMake wraps its messages.
    tr -s '\n ' ' ' <"$work/log" | grep -q -e "$message" || fail "expected the error: $message"
    echo "ok refuses with: $message"
}

# Usage: cmake_build SOURCE DIRECTORY OPTION...
cmake_build() {
    from=$1 directory=$2
    shift 2
    cmake -S "$from" -B "$directory" "$@" && cmake --build "$directory"
}

ram_size=2K stack_size=1K

# Usage: use_board CORE [MACHINE FLAGS]
# Sets cc, cflags, ldflags and emulator from the firmware example's settings for that core. MACHINE
# replaces QEMU's board, and FLAGS the processor's flags.
# shellcheck disable=SC2016 # Make expands the settings.
use_board() {
    board_core=$1 board_machine=${2:-} board_flags=${3:-}
    cc=$(setting '$(CROSS)gcc')
    cflags=$(setting '$(wordlist 2,99,$(FIRMWARE_CC))')
    ldflags=$(setting '$(FIRMWARE_LDFLAGS)')
    emulator=$(setting '$(EMULATE)')
}

# Usage: use_xtensa esp8266|esp32: sets the same as use_board.
# Debian has only the ESP8266's compiler. With the other ABI and some macros it serves for the
# ESP32, if the linker leaves alone the instructions that it does not know.
use_xtensa() {
    runtime=$checkout/tests/install/xtensa-runtime
    cc=xtensa-lx106-elf-gcc cflags=-mlongcalls
    ldflags="$work/$1-runtime.o -nostdlib -T $runtime/program.ld -Wl,--gc-sections,--fatal-warnings"
    emulator="qemu-xtensa -cpu lx106 -xtensa-abi-call0"
    if [ "$1" = esp32 ]; then
        cflags="$cflags -mabi=windowed -Wa,$runtime/windowed.inc"
        ldflags="$ldflags -Wl,--no-relax"
        emulator="qemu-xtensa -cpu de212"
    fi
    # shellcheck disable=SC2086 # The flags are separate words.
    quietly $cc $cflags -O2 -Wall -Wextra -Werror -fno-builtin -ffunction-sections \
        -c "$runtime/runtime.c" -o "$work/$1-runtime.o"
}

# Usage: setting MAKE_EXPRESSION, for the board in use.
setting() {
    make -s -f "$checkout/examples/firmware/cores.mk" CORE="$board_core" \
        RAM_SIZE=$ram_size STACK_SIZE=$stack_size \
        ${board_machine:+"BOARD=$board_machine"} ${board_flags:+"CPU_FLAGS=$board_flags"} \
        --eval "print: ; @echo $1" print
}

# Usage: for_board COMMAND...: runs it with the board's compiler in the environment.
for_board() (
    export CC="$cc" CFLAGS="$cflags" LDFLAGS="$ldflags"
    "$@"
)

# Usage: link_for_board ARGUMENT...
# shellcheck disable=SC2086 # The flags are separate words.
link_for_board() {
    $cc $cflags "$@" $ldflags
}

# Usage: emulate IMAGE
# shellcheck disable=SC2086 # The flags are separate words.
emulate() {
    timeout 120 $emulator "$1"
}

# The rows of boards.txt.
boards() {
    grep '^[a-z]' "$checkout/tests/install/boards.txt"
}

# AVR families that the simulator is not set up for: the archive, and the compiler's flags.
# Debian's avr-libc has no start-up code for any avrxmega3.
unemulated_avrs() {
    echo "avr-none -mmcu=atmega1280"
    echo "avrxmega3-none -mmcu=avrxmega3"
}

# Usage: use_unemulated_avr FLAGS
use_unemulated_avr() {
    cc=avr-gcc cflags=$1 ldflags=-Wl,--gc-sections,--undefined=main
}

# Takes Rust off the PATH for the rest of the script.
hide_rust() {
    PATH=$(echo "$PATH" | tr : '\n' | while read -r folder; do
        [ -e "$folder/cargo" ] || [ -e "$folder/rustc" ] || printf %s: "$folder"
    done)
    PATH=${PATH%:}
    HOME=$work
}

# Unpacks the Arduino library, as a team without Rust does. Sets version, zip and library.
unpack_library() {
    quietly make -C "$checkout" arduino-library
    quietly make -C "$checkout/examples/firmware" CORE=avr tools
    version=$(sed -n 's/^version=//p' "$checkout/build/dist/nqueens/library.properties")
    zip=$checkout/build/nqueens-$version-arduino.zip
    library=$work/libraries/nqueens
    unzip -q -d libraries "$zip"
    hide_rust
}

# The same for all that `make dist` writes. Sets bundle too.
unpack_dist() {
    quietly make -C "$checkout" bundle
    unpack_library
    bundle=$work/unpacked/nqueens-$version-firmware
    mkdir unpacked
    tar -C unpacked -xzf "$checkout/build/nqueens-$version-firmware.tar.gz"
}

# Compiles the C suite for the board in use, into the folder `objects`.
compile_suite() {
    # shellcheck disable=SC2016 # Make expands it.
    areas=$(make -s -f "$checkout/tests/c/areas.mk" --eval 'print: ; @echo $(call area_flags,$(AREAS))' print)
    rm -rf objects
    mkdir objects
    # shellcheck disable=SC2086 # The flags are separate words.
    (cd objects && quietly $cc $cflags -O2 -DFIRMWARE "$areas" -I"$library/src" -c "$checkout"/tests/c/*.c)
}

# Usage: passes_suite WHERE FILE...: the compiled suite passes, when it is linked with these.
passes_suite() {
    where=$1
    shift
    quietly link_for_board objects/*.o "$@" -o suite
    quietly emulate suite
    logged '^passed'
    echo "ok the C suite $where"
}

# Usage: imports_only PATTERN NM OBJECT: it needs only such symbols, and defines only nq_*.
imports_only() {
    quietly "$2" --extern-only "$3"
    logged ' T nq_search_next$'
    ! grep -vE " (T nq_.*|U ($1))\$" "$work/log" || fail "$3 has other symbols"
    echo "ok the library imports only $1"
}

# Usage: copy_source FOLDER
copy_source() {
    mkdir -p "$1"
    tar -C "$checkout" --exclude=./.git --exclude=target --exclude=./build -cf - . | tar -C "$1" -xf -
}

mkdir user
cp "$checkout"/tests/install/*.cmake "$checkout/tests/install/CMakeLists.txt" \
    "$checkout/examples/c/solve.c" user
bare_metal=-DCMAKE_TOOLCHAIN_FILE=$work/user/toolchain.cmake
