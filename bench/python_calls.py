"""What a call from Python costs beyond the engine, and what an array's layout costs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import tercet
from scipy import ndimage

from bench.harness import Lap, Setup, Table, call, race

CALLS = 1000
TARGET_MICROSECONDS = 10


def run(setup: Setup) -> None:
    if setup.wants("small"):
        small_calls()
    if setup.wants("layouts"):
        layouts()


def small_calls() -> None:
    """The binding's work does not grow with the array, but for zeroing the labels. So a whole call on
    one cell of land, plus that zeroing, is an upper bound on what it adds to the engine's time."""
    land = np.random.default_rng(0).random((50, 50)) < 0.5
    one_cell = np.ones((1, 1), bool)
    functions: dict[str, Callable[..., Any]] = {
        "count": tercet.count_islands,
        "label": tercet.label_islands,
        "measure": tercet.measure_islands,
    }
    rivals = {
        "zeros": _repeated(partial(np.zeros, land.shape, np.int32)),
        "scipy": _repeated(partial(ndimage.label, land, np.ones((3, 3)))),
    }
    for job, function in functions.items():
        rivals[job] = _repeated(partial(function, land))
        rivals[f"{job} one cell"] = _repeated(partial(function, one_cell))
    microseconds = {name: lap.seconds / CALLS * 1e6 for name, lap in race(rivals, 15).items()}

    table = Table("50×50 noise", "whole call, µs", "over the engine, at most, µs", f"under {TARGET_MICROSECONDS} µs")
    for job in functions:
        added = microseconds[f"{job} one cell"] + (microseconds["zeros"] if job == "label" else 0)
        table.row(job, microseconds[job], added, "met" if added < TARGET_MICROSECONDS else "MISSED")
    table.row("scipy.ndimage.label", microseconds["scipy"], "", "")


def layouts() -> None:
    land = np.random.default_rng(0).integers(0, 2, (1024, 1024), np.uint8).repeat(4, 0).repeat(4, 1)
    arrays = {
        "uint8": land,
        "uint8, Fortran order": np.asfortranarray(land),
        "uint8, every other column": land.repeat(2, 1)[:, ::2],
        "float32": land.astype("f4"),
        "float32, Fortran order": land.astype("f4", order="F"),
    }
    table = Table("4096², 4×4 blocks, one thread", "label, ms", "scipy, ms", "times as fast")
    for name, cells in arrays.items():
        rivals = {
            "tercet": call(partial(tercet.label_islands, cells, threads=1), lambda result: result[1]),
            "scipy": call(partial(ndimage.label, cells, np.ones((3, 3))), lambda result: result[1]),
        }
        ours, theirs = (lap.seconds * 1e3 for lap in race(rivals, 3).values())
        table.row(name, ours, theirs, theirs / ours)


def _repeated(work: Callable[[], object]) -> Callable[[], Lap]:
    def repeat() -> None:
        for _ in range(CALLS):
            work()

    return call(repeat)
