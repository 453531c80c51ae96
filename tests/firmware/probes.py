"""Takes each kind of measurement, through the goals of the Makefile beside this file."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from budgets import Job

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


class Prototype(NamedTuple):
    result: str
    name: str
    parameters: str


class Size(NamedTuple):
    flash: int
    ram: int


class Run(NamedTuple):
    """A whole program in the AVR simulator. Its RAM includes its deepest stack."""

    printed: str
    flash: int
    ram: int
    cycles: int


def make(core: str, *arguments: str) -> str:
    command = ["make", "-s", "--no-print-directory", "-C", str(HERE), f"CORE={core}", *arguments]
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False
    )
    if result.returncode:
        sys.exit(f"{' '.join(command)}\n{result.stdout}")
    return result.stdout


def figures(output: str) -> dict[str, int]:
    """The "name: number" lines. Of several with one name, the greatest counts."""
    lines = re.findall(r"^(.+): (\d+)$", output, re.MULTILINE)
    greatest: dict[str, int] = {}
    for name, number in lines:
        greatest[name] = max(int(number), greatest.get(name, 0))
    return greatest


def generate(core: str, name: str, lines: Iterable[str]) -> None:
    """Writes a source for the Makefile, unless that would only make it build again."""
    path = ROOT / "build" / "generated" / core / name
    text = "".join(line + "\n" for line in lines)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text("utf-8") != text:
        path.write_text(text, "utf-8")


def prototypes(core: str) -> list[Prototype]:
    """The functions that the header declares for this core, at any width."""
    found = re.findall(r"^(\w[\w ]*[ *])(nq_\w+)\(([^)]*)\);", make(core, "header"), re.MULTILINE)
    # A state's type depends on the width, so it is passed on as a plain pointer.
    return [
        Prototype(result, name, re.sub(r"struct \w+ \*", "void *", parameters))
        for result, name, parameters in dict.fromkeys(found)
    ]


def stack_depths(core: str) -> dict[str, int]:
    """The deepest that each function goes during the C suite."""
    wrappers, flags = ['#include "paint.h"'], []
    for result, name, parameters in prototypes(core):
        names = [] if parameters == "void" else re.findall(r"(\w+)(?:,|$)", parameters)
        body = f"PAINTED({result}, {name}, {', '.join(names)})"
        wrappers.append(f"{result}__real_{name}({parameters});")
        wrappers.append(f"{result}__wrap_{name}({parameters}) {{ {body} }}")
        flags.append(f"-Wl,--wrap={name}")
    generate(core, "painted.c", wrappers)
    generate(core, "painted.flags", flags)
    return figures(make(core, "stack"))


def state_sizes(core: str, jobs: Iterable[Job], width: int | None = None) -> dict[str, int]:
    """The memory that the caller holds, by the job's name."""
    prints = [f'printf("{job.name}: %lu\\n", (unsigned long)({job.state}));' for job in jobs]
    limit = f"#define NQ_MAX_N {width}" if width else ""
    includes = ["#include <stdio.h>", limit, '#include "nqueens.h"']
    generate(core, "state.c", [*includes, "int main(void) {", *prints, "}"])
    return figures(make(core, "state"))


def parse_size(output: str) -> Size:
    text, data, bss = map(int, output.splitlines()[-1].split()[:3])
    return Size(flash=text + data, ram=data + bss)


def linked_size(core: str, functions: Iterable[str]) -> Size:
    """Of an image that holds these functions and what they call."""
    return parse_size(make(core, "image", f"KEEP={' '.join(functions)}"))


def first_program_size(core: str) -> Size:
    return parse_size(make(core, "first"))


def run_on_avr(core: str, *arguments: str) -> Run:
    # What the build prints must not pass for the program's output.
    make(core, "archive")
    output = make(core, *arguments)
    seen = figures(output)
    return Run(
        output.partition("cycles: ")[0], parse_size(output).flash, seen["RAM"], seen["cycles"]
    )


def symbols(core: str) -> tuple[set[str], set[str]]:
    """What the archive exports, and what it imports."""
    found = re.findall(r"(?:GLOBAL|WEAK) +\w+ +(\w+) (\S+)", make(core, "symbols"))
    exports = {name for section, name in found if section != "UND"}
    return exports, {name for section, name in found if section == "UND"}


def source_files(core: str) -> set[str]:
    """Each file that gave the archive an instruction, inlined or not."""
    return set(re.findall(r"(\S+\.rs):$", make(core, "lines"), re.MULTILINE))
