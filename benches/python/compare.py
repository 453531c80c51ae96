"""Times examples/python/boards.py against one C call that lists the same boards.

After `make shared`: python3 benches/python/compare.py
"""

import runpy
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
C_PROGRAM = ROOT / "build/python-rival"
N = 16
ROUNDS = 3


def build_c_program() -> None:
    inputs = ["-Iinclude", "benches/python/list.c", "build/libnqueens.so"]
    command = ["cc", "-O2", *inputs, "-Wl,-rpath,$ORIGIN", "-o", str(C_PROGRAM)]
    subprocess.run(command, cwd=ROOT, check=True)


def is_in_order(boards: NDArray[np.uint8]) -> bool:
    # NumPy compares byte strings in lexicographic order.
    strings = boards.view(f"S{N}")
    return bool(np.all(strings[:-1] < strings[1:]))


def main() -> None:
    build_c_program()
    all_boards = runpy.run_path(str(ROOT / "examples/python/boards.py"))["all_boards"]
    python_seconds, c_seconds = [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        boards = all_boards(N)
        python_seconds.append(time.perf_counter() - start)
        c_seconds.append(float(subprocess.check_output([C_PROGRAM, str(N), str(len(boards))])))
    if not is_in_order(boards):
        sys.exit("the boards are out of order")

    python, c = min(python_seconds), min(c_seconds)
    print(f"{len(boards)} boards of n = {N}, in order")
    print(f"best of {ROUNDS}: Python {python:.3f} s, C {c:.3f} s, ratio {python / c:.2f}")


if __name__ == "__main__":
    main()
