"""The time to prove a round trip best on real road times, with two threads."""

import json

from bench.harness import Setup, Table, process

SECONDS = 60


def run(setup: Setup) -> None:
    if setup.data is None:
        print("\nThis section needs --data.")
        return
    table = Table("instance", "stops", "s", "peak MB", "cost", "gap")
    for path in sorted((setup.data / "plans/ortec").glob("*.txt"), key=lambda path: path.stat().st_size):
        if setup.wants(path.stem):
            flags = ["--json", "--threads=2", f"--time-limit={SECONDS}"]
            lap = process([setup.binary, "route", *flags, path], json.loads)()
            cost, bound = int(lap.answer["cost"]), int(lap.answer["lower_bound"])
            stops = len(set(lap.answer["order"]))
            table.row(path.stem, stops, lap.seconds, lap.peak_bytes / 1e6, cost, cost - bound)
