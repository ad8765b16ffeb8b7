"""How far from the known optimum a round trip is after 30 s on two threads."""

import csv
import json

from bench.harness import Setup, Table, process

SECONDS = 30
# The most that each may be above its optimum, in per cent.
TARGETS = {"dsj1000": 0.1, "pr1002": 0.1, "fl3795": 1.0, "pla7397": 1.0, "usa13509": 1.0}


def run(setup: Setup) -> None:
    if setup.data is None:
        print("\nThis section needs --data.")
        return
    folder = setup.data / "tsplib"
    rows = csv.DictReader((folder / "optima.tsv").read_text().splitlines(), delimiter="\t")
    optima = {row["file"]: int(row["round_trip"]) for row in rows}
    table = Table("instance", "s", "peak MB", "bound below the optimum, %", "route above it, %", "target, %")
    for name in filter(setup.wants, TARGETS):
        flags = ["--json", "--threads=2", f"--time-limit={SECONDS}"]
        lap = process([setup.binary, "route", *flags, folder / f"{name}.tsp"], json.loads)()
        optimum, cost, bound = optima[f"{name}.tsp"], int(lap.answer["cost"]), int(lap.answer["lower_bound"])
        if not bound <= optimum <= cost:
            raise SystemExit(f"{name}: the optimum {optimum} is not between {bound} and {cost}")
        above = 100 * (cost / optimum - 1)
        verdict = f"{TARGETS[name]:g}: {'met' if above <= TARGETS[name] else 'MISSED'}"
        table.row(name, lap.seconds, lap.peak_bytes / 1e6, 100 * (1 - bound / optimum), above, verdict)
