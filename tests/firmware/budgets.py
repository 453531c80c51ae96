"""The rows of the tables in docs/sizes.md, and the most that each may cost.

Sizes are bytes on Cortex-M0, unless a comment says otherwise.
"""

from typing import NamedTuple

KIB = 1024


class Job(NamedTuple):
    """A row of the size table."""

    name: str
    # The functions that it calls, without `nq_`.
    calls: str
    flash_budget: int
    # The memory that the caller holds for it, as a C expression.
    state: str = "0"

    @property
    def functions(self) -> list[str]:
        return ["nq_" + name for name in self.calls.split()]

    def at_width(self, width: int) -> "Job":
        """The job as a program that defines NQ_MAX_N links it."""
        return self._replace(calls=" ".join(f"{name}_{width}" for name in self.calls.split()))


SEARCH_STATE = "sizeof(nq_search)"
COUNT_WORKSPACE = "4 * NQ_COUNT_MIN_WORDS(14)"
SOLVER_STATE = "sizeof(nq_complete) + 8 * NQ_COMPLETE_WORDS(8)"
LARGE_STATE = "sizeof(nq_large) + 8 * NQ_LARGE_WORDS(1000, 1000)"

FIRST_JOB = Job("List and print boards", "search_init search_next render", KIB, SEARCH_STATE)
TOY_JOB = Job(
    "The toy of the firmware example",
    "search_init search_step search_partial allowed maker_init maker_step coach_init coach_move",
    6 * KIB,
    "sizeof(nq_coach)",
)
JOBS = [
    FIRST_JOB,
    Job(
        "Search in slices, with masks",
        "search_init_masked search_step search_partial",
        1280,
        SEARCH_STATE,
    ),
    Job("Fill a buffer with boards", "search_init search_fill", 896, SEARCH_STATE),
    Job(
        "List a sparse 8×8 puzzle",
        "list_min_words list_words list_init list_fill list_split",
        9728,
        "sizeof(nq_list) + 8 * NQ_LIST_MIN_WORDS(8)",
    ),
    Job("Print many boards", "render_many", 512),
    Job("Check a board", "check", 384),
    Job("Attacked squares", "attacks", 640),
    Job("Symmetries", "transform is_fundamental", 896),
    Job("Read a grid", "parse", 640),
    Job("Read and print a puzzle", "parse_puzzle render_puzzle", KIB),
    Job("Count with no workspace", "count_search", 1280),
    Job("Count n = 14, least workspace", "count", 6656, COUNT_WORKSPACE),
    Job(
        "Count in slices, likewise",
        "counter_init counter_step tally_finish",
        6656,
        f"sizeof(nq_counter) + sizeof(nq_tally) + {COUNT_WORKSPACE}",
    ),
    Job(
        "Count a puzzle in parts, likewise",
        "count_min_words count_words counter_init_masked counter_units counter_select counter_step "
        "counter_select_shard tally_add tally_finish",
        7 * KIB,
        f"sizeof(nq_counter) + 2 * sizeof(nq_tally) + {COUNT_WORKSPACE}",
    ),
    Job(
        "Count an 8×8 puzzle",
        "count_puzzle_words count_puzzle puzzle_counter_init puzzle_counter_step",
        6144,
        "sizeof(nq_puzzle_counter) + 8 * NQ_COMPLETE_WORDS(8)",
    ),
    Job("Finish an 8×8 puzzle", "complete_words complete_init complete_step", 5632, SOLVER_STATE),
    Job("Hints for 8×8", "complete_init complete_hints", 5888, SOLVER_STATE),
    Job("Masks from a position", "allowed", 768),
    Job("Make puzzles", "maker_init maker_step", 3 * KIB, "sizeof(nq_maker)"),
    Job("Grade, and the next move", "coach_init coach_grade coach_move", 3584, "sizeof(nq_coach)"),
    Job(
        "The next move, and its strikes",
        "coach_init coach_move explanation_init explanation_step",
        4 * KIB,
        "sizeof(nq_coach) + sizeof(nq_explanation)",
    ),
    Job(
        "The next move, by trial too",
        "coach_init coach_move explanation_init explanation_trial",
        5632,
        "sizeof(nq_coach) + sizeof(nq_explanation)",
    ),
    Job(
        "The next move by the solver, 8×8",
        "coach_init coach_move_exact",
        8 * KIB,
        "sizeof(nq_coach) + 8 * NQ_COMPLETE_WORDS(8)",
    ),
    TOY_JOB,
    Job("One board by formula", "large_column", 192),
    Job("A random board, n = 1000", "large_words large_init large_step", 10752, LARGE_STATE),
    Job("Check a board, n = 1000", "large_init large_check", 1280, LARGE_STATE),
    Job("Status messages", "status_message", 512),
]

