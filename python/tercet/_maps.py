"""Islands as polygons, and the sieve."""

import inspect
import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tercet import _job
from tercet._arguments import Array, numbers_and_mask
from tercet._files import RASTER, Path
from tercet._islands import measure_islands

__all__ = ["Outlines", "outline_islands", "sieve"]


@dataclass(frozen=True, eq=False, repr=False)
class Outlines:
    """The polygons and the stats of each island, in the order of their labels.

    It is a sequence of GeoJSON features, and its `__geo_interface__` is their collection. For many
    islands, `shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, coordinates, offsets)` is
    much quicker.
    """

    stats: dict[str, Array]
    """The columns of `measure_islands`."""
    coordinates: Array
    """The `x` and `y` of each point of each closed ring. A shell runs counter-clockwise."""
    offsets: tuple[Array, Array, Array]
    """Where each ring starts among the points, each polygon among the rings, and each island among the polygons."""
    crs: str | None
    """The coordinate system, as a code such as `"EPSG:4326"` or in well-known text."""

    def __len__(self) -> int:
        return len(self.offsets[2]) - 1

    def __getitem__(self, index: int) -> dict[str, Any]:
        island = range(len(self))[index]
        ring_starts, polygon_starts, island_starts = self.offsets
        polygons = []
        for polygon in range(island_starts[island], island_starts[island + 1]):
            rings = range(polygon_starts[polygon], polygon_starts[polygon + 1])
            polygons.append([self.coordinates[ring_starts[ring] : ring_starts[ring + 1]].tolist() for ring in rings])
        kind, coordinates = ("Polygon", polygons[0]) if len(polygons) == 1 else ("MultiPolygon", polygons)
        properties = {heading: _as_json(column[island].item()) for heading, column in self.stats.items()}
        return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "FeatureCollection", "features": list(self)}

    def __repr__(self) -> str:
        return f"<Outlines of {len(self):,} island{'' if len(self) == 1 else 's'}>"


def outline_islands(mask: ArrayLike | Path, connectivity: int | None = None, **options: Any) -> Outlines:
    """Traces each island of a grid along the sides of its cells.

    The arguments are those of `measure_islands`. Coordinates are those of the map, or else columns
    and rows from the outer corner of the first cell. Every geometry is valid: an island whose cells
    meet only at corners, or that a wrapped edge cuts, has several polygons.

    All polygons are held in memory. `measure_islands(mask, outlines="islands.fgb")` streams them to a file.

    >>> outlines = outline_islands([[0, 1, 1]])
    >>> outlines[0]["geometry"]
    {'type': 'Polygon', 'coordinates': [[[1.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 0.0]]]}
    """
    results = _job.run(_with_defaults(mask, connectivity, options), "outlines")
    points, ends, crs = results["outlines"]
    rings, polygons, islands = (np.append(0, each) for each in ends)
    return Outlines(results["stats"], points.reshape(-1, 2), (rings, polygons, islands), crs)


def sieve(classes: ArrayLike | Path, size: int, connectivity: int | None = None, **options: Any) -> Array:
    """Gives each patch of fewer than `size` cells the value of its largest neighbour, as GDAL does.

    If that neighbour is small too, the chain goes on to the first patch that is not. A patch whose
    chain finds none stays. So do cells that are masked, NaN or `nodata`, which are no neighbours.

    Args:
        classes: A grid or a volume, or the path of one. Unlike in the other functions, 0 is a class
            like any other; give `nodata=0` to leave it alone.
        size: The fewest cells that a patch must have to stay.
        connectivity: As in `count_islands`, and so 8 by default. rasterio's default is 4.
        options: `above`, `below` and `equals` leave all other values alone. `nodata`, `wrap`,
            `threads` and the keywords for reading a file are those of `count_islands`.

    Returns:
        A new array of the same shape and type, masked if the input is. The bands of a file that has
        several are its last axis.

    >>> sieve([[4, 4, 4, 7], [4, 2, 4, 7]], 2)
    array([[4, 4, 4, 7],
           [4, 4, 4, 7]])
    """
    rule = ("above", "below", "equals")
    if unknown := options.keys() - {*rule, "nodata", "wrap", "threads", *RASTER}:
        raise TypeError(f"sieve() got an unexpected keyword argument {min(unknown)!r}")
    if all(options.get(name) is None for name in rule):
        options["above"] = -math.inf
    array = None
    if not isinstance(classes, str | os.PathLike):
        array, mask = numbers_and_mask(classes, "classes")
        classes = array if mask is None else np.ma.MaskedArray(array, mask)
    arguments = _with_defaults(classes, connectivity, {**options, "by_value": True, "sieve": size})
    samples, dtype, shape, bands, masked = _job.run(arguments, "cleaned")["cleaned"]
    cleaned: Array = samples.view(dtype).reshape([*shape, bands] if bands > 1 else shape)
    if array is not None:
        cleaned = cleaned.reshape(array.shape).astype(array.dtype, copy=False)
    return cleaned if masked is None else np.ma.MaskedArray(cleaned, masked.repeat(bands).reshape(cleaned.shape) != 0)


def _with_defaults(mask: object, connectivity: int | None, options: dict[str, Any]) -> dict[str, Any]:
    bound = inspect.signature(measure_islands).bind(mask, connectivity, **options)
    bound.apply_defaults()
    return bound.arguments


def _as_json(entry: object) -> object:
    return None if isinstance(entry, float) and math.isnan(entry) else entry
