"""The signatures of `crates/python`."""

from collections.abc import Hashable
from typing import Literal, TypeAlias, overload

from tercet._arguments import Array, Mask
from tercet._files import File
from tercet._route import Request
from tercet._settings import Settings

__all__ = [
    "VERSION",
    "count_islands",
    "label_islands",
    "measure_file",
    "measure_islands",
    "route_of_file",
    "run_command",
    "shortest_route",
    "simulate_dust",
    "survey_file",
]

_Answer: TypeAlias = tuple[str, str, bool, list[int], list[int]]

VERSION: str

def run_command(arguments: list[str]) -> int: ...
def count_islands(cells: Array, mask: Mask, settings: Settings) -> int: ...
def label_islands(cells: Array, mask: Mask, settings: Settings, image: Array, largest: int) -> int: ...
def measure_islands(cells: Array, mask: Mask, settings: Settings) -> dict[str, Array]: ...
@overload
def survey_file(file: File, settings: Settings, label: Literal[True]) -> tuple[int, list[int], Array]: ...
@overload
def survey_file(file: File, settings: Settings, label: Literal[False]) -> tuple[int, list[int], None]: ...
def measure_file(file: File, settings: Settings) -> dict[str, Array]: ...
def shortest_route(costs: Array, mask: Mask, names: list[str] | None, keywords: Request) -> _Answer: ...
def route_of_file(file: File, keywords: Request) -> tuple[_Answer, bool, list[Hashable] | None] | None: ...
def simulate_dust(
    room: Array | File, seconds: int | None, until: int | None, threads: int
) -> tuple[int, int, int | None, int | None, Array]: ...
