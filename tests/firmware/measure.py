#!/usr/bin/env python3
"""Measures the library on each core, prints the tables of docs/sizes.md, and fails if a
budget of budgets.py is exceeded."""

import argparse
import functools
import math
import re
import sys
from collections.abc import Callable, Sequence

import budgets
import probes
from budgets import FIRST_JOB, JOBS, Job

DOC = probes.ROOT / "docs/sizes.md"
CORES = {"cortex-m0": "M0", "cortex-m4f": "M4F", "rv32": "RV32", "avr": "AVR"}
BUDGETED_CORE = "cortex-m0"
SMALL_CORES = ["cortex-m0", "avr"]
# The cell of a job that a core lacks.
LEFT_OUT = "–"

# What every C runtime or compiler support library has. An allocator is not among them.
RUNTIME = re.compile(r"mem(cpy|move|set|cmp)|__aeabi_\w+|__\w+[hsd]i[234]|__do_copy_data")
# In src/simd/, only the names of the kernels and the solver's plain loops belong on bare metal.
VECTOR_SOURCE = re.compile(r"src/(.*/vector/|simd/(?!(kernel|sweep)\.rs$))")
# Passages of the toy's game: the search, a hint to lift a queen, one to place one, and the end.
TOY_SAYS = [
    "Q.......\n..Q.....\n....Q...\n.Q......\n.......Q\n",
    "!!++++++\n.+..Q...\n",
    ".....Q..\n........\n........\n+o++++++\n",
    "solved\n",
]

# Another compiler moves every figure a little, which does not make the page wrong.
DOC_TOLERANCE = 0.05

# Markdown tables, by the names of their marks in the page.
Tables = dict[str, str]

failures: list[str] = []


def require(holds: object, failure: str) -> None:
    if not holds:
        failures.append(failure)


def require_within(used: float, budget: float, what: str) -> None:
    require(used <= budget, f"{what} is {used:g}, over its budget of {budget:g}")


def table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    alignment = ["--:" if str(cell)[0].isdigit() else "---" for cell in rows[0]]
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [heading, alignment, *rows])


