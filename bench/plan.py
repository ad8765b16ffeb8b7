"""Plans for fleets: tercet beside PyVRP, VROOM and OR-Tools, each on one thread and a core of its own.

`--only` takes words: parts (short, long, proof, large), sets, solvers, or pieces of file names, as in
`--only "short cvrp ortec tercet PyVRP"`. Each result is also added to plan.jsonl in the work folder.
tercet's time covers the whole command; a peer's only its search.
"""

import csv
import json
import os
import queue
import statistics
import sys
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from bench import plan_instances
from bench.harness import Setup, Table, process
from bench.plan_instances import Instance
from bench.plan_peers import PEERS

PARTS = ("short", "long", "proof", "large")
SOLVERS = ("tercet", *PEERS)
# The most that tercet's mean gap may be in 5 s, as a share of PyVRP's.
GAP_TARGETS = {"cvrp": 0.5, "homberger": 0.5, "ortec": 0.5, "solomon": 1, "lilim": 1, "tsptw": 1}
# The shares of a set that are to be at the best known and proven, and the mean gap of the bound in %.
PROOF_TARGETS = {"tsptw": (23 / 25, 16 / 25, 100), "sop": (18 / 24, 12 / 24, 100), "solomon": (0, 0, 5)}
SETS = (*GAP_TARGETS, "sop")
LONG_RUNS_PER_SET = 3
LARGE_STOPS = 10_000
# The best known costs have two decimals.
TOLERANCE = 0.011


@dataclass
class Run:
    """A solver on an instance, and then its result."""

    family: str
    path: Path
    best: float | None
    solver: str
    limit: float
    threads: int = 1
    cost: float | None = None
    """None if there is no answer, or it breaks a rule."""
    bound: float = 0
    is_proven: bool = False
    seconds: float = 0
    peak_bytes: int = 0
    fault: str = ""

    def gap(self) -> float:
        assert self.cost is not None and self.best is not None
        return 100 * (self.cost / self.best - 1)


def run(setup: Setup) -> None:
    parts = _chosen(setup, PARTS)
    if "short" in parts:
        _gaps(_execute(setup, _public(setup, GAP_TARGETS, _chosen(setup, SOLVERS), 5)), GAP_TARGETS)
    if "long" in parts:
        solvers = _chosen(setup, SOLVERS, default=SOLVERS[:2])
        _gaps(_execute(setup, _public(setup, GAP_TARGETS, solvers, 60, LONG_RUNS_PER_SET)), {})
    if "proof" in parts:
        _proofs(_execute(setup, _public(setup, PROOF_TARGETS, ["tercet"], 10)))
    if "large" in parts:
        _large(setup)


def _chosen(setup: Setup, names: Sequence[str], default: Sequence[str] | None = None) -> Sequence[str]:
    return [name for name in names if name.lower() in setup.only.lower().split()] or default or names


def _is_wanted(setup: Setup, path: Path) -> bool:
    pieces = set(setup.only.lower().split()) - {word.lower() for word in (*PARTS, *SOLVERS, *SETS)}
    return not pieces or any(piece in path.name.lower() for piece in pieces)


