"""Loads every board into NumPy, and prints it. After `make shared`: python3 boards.py [N]"""

import re
import sys
from ctypes import CDLL, byref, c_char, c_char_p, c_size_t, c_uint32, c_uint64
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BATCH = 1024
ROOT = Path(__file__).resolve().parents[2]
HEADER = (ROOT / "include/nqueens.h").read_text("utf-8")
STATE_WORDS = int(re.findall(r"struct nq_list {\s*uint64_t opaque\[(\d+)\]", HEADER)[0])
nq = CDLL(str(ROOT / "build/libnqueens.so"))
nq.nq_count_words.restype = nq.nq_list_words.restype = c_size_t
nq.nq_status_message.restype = c_char_p


def check(status: int) -> None:
    if status < 0:
        raise ValueError(nq.nq_status_message(status).decode())


def all_boards(n: int) -> NDArray[np.uint8]:
    """Each row is a board: the columns of its queens. They come in lexicographic order."""
    state, total, stored = (c_uint64 * STATE_WORDS)(), c_uint64(), c_size_t()
    check(nq.nq_list_init(state, n, None, 0))
    scratch = (c_uint32 * nq.nq_count_words(n))()
    check(nq.nq_count(n, scratch, c_size_t(len(scratch)), byref(total)))
    boards = np.empty((total.value, n), np.uint8)
    words, filled = c_size_t(nq.nq_list_words(n)), 0
    work = (c_uint64 * words.value)()
    while (rest := boards[filled:]).size:
        budget, capacity = byref(c_uint32(2**32 - 1)), c_size_t(rest.size)
        check(nq.nq_list_fill(state, budget, work, words, rest.ctypes, capacity, byref(stored)))
        filled += stored.value
    return boards


def as_text(boards: NDArray[np.uint8]) -> bytes:
    """Grids of Q and ., with an empty line between each two."""
    boards = np.ascontiguousarray(boards, np.uint8)
    count, n = boards.shape
    text = (c_char * (count * (n * (n + 1) + 1)))()
    check(nq.nq_render_many(boards.ctypes, n, c_size_t(count), text, c_size_t(len(text)), None))
    return bytes(text.value)


if __name__ == "__main__":
    found = all_boards(int(sys.argv[1]) if sys.argv[1:] else 8)
    for start in range(0, len(found), BATCH):
        sys.stdout.buffer.write(as_text(found[start : start + BATCH]) + b"\n")
    print(f"{len(found)} boards")
