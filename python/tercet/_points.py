"""Stops that are given by their coordinates."""

import sys
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tercet._arguments import listed, numbers_and_mask
from tercet._errors import InputError
from tercet._files import File

__all__ = ["Places", "Points"]

WGS_84 = 4326


class Points:
    """Stops on a plane or in space. A trip costs the straight distance.

    Args:
        xy: A row for each stop, with x, y and perhaps z. Of a pandas table, the columns so headed, if any.
        names: What to call each: any hashable objects.

    >>> Points([[0, 0], [3, 4]], names=["Home", "Mill"])
    <Points: 2 stops>
    """

    def __init__(self, xy: ArrayLike, names: Iterable[Hashable] | None = None) -> None:
        self.xy = _floats(_axes(xy), "xy")
        if self.xy.ndim != 2 or self.xy.shape[1] not in (2, 3):
            raise InputError(f"xy must have a row of 2 or 3 numbers for each stop, but its shape is {self.xy.shape}")
        self.names = _names(names, len(self))
        _check(np.isfinite(self.xy).all(axis=1), self.names, "a coordinate that is missing or not finite")

    def __len__(self) -> int:
        return len(self.xy)

    def __repr__(self) -> str:
        return f"<Points: {len(self)} stop{'' if len(self) == 1 else 's'}>"


class Places:
    """Stops on the globe. A trip costs the metres of the straight line, unless `roads` gives a map.

    Args:
        lat, lon: The latitude and the longitude of each, in degrees.
        names: What to call each: any hashable objects.

    >>> Places([43.73, 43.74], [7.42, 7.43])
    <Places: 2 stops>
    """

    def __init__(self, lat: ArrayLike, lon: ArrayLike, names: Iterable[Hashable] | None = None) -> None:
        self.lat, self.lon = _floats(lat, "lat"), _floats(lon, "lon")
        if self.lat.ndim != 1 or self.lat.shape != self.lon.shape:
            shapes = f"{self.lat.shape} and {self.lon.shape}"
            raise InputError(f"lat and lon must be lists of one length, but their shapes are {shapes}")
        self.names = _names(names, len(self))
        is_finite = np.isfinite(self.lat) & np.isfinite(self.lon)
        _check(is_finite, self.names, "a coordinate that is missing or not finite")
        _check(abs(self.lon) <= 360, self.names, "a longitude beyond 360 degrees; for x and y, use tercet.Points")
        _check(abs(self.lat) <= 90, self.names, "a latitude beyond 90 degrees; are lat and lon swapped?")

    def __len__(self) -> int:
        return len(self.lat)

    def __repr__(self) -> str:
        return f"<Places: {len(self)} stop{'' if len(self) == 1 else 's'}>"


def as_points(stops: Any, for_map: bool) -> Points | Places | None:
    """`stops` if they are coordinates and no more. A GeoSeries is named by its index, unless that counts its rows."""
    if isinstance(stops, Points | Places):
        return stops
    if is_geometry_alone(stops):
        stops = stops.geometry
    elif not _is_geo(stops, "GeoSeries"):
        return None
    names = stops.index.tolist()
    names = None if names == list(range(len(names))) else names
    _check(np.asarray(stops.geom_type == "Point"), names, "a geometry that is no point")
    if not _is_on_globe(stops, for_map):
        return Points(np.column_stack([stops.x, stops.y]), names)
    stops = stops.to_crs(WGS_84)
    return Places(stops.y, stops.x, names)


def is_geometry_alone(frame: Any) -> bool:
    return _is_geo(frame, "GeoDataFrame") and list(frame) == [_geometry_name(frame)]


def with_degrees(frame: Any, keywords: File, for_map: bool) -> tuple[Any, File]:
    """A frame and how to read it. As text, the degrees of a GeoDataFrame's points would pass for x and y."""
    is_told = "format" in keywords or any(told.startswith("x=") for told in keywords.get("column", []))
    if is_told or not _is_geo(frame, "GeoDataFrame") or _geometry_name(frame) is None:
        return frame, keywords
    if not _is_on_globe(frame, for_map) or set(frame.geom_type.dropna()) != {"Point"}:
        return frame, keywords
    return frame.to_crs(WGS_84), {**keywords, "format": "places"}


def as_columns(stops: Points | Places) -> dict[str, list[Any]]:
    """The columns of a sheet."""
    names = {} if stops.names is None else {"name": list(map(str, stops.names))}
    if isinstance(stops, Places):
        return {**names, "lat": stops.lat.tolist(), "lon": stops.lon.tolist()}
    return {**names, **dict(zip("xyz", stops.xy.T.tolist(), strict=False))}


def _is_geo(stops: object, kind: str) -> bool:
    return isinstance(stops, getattr(sys.modules.get("geopandas"), kind, ()))


def _geometry_name(frame: Any) -> Hashable | None:
    return getattr(getattr(frame, "geometry", None), "name", None)


def _is_on_globe(geometry: Any, for_map: bool) -> bool:
    """Projected points stay on their plane, unless a map needs their degrees."""
    return geometry.crs is not None and (for_map or geometry.crs.is_geographic)


def _axes(xy: Any) -> Any:
    """Of a frame, only its coordinates, so that a column of ids is not taken for one."""
    headings = {str(heading).lower(): heading for heading in getattr(xy, "columns", ())}
    if {"x", "y"} <= headings.keys():
        return xy[[headings[axis] for axis in "xyz" if axis in headings]]
    if headings.keys() & {"lat", "latitude"}:
        raise InputError("Points are on a plane; give latitudes and longitudes as tercet.Places(lat, lon)")
    return xy


def _floats(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """A copy, so that what has been checked stays true."""
    array, mask = numbers_and_mask(values, name)
    if array.size == 0:
        raise InputError("there are no stops to visit")
    floats = np.array(array, np.float64, order="C")
    if mask is not None:
        floats[mask] = np.nan
    return floats


def _names(names: Iterable[Hashable] | None, count: int) -> list[Hashable] | None:
    if names is None:
        return None
    names = listed(names, "names")
    if len(names) != count:
        raise InputError(f"names must have one for each of the {count} stops, but has {len(names)}")
    if odd := [name for name in names if not isinstance(name, Hashable)]:
        raise InputError(f"a name must be hashable, as a text or a number is, but {odd[0]!r} is not")
    return names


def _check(is_good: NDArray[np.bool_] | np.bool_, names: list[Hashable] | None, fault: str) -> None:
    if not is_good.all():
        row = int(np.argmin(is_good))
        raise InputError(f"{f'stop {row}' if names is None else repr(names[row])} has {fault}")
