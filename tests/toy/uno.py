"""The toy as a player meets it: buttons that bounce, and LEDs that are on or off."""

import ctypes
import os
from enum import IntEnum
from typing import NamedTuple

EEPROM_SIZE = 1024
BLANK = b"\xff" * EEPROM_SIZE
N = 8
BEAT_TIME = 125

# The MAX7219's control registers.
DECODE_MODE, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 0x9, 0xB, 0xC, 0xF

# A row from the top, and a column from the left.
Square = tuple[int, int]
SQUARES = [(row, column) for row in range(N) for column in range(N)]


class Button(IntEnum):
    """By its pin."""

    UP = 2
    DOWN = 3
    LEFT = 4
    RIGHT = 5
    MIDDLE = 6


class Write(NamedTuple):
    address: int
    byte: int


simulator = ctypes.CDLL(os.environ["TOY_SIMULATOR"])
simulator.load_sketch.restype = simulator.run.restype = ctypes.c_bool
if not simulator.load_sketch(os.fsencode(os.environ["TOY_SKETCH"])):
    raise SystemExit("TOY_SKETCH is not an ELF file")
registers = (ctypes.c_uint8 * 16).in_dll(simulator, "max7219_registers")
closed_pins = ctypes.c_uint8.in_dll(simulator, "closed_pins")
write_count = ctypes.c_int.in_dll(simulator, "eeprom_write_count")


def power_on(eeprom: bytes) -> None:
    """Cuts the power, and starts the toy with this in its EEPROM."""
    assert len(eeprom) == EEPROM_SIZE
    simulator.power_on(eeprom)
    wait(BEAT_TIME // 2)


def wait(milliseconds: int) -> None:
    assert simulator.run(milliseconds), "the sketch crashed, or does not stop writing its EEPROM"


def eeprom() -> bytes:
    contents = ctypes.create_string_buffer(EEPROM_SIZE)
    simulator.read_eeprom(contents)
    return contents.raw


def take_writes() -> list[Write]:
    """The writes to the EEPROM since the last call, in order."""
    log = (ctypes.c_uint16 * 2 * write_count.value).in_dll(simulator, "eeprom_writes")
    write_count.value = 0
    return [Write(*write) for write in log]


def set_contact(button: Button, is_closed: bool) -> None:
    closed_pins.value = is_closed << button


def bounce_to(button: Button, is_closed: bool) -> None:
    for milliseconds in (1, 2, 3):
        for state in (is_closed, not is_closed):
            set_contact(button, state)
            wait(milliseconds)
    set_contact(button, is_closed)


def press(button: Button, milliseconds: int = 40) -> None:
    bounce_to(button, True)
    wait(milliseconds)
    bounce_to(button, False)
    wait(40)


def lit() -> frozenset[Square]:
    """The LEDs that are on. Digit 0 is the top row, and a digit's highest bit is on the left."""
    settings = [registers[name] for name in (DECODE_MODE, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST)]
    assert settings == [0, N - 1, 1, 0], f"the MAX7219 is not set up for a matrix: {settings}"
    return frozenset(
        (row, column) for row, column in SQUARES if registers[1 + row] << column & 0x80
    )


def await_beat() -> None:
    """After work of unknown length, waits for an LED to change, and then for mid-beat."""
    before = bytes(registers)
    for _ in range(200):
        wait(5)
        if bytes(registers) != before:
            return wait(BEAT_TIME // 2)
    raise AssertionError("the LEDs stand still")


def watch() -> dict[Square, str]:
    """Each LED's rhythm over a second, such as "11110000", turned to read highest."""
    beats = []
    for _ in range(8):
        beats.append(lit())
        wait(BEAT_TIME)
    seen = {square: "".join("01"[square in beat] for beat in beats) for square in SQUARES}
    return {square: max(on[i:] + on[:i] for i in range(8)) for square, on in seen.items()}
