"""The signatures of `crates/python`."""

from collections.abc import Hashable
from typing import Any, Literal, TypeAlias, overload

from tercet._arguments import Array, Mask
from tercet._files import File
from tercet._job import Extras
from tercet._plan import Request as PlanRequest
from tercet._progress import Reporter
from tercet._route import Request
from tercet._settings import Settings
from tercet._tracks import Line
from tercet._travel import Inputs

__all__ = [
    "VERSION",
    "count_islands",
    "label_islands",
    "measure_islands",
    "plan_routes",
    "run_batch",
    "run_command",
    "run_islands",
    "shapes_of_runs",
    "shortest_route",
    "simulate_dust",
    "survey",
]

_Found: TypeAlias = tuple[str, str, bool, list[int], list[int]]

VERSION: str

def run_command(arguments: list[str]) -> int: ...
def count_islands(cells: Array, mask: Mask, settings: Settings) -> int: ...
def label_islands(cells: Array, mask: Mask, settings: Settings, image: Array, largest: int) -> int: ...
def measure_islands(cells: Array, mask: Mask, settings: Settings) -> dict[str, Array]: ...
@overload
def survey(
    file: File, array: tuple[Array, Mask] | None, settings: Settings, label: Literal[True]
) -> tuple[int, list[int], Array, float | None]: ...
@overload
def survey(
    file: File, array: tuple[Array, Mask] | None, settings: Settings, label: Literal[False]
) -> tuple[int, list[int], None, float | None]: ...
def shapes_of_runs(
    cells: list[int], runs: Array, size: tuple[int, int, int | None], settings: Settings
) -> dict[str, Array]: ...
def run_batch(
    file: File, paths: list[str], settings: Settings, extras: Extras
) -> tuple[list[str], list[tuple[str, dict[str, Array]]]]: ...
def run_islands(file: File, array: tuple[Array, Mask] | None, settings: Settings, extras: Extras) -> dict[str, Any]: ...
def shortest_route(
    inputs: Inputs, keywords: Request, on_progress: Reporter | None, may_be_table: bool
) -> tuple[_Found, bool, list[Hashable] | None, Line | None, str | None] | None: ...
def plan_routes(
    inputs: Inputs, keywords: PlanRequest, on_progress: Reporter | None
) -> tuple[str, str, str | None, str | None, list[Line | None]]: ...
def simulate_dust(
    room: Array | File, seconds: int | None, until: int | None, threads: int
) -> tuple[int, int, int | None, int | None, Array]: ...
