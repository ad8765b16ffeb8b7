"""From the keywords of `measure_islands` to the whole job: further measures, outlines and output files."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from tercet import _native
from tercet._arguments import Array, Mask, flag, numbers_and_mask
from tercet._errors import InputError, InputTypeError
from tercet._files import PLACED_RASTER, File, as_file, counted_from_one, given, many_paths, optional_path
from tercet._settings import OPTIONS, Settings, adapted, checked, several_numbers

Result: TypeAlias = Literal["stats", "outlines", "cleaned"]

# A warning points past `run` and the public function.
FRAMES = {"frames": 2}


class Extras(NamedTuple):
    groups: list[str]
    values_array: tuple[Array, Mask] | None
    values_path: str | None
    values_band: int | None
    unit: str | None
    transform: list[float] | None
    crs: str | None
    stats: str | None
    labels: str | None
    draw: str | None
    overlay: bool
    out: str | None
    outlines: str | None
    result: Result


def run(arguments: Mapping[str, Any], result: Result) -> dict[str, Any]:
    """`arguments` holds each of `measure_islands` by name."""
    source, extras = arguments["mask"], checked_extras(arguments, result)
    options = [arguments[name] for name in OPTIONS]
    reading = {name: arguments[name] for name in PLACED_RASTER}
    paths = many_paths(source) if result == "stats" else None
    if extras.transform is not None:
        if paths is not None or isinstance(source, str | os.PathLike):
            raise InputTypeError("transform places an array, but a file has its own place")
        reading["map_unit"] = None
    if paths is not None:
        if extras.values_array:
            raise InputTypeError("with many files, values must be a path, such as 'other/{}.tif'")
        keywords = {**given(PLACED_RASTER, tuple(reading.values())), **FRAMES}
        return {"stats": _one_table(*_native.run_batch(keywords, paths, checked(None, *options), extras))}
    file = as_file(source, PLACED_RASTER, tuple(reading.values()))
    if file is not None:
        return _native.run_islands({**file, **FRAMES}, None, checked(None, *options), extras)

    cells, masked = numbers_and_mask(source, "mask")
    settings, dtype = checked(cells.ndim, *options), cells.dtype.newbyteorder("=")
    if extras.values_array and extras.values_array[0].shape != cells.shape:
        raise InputError(f"values has the shape {extras.values_array[0].shape}, but mask has {cells.shape}")
    named, array, settings = in_memory(cells, masked, settings)
    named |= {**given(("map_unit",), (arguments["map_unit"],)), **FRAMES}
    results = _native.run_islands(named, array, settings, extras)
    if results["stats"] and settings.by_value:
        results["stats"]["value"] = results["stats"]["value"].astype(dtype, copy=False)
    return results


def in_memory(cells: Array, mask: Mask, settings: Settings) -> tuple[File, tuple[Array, Mask], Settings]:
    """An array as a job takes it."""
    cells, mask, settings = adapted(_as_doubles(cells), mask, settings)
    return {"name": "the array"}, (cells, mask), settings


def _one_table(headings: list[str], parts: list[tuple[str, dict[str, Array]]]) -> dict[str, Array]:
    """A column that a file lacks is NaN in its rows."""
    rows = [len(stats["label"]) for _, stats in parts]
    table = {"file": np.repeat([name for name, _ in parts], rows)}
    for heading in headings:
        pieces = [stats.get(heading, np.full(count, np.nan)) for (_, stats), count in zip(parts, rows, strict=True)]
        table[heading] = np.concatenate(pieces)
    return table


def checked_extras(arguments: Mapping[str, Any], result: Result) -> Extras:
    values, band, unit = arguments["values"], arguments["values_band"], arguments["unit"]
    is_path = isinstance(values, str | os.PathLike)
    array = None
    if values is not None and not is_path:
        cells, masked = numbers_and_mask(values, "values")
        array = (cells.astype(np.float64) if cells.itemsize > 8 else cells, masked)
    if unit is not None and not isinstance(unit, str):
        raise InputTypeError(f"unit must be a string, not {unit!r}")
    if arguments["transform"] is None and arguments["crs"] is not None:
        raise InputError("crs needs a transform")
    return Extras(
        _groups(arguments["measure"]),
        array,
        optional_path(values, "values") if is_path else None,
        None if band is None else counted_from_one(band, "values_band"),
        unit,
        _transform(arguments["transform"]),
        _crs(arguments["crs"]),
        optional_path(arguments["stats"], "stats"),
        optional_path(arguments["labels"], "labels"),
        optional_path(arguments["draw"], "draw"),
        flag(arguments["overlay"], "overlay"),
        optional_path(arguments["out"], "out"),
        optional_path(arguments["outlines"], "outlines"),
        result,
    )


def _groups(measure: Any) -> list[str]:
    if measure is None:
        return []
    names = measure.split(",") if isinstance(measure, str) else measure
    names = list(names) if isinstance(names, Iterable) else [names]
    if not all(isinstance(name, str) for name in names):
        raise InputTypeError(f"measure must name groups, such as ['edge', 'size'], not {measure!r}")
    return [name.strip().lower() for name in names]


def _transform(transform: Any) -> list[float] | None:
    """An `Affine` also gives the last row of its matrix."""
    return None if transform is None else several_numbers(transform, "transform", (6, 9))[:6]


def _crs(crs: Any) -> str | None:
    if crs is None or isinstance(crs, str):
        return crs
    if isinstance(crs, numbers.Integral):
        return f"EPSG:{crs}"
    if not hasattr(crs, "to_wkt"):
        raise InputTypeError(f"crs must be a code, well-known text, or a CRS of rasterio or pyproj, not {crs!r}")
    return str(crs if str(crs).startswith("EPSG:") and str(crs)[5:].isdigit() else crs.to_wkt())


def _as_doubles(cells: Array) -> Array:
    if cells.itemsize <= 8:
        return cells
    with np.errstate(over="ignore", under="ignore"):
        doubles = cells.astype(np.float64)
    if not np.array_equal(doubles, cells, equal_nan=True):
        raise InputError("this needs values that a 64-bit float holds exactly; convert the array first")
    return doubles
