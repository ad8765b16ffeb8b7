"""Each command at a usual size and at ten times that, on its worst shapes too."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.harness import Setup, Table, process, race

CELLS = 4_000_000
TIME_LIMIT = 2
SOLUTION = Path(__file__).resolve().parent.parent / "crates/cli/tests/cli/check/programs/route.py"
Array = NDArray[Any]
# What a job is called, its usual size, and the arguments for a size.
Job = tuple[str, int, Callable[[int], list[str | Path]]]


def saved(setup: Setup, name: str, make: Callable[[], Array], header: str = "") -> Path:
    path = setup.work / f"scaling-{name}"
    if not path.exists():
        if path.suffix == ".npy":
            np.save(path, make())
        else:
            rows = (",".join(map(str, row.tolist())) + "\n" for row in make())
            path.write_text(header + "".join(rows))
    return path


def noise(shape: tuple[int, int], below: int) -> Array:
    return np.random.default_rng(1).integers(0, below, shape, dtype=np.min_scalar_type(-below))


def square(cells: int) -> tuple[int, int]:
    return math.isqrt(cells), math.isqrt(cells)


def island_jobs(setup: Setup) -> Iterator[Job]:
    masks: dict[str, Callable[[int], Array]] = {
        "noise": lambda cells: noise(square(cells), 2),
        "checkerboard": lambda cells: (np.indices(square(cells)).sum(0) % 2).astype(bool),
        "one row": lambda cells: noise((1, cells), 2),
        "one column": lambda cells: noise((cells, 1), 2),
    }
    uses: dict[str, tuple[str, list[str | Path]]] = {
        "counted from CSV": ("csv", []),
        "measured and labelled": ("npy", ["--stats=/dev/null", "--labels", setup.work / "scaling-labels.tif"]),
    }

    def job(shape: str, use: str) -> Job:
        def arguments(cells: int) -> list[str | Path]:
            kind, flags = uses[use]
            mask = saved(setup, f"{shape}-{cells}.{kind}", lambda: masks[shape](cells).astype(np.int8))
            return ["islands", "--connectivity=4", *flags, mask]

        return f"islands: {shape}, {use}", CELLS, arguments

    return (job(shape, use) for use in uses for shape in masks)


def dust_jobs(setup: Setup) -> Iterator[Job]:
    def job(name: str, shape: Callable[[int], tuple[int, int]]) -> Job:
        def room(cells: int) -> Array:
            amounts = noise(shape(cells), 1001)
            amounts[1:3, 0] = -1
            return amounts

        def arguments(cells: int) -> list[str | Path]:
            return ["dust", "--json", "--seconds=100", saved(setup, f"room-{name}-{cells}.npy", lambda: room(cells))]

        return f"dust: {name}, 100 seconds", CELLS, arguments

    yield job("square", square)
    yield job("four rows", lambda cells: (4, cells // 4))
    yield job("two columns", lambda cells: (cells // 2, 2))


def street_grid(junctions: int) -> Array:
    ids = np.arange(math.isqrt(junctions) ** 2).reshape(square(junctions))
    starts = np.concatenate([ids[:, :-1].ravel(), ids[:-1].ravel()])
    ends = np.concatenate([ids[:, 1:].ravel(), ids[1:].ravel()])
    return np.stack([starts, ends, np.ones_like(starts)], axis=1)


def route_jobs(setup: Setup) -> Iterator[Job]:
    def job(name: str, size: int, make: Callable[[int], Array], header: str = "", *flags: str) -> Job:
        def arguments(size: int) -> list[str | Path]:
            file = saved(setup, f"{name}-{size}.csv", lambda: make(size), header)
            return ["route", "--json", f"--time-limit={TIME_LIMIT}", *flags, file]

        return f"route: {name}", size, arguments

    yield job("random table", 200, lambda stops: noise((stops, stops), 1000))
    yield job("all costs equal", 200, lambda stops: 7 - 7 * np.eye(stops, dtype=int))
    yield job("random points", 10_000, lambda stops: noise((stops, 2), 10**6), "x,y\n")
    yield job("points on a line", 10_000, lambda stops: noise((stops, 2), 10**6) * [1, 0], "x,y\n")
    yield job("all points equal", 10_000, lambda stops: np.ones((stops, 2), int), "x,y\n")
    visits = "--visit=" + ",".join(map(str, range(0, 99_000, 4_999)))
    yield job("20 stops on equal roads", 100_000, street_grid, "from,to,cost\n", "--undirected", visits)


def check_jobs(setup: Setup) -> Iterator[Job]:
    yield "check: a right solution", 50, lambda cases: ["check", "route", f"--cases={cases}", SOLUTION]
    folder = setup.work / "scaling-pairs"
    yield "gen: pairs of files", 20, lambda pairs: ["gen", "dust", f"--count={pairs}", "--out", folder]


def run(setup: Setup) -> None:
    table = Table("Job", "Usual size", "s", "MB", "Ten times: s", "MB", "Times the time")
    for jobs in [island_jobs, dust_jobs, route_jobs, check_jobs]:
        for name, size, arguments in jobs(setup):
            if setup.wants(name):
                rivals = {str(times): process([setup.binary, *arguments(times * size)]) for times in [1, 10]}
                usual, large = race(rivals, rounds=3, same_answer=False).values()
                figures = [figure for lap in (usual, large) for figure in (lap.seconds, lap.peak_bytes / 1e6)]
                table.row(name, size, *figures, large.seconds / usual.seconds)
