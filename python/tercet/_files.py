"""A path in place of an array, and the keywords that say how to read it."""

import os
import sys
from typing import Any, TypeAlias

import numpy as np

from tercet._arguments import flag, whole
from tercet._errors import InputError, InputTypeError

Path: TypeAlias = str | os.PathLike[str]
# `path`, and the keywords that were given.
File: TypeAlias = dict[str, Any]

FLAGS = {"header", "index", "stack", "undirected"}
COUNTED_FROM_ONE = {"band", "page"}


def as_file(source: object, **keywords: object) -> File | None:
    """The file that `source` names, or None if it is no path. Keywords that are None are left out."""
    file = {}
    for name, value in keywords.items():
        if value is not None:
            file[name] = _checked(value, name)
    # An array is ruled out first, since the test for a path is slow beside a small call.
    if type(source) is np.ndarray or not isinstance(source, str | os.PathLike):
        if file:
            raise InputTypeError(f"{next(iter(file))} says how to read a file, but this is no path")
        return None
    path = os.path.expanduser(os.fsdecode(source))
    # Only on the command line is "-" standard input.
    return {"path": os.path.join(".", path) if path == "-" else path, **file}


def _checked(value: object, name: str) -> object:
    if name in FLAGS:
        return flag(value, name)
    if name in COUNTED_FROM_ONE:
        if value == 0:
            raise InputError(f"{name} counts from 1")
        return whole(value, name, sys.maxsize)
    if not isinstance(value, str):
        raise InputTypeError(f"{name} must be a string, not {value!r}")
    return value
