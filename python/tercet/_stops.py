"""A table of costs, and the names of its stops."""

import re
import sys
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tercet._arguments import Array, Mask, numbers_and_mask
from tercet._errors import InputError, InputTypeError
from tercet._files import File
from tercet._points import with_degrees

# A larger square is not written out as text, only to find that it holds costs.
MOST_COLUMNS_OF_A_SQUARE_LIST = 100


# A row or a name. Or the row that a stop had in an earlier answer, with any name.
Stop: TypeAlias = int | str | tuple[int, str | None]


class Arrays(NamedTuple):
    """Stops and their costs for the engine: a square table, a list of roads, or without `costs` points.

    Attributes:
        costs, mask: The square and what is masked in it, or one cost for each road.
        ends: Where the roads begin in one row and end in another, as uint32.
        positions: A row of float64 for each stop: x, y and perhaps z, or `on_globe` latitude and longitude.
    """

    stops: int
    names: list[str] | None
    costs: Array | None
    mask: Mask = None
    ends: Array | None = None
    undirected: bool = False
    positions: Array | None = None
    on_globe: bool = False
    unit: str | None = None


class Labels:
    """The labels of a table's rows, which may be any objects, so that only Python can compare them."""

    def __init__(self, count: int, names: list[Hashable] | None, takes_rows: bool = True) -> None:
        self.count = count
        self._takes_rows = takes_rows
        self.names = names
        # Of the names that several rows share, `row_of` keeps the last.
        self.row_of = {} if names is None else dict(zip(names, range(count), strict=True))

    def texts(self) -> list[str] | None:
        """The names, for the job."""
        if self.names is None:
            return None
        return list(map(_text, self.names))

    def stop(self, given: Any, option: str) -> int | str:
        """The row that is meant. If there is no one such row, a text for the job to look up or refuse."""
        try:
            row = self.row_of.get(given)
        except TypeError:
            row = -1
        if row == -1 or isinstance(given, bool | np.bool_):
            raise InputTypeError(f"{option}: a stop is a row or a name, not {given!r}")
        if row is not None:
            return _text(given) if row in self._shared_rows else row
        is_row = self._takes_rows and _is_whole(given) and 0 <= given < self.count
        if is_row and (given == 0 or not self._numbers_are_names):
            return int(given)
        if self.names is None and not _is_whole(given):
            raise InputTypeError(f"{option}: the stops have no names, so give a row from 0, not {given!r}")
        return _text(given)

    @cached_property
    def _shared_rows(self) -> set[int]:
        return {self.row_of[name] for row, name in enumerate(self.names or []) if self.row_of[name] != row}

    @cached_property
    def _numbers_are_names(self) -> bool:
        return any(map(_is_whole, self.row_of))


def in_file(given: Any, option: str) -> int | str:
    """A stop of a file, whose names are all text."""
    if isinstance(given, bool) or not (_is_whole(given) or isinstance(given, str)):
        raise InputTypeError(f"{option}: a stop of a file is a number or a name, not {given!r}")
    return int(given) if _is_whole(given) and 0 <= given <= sys.maxsize else _text(given)


def in_frame(given: Any, option: str) -> int | str:
    """A stop of a frame that is read as text. It may have been a date or a float."""
    is_label = isinstance(given, Hashable) and not isinstance(given, int | np.integer)
    return in_file(_text(given) if is_label else given, option)


def earlier(rows: list[int], names: Sequence[Hashable] | None) -> list[Stop]:
    """The stops of an earlier answer, which are found again by their names if they had any."""
    return [(row, None if names is None else _text(names[row])) for row in rows]


def as_frame(costs: object) -> Any:
    """`costs` if it is a pandas table, or else None."""
    return costs if isinstance(costs, getattr(sys.modules.get("pandas"), "DataFrame", ())) else None


def as_list(frame: Any, keywords: File, for_map: bool = False) -> File | None:
    """A frame as the text of a file, unless it can be no list of roads or places."""
    frame, keywords = with_degrees(frame, keywords, for_map)
    rows, columns = frame.index, frame.columns
    if not keywords:
        has_headings = any(isinstance(heading, str) for heading in columns)
        is_wide_square = len(rows) == len(columns) > MOST_COLUMNS_OF_A_SQUARE_LIST
        if not has_headings or is_wide_square or set(map(str, columns)) == set(map(str, rows)):
            return None
    # A square with further columns, such as its stops' positions, has its names first.
    if rows.dtype.kind == "O" and rows.nlevels == 1 and set(map(str, rows)) < set(map(str, columns)):
        frame = frame.reset_index(names=rows.name or "name", allow_duplicates=True)
    frame, told = with_index(frame, keywords.get("column", []))
    csv = frame.to_csv(index=False, header=list(map(str, frame.columns)), lineterminator="\n")
    return as_text(csv, {**keywords, "column": told})


