"""Plays the sketch PuzzleToy on a simulated Uno. tests/install/toy builds it and runs this."""

import binascii
import itertools
import random
import unittest
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import uno
from uno import BLANK, SQUARES, Button, N, Square, Write

Squares = frozenset[Square]

# The rhythms of docs/toy.md. A queen under the cursor is dark for half of the second.
DARK, STEADY, WINKING, FLICKERING = "00000000", "11111111", "11111110", "10101010"
FLASHING, CURSOR = "11100000", "10001000"
CURSOR_ON_QUEEN, CURSOR_ON_CLASH = "11110000", "10100000"

# The top and middle rows of each grade's letter.
LETTERS = {
    (".######.", ".#####.."): "E",
    ("##....##", "##.##.##"): "M",
    (".##..##.", ".######."): "H",
}

SLOTS, SLOT_SIZE = 22, 23
HINT_HOLD, MENU_HOLD = 1000, 3100


def attacks(one: Square, other: Square) -> bool:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return one != other and (down == 0 or across == 0 or down == across)


SOLUTIONS = [
    frozenset(enumerate(columns))
    for columns in itertools.permutations(range(N))
    if all(len({c + way * row for row, c in enumerate(columns)}) == N for way in (1, -1))
]


def solution_of(clues: Squares) -> Squares:
    [solution] = [solution for solution in SOLUTIONS if clues <= solution]
    return solution


def grade_of(clues: Squares) -> str:
    """By the two rules of docs/play.md."""
    lines = [
        {square for square in SQUARES if square[axis] == i} for axis in (0, 1) for i in range(N)
    ]

    def finishes(may_strike: bool) -> bool:
        open_squares = {s for s in SQUARES if not any(attacks(s, clue) for clue in clues)}
        while True:
            left = [line & open_squares for line in lines]
            # A square that attacks all of a line's squares is lost. With just one, that is placing.
            sources = [line for line in left if may_strike or len(line) == 1]
            lost = {s for s in open_squares for line in sources if all(attacks(s, t) for t in line)}
            if not lost:
                return len(open_squares) == N
            open_squares -= lost

    return "E" if finishes(False) else "M" if finishes(True) else "H"


class Game(NamedTuple):
    clues: Squares
    played: Squares
    cursor: Square

    def rhythms(self) -> dict[Square, str]:
        """What the player should see."""
        queens = self.clues | self.played
        if queens in SOLUTIONS:
            return {s: self.rhythm_of(s) if s in queens else FLASHING for s in SQUARES}
        under_cursor = {DARK: CURSOR, FLICKERING: CURSOR_ON_CLASH}
        at_cursor = under_cursor.get(self.rhythm_of(self.cursor), CURSOR_ON_QUEEN)
        return {square: self.rhythm_of(square) for square in SQUARES} | {self.cursor: at_cursor}

    def rhythm_of(self, square: Square) -> str:
        if square not in self.played:
            return STEADY if square in self.clues else DARK
        is_attacked = any(attacks(square, queen) for queen in self.clues | self.played)
        return FLICKERING if is_attacked else WINKING

    def record(self, serial: int, grade: int = 0) -> bytes:
        """A slot, in the format of docs/toy.md."""
        masks = [
            sum(1 << column for column in range(N) if (row, column) in queens)
            for queens in (self.clues, self.played)
            for row in range(N)
        ]
        body = bytes([serial % 256, *masks, grade, *self.cursor])
        return b"Q" + body + binascii.crc_hqx(body, 0xFFFF).to_bytes(2, "little")


SAMPLE = Game(frozenset({(1, 4), (2, 7), (3, 5)}), frozenset({(0, 0)}), (5, 2))
# A hold for the menu passes a hint, which takes the cursor here.
SAMPLE_HINT = (6, 1)


def holding(records: Iterable[bytes]) -> bytes:
    return b"".join(records).ljust(len(BLANK), b"\xff")


def letter() -> str | None:
    lit = uno.lit()
    top, middle = ("".join(".#"[(row, column) in lit] for column in range(N)) for row in (0, 3))
    return LETTERS.get((top, middle))


def start_puzzle(grade: str, cursor: Square = (0, 0)) -> Game:
    """From the menu. The cursor stays where it was."""
    for _ in LETTERS:
        if letter() != grade:
            uno.press(Button.RIGHT)
    assert letter() == grade
    uno.press(Button.MIDDLE)
    uno.wait(1000)
    uno.await_beat()
    on_clue = (STEADY, CURSOR_ON_QUEEN)
    clues = frozenset(square for square, rhythm in uno.watch().items() if rhythm in on_clue)
    return Game(clues, frozenset(), cursor)