def _public(setup: Setup, families: Iterable[str], solvers: Sequence[str], limit: float, most: int = 0) -> list[Run]:
    runs: list[Run] = []
    for family in families:
        if setup.data is None or family not in _chosen(setup, SETS):
            continue
        known = plan_instances.best_known(setup.data / "plans" / family)
        paths = [path for path in known if _is_wanted(setup, path)]
        step = max(setup.every, -(-len(paths) // most) if most else 1)
        runs += [Run(family, path, known[path], s, limit) for path in paths[step // 2 :: step] for s in solvers]
    return runs


def _execute(setup: Setup, runs: list[Run]) -> list[Run]:
    """Runs of one thread, as many at once as there are cores."""
    can_pin = sys.platform == "linux"
    cores: queue.SimpleQueue[int] = queue.SimpleQueue()
    for core in os.sched_getaffinity(0) if can_pin else [0]:
        cores.put(core)

    def pin() -> None:
        if can_pin:
            os.sched_setaffinity(0, [cores.get()])

    with ThreadPoolExecutor(cores.qsize(), initializer=pin) as pool:
        return list(pool.map(lambda one: _solve(setup, one), runs))


def _solve(setup: Setup, one: Run) -> Run:
    instance = plan_instances.read(one.path)
    with tempfile.TemporaryDirectory() as folder:
        command: list[str | Path] = [sys.executable, "-m", "bench.plan_peers", one.solver, one.path, str(one.limit)]
        if one.solver == "tercet":
            command = [setup.binary, "plan", "--json", f"--threads={one.threads}", f"--time-limit={one.limit}"]
            command += _arguments(instance, one.path, Path(folder))
        try:
            lap = process(command, json.loads)()
        except SystemExit as failure:
            # A peer that is ended for overrunning says nothing.
            one.fault = f"no answer {' '.join(str(failure).splitlines()[1:][-1:])}".strip()
        else:
            one.cost = instance.cost([route["stops"] for route in lap.answer["routes"]])
            one.fault = "" if one.cost is not None else "breaks a rule or leaves a stop out"
            one.bound, one.is_proven = lap.answer.get("lower_bound", 0), lap.answer.get("optimal", False)
            one.seconds, one.peak_bytes = lap.answer.get("search_seconds", lap.seconds), lap.peak_bytes
    if one.best is not None and one.bound > one.best + TOLERANCE:
        one.cost, one.fault = None, "its bound is above the best known"
    outcome = one.fault or (f"{one.gap():+z.2f} %" if one.best else f"{one.cost:,.0f}")
    print(f"{one.family} {one.path.stem} {one.solver}: {outcome} in {one.seconds:.1f} s", file=sys.stderr, flush=True)
    with (setup.work / "plan.jsonl").open("a") as log:
        log.write(json.dumps(asdict(one), default=str) + "\n")
    return one


def _arguments(instance: Instance, path: Path, folder: Path) -> list[str | Path]:
    """tercet reads VRPLIB and SOP itself. The other forms become sheets."""

    def sheet(name: str, head: list[str], rows: Iterable[Iterable[object]]) -> Path:
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows([["name", *head], *([f"s{stop}", *row] for stop, row in enumerate(rows))])
        return folder / name

    if instance.form == "tsptw" and instance.table is not None:
        costs = sheet("costs.csv", [f"s{stop}" for stop in range(instance.stops)], instance.table.tolist())
        return [sheet("stops.csv", ["open", "close"], instance.windows), "--no-revisit", "--costs", costs]
    if instance.form == "lilim" and instance.points is not None:
        pickups = {second: f"s{first}" for first, second in instance.pairs}
        rows = (
            [*point, *instance.windows[stop], instance.service[stop], max(-instance.loads[stop], 0), pickups.get(stop)]
            for stop, point in enumerate(instance.points.tolist())
        )
        stops = sheet("stops.csv", ["x", "y", "open", "close", "service", "demand", "pickup"], rows)
        return [stops, f"--vehicles={instance.vehicles}", f"--capacity={instance.capacity}"]
    return [path, "--rounding=dimacs"] if instance.rounding == "dimacs" else [path]


def _mean(values: Iterable[float]) -> float:
    return statistics.fmean(list(values) or [float("nan")])


def _gaps(runs: list[Run], targets: dict[str, float]) -> None:
    """tercet's gap stands beside each peer's, both over the instances that the two of them solved."""
    if not runs:
        return
    ours = {one.path: one for one in runs if one.solver == "tercet"}
    table = Table(f"set, {runs[0].limit} s", "solver", "solved", "mean s", "mean gap, %", "tercet's there, %", "target")
    for family, solver in dict.fromkeys((one.family, one.solver) for one in runs):
        own = [one for one in runs if (one.family, one.solver) == (family, solver)]
        solved = [one for one in own if one.cost is not None]
        shared = [one for one in solved if ours.get(one.path, one).cost is not None]
        gap, our_gap = _mean(one.gap() for one in shared), _mean(ours[one.path].gap() for one in shared if ours)
        verdict = ""
        if ours and solver == "PyVRP" and family in targets:
            is_met = len(shared) == len(solved) and our_gap <= targets[family] * gap + 1e-9
            verdict = f"{targets[family]:g} of it: {'met' if is_met else 'MISSED'}"
        seconds = _mean(one.seconds for one in solved)
        table.row(family, solver, f"{len(solved)} of {len(own)}", seconds, f"{gap:z.2f}", f"{our_gap:z.2f}", verdict)


def _proofs(runs: list[Run]) -> None:
    if not runs:
        return
    table = Table(f"set, {runs[0].limit} s", "solved", "at the best known", "proven", "bound below it, %", "target")
    for family in dict.fromkeys(one.family for one in runs):
        own = [one for one in runs if one.family == family]
        at_best = sum(one.cost <= one.best + TOLERANCE for one in own if one.cost is not None and one.best)
        proven = sum(one.is_proven for one in own if not one.fault)
        below = _mean(100 if one.fault else 100 * (1 - one.bound / one.best) for one in own if one.best)
        least_at_best, least_proven, most_below = PROOF_TARGETS[family]
        is_met = at_best / len(own) >= least_at_best and proven / len(own) >= least_proven and below <= most_below
        solved = f"{sum(not one.fault for one in own)} of {len(own)}"
        table.row(family, solved, at_best, proven, f"{below:z.2f}", "met" if is_met else "MISSED")


def _large(setup: Setup) -> None:
    paths = [
        plan_instances.generate(setup.work / f"{name}-{LARGE_STOPS}.vrp", LARGE_STOPS, windows=name == "windows")
        for name in ("loads", "windows")
    ]
    paths = [path for path in paths if _is_wanted(setup, path)]
    solvers = _chosen(setup, SOLVERS, default=SOLVERS[:2])
    limits = [(solver, limit) for solver in solvers for limit in ((60, 10) if solver == "tercet" else (60,))]
    runs = _execute(setup, [Run("large", path, None, solver, limit) for solver, limit in limits for path in paths])
    runs += [_solve(setup, Run("large", path, None, "tercet", 10, threads=2)) for path in paths if "tercet" in solvers]
    if not runs:
        return
    table = Table("instance", "solver", "threads", "limit, s", "took, s", "cost", "bound below it, %", "peak MB")
    for one in sorted(runs, key=lambda one: (one.path, one.solver != "tercet", one.limit, one.threads)):
        below = 100 * (1 - one.bound / one.cost) if one.cost and one.bound else ""
        figures = (one.seconds, one.cost, below, one.peak_bytes / 1e6) if not one.fault else ("", one.fault, "", "")
        table.row(one.path.stem, one.solver, one.threads, one.limit, *figures)
