"""What every section shares: rivals run in turn, medians, peak memory, and printed tables."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Setup:
    """What a section is given."""

    section: str
    binary: Path
    work: Path
    """A folder for generated inputs, kept between runs."""
    data: Path | None
    only: str
    every: int = 1
    """Of a set of instances in the order of their size, one in so many is run."""
    headlines: list[dict[str, Any]] = field(default_factory=list)

    def wants(self, job: str) -> bool:
        return self.only in job

    def headline(self, job: str, peer: str, ratio: float, target: float | None = None) -> None:
        """Prints how many times as fast as `peer` tercet is, and keeps that for the chart."""
        verdict = "" if target is None else f" (target {target:g}: {'met' if ratio >= target else 'MISSED'})"
        print(f"\n**{job}: {ratio:.2f} times as fast as {peer}**{verdict}", flush=True)
        self.headlines.append({"job": job, "peer": peer, "ratio": ratio})
        if not self.only:
            (self.work / f"{self.section}.headlines.json").write_text(json.dumps(self.headlines))


@dataclass(frozen=True)
class Lap:
    """One run, or the median of several."""

    seconds: float
    answer: Any
    peak_bytes: int = 0


def call(work: Callable[[], Any], answer: Callable[[Any], Any] = lambda result: result) -> Callable[[], Lap]:
    """A rival in this process. `answer` sums up its result, off the clock, for comparison."""

    def lap() -> Lap:
        start = time.perf_counter()
        result = work()
        return Lap(time.perf_counter() - start, answer(result))

    return lap


# A child's peak memory counts what its parent held, so a bare interpreter stands in between.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - start} {usage.ru_maxrss}", end="")
sys.exit(os.waitstatus_to_exitcode(status))
"""


def process(command: Sequence[str | Path], answer: Callable[[str], Any] = str.strip) -> Callable[[], Lap]:
    """A rival in a process of its own, with its peak memory. `answer` reads its standard output."""

    def lap() -> Lap:
        done = subprocess.run([sys.executable, "-IS", "-c", LAUNCHER, *command], capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        output, figures = done.stdout.rsplit("\n", 1)
        seconds, peak = figures.split()
        return Lap(float(seconds), answer(output), int(peak) * (1 if sys.platform == "darwin" else 1024))

    return lap


def race(rivals: Mapping[str, Callable[[], Lap]], rounds: int, *, same_answer: bool = True) -> dict[str, Lap]:
    """Runs the rivals in turn and gives each its median time. An answer of None is not compared."""
    laps: dict[str, list[Lap]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, rival in rivals.items():
            laps[name].append(rival())
    answers = [(name, lap.answer) for name, own in laps.items() for lap in own if lap.answer is not None]
    if same_answer and any(answer != answers[0][1] for _, answer in answers):
        raise SystemExit(f"the answers differ: {answers}")
    return {
        name: Lap(statistics.median(lap.seconds for lap in own), own[-1].answer, max(lap.peak_bytes for lap in own))
        for name, own in laps.items()
    }


class Table:
    """A Markdown table, printed row by row. Floats get three significant digits."""

    def __init__(self, *columns: str) -> None:
        print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)

    def row(self, *cells: object) -> None:
        print(f"| {' | '.join(map(_shown, cells))} |", flush=True)


def compare(setup: Setup, job: str, laps: dict[str, Lap], target: float) -> None:
    """Prints a race of tercet, which comes first, against one peer, and its headline."""
    (_, ours), (peer, theirs) = laps.items()
    Table("Job", "tercet, s", f"{peer}, s").row(job, ours.seconds, theirs.seconds)
    setup.headline(job, peer, theirs.seconds / ours.seconds, target)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.3g}" if abs(cell) < 999 else f"{cell:,.0f}"
    return f"{cell:,}" if type(cell) is int else str(cell)