def first_game(grade: str, hesitation: int = 0, eeprom: bytes = BLANK) -> Game:
    uno.power_on(eeprom)
    uno.wait(hesitation)
    uno.press(Button.DOWN)
    return start_puzzle(grade)


def play(game: Game, square: Square) -> Game:
    """Takes the cursor to a square by the shortest way, which may wrap, and taps."""
    for axis, (on, back) in enumerate([(Button.DOWN, Button.UP), (Button.RIGHT, Button.LEFT)]):
        steps = (square[axis] - game.cursor[axis]) % N
        for button in [on] * steps if steps <= N // 2 else [back] * (N - steps):
            uno.press(button)
    uno.press(Button.MIDDLE)
    return Game(game.clues, (game.played ^ {square}) - game.clues, square)


def written(eeprom: bytes, writes: Iterable[Write]) -> bytes:
    contents = bytearray(eeprom)
    for address, byte in writes:
        contents[address] = byte
    return bytes(contents)


def cut_short(eeprom: bytes, writes: list[Write]) -> list[bytes]:
    """The EEPROM after a cut at each write: before it, once it has erased, and half way on."""
    states = []
    for done, (address, byte) in enumerate(writes):
        so_far = written(eeprom, writes[:done])
        states.append(so_far)
        states += [written(so_far, [Write(address, torn)]) for torn in (0xFF, byte | 0x55)]
    return list(dict.fromkeys(states))


