"""Stops or vehicles in memory, as the text of a sheet."""

import csv
import datetime
import io
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from tercet._errors import InputError, InputTypeError
from tercet._files import File
from tercet._points import with_degrees
from tercet._stops import as_frame, as_text, with_index

MICROSECOND = datetime.timedelta(microseconds=1)


def as_sheet(table: Any, name: str, keywords: File, for_map: bool) -> File:
    """A pandas table, a dict of columns, or a list with a dict for each row."""
    if as_frame(table) is not None:
        frame, keywords = with_degrees(table, keywords, for_map)
        frame, told = with_index(frame, keywords.get("column", []))
        keywords = {**keywords, "column": told}
        columns = list(frame.items())
    elif isinstance(table, Mapping):
        columns = list(table.items())
    elif isinstance(table, list | tuple) and all(isinstance(row, Mapping) for row in table):
        headings = dict.fromkeys(heading for row in table for heading in row)
        columns = [(heading, [row.get(heading) for row in table]) for heading in headings]
    else:
        kinds = "a path, a pandas table, a dict of columns or a list of dicts"
        raise InputTypeError(f"{name} must be {kinds}, not {type(table).__name__}")
    cells = [[_cell(heading), *_cells(column, heading, name)] for heading, column in columns]
    if not cells or len(cells[0]) == 1:
        raise InputError(f"{name} has no rows")
    if uneven := [column for column in cells if len(column) != len(cells[0])]:
        raise InputError(f"the columns {cells[0][0]!r} and {uneven[0][0]!r} of {name} differ in length")
    text = io.StringIO()
    # An empty row would be skipped, but this one is a stop without rules.
    rows = (row if any(row) else ("-", *row[1:]) for row in zip(*cells, strict=True))
    csv.writer(text, lineterminator="\n").writerows(rows)
    return as_text(text.getvalue(), {**keywords, "name": name})


def _cells(column: object, heading: object, name: str) -> list[str]:
    if isinstance(column, str | bytes | Mapping) or not isinstance(column, Iterable):
        raise InputTypeError(f"the column {heading!r} of {name} must be a list, not {type(column).__name__}")
    return list(map(_cell, column))


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return ";".join(map(_cell, value))
    if isinstance(value, np.timedelta64):
        value = value.astype("timedelta64[us]").item()
    # pandas' NA is no more equal to itself than NaN is, but does not say so with a bool.
    if value is None or not isinstance(is_same := value == value, bool | np.bool_) or not is_same:
        return ""
    if isinstance(value, datetime.timedelta):
        seconds, fraction = divmod(abs(value) // MICROSECOND, 1_000_000)
        sign = "-" if value.days < 0 else ""
        return f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:06}"
    # Each row stays on one line, so that a message can tell its number.
    return " ".join(str(value).splitlines())
