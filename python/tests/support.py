"""Inputs and plain answers that several test modules share."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import rasterio
import tercet
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[2]
CONNECTIVITIES = {2: (4, 8), 3: (6, 18, 26)}
INTEGERS = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8"]
FLOATS = ["f2", "f4", "f8", "longdouble"]
PLACE = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000)}


def scipy_label(land, connectivity=None):
    rank = {None: land.ndim, 4: 1, 8: 2, 6: 1, 18: 2, 26: 3}[connectivity]
    return ndimage.label(land, ndimage.generate_binary_structure(land.ndim, rank))


def assert_same_labels(actual, expected):
    np.testing.assert_array_equal(actual[0], expected[0], strict=True)
    assert actual[1] == expected[1]


def patches(random, shape, classes):
    """Patches of the values from 0, large and small."""
    coarse = random.integers(0, classes, shape)[np.ix_(*(np.arange(length) // 3 for length in shape))]
    return np.where(random.random(shape) < 0.3, random.integers(0, classes, shape), coarse).astype(np.uint8)


def geotiff(path, cells, **profile):
    """As GDAL writes it. Bands are the first axis."""
    bands = cells.reshape(-1, *cells.shape[-2:])
    count, height, width = bands.shape
    with rasterio.open(path, "w", "GTiff", width, height, count, dtype=cells.dtype, **{**PLACE, **profile}) as raster:
        raster.write(bands)
    return path


def layouts(array):
    """The same values as users may hold them, by name."""
    everywhere = (slice(None, None, -1),) * array.ndim
    spaced = np.ones([2 * length + 1 for length in array.shape], array.dtype)
    odd = (slice(1, None, 2),) * array.ndim
    spaced[odd] = array
    records = np.zeros(array.shape, [("pad", "u1"), ("value", array.dtype)])
    records["value"] = array
    unaligned = np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    window = (slice(1, -1),) * array.ndim
    return {
        "C": array,
        "Fortran": np.asfortranarray(array),
        "swapped": array.astype(array.dtype.newbyteorder()),
        "swapped Fortran": np.asfortranarray(array.astype(array.dtype.newbyteorder())),
        "reversed": array[everywhere].copy()[everywhere],
        "reversed Fortran": np.asfortranarray(array[everywhere])[everywhere],
        "spaced": spaced[odd],
        "window": np.pad(array, 1, constant_values=1)[window],
        "rolled axes": np.moveaxis(np.moveaxis(array, 0, -1).copy(), -1, 0),
        "field of a record": records["value"],
        "unaligned and read-only": unaligned,
    }


def environment():
    """Lets a new interpreter import the package under test."""
    return {**os.environ, "PYTHONPATH": str(Path(tercet.__file__).parents[1])}


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=120, **options)


def command(*arguments, **options):
    return python("-m", "tercet", *arguments, **options)