class Playing(unittest.TestCase):
    def assert_shows(self, game: Game) -> None:
        self.assertEqual(uno.watch(), game.rhythms())

    def assert_shows_search(self) -> None:
        """It has just begun, with a queen in the corner."""
        self.assertEqual(uno.lit(), {(0, 0)})
        uno.wait(400)
        self.assertEqual(uno.lit(), {(0, 0), (1, 2), (2, 4)})

    def test_each_grade_is_played_to_its_end(self) -> None:
        uno.power_on(BLANK)
        self.assert_shows_search()
        cursor = (0, 0)
        for grade in "MHE":
            uno.press(Button.UP)
            game = start_puzzle(grade, cursor)
            self.assertEqual(grade_of(game.clues), grade)
            for square in sorted(solution_of(game.clues) - game.clues):
                self.assert_shows(game)
                game = play(game, square)
                uno.take_writes()
            self.assert_shows(game)
            cursor = game.cursor
            uno.wait(4100)
            self.assert_shows_search()

    def test_a_clue_stays_and_a_clash_flickers(self) -> None:
        uno.power_on(holding([SAMPLE.record(0)]))
        game = play(SAMPLE, (1, 4))
        self.assert_shows(game)
        self.assertEqual(uno.take_writes(), [])
        for _placed_then_lifted in range(2):
            game = play(game, (7, 0))
            self.assert_shows(game)

    def test_hints_point_at_each_move_and_play_none(self) -> None:
        game = first_game("H")
        solution = solution_of(game.clues)
        game = play(game, min(set(SQUARES) - solution))
        shapes = set()
        while game.clues | game.played != solution:
            uno.take_writes()
            uno.press(Button.MIDDLE, HINT_HOLD)
            uno.await_beat()
            seen = uno.watch()
            self.assertEqual(uno.take_writes(), [])
            [square] = [s for s in SQUARES if seen[s] in (CURSOR, CURSOR_ON_QUEEN, CURSOR_ON_CLASH)]
            self.assertIn(square, game.played - solution or solution - game.played - game.clues)
            queens = game.clues | game.played
            empty = set(SQUARES) - queens - {square}
            row, column = ({s for s in empty if s[axis] == square[axis]} for axis in (0, 1))
            flashing = {s for s in empty if seen[s] == FLASHING}
            shapes.add([row, column, row | column].index(flashing))
            is_forced = [
                all(any(attacks(s, q) for q in queens) for s in line) for line in (row, column)
            ]
            if square in game.played:
                self.assertEqual(flashing, row | column)
            elif any(is_forced):
                self.assertIn(flashing, list(itertools.compress((row, column), is_forced)))
            game = play(game._replace(cursor=square), square)
        self.assert_shows(game)
        self.assertGreater(len(shapes), 1)

    def test_the_menu_keeps_the_game_until_a_grade_is_chosen(self) -> None:
        uno.power_on(holding([SAMPLE.record(0, grade=2)]))
        uno.press(Button.MIDDLE, MENU_HOLD)
        self.assertEqual(letter(), "H")
        uno.press(Button.LEFT)
        self.assertEqual(letter(), "M")
        uno.press(Button.MIDDLE, HINT_HOLD)
        uno.await_beat()
        self.assert_shows(SAMPLE._replace(cursor=SAMPLE_HINT))
        self.assertEqual(uno.take_writes(), [])

    def test_a_glitch_is_no_press(self) -> None:
        uno.power_on(holding([SAMPLE.record(0)]))
        for button in Button:
            for is_closed, milliseconds in [(True, 10), (False, 40)]:
                uno.set_contact(button, is_closed)
                uno.wait(milliseconds)
        self.assert_shows(SAMPLE)

    def test_first_puzzles_differ(self) -> None:
        puzzles = {first_game("E", hesitation).clues for hesitation in range(0, 50, 5)}
        # Two of ten may well be alike: there are only 2,356 easy puzzles.
        self.assertGreaterEqual(len(puzzles), 9)

    def test_a_foreign_eeprom_is_no_game(self) -> None:
        noise = random.Random(1).randbytes(len(BLANK))
        for eeprom in [bytes(len(BLANK)), b"Q" * len(BLANK), noise]:
            uno.power_on(eeprom)
            self.assert_shows_search()
            game = first_game("E", eeprom=eeprom)
            self.assertEqual(uno.eeprom()[512:], eeprom[512:])
            uno.power_on(uno.eeprom())
            self.assert_shows(game)

    def test_a_damaged_save_gives_way_to_the_one_before(self) -> None:
        later = SAMPLE._replace(played=frozenset())
        eeprom = holding([SAMPLE.record(0), later.record(1)])
        uno.power_on(eeprom)
        self.assert_shows(later)
        for address in range(SLOT_SIZE, 2 * SLOT_SIZE):
            uno.power_on(written(eeprom, [Write(address, eeprom[address] ^ 1 << address % 8)]))
            self.assert_shows(SAMPLE)

    def test_the_slots_share_the_wear(self) -> None:
        uno.power_on(holding([SAMPLE.record(0)]))
        game, laps, wear = SAMPLE, 12, Counter[int]()
        for move in range(laps * SLOTS):
            game = play(game, game.cursor)
            wear.update(write.address for write in uno.take_writes())
            if move % 20 == 0:
                uno.power_on(uno.eeprom())
                self.assert_shows(game)
        self.assertLessEqual(max(wear.values()), 2 * laps)

    def assert_outlasts_cuts(self, eeprom: bytes, before: Game | None, after: Game) -> int:
        """The toy has just saved `after` over `eeprom`. Gives the number of cuts tried."""
        writes, saved = uno.take_writes(), uno.eeprom()
        self.assertEqual(written(eeprom, writes), saved)
        cuts = cut_short(eeprom, writes)
        for number, cut in enumerate(cuts):
            uno.power_on(cut)
            if before is None and cut != saved:
                self.assert_shows_search()
                continue
            game = after if cut == saved or before is None else before
            self.assert_shows(game)
            if number % 4 == 3 and game.clues | game.played not in SOLUTIONS:
                # The next save goes over the torn one, and must be found.
                game = play(game, game.cursor)
                uno.power_on(uno.eeprom())
                self.assert_shows(game)
        uno.power_on(saved)
        self.assert_shows(after)
        return len(cuts)

    def test_power_is_cut_at_each_write(self) -> None:
        cuts = self.assert_outlasts_cuts(BLANK, None, first_game("E"))

        # A used toy, where the ring and the serial number both wrap during the game.
        old = [SAMPLE.record(252 - (SLOTS - 3 - slot) % SLOTS) for slot in range(SLOTS)]
        eeprom = holding(old)
        uno.power_on(eeprom)
        uno.press(Button.MIDDLE, MENU_HOLD)
        game = start_puzzle("M", cursor=SAMPLE_HINT)
        cuts += self.assert_outlasts_cuts(eeprom, SAMPLE, game)
        solution = solution_of(game.clues)
        wrong = min(set(SQUARES) - solution)
        for square in [wrong, wrong, *sorted(solution - game.clues)]:
            eeprom, before = uno.eeprom(), game
            game = play(game, square)
            cuts += self.assert_outlasts_cuts(eeprom, before, game)
        print(f"{cuts} power cuts")


if __name__ == "__main__":
    unittest.main(verbosity=2)
