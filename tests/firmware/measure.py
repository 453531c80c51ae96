#!/usr/bin/env python3
"""Measures flash, stack, state and instructions, and fails if a budget is exceeded.

It prints the tables of docs/embedded.md. With --write it puts them there, and with --check it
also fails if they are out of date. `make -C tests/firmware measure` runs it.
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DOC = ROOT / "docs/embedded.md"
CORES = {"cortex-m0": "M0", "cortex-m4f": "M4F", "rv32": "RV32"}

# Each job: its functions, and the memory that the caller holds for it, as a C expression.
FIRST_JOB = "List and print boards"
SOLVER_STATE = "sizeof(nq_complete) + 8 * NQ_COMPLETE_WORDS(8)"
LARGE_STATE = "sizeof(nq_large) + 8 * NQ_LARGE_WORDS(1000, 1000)"
JOBS = {
    FIRST_JOB: ("search_init search_next render", "sizeof(nq_search)"),
    "Search in slices, with masks": ("search_init_masked search_step", "sizeof(nq_search)"),
    "Fill a buffer with boards": ("search_init search_fill", "sizeof(nq_search)"),
    "Check a board": ("check", "0"),
    "Attacked squares": ("attacks", "0"),
    "Symmetries": ("transform is_fundamental", "0"),
    "Read a grid": ("parse", "0"),
    "Count with no workspace": ("count_search", "0"),
    "Count n = 14, least workspace": ("count", "4 * NQ_COUNT_MIN_WORDS(14)"),
    "Count in slices, likewise": (
        "counter_init counter_step tally_finish",
        "sizeof(nq_counter) + sizeof(nq_tally) + 4 * NQ_COUNT_MIN_WORDS(14)",
    ),
    "Count a puzzle in parts, likewise": (
        "count_min_words count_words counter_init_masked counter_units counter_select counter_step "
        "tally_add tally_finish",
        "sizeof(nq_counter) + 2 * sizeof(nq_tally) + 4 * NQ_COUNT_MIN_WORDS(14)",
    ),
    "Finish an 8×8 puzzle": ("complete_words complete_init complete_step", SOLVER_STATE),
    "Hints for 8×8": ("complete_init complete_hints", SOLVER_STATE),
    "One board by formula": ("large_column", "0"),
    "A random board, n = 1000": ("large_words large_init large_step", LARGE_STATE),
    "Check a board, n = 1000": ("large_init large_check", LARGE_STATE),
    "Status messages": ("status_message", "0"),
}
WHOLE = "The whole library"

# Budgets in bytes, on Cortex-M0.
FLASH_BUDGETS = {FIRST_JOB: 1024, WHOLE: 16 * 1024}
STACK_BUDGETS = {"nq_search_next": 128, "nq_render": 128}
STACK_BUDGET = 1024
SEARCH_BUDGET = 512

# The firmware example's RAM in bytes, stack included, on every core.
EXAMPLE_BUDGET = 2048
HINTS = "\n".join("Q....... ....+++. ...++..+ ..+..+.+ .++...++ .+.+..+. .+..++.. ..+++...".split())

# Each race on RV32: its name in instructions.c, and the most that it may take of plain C's count.
RACES = {
    "List the 724 boards of n = 10": ("enumerate", "plain enumerate", 1),
    "Count n = 14 in a workspace of 64 KiB": ("count in 64 KiB", "plain count", 1 / 3),
    "Count n = 14 in the least workspace": ("count in least", "plain count", None),
    "Count n = 14 with no workspace": ("count by search", "plain count", None),
}

# What every C runtime or compiler support library has. An allocator is not among them.
RUNTIME = re.compile(r"mem(cpy|move|set|cmp)|__aeabi_\w+|__\w+[sd]i[23]")

failures = []


def require(holds, failure):
    if not holds:
        failures.append(failure)


def run(*command):
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    if result.returncode:
        sys.exit(f"{' '.join(command)}\n{result.stdout}")
    return result.stdout


def make(core, *arguments):
    return run("make", "-s", "--no-print-directory", "-C", str(HERE), f"CORE={core}", *arguments)


def figures(output):
    """The "name: number" lines. Of several with one name, the last counts."""
    return {name: int(number) for name, number in re.findall(r"^(.+): (\d+)$", output, re.M)}


def prototypes():
    """The result type, name and parameters of each function in the header."""
    header = run("cc", "-E", "-P", str(ROOT / "include/nqueens.h"))
    return re.findall(r"^(\w[\w ]*[ *])(nq_\w+)\(([^)]*)\);", header, re.M)


def generate(name, text):
    path = ROOT / "build" / name
    path.parent.mkdir(exist_ok=True)
    if not path.exists() or path.read_text("utf-8") != text:
        path.write_text(text, "utf-8")


def generate_wrappers():
    lines = ['#include "paint.h"']
    for result, name, parameters in prototypes():
        arguments = (
            "" if parameters == "void" else ", ".join(re.findall(r"(\w+)(?:,|$)", parameters))
        )
        lines.append(f"{result}__real_{name}({parameters});")
        lines.append(
            f"{result}__wrap_{name}({parameters}) {{ PAINTED({result}, {name}, {arguments}) }}"
        )
    generate("painted.c", "\n".join(lines) + "\n")
    generate("painted.flags", "".join(f"-Wl,--wrap={name}\n" for _, name, _ in prototypes()))


def state_sizes():
    prints = "".join(
        f'printf("{job}: %lu\\n", (unsigned long)({size}));\n' for job, (_, size) in JOBS.items()
    )
    generate(
        "state.c", f'#include <stdio.h>\n#include "nqueens.h"\nint main(void) {{\n{prints}}}\n'
    )
    return figures(make("cortex-m0", "state"))


def linked_sizes(core, functions):
    """Flash and RAM of an image that holds these functions and what they call."""
    text, data, bss = (
        make(core, "image", f"KEEP={' '.join(functions)}").splitlines()[-1].split()[:3]
    )
    return int(text) + int(data), int(data) + int(bss)


def measure_core(core, jobs):
    """Each job's flash, each function's stack, and the symbols that the archive imports."""
    stack = figures(make(core, "stack"))
    for function in jobs[WHOLE]:
        if function not in stack:
            sys.exit(f"{core}: the suite never calls {function}")

    empty_flash, empty_ram = linked_sizes(core, [])
    flash = {}
    for job, functions in jobs.items():
        image_flash, image_ram = linked_sizes(core, functions)
        flash[job] = image_flash - empty_flash
        require(image_ram == empty_ram, f"{core}: '{job}' adds .data or .bss")

    symbols = re.findall(r"(?:GLOBAL|WEAK) +\w+ +(\w+) (\S+)", make(core, "symbols"))
    defined = {name for section, name in symbols if section != "UND"}
    imports = {name for section, name in symbols if section == "UND"}
    require(defined == set(jobs[WHOLE]), f"{core}: exports differ: {defined ^ set(jobs[WHOLE])}")
    for name in imports:
        require(RUNTIME.fullmatch(name), f"{core}: the archive imports {name}")
    return flash, stack, imports


def table(heading, rows):
    alignment = ["---"] + ["--:" if re.match(r"\d", cell) else "---" for cell in rows[0][1:]]
    return "\n".join("| " + " | ".join(row) + " |" for row in [heading, alignment, *rows])


def size_tables():
    jobs = {job: ["nq_" + name for name in names.split()] for job, (names, _) in JOBS.items()}
    exported = [name for _, name, _ in prototypes()]
    for function in exported:
        require(any(function in listed for listed in jobs.values()), f"{function} is in no job")
    jobs[WHOLE] = exported
    flash, stack, imports = zip(*(measure_core(core, jobs) for core in CORES))
    state = state_sizes()

    for job, budget in FLASH_BUDGETS.items():
        require(flash[0][job] <= budget, f"'{job}' takes {flash[0][job]} B of flash, over {budget}")
    for function in exported:
        used, budget = stack[0][function], STACK_BUDGETS.get(function, STACK_BUDGET)
        require(used <= budget, f"{function} takes {used} B of stack, over {budget}")
    require(state[FIRST_JOB] <= SEARCH_BUDGET, f"nq_search is over {SEARCH_BUDGET} B")

    rows = [
        [
            job,
            " ".join(f"`{name}`" for name in JOBS[job][0].split()) if job in JOBS else "all",
            *(str(on_core[job]) for on_core in flash),
            *(str(max(on_core[name] for name in functions)) for on_core in stack),
            str(state.get(job, "")),
        ]
        for job, functions in jobs.items()
    ]
    columns = [f"{what} {core}" for what in ("Flash", "Stack") for core in CORES.values()]
    imported = [
        [core, " ".join(f"`{name}`" for name in sorted(names))]
        for core, names in zip(CORES.values(), imports)
    ]
    return {
        "sizes": table(["Job", "`nq_` functions", *columns, "State"], rows),
        "imports": table(["Core", "Imports"], imported),
    }


def instruction_tables():
    counts = figures(make("rv32", "instructions"))
    races = []
    for race, (ours, plain, limit) in RACES.items():
        ratio = counts[ours] / counts[plain]
        require(
            limit is None or ratio <= limit, f"'{race}' takes {ratio:.3f} of plain C's instructions"
        )
        races.append([race, f"{counts[ours]:,}", f"{counts[plain]:,}", f"{ratio:.2f}"])
    steps = [
        [name.removeprefix("step "), f"{count:,}"]
        for name, count in counts.items()
        if name.startswith("step ")
    ]
    return {
        "races": table(["Job", "This library", "Plain C", "Ratio"], races),
        "steps": table(["Call, with a budget of 1 if it takes one", "Most instructions"], steps),
    }


def example_table():
    rows = []
    for core, name in CORES.items():
        output = make(core, "ram")
        require("92 boards" in output and HINTS in output, f"{core}: the example printed\n{output}")
        ram = figures(output)["RAM"]
        require(ram <= EXAMPLE_BUDGET, f"{core}: the example takes {ram} B of RAM")
        rows.append([name, str(ram)])
    return {"example": table(["Core", "RAM of the firmware example"], rows)}


def main():
    generate_wrappers()
    tables = size_tables() | example_table() | instruction_tables()
    print("\n\n".join(tables.values()))

    if "--write" in sys.argv or "--check" in sys.argv:
        page = DOC.read_text("utf-8")
        between_marks = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.S)
        updated = between_marks.sub(lambda mark: f"{mark[1]}{tables[mark[2]]}\n{mark[3]}", page)
        if "--write" in sys.argv:
            DOC.write_text(updated, "utf-8")
        else:
            require(
                updated == page,
                "docs/embedded.md is out of date: run tests/firmware/measure.py --write",
            )
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
