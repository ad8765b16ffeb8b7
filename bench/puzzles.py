"""The largest puzzle inputs through the command, beside a process that does nothing."""

import random
from collections.abc import Iterable

from bench.harness import Setup, Table, process, race


def text(header: str, rows: Iterable[Iterable[int]]) -> str:
    return "\n".join([header, *(" ".join(map(str, row)) for row in rows)]) + "\n"


def largest_inputs() -> dict[str, str]:
    pick = random.Random(1).randint
    room = [[pick(0, 1000) for _ in range(50)] for _ in range(50)]
    room[24][0] = room[25][0] = -1
    return {
        "islands": text("50 50", [[pick(0, 1) for _ in range(50)] for _ in range(50)]) + "0 0\n",
        "route": text("10 0", [[pick(0, 1000) * (a != b) for b in range(10)] for a in range(10)]),
        "dust": text("50 50 1000", room),
    }


def run(setup: Setup) -> None:
    rivals = {"true": process(["true"]), "tercet --version": process([setup.binary, "--version"])}
    for puzzle, content in largest_inputs().items():
        path = setup.work / f"largest-{puzzle}.txt"
        path.write_text(content)
        rivals[f"tercet {puzzle}"] = process([setup.binary, puzzle, path])
    laps = race(rivals, rounds=41, same_answer=False)
    table = Table("Command", "ms", "Times `true`")
    for name, lap in laps.items():
        table.row(f"`{name}`", lap.seconds * 1e3, lap.seconds / laps["true"].seconds)
