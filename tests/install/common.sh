# shellcheck shell=sh
# Shared by the scripts beside it. Each then works in a scratch folder outside the checkout.
set -eu

checkout=$(cd "$(dirname "$0")/../.." && pwd)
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

# Unpacks what `make dist` writes, as a team without Rust does. Sets bundle, zip and library.
# shellcheck disable=SC2034 # For the scripts that include this one.
unpack_dist() {
    quietly make -C "$checkout" dist
    quietly make -C "$checkout/examples/firmware" CORE=avr tools
    version=$(sed -n 's/^version=//p' "$checkout/build/dist/nqueens/library.properties")
    bundle=$work/unpacked/nqueens-$version-firmware
    zip=$checkout/build/nqueens-$version-arduino.zip
    library=$work/libraries/nqueens
    mkdir unpacked libraries
    tar -C unpacked -xzf "$checkout/build/nqueens-$version-firmware.tar.gz"
    unzip -q -d libraries "$zip"
    hide_rust
}

# Usage: copy_source FOLDER
copy_source() {
    mkdir -p "$1"
    tar -C "$checkout" --exclude=./.git --exclude=target --exclude=./build -cf - . | tar -C "$1" -xf -
}

mkdir user
cp "$checkout"/tests/install/*.cmake "$checkout/tests/install/CMakeLists.txt" \
    "$checkout/examples/c/solve.c" user
# shellcheck disable=SC2034 # For the scripts that include this one.
bare_metal=-DCMAKE_TOOLCHAIN_FILE=$work/user/toolchain.cmake
