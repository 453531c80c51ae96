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

# Usage: setting CORE MAKE_EXPRESSION [VARIABLE=VALUE], from the firmware example's settings.
setting() {
    make -s -f "$checkout/examples/firmware/cores.mk" CORE="$1" RAM_SIZE=2K STACK_SIZE=1K \
        --eval "print: ; @echo $2" print ${3:+"$3"}
}

# Usage: for_core CORE COMMAND...: runs it with that core's compiler in the environment.
# shellcheck disable=SC2016 # Make expands the settings.
for_core() (
    CC=$(setting "$1" '$(CROSS)gcc')
    CFLAGS=$(setting "$1" '$(wordlist 2,99,$(FIRMWARE_CC))')
    LDFLAGS=$(setting "$1" '$(FIRMWARE_LDFLAGS)')
    export CC CFLAGS LDFLAGS
    shift
    "$@"
)

# Usage: emulate CORE IMAGE
# shellcheck disable=SC2016,SC2046 # Make expands the setting, into separate words.
emulate() {
    timeout 120 $(setting "$1" '$(EMULATE)') "$2"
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