NARROW_WIDTHS = [8, 16]
# With NQ_MAX_N 8, by core. With NQ_MAX_N 16 a job may take this share more.
NARROW_FLASH = {
    FIRST_JOB: {"cortex-m0": 600, "avr": 1100},
    TOY_JOB: {"cortex-m0": 3584, "avr": 6144},
}
MORE_FLASH_AT_16 = 0.15
# With NQ_MAX_N 8, on both of those cores.
NARROW_STATE = {"sizeof(nq_search)": 48, "sizeof(nq_maker)": 64, "sizeof(nq_coach)": 64}
# The cycles to list the 92 boards on an AVR, as a multiple of plain C's.
AVR_CYCLES_RATIO = 1.5

STACK_OF = {"nq_search_next": 128, "nq_render": 128}
STACK_OF_OTHERS = KIB
SEARCH_STATE_SIZE = 528

# On every core, with the stack. On an ATtiny85, the linker and the simulator hold it to the chip.
TOY_RAM = 2 * KIB
# With the start-up code and `puts`.
FIRST_PROGRAM_AVR_FLASH = 3584


class Race(NamedTuple):
    """The library against plain C, in RV32 instructions."""

    name: str
    # The names under which instructions.c prints the two counts.
    ours: str
    plain: str
    ratio_budget: float


RACES = [
    Race("List the 724 boards of n = 10", "enumerate", "plain enumerate", 0.79),
    Race("Count n = 14 by the join, in 64 KiB", "join in 64 KiB", "plain count", 1 / 3),
    Race("Count n = 14 in the least workspace", "count in least", "plain count", 0.5),
    Race("Count n = 14 with no workspace", "count by search", "plain count", 0.45),
    Race("Hints for 8×8, against listing every solution", "hints 8x8", "hints 8x8 by search", 3),
]

# To make an 8×8 puzzle of any grade, on RV32.
MEAN_PUZZLE_INSTRUCTIONS = 2_000_000

# The watchdog table: the most RV32 instructions of a call with a budget of 1, by the name under
# which instructions.c prints the dearest that it finds.
PLAY_CALLS = (
    "`nq_maker_step`, `nq_coach_grade`, `nq_coach_move`, `nq_explanation_step`, "
    "`nq_explanation_trial`"
)
STEP_CEILINGS = {
    "`nq_search_init_masked`, n = 32": 450,
    "`nq_search_step`, n = 32": 600,
    f"{PLAY_CALLS}, n = 8": 13_500,
    f"{PLAY_CALLS}, n = 16": 42_000,
    f"{PLAY_CALLS}, n = 32": 150_000,
    "`nq_render_puzzle`, n = 64": 185_000,
    "`nq_parse_puzzle`, n = 64": 275_000,
    "`nq_coach_init`, n = 32": 24_000,
    "`nq_coach_move_exact`, n = 32": 150_000,
    "`nq_complete_init`, n = 64": 800,
    "`nq_complete_step`, n = 8": 330,
    "`nq_complete_hints`, n = 8": 700,
    "`nq_complete_step`, n = 16": 60_000,
    "`nq_complete_hints`, n = 16": 60_000,
    "`nq_complete_step`, n = 64": 235_000,
    "`nq_complete_hints`, n = 64": 235_000,
    "`nq_list_fill`, n = 8": 4_500,
    "`nq_list_fill`, n = 32": 120_000,
    "`nq_counter_init`, n = 28": 115_000,
    "`nq_counter_step`, n = 8": 12_500,
    "`nq_counter_step`, n = 14": 55_000,
    "`nq_puzzle_counter_step`, n = 8": 330,
    "`nq_large_step`, any n": 235_000,
    "`nq_large_step`, n = 1000, over 64 rows open": 1_700,
    "`nq_large_check`, n = 1000": 480,
}
# Some step must reach this share. If none does, the ceiling is too high or the positions too easy.
LEAST_SHARE_OF_CEILING = 0.75
