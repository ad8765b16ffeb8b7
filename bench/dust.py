"""Dust beside numba and a 16-bit gather loop in C, on amounts from 0 to 1000.

tercet runs as the command, so its time includes starting and reading the room; the peers' does not.
`--json` makes it run every cell: the total alone needs only the cells near the purifier.
"""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba as numba_module
import numpy as np
from numpy.typing import NDArray

from bench.harness import Lap, Setup, Table, call, process, race

# numba's own annotations do not describe what its decorators return.
numba: Any = numba_module

Cells = NDArray[np.uint16]
GATHER_SOURCE = Path(__file__).resolve().parent.parent / "crates/dust/benches/gather.c"

# The side, the seconds, and how many times as fast as the C loop tercet aims to be.
SQUARES = [(1024, 1000, 2.0), (8192, 100, 2.0)]
# Rows, columns, seconds and the file's type: the command at its largest and on its worst shapes.
EXTREMES = [(16384, 16384, 32, "npy"), (8192, 8192, 32, "txt"), (4, 1 << 22, 32, "txt"), (1 << 23, 2, 32, "txt")]


def noise(rows: int, columns: int) -> Cells:
    """The purifier is in the middle, and its cells hold 0."""
    cells = np.random.default_rng(1).integers(0, 1001, (rows, columns), dtype=np.uint16)
    cells[rows // 2 - 1 : rows // 2 + 1, 0] = 0
    return cells


def room_file(setup: Setup, rows: int, columns: int, kind: str) -> Path:
    path = setup.work / f"dust-{rows}x{columns}.{kind}"
    if not path.exists() and kind == "npy":
        cells = noise(rows, columns).view(np.int16)
        cells[rows // 2 - 1 : rows // 2 + 1, 0] = -1
        np.save(path, cells)
    elif not path.exists():
        source = room_file(setup, rows, columns, "npy")
        process([setup.binary, "dust", source, "--seconds", "0", "--final", path])()
    return path


def tercet(setup: Setup, room: Path, seconds: int, threads: int) -> Callable[[], Lap]:
    flags = ["--json", "--seconds", str(seconds), "--threads", str(threads)]
    return process([setup.binary, "dust", room, *flags], lambda output: json.loads(output)["total"])


def gather_in_c(setup: Setup, cells: Cells, seconds: int) -> Callable[[], Lap]:
    program = setup.work / "gather"
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, GATHER_SOURCE], check=True)
    arguments = [str(number) for number in (*cells.shape, len(cells) // 2 - 1, seconds)]

    def lap() -> Lap:
        done = subprocess.run([program, *arguments], input=cells.tobytes(), capture_output=True, check=True)
        total, elapsed = done.stdout.split()
        return Lap(float(elapsed), int(total))

    return lap


def _share(amount: np.uint16) -> np.uint16:
    return np.uint16(amount // np.uint16(5))


share = numba.njit(inline="always")(_share)


def _spread(to: Cells, cells: Cells) -> None:
    """At a wall a cell is its own neighbour."""
    rows, last = cells.shape[0], cells.shape[1] - 1
    for index in numba.prange(rows):
        r: Any = np.int64(index)  # a parallel loop counts unsigned
        out, above, own, below = to[r], cells[max(r - 1, 0)], cells[r], cells[min(r + 1, rows - 1)]
        for c in range(last - 1):
            gained = share(above[c + 1]) + share(below[c + 1]) + share(own[c]) + share(own[c + 2])
            out[c + 1] = own[c + 1] - 4 * share(own[c + 1]) + gained
        for c, side in ((0, 1), (last, last - 1)):
            out[c] = own[c] - 3 * share(own[c]) + share(above[c]) + share(below[c]) + share(own[side])


def _blow(half: Cells) -> None:
    """One loop, in the rows from the purifier's to the wall's."""
    half[1:-1, 0] = half[2:, 0].copy()
    half[-1, :-1] = half[-1, 1:].copy()
    half[1:, -1] = half[:-1, -1].copy()
    half[0, 0] = 0
    half[0, 1:] = half[0, :-1].copy()


blow = numba.njit(_blow)
SPREAD = {1: numba.njit(_spread), 2: numba.njit(parallel=True)(_spread)}


def in_numba(first: Cells, seconds: int, threads: int) -> Callable[[], Lap]:
    upper = len(first) // 2 - 1

    def simulate(cells: Cells, spare: Cells, seconds: int) -> Cells:
        numba.set_num_threads(min(threads, numba.config.NUMBA_NUM_THREADS))
        for _ in range(seconds):
            SPREAD[threads](spare, cells)
            for beside in ((upper - 1, 0), (upper, 1), (upper + 1, 1), (upper + 2, 0)):
                spare[beside] += cells[beside] // 5
            blow(spare[upper::-1])
            blow(spare[upper + 1 :])
            cells, spare = spare, cells
        return cells

    def lap() -> Lap:
        cells, spare = first.copy(), first.copy()
        return call(lambda: simulate(cells, spare, seconds), lambda last: int(last.sum()))()

    simulate(first.copy(), first.copy(), 1)  # compiles
    return lap


def memory_floor(cells: Cells, seconds: int) -> Callable[[], Lap]:
    """Copying the room once a second: no loop that takes one second at a time can be faster."""
    spare = cells.copy()

    def copy() -> None:
        for _ in range(seconds):
            np.copyto(spare, cells)

    return call(copy)


def compare(setup: Setup, job: str, side: int, seconds: int, target: float) -> None:
    cells, room = noise(side, side), room_file(setup, side, side, "npy")
    rivals = {
        "tercet, one thread": tercet(setup, room, seconds, 1),
        "tercet, two threads": tercet(setup, room, seconds, 2),
        "C gather loop": gather_in_c(setup, cells, seconds),
        "numba, one thread": in_numba(cells, seconds, 1),
        "numba, two threads": in_numba(cells, seconds, 2),
        "copying the room each second": memory_floor(cells, seconds),
    }
    laps = race(rivals, rounds=3)
    table = Table(f"{job}, {seconds} seconds", "s", "10⁹ cell updates a second")
    for name, lap in laps.items():
        table.row(name, lap.seconds, cells.size * seconds / lap.seconds / 1e9)
    setup.headline(job, "a C loop", laps["C gather loop"].seconds / laps["tercet, one thread"].seconds, target)


def extremes(setup: Setup) -> None:
    table = Table("Room", "Seconds", "Reading, s", "One thread, s", "Two threads, s", "Peak bytes a cell")
    for rows, columns, seconds, kind in EXTREMES:
        room = room_file(setup, rows, columns, kind)
        reading = tercet(setup, room, 0, 1)()
        one, two = race({str(threads): tercet(setup, room, seconds, threads) for threads in (1, 2)}, 1).values()
        peak = max(one.peak_bytes, two.peak_bytes) / (rows * columns)
        table.row(f"{rows:,} by {columns:,}, `.{kind}`", seconds, reading.seconds, one.seconds, two.seconds, peak)


def run(setup: Setup) -> None:
    for side, seconds, target in SQUARES:
        if setup.wants(job := f"dust {side}²"):
            compare(setup, job, side, seconds, target)
    if setup.wants("extremes"):
        extremes(setup)
