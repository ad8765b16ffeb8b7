"""A path in place of an array, and the keywords that say how to read it."""

import os
import sys
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from tercet._arguments import flag, whole
from tercet._errors import InputError, InputTypeError

Path: TypeAlias = str | os.PathLike[str]
# `path`, or the `csv` of a frame, and the keywords that were given.
File: TypeAlias = dict[str, Any]

# The keywords for each kind of file, in the order of the signatures.
TEXT = ("format", "encoding", "separator", "decimal", "header", "index", "sheet")
RASTER = ("band", "page", "stack", "frame", "array", "empty_sides", *TEXT)
PLACED_RASTER = ("map_unit", *RASTER)
LIST = ("column", "cost", "undirected", "format")
STOPS = (*LIST, *TEXT[1:])

FLAGS = {"header", "index", "stack", "undirected"}
COUNTED_FROM_ONE = {"band", "page", "frame"}


def as_file(source: object, keywords: tuple[str, ...], values: tuple[object, ...]) -> File | None:
    """The file that `source` names, or None if it is no path."""
    if type(source) is np.ndarray and values.count(None) == len(values):
        return None  # What follows would add a third to a small call.
    file = given(keywords, values)
    if not isinstance(source, str | os.PathLike):
        if file:
            raise InputTypeError(f"{next(iter(file))} says how to read a file, but this is no path")
        return None
    return {"path": expanded(source), **file}


def many_paths(source: object) -> list[str] | None:
    """The paths, if `source` is a folder, or a list or a tuple of paths."""
    if type(source) is np.ndarray:
        return None  # As in `as_file`.
    if isinstance(source, str | os.PathLike):
        return [expanded(source)] if os.path.isdir(expanded(source)) else None
    if isinstance(source, list | tuple) and source and all(isinstance(item, str | os.PathLike) for item in source):
        return list(map(expanded, source))
    return None


def expanded(path: Path) -> str:
    """Only on the command line is "-" a standard stream."""
    text = os.path.expanduser(os.fsdecode(path))
    return os.path.join(".", text) if text == "-" else text


def optional_path(path: object, name: str) -> str | None:
    if path is None:
        return None
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(f"{name} must be a path, not {path!r}")
    return expanded(path)


def counted_from_one(value: object, name: str) -> int:
    if value == 0:
        raise InputError(f"{name} counts from 1")
    return whole(value, name, sys.maxsize)


def given(keywords: tuple[str, ...], values: tuple[object, ...]) -> File:
    """The keywords whose value is not None, checked."""
    return {name: _checked(value, name) for name, value in zip(keywords, values, strict=True) if value is not None}


def _checked(value: object, name: str) -> object:
    if name == "column":
        if not isinstance(value, Mapping):
            raise InputTypeError(f"column must be a dict such as {{'lat': 'Breite'}}, not {value!r}")
        return [f"{role}={'' if heading is None else heading}" for role, heading in value.items()]
    if name in FLAGS:
        return flag(value, name)
    if name in COUNTED_FROM_ONE:
        return counted_from_one(value, name)
    if not isinstance(value, str):
        raise InputTypeError(f"{name} must be a string, not {value!r}")
    return value