def with_index(frame: Any, told: list[str]) -> tuple[Any, list[str]]:
    """A frame with its index as its last columns, if that tells anything, and the roles that are then `told`."""
    rows, columns = frame.index, frame.columns
    if rows.tolist() != list(range(len(rows))):
        # It goes last, so that a column keeps its number. Bare numbers there, or OSMnx's, pick a stop as ids do.
        if rows.dtype.kind in "iu" and rows.name in (None, "osmid") and "id" not in map(str.lower, map(str, columns)):
            told = [f"id={len(columns) + 1}", *told]
        frame = frame.copy(deep=False)
        for level, name in enumerate(rows.names):
            frame.insert(frame.shape[1], name or "", rows.get_level_values(level), allow_duplicates=True)
    return frame, told


def as_text(csv: str, keywords: File) -> File:
    """CSV that was written here, in place of a file."""
    return {**keywords, "csv": _text(csv), "header": True, "decimal": "point"}


def read_table(costs: object) -> tuple[Arrays, Labels]:
    """A square array, with its columns in the order of its rows."""
    frame = as_frame(costs)
    if frame is not None and frame.shape[1] == frame.shape[0] + 1:
        raise InputError("the table has one column too many: if that holds the names, make it the index")
    table, mask = numbers_and_mask(costs, "costs")
    if table.size == 0:
        raise InputError("there are no stops to visit")
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        cause = f"costs must be a square table, but its shape is {table.shape}"
        if table.ndim == 2 and table.shape[1] in (2, 3):
            cause += "; give coordinates as tercet.Points(xy), or as tercet.Places(lat, lon)"
        raise InputError(cause)
    table = readable(table)
    if frame is None:
        return Arrays(len(table), None, table, mask), Labels(len(table), None)
    names, columns = _matched(frame.index.tolist(), frame.columns.tolist())
    labels = Labels(len(table), names)
    # The corner of a saved table of costs names its unit.
    unit = re.search(r"\((s|min|h|m|km|mi|ft)\)$", str(frame.index.name))
    table = table if columns is None else table[:, columns]
    return Arrays(len(table), labels.texts(), table, unit=unit[1] if unit else None), labels


def readable(costs: Array) -> Array:
    """Integers, or floats of 32 or 64 bits."""
    if costs.dtype.kind == "f" and costs.itemsize == 2:
        return costs.astype(np.float32)
    if costs.itemsize > 8:
        # A huge cost is an error, and must not overflow to "no road".
        largest = sys.float_info.max
        return np.where(np.isinf(costs), costs, costs.clip(-largest, largest)).astype(np.float64)
    return costs.astype(np.uint8) if costs.dtype.kind == "b" else costs


def _matched(rows: list[Hashable], columns: list[Hashable]) -> tuple[list[Hashable] | None, list[int] | None]:
    """The names of the stops, and the column of each if that is not its row."""
    unnamed = list(range(len(rows)))
    names = None if rows == unnamed else rows
    # pandas reads the header of a file as text, but its first column as numbers.
    row_texts, column_texts = list(map(str, rows)), list(map(str, columns))
    if rows == columns or row_texts == column_texts:
        return names, None
    column_of = {text: column for column, text in enumerate(column_texts)}
    if len(column_of) == len(rows) and column_of.keys() == set(row_texts):
        return names, [column_of[text] for text in row_texts]
    if rows == unnamed or columns == unnamed:
        return names or columns, None
    if lone := [text for text in row_texts if text not in column_of]:
        raise InputError(f"the row {lone[0]!r} has no column of that name")
    raise InputError("two stops have one name, so the columns must be in the order of the rows")


def _is_whole(stop: object) -> bool:
    return isinstance(stop, int | np.integer)


def _text(name: object) -> str:
    return str(name).encode(errors="backslashreplace").decode()
