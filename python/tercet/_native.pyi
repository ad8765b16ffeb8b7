"""The signatures of `crates/python`."""

from tercet._arguments import Array, Mask
from tercet._route import Request
from tercet._settings import Settings

__all__ = [
    "VERSION",
    "count_islands",
    "label_islands",
    "measure_islands",
    "run_command",
    "shortest_route",
    "simulate_dust",
]

VERSION: str

def run_command(arguments: list[str]) -> int: ...
def count_islands(cells: Array, mask: Mask, settings: Settings) -> int: ...
def label_islands(cells: Array, mask: Mask, settings: Settings, image: Array, largest: int) -> int: ...
def measure_islands(cells: Array, mask: Mask, settings: Settings) -> dict[str, Array]: ...
def shortest_route(
    costs: Array, mask: Mask, names: list[str] | None, request: Request
) -> tuple[str, str, bool, list[int], list[int]]: ...
def simulate_dust(
    room: Array, seconds: int, until: int | None, threads: int, last_room: Array
) -> tuple[int, int, int, int | None]: ...