def code(names: Sequence[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


@functools.cache
def declared(core: str) -> list[str]:
    return [prototype.name for prototype in probes.prototypes(core)]


def plain(symbol: str) -> str:
    """The name that a program writes, whatever its width."""
    return re.sub(r"_\d+$", "", symbol)


@functools.cache
def stack_depths(core: str) -> dict[str, int]:
    return probes.stack_depths(core)


def has(core: str, job: Job) -> bool:
    return set(job.functions) <= set(declared(core))


@functools.cache
def added_size(core: str, job: Job) -> probes.Size:
    """What the job adds to an empty image."""
    size, empty = probes.linked_size(core, job.functions), probes.linked_size(core, [])
    return probes.Size(size.flash - empty.flash, size.ram - empty.ram)


def archive_tables() -> Tables:
    rows = []
    for core, label in CORES.items():
        exports, imports = probes.symbols(core)
        differing = exports ^ set(declared(core))
        require(not differing, f"{core}: the archive and the header differ in {differing}")
        for name in imports:
            require(RUNTIME.fullmatch(name), f"{core}: the archive imports {name}")
        rows.append([label, code(sorted(imports))])

    sources = probes.source_files(BUDGETED_CORE)
    require("src/ffi/search.rs" in sources, "the archive's line table names no source")
    for source in sources:
        require(not VECTOR_SOURCE.match(source), f"vector code reaches bare metal: {source}")
    return {"imports": table(["Core", "Imports"], rows)}


def flash_tables() -> Tables:
    for function in declared(BUDGETED_CORE):
        require(any(plain(function) in job.functions for job in JOBS), f"{function} is in no job")

    def flash(core: str, job: Job) -> int | str:
        if not has(core, job):
            return LEFT_OUT
        size = added_size(core, job)
        # An AVR reads its constants from RAM.
        require(core == "avr" or size.ram == 0, f"{core}: '{job.name}' adds .data or .bss")
        if core == BUDGETED_CORE:
            require_within(size.flash, job.flash_budget, f"{core}: the flash of '{job.name}'")
        return size.flash

    rows = [
        [job.name, code(job.calls.split()), *(flash(core, job) for core in CORES), job.flash_budget]
        for job in JOBS
    ]
    return {"flash": table(["Job", "`nq_` functions", *CORES.values(), "Budget on M0"], rows)}


def ram_tables() -> Tables:
    stacks = {core: stack_depths(core) for core in CORES}
    for core, stack in stacks.items():
        if uncalled := set(declared(core)) - stack.keys():
            sys.exit(f"{core}: the suite never calls {uncalled}")
    for function, used in stacks[BUDGETED_CORE].items():
        budget = budgets.STACK_OF.get(plain(function), budgets.STACK_OF_OTHERS)
        require_within(used, budget, f"{BUDGETED_CORE}: the stack of {function}")

    state = probes.state_sizes(BUDGETED_CORE, JOBS)
    require_within(state[FIRST_JOB.name], budgets.SEARCH_STATE_SIZE, "the size of nq_search")

    def deepest(core: str, job: Job) -> int | str:
        return max(stacks[core][name] for name in job.functions) if has(core, job) else LEFT_OUT

    def constants(job: Job) -> int | str:
        return added_size("avr", job).ram if has("avr", job) else LEFT_OUT

    rows = [
        [job.name, state[job.name], *(deepest(core, job) for core in CORES), constants(job)]
        for job in JOBS
    ]
    columns = [f"Stack {label}" for label in CORES.values()]
    return {"ram": table(["Job", "State", *columns, "Constants AVR"], rows)}


def narrow_tables() -> Tables:
    jobs = [job for job in JOBS if has(BUDGETED_CORE, job.at_width(8))]
    tables = {}
    for width in budgets.NARROW_WIDTHS:
        allowance = 1 if width == 8 else 1 + budgets.MORE_FLASH_AT_16
        for job, by_core in budgets.NARROW_FLASH.items():
            for core, budget in by_core.items():
                flash = added_size(core, job.at_width(width)).flash
                require_within(flash, budget * allowance, f"{core}, {width}: '{job.name}'")
        state = probes.state_sizes(BUDGETED_CORE, jobs, width)
        rows = []
        for job in jobs:
            linked = job.at_width(width)
            sizes = [added_size(core, linked).flash for core in CORES]
            stacks = [max(stack_depths(core)[f] for f in linked.functions) for core in SMALL_CORES]
            rows.append([job.name, *sizes, state[job.name], *stacks])
        flashes = [f"Flash {label}" for label in CORES.values()]
        stack_labels = [f"Stack {CORES[core]}" for core in SMALL_CORES]
        heading = [f"With `NQ_MAX_N {width}`", *flashes, "State", *stack_labels]
        tables[f"width {width}"] = table(heading, rows)

    states = [Job(name, "", 0, name) for name in budgets.NARROW_STATE]
    for core in SMALL_CORES:
        for name, size in probes.state_sizes(core, states, 8).items():
            require_within(size, budgets.NARROW_STATE[name], f"{core}, 8: {name}")
    return tables


def race_tables() -> Tables:
    idle, ours, plain_c = (probes.run_on_avr("avr", "race", f"RACER={racer}") for racer in range(3))
    costs = {
        "Flash": (ours.flash - idle.flash, plain_c.flash - idle.flash),
        "RAM, with the stack": (ours.ram - idle.ram, plain_c.ram - idle.ram),
        "Cycles": (ours.cycles - idle.cycles, plain_c.cycles - idle.cycles),
    }
    our_cycles, plain_cycles = costs["Cycles"]
    require_within(our_cycles / plain_cycles, budgets.AVR_CYCLES_RATIO, "avr: the ratio of cycles")
    rows = [[name, f"{a:,}", f"{b:,}", f"{a / b:.2f}"] for name, (a, b) in costs.items()]
    return {
        "race": table(["The 92 boards on an ATmega328P", "This library", "Plain C", "Ratio"], rows)
    }


def example_tables() -> Tables:
    first_flash, toy_ram, games = {}, {}, set()
    for core in CORES:
        first_flash[core] = probes.first_program_size(core).flash
        output = probes.make(core, "ram")
        games.add(output.rpartition("RAM: ")[0])
        for passage in TOY_SAYS:
            require(passage in output, f"{core}: the toy never prints {passage!r}")
        toy_ram[core] = probes.figures(output)["RAM"]
        require_within(toy_ram[core], budgets.TOY_RAM, f"{core}: the RAM of the toy")
    tiny = probes.run_on_avr("attiny85", "toy")
    games.add(tiny.printed)
    require(len(games) == 1, "the toy plays differently on different cores")
    require_within(first_flash["avr"], budgets.FIRST_PROGRAM_AVR_FLASH, "avr: the first program")
    rows = [
        ["Flash of the first program", *first_flash.values()],
        ["RAM of the toy", *toy_ram.values()],
    ]
    return {
        "example": table(["Whole program", *CORES.values()], rows),
        "tiny": table(
            ["On an ATtiny85", "Flash", "RAM"], [["The whole toy", tiny.flash, tiny.ram]]
        ),
    }


def instruction_tables() -> Tables:
    counts = probes.figures(probes.make("rv32", "instructions"))
    races = []
    for race in budgets.RACES:
        ours, plain = counts[race.ours], counts[race.plain]
        require_within(ours / plain, race.ratio_budget, f"the ratio of '{race.name}'")
        races.append([race.name, f"{ours:,}", f"{plain:,}", f"{ours / plain:.2f}"])
    steps = []
    dearest = {name[len("step ") :]: counts[name] for name in counts if name.startswith("step ")}
    unbounded = dearest.keys() - budgets.STEP_CEILINGS.keys()
    require(not unbounded, f"these have no ceiling: {unbounded}")
    for call, ceiling in budgets.STEP_CEILINGS.items():
        require_within(dearest[call], ceiling, f"the dearest step of {call}")
        is_near = dearest[call] >= ceiling * budgets.LEAST_SHARE_OF_CEILING
        require(is_near, f"no step of {call} comes near its ceiling")
        steps.append([call, f"{ceiling:,}", f"{dearest[call]:,}"])
    making = []
    for grade in ["easy", "medium", "hard"]:
        mean, worst = counts[f"make {grade}, mean"], counts[f"make {grade}, worst"]
        require_within(mean, budgets.MEAN_PUZZLE_INSTRUCTIONS, f"making a puzzle that is {grade}")
        making.append([grade, f"{mean:,}", f"{worst:,}"])
    return {
        "making": table(["Grade", "Mean", "Worst"], making),
        "races": table(["Job", "This library", "Plain C", "Ratio"], races),
        "steps": table(
            ["Call, with a budget of 1 if it takes one", "Ceiling", "Costliest found"], steps
        ),
    }


PARTS: dict[str, Callable[[], Tables]] = {
    "archive": archive_tables,
    "flash": flash_tables,
    "narrow": narrow_tables,
    "race": race_tables,
    "ram": ram_tables,
    "example": example_tables,
    "instructions": instruction_tables,
}


def page_with(page: str, tables: Tables) -> str:
    for name, text in tables.items():
        before, rest = page.split(f"<!-- {name} -->\n")
        page = f"{before}<!-- {name} -->\n{text}\n{rest[rest.index('<!-- end -->') :]}"
    return page


def says_the_same(page: str, other: str) -> bool:
    """Whether two pages differ only in figures, and in those only a little."""
    figure = re.compile(r"(?<=\| )\d[\d,.]*(?= \|)")

    def values(text: str) -> list[float]:
        return [float(found.replace(",", "")) for found in figure.findall(text)]

    return figure.sub("", page) == figure.sub("", other) and all(
        math.isclose(old, new, rel_tol=DOC_TOLERANCE)
        for old, new in zip(values(page), values(other), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="measure just this part")
    parser.add_argument("--write", action="store_true", help="put the tables in the page")
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date")
    options = parser.parse_args()

    tables: Tables = {}
    for part in options.only or PARTS:
        tables |= PARTS[part]()
    print("\n\n".join(tables.values()))

    page = DOC.read_text("utf-8")
    if options.write:
        DOC.write_text(page_with(page, tables), "utf-8")
    elif options.check:
        require(
            says_the_same(page, page_with(page, tables)),
            "docs/sizes.md is out of date: run tests/firmware/measure.py --write",
        )
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
