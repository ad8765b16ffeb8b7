"""Checks that all functions share: arrays of numbers, whole numbers and flags."""

import math
import numbers
import operator
import sys
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tercet._errors import InputError, InputTypeError

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_] | None

LARGEST_WHOLE = 2**64 - 1


def numbers_and_mask(values: Any, name: str) -> tuple[Array, Mask]:
    """An array of booleans, integers or floats, and what is masked in it. An array is not copied."""
    mask = None
    if type(values) is not np.ndarray:
        values = _with_its_mask(values, name)
        if isinstance(values, np.ma.MaskedArray) and np.ma.getmask(values) is not np.ma.nomask:
            mask = np.ma.getmaskarray(values)
        values = np.asarray(values)
    if values.dtype.kind == "O":
        values = _unboxed(values, name)
    if values.dtype.kind not in "biuf":
        found = "text" if values.dtype.kind in "SUT" else values.dtype
        raise InputTypeError(f"{name} must hold booleans, integers or floats, not {found}")
    return values, mask


def has_masked_rows(values: object) -> bool:
    return isinstance(values, list | tuple) and np.ma.MaskedArray in map(type, values)


def scalar(value: Any) -> Any:
    """The number in an array of no dimensions, be it NumPy's, xarray's or Dask's. Anything else as it is."""
    if getattr(value, "shape", None) != () or isinstance(value, np.generic):
        return value
    return _with_its_mask(value, "an option")[()]


def whole(value: Any, name: str, largest: int = LARGEST_WHOLE) -> int:
    """An option that is a whole number from 0. A float such as 1e6 will do."""
    if type(value) is not int:
        value = scalar(value)
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise InputTypeError(f"{name} must be a whole number, not {value!r}")
        if not math.isfinite(value) or value != math.floor(value):
            raise InputError(f"{name} must be a whole number, not {value}")
        value = operator.index(value) if isinstance(value, numbers.Integral) else math.floor(value)
    if not 0 <= value <= largest:
        raise InputError(f"{name} cannot be negative" if value < 0 else f"{name} can be at most {largest:,}")
    return int(value)


def flag(value: object, name: str) -> bool:
    if value is True or value is False:
        return value
    value = scalar(value)
    if isinstance(value, int | np.bool_ | np.integer) and value in (0, 1):
        return bool(value)
    raise InputTypeError(f"{name} must be True or False, not {value!r}")


def listed(values: object, name: str) -> list[Any]:
    """The items of a list, an array or the like, as Python's own objects."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) == 0:
        raise InputTypeError(f"{name} must be a list of stops, not {values!r}")
    is_plain = isinstance(values, np.ndarray) and values.dtype.kind in "iuU"
    return list(np.asarray(values).tolist() if is_plain else values)


def thread_count(threads: int | None) -> int:
    """0 is all cores."""
    return 0 if threads is None else whole(threads, "threads", sys.maxsize)


def seconds(time_limit: object) -> float:
    if time_limit is None:
        return math.inf
    if (type(time_limit) is int or type(time_limit) is float) and 0 <= time_limit < sys.maxsize:
        return time_limit  # What follows would add a tenth to a small call.
    time_limit = scalar(time_limit)
    if isinstance(time_limit, bool | np.bool_) or not isinstance(time_limit, numbers.Real):
        raise InputTypeError(f"time_limit must be a number of seconds or None, not {time_limit!r}")
    if time_limit < 0 or time_limit != time_limit:
        raise InputError(f"time_limit must be 0 seconds or more, not {time_limit}")
    return float(time_limit) if time_limit < sys.maxsize else math.inf


def _with_its_mask(values: Any, name: str) -> Array:
    """`np.asarray` would drop the mask of a Dask array, also inside an xarray, and those of a list's rows."""
    if hasattr(values, "__dask_graph__"):
        values = values.compute()
        if hasattr(values, "dims"):
            values = values.data
    try:
        return np.ma.asarray(values) if has_masked_rows(values) else np.asanyarray(values)
    except ValueError as error:
        raise InputError(f"{name} is not an array: all rows must have the same length") from error


def _unboxed(objects: Array, name: str) -> Array:
    """The numbers in an array of objects, with NaN for each that is missing."""
    pandas_missing = getattr(sys.modules.get("pandas"), "NA", None)

    def unbox(item: object) -> object:
        if item is None or item is pandas_missing:
            return math.nan
        if isinstance(item, int | np.integer | np.bool_):
            if not -(2**63) <= int(item) <= LARGEST_WHOLE:
                raise InputError(f"{name} holds a whole number that does not fit 64 bits")
            return item
        if isinstance(item, numbers.Real | Decimal):
            return float(item)
        raise InputTypeError(f"{name} must hold booleans, integers or floats, not {type(item).__name__}")

    return np.array([unbox(item) for item in objects.flat]).reshape(objects.shape)
