"""Islands of an array or of a file."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from tercet import _job, _native
from tercet._arguments import Array, Mask, numbers_and_mask
from tercet._files import PLACED_RASTER, RASTER, Path, as_file
from tercet._settings import Number, Settings, Wrap, adapted, checked

__all__ = ["count_islands", "label_islands", "measure_islands"]

LARGEST_INT32 = 2**31 - 1


def count_islands(
    mask: ArrayLike | Path,
    connectivity: int | None = None,
    *,
    above: Number | None = None,
    below: Number | None = None,
    equals: Number | Iterable[Number] | None = None,
    nodata: Number | None = None,
    by_value: bool = False,
    wrap: Wrap | None = None,
    fill_holes: bool = False,
    sieve: int = 0,
    min_cells: int = 0,
    max_cells: int | None = None,
    clear_edge: bool = False,
    largest: int | None = None,
    threads: int | None = None,
    band: int | None = None,
    page: int | None = None,
    stack: bool | None = None,
    frame: int | None = None,
    array: str | None = None,
    empty_sides: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    index: bool | None = None,
    sheet: str | None = None,
) -> int:
    """Counts the connected regions of land.

    Args:
        mask: A row, a grid `[y, x]` or a volume `[z, y, x]`; or the path of any file that
            `tercet islands` reads, which is then streamed. By default, land is what is not zero.
            A cell that is masked or NaN is never land.
        connectivity: The neighbours of a cell: 4 or 8 (default); in a volume 6, 18 or 26 (default).
        above: Land is greater than this.
        below: Land is less than this.
        equals: Land has this value, or one of these. The three comparisons combine.
        nodata: A value that is never land, in place of a file's own.
        by_value: Touching cells join only when their values are equal, in every band of a file.
        wrap: The opposite edges that touch. `"x"` joins the first and last columns.
        fill_holes: Sea that land encloses becomes land, as by `scipy.ndimage.binary_fill_holes`.
        sieve: With `by_value`, a patch of fewer cells takes the value of its largest neighbour.
        min_cells: Smaller islands become sea.
        max_cells: Larger islands become sea.
        clear_edge: Islands on an edge that does not wrap become sea.
        largest: Of the islands that are left, all but so many of the largest become sea.
        threads: The most threads to use; all cores by default. No result depends on it.
        band: The band or channel of a file that gives a cell its value, from 1; by default its largest sample.
        page: One page of a TIFF, or one map of puzzle text, from 1.
        stack: Take all pages or slices of a TIFF as a volume.
        frame: One time point of an ImageJ or OME file, from 1.
        empty_sides: "keep" makes sea of the empty columns and rows around a grid of text; "skip" leaves them out.
        array: The array of an `.npz` that has several.
        format, encoding, separator, decimal, header, index, sheet: As the command's flags of these
            names; by default they are found from the file's content.

    Raises:
        InputError, InputTypeError: The array, the file or an option cannot be used.

    Warns:
        TercetWarning: For each note that the command would print.

    >>> count_islands([[1, 0, 0, 1], [0, 1, 0, 0]])
    2
    >>> count_islands([[1, 0, 0, 1], [0, 1, 0, 0]], connectivity=4)
    3
    >>> count_islands([[7.5, -2.0, 0.5]], above=0, wrap="x")
    1
    """
    steps = (fill_holes, sieve, min_cells, max_cells, clear_edge, largest)
    options = (connectivity, above, below, equals, nodata, by_value, wrap, *steps, threads)
    text = (format, encoding, separator, decimal, header, index, sheet)
    reading = (band, page, stack, frame, array, empty_sides, *text)
    file = as_file(mask, RASTER, reading)
    if file is not None:
        return _native.survey_file(file, checked(None, *options), label=False)[0]
    cells, masked = numbers_and_mask(mask, "mask")
    settings = checked(cells.ndim, *options)
    if (_is_column(cells) or _is_quicker_transposed(cells, settings)) and not settings.depends_on_order():
        cells, masked, settings = _transposed(cells, masked, settings)
    return _native.count_islands(*adapted(cells, masked, settings))


def label_islands(
    mask: ArrayLike | Path,
    connectivity: int | None = None,
    *,
    above: Number | None = None,
    below: Number | None = None,
    equals: Number | Iterable[Number] | None = None,
    nodata: Number | None = None,
    by_value: bool = False,
    wrap: Wrap | None = None,
    fill_holes: bool = False,
    sieve: int = 0,
    min_cells: int = 0,
    max_cells: int | None = None,
    clear_edge: bool = False,
    largest: int | None = None,
    threads: int | None = None,
    band: int | None = None,
    page: int | None = None,
    stack: bool | None = None,
    frame: int | None = None,
    array: str | None = None,
    empty_sides: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    index: bool | None = None,
    sheet: str | None = None,
) -> tuple[Array, int]:
    """Gives each island a number, as `scipy.ndimage.label(mask, np.ones((3, 3)))` does.

    The arguments are those of `count_islands`.

    Returns:
        The label of each cell, and the count. Sea is 0, and islands count from 1 in the order of
        their first cells. Labels are int32, or int64 if there are too many islands for that.

    >>> labels, count = label_islands([[1, 0, 0, 1], [0, 1, 0, 0]])
    >>> labels
    array([[1, 0, 0, 2],
           [0, 1, 0, 0]], dtype=int32)
    >>> count
    2
    """
    steps = (fill_holes, sieve, min_cells, max_cells, clear_edge, largest)
    options = (connectivity, above, below, equals, nodata, by_value, wrap, *steps, threads)
    text = (format, encoding, separator, decimal, header, index, sheet)
    reading = (band, page, stack, frame, array, empty_sides, *text)
    file = as_file(mask, RASTER, reading)
    if file is not None:
        count, shape, flat = _native.survey_file(file, checked(None, *options), label=True)
        return flat.reshape(shape), count
    cells, masked = numbers_and_mask(mask, "mask")
    settings = checked(cells.ndim, *options)
    if _is_column(cells) and not settings.depends_on_order():
        labels, count = label(*adapted(*_transposed(cells, masked, settings)))
        return labels.reshape(cells.shape), count
    return label(*adapted(cells, masked, settings))


def measure_islands(
    mask: ArrayLike | Path,
    connectivity: int | None = None,
    *,
    above: Number | None = None,
    below: Number | None = None,
    equals: Number | Iterable[Number] | None = None,
    nodata: Number | None = None,
    by_value: bool = False,
    wrap: Wrap | None = None,
    fill_holes: bool = False,
    sieve: int = 0,
    min_cells: int = 0,
    max_cells: int | None = None,
    clear_edge: bool = False,
    largest: int | None = None,
    measure: str | Iterable[str] | None = None,
    values: ArrayLike | Path | None = None,
    values_band: int | None = None,
    cell_size: float | Iterable[float] | None = None,
    unit: str | None = None,
    transform: Iterable[float] | None = None,
    crs: object = None,
    out: Path | None = None,
    outlines: Path | None = None,
    threads: int | None = None,
    map_unit: str | None = None,
    band: int | None = None,
    page: int | None = None,
    stack: bool | None = None,
    frame: int | None = None,
    array: str | None = None,
    empty_sides: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    index: bool | None = None,
    sheet: str | None = None,
) -> dict[str, Array]:
    """Measures each island, without making a label image.

    Args:
        mask: With the arguments that are not listed here, as in `count_islands`.
        measure: Groups of further columns: `"edge"`, `"size"`, `"values"` or `"all"`.
        values: An array or a file on the same grid, for the group `"values"` to read in place of
            `mask`. This and the next three ask for their group.
        values_band: The band of that file, or else of `mask`, from 1.
        cell_size: For the group `"size"`: a cell's `(x, y)` or `(x, y, z)`, or one number for all.
        unit: The unit of `cell_size`; without it, the unit to turn a map's sizes into, such as `"km"`.
        transform: Places an array on a map: an `Affine`, or its `(a, b, c, d, e, f)`.
        crs: The system of that map: a code such as `"EPSG:4326"`, well-known text, or a `CRS`.
        out: Writes the raster after the steps, as `.tif`, `.npy`, `.png`, `.asc` or `.csv`.
        outlines: Writes each island's polygons and columns, as `.geojson` or `.fgb`.
        map_unit: What map coordinates count (`"degrees"`, `"m"`, `"km"`, `"ft"` or `"us-ft"`), in
            place of what the file says.

    Returns:
        Columns with an entry for each island, ready for `pandas.DataFrame`: `label`, `cells`,
        `min_x`, `min_y`, `max_x`, `max_y` (from 0, inclusive), `centroid_x`, `centroid_y`; in a grid
        `perimeter` (in cell sides) and `holes`; in a volume the `z` columns; with `by_value`, `value`.
        A place on a map adds `area_m2`, `map_x` and `map_y`; a file of several maps starts with `map`.
        Then come `touches_edge` and `touches_nodata`; `area` and `boundary`, or `volume`, and `unit`;
        and `value_cells`, `value_min`, `value_max`, `value_mean`, `value_std` and `value_sum`.

    >>> islands = measure_islands([[1, 0, 0, 1], [0, 1, 0, 0]])
    >>> islands["cells"].tolist(), islands["centroid_x"].tolist()
    ([2, 1], [0.5, 3.0])
    """
    steps = (fill_holes, sieve, min_cells, max_cells, clear_edge, largest)
    options = (connectivity, above, below, equals, nodata, by_value, wrap, *steps, threads)
    text = (format, encoding, separator, decimal, header, index, sheet)
    reading = (map_unit, band, page, stack, frame, array, empty_sides, *text)
    extras = (measure, values, values_band, cell_size, unit, transform, crs, out, outlines)
    if any(extra is not None for extra in extras) or as_file(mask, PLACED_RASTER, reading) is not None:
        stats: dict[str, Array] = _job.run(locals(), "stats")["stats"]
        return stats
    cells, masked = numbers_and_mask(mask, "mask")
    settings = checked(cells.ndim, *options)
    columns = _native.measure_islands(*adapted(cells, masked, settings))
    if settings.by_value:
        columns["value"] = columns["value"].astype(cells.dtype.newbyteorder("="), copy=False)
    return columns


def label(cells: Array, mask: Mask, settings: Settings) -> tuple[Array, int]:
    """The engine writes only where there is land, so fresh pages of open sea cost nothing."""
    labels: Array = np.zeros(cells.shape, np.int32)
    count = _native.label_islands(cells, mask, settings, labels, LARGEST_INT32)
    if count > LARGEST_INT32:
        labels = np.zeros(cells.shape, np.int64)
        _native.label_islands(cells, mask, settings, labels, count)
    return labels, count


def _is_column(cells: Array) -> bool:
    """The engine pays for each row, and a column has the labels of the row that it is when laid flat."""
    return cells.ndim == 2 and cells.shape[1] == 1 and cells.size < 2**32


def _is_quicker_transposed(cells: Array, settings: Settings) -> bool:
    """An array in Fortran order has as many islands as its transpose, whose rows lie whole."""
    return cells.flags.fnc and cells.size // cells.shape[-1] < 2**32 and (cells.ndim == 2 or not settings.wrap_x)


def _transposed(cells: Array, mask: Mask, settings: Settings) -> tuple[Array, Mask, Settings]:
    """In a volume, `x` changes places with `z`, so it must not wrap."""
    if cells.ndim == 2 and settings.wrap_x != settings.wrap_y:
        settings = settings._replace(wrap_x=settings.wrap_y, wrap_y=settings.wrap_x)
    return cells.T, None if mask is None else mask.T, settings
