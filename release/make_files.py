"""Writes the binary inputs of the corpus, with the packages of fuzz/requirements.txt.

Other versions of those may write other bytes for the same cells, so a file that exists is left alone.
"""

import io
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import tifffile
import xlsxwriter
from PIL import Image

FOLDER = Path(__file__).parent / "corpus" / "files"
CELLS = np.array([[1, 1, 1, 0, 0, 2], [1, 0, 1, 0, 0, 2], [1, 1, 1, 0, 3, 0], [0] * 6, [2, 0, 0, 3, 1, 0]], "u1")
BANDS = np.stack([CELLS, CELLS[::-1], CELLS * 0])
COSTS: list[list[float]] = [[0, 1.5, 2], [1, 0, 50], [9, 50, 0]]
ROOM = [[9, 0, 40], [-1, 30, 0], [-1, 0, 0], [0, 17, 100]]
Files = Iterator[tuple[str, bytes]]


def written(write: Callable[..., object], *arguments: Any, **options: Any) -> bytes:
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def arrays() -> Files:
    yield "bool.npy", written(np.save, CELLS > 0)
    yield "fortran.npy", written(np.save, np.asfortranarray(CELLS.astype(">i2") - 1))
    yield "half.npy", written(np.save, np.array([[0.1, np.nan, 6e-8, 0, -np.inf, 0, 65504, -0.0, -2.5]], "f2"))
    yield "single.npy", written(np.save, CELLS.astype("f4") / 10)
    yield "wide.npy", written(np.save, np.array([[2**64 - 1, 2**64 - 2, 0, 2**63]], "u8"))
    yield "volume.npy", written(np.save, np.array([[[1, 0, 0], [0] * 3], [[0, 1, 0], [0] * 3], [[0] * 3, [0, 0, 2]]]))
    yield "no-rows.npy", written(np.save, np.zeros((0, 3)))
    yield "complex.npy", written(np.save, np.ones((1, 1), complex))
    yield "one.npz", written(np.savez_compressed, land=CELLS, scale=np.ones(2))
    yield "two.npz", written(np.savez, land=CELLS, sea=CELLS == 0)
    yield "costs.npy", written(np.save, np.array(COSTS))
    yield "costs-half.npy", written(np.save, np.array(COSTS, "f2") / 10)
    yield "room.npy", written(np.save, np.array(ROOM, "i2"))
    yield "room-half.npy", written(np.save, np.array(ROOM, "f2"))


def pictures() -> Files:
    grey = Image.fromarray(CELLS * 80)
    colour = Image.fromarray(np.dstack(list(BANDS)) * 80)
    palette = Image.fromarray(CELLS)
    palette.putpalette([255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 0, 255])
    deep = Image.fromarray(CELLS.astype("u2") * 300)
    for name, picture, kind in [
        ("bits.png", Image.fromarray(CELLS > 0), "PNG"),
        ("grey.png", grey, "PNG"),
        ("placed.png", grey, "PNG"),
        ("deep.png", deep, "PNG"),
        ("palette.png", palette, "PNG"),
        ("colour.png", colour, "PNG"),
        ("alpha.png", Image.fromarray(np.dstack([np.asarray(colour), CELLS[:, ::-1]])), "PNG"),
        ("many.png", Image.fromarray(np.tile([[True, False], [False, False]], (256, 256))), "PNG"),
        ("palette.bmp", palette, "BMP"),
        ("colour.bmp", colour, "BMP"),
        ("grey.jpg", grey.resize((48, 40), Image.Resampling.NEAREST), "JPEG"),
        ("bits.pbm", Image.fromarray(CELLS == 0), "PPM"),
        ("deep.pgm", deep, "PPM"),
        ("colour.ppm", colour, "PPM"),
        ("palette.gif", palette, "GIF"),
    ]:
        yield name, written(picture.save, kind)
    yield "progressive.jpg", written(colour.resize((48, 40), Image.Resampling.NEAREST).save, "JPEG", progressive=True)


def geotiff(cells: Any, size: float = 0.5, mask: Any = None, **options: Any) -> bytes:
    place = rasterio.Affine(size, 0, 10, 0, -size, 50)
    shape = {"width": cells.shape[2], "height": cells.shape[1], "count": len(cells)}
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", **shape, dtype=cells.dtype, transform=place, **options) as raster:
            raster.write(cells)
            if mask is not None:
                raster.write_mask(mask)
        return bytes(file.read())


def tiffs() -> Files:
    one = CELLS[None]
    tiles: dict[str, Any] = {"tiled": True, "blockxsize": 16, "blockysize": 16}
    yield "globe.tif", geotiff(one, crs="EPSG:4326", compress="deflate", **tiles)
    yield "metres.tif", geotiff(one.astype("i2"), 30, crs="EPSG:32633", nodata=2, compress="lzw", predictor=2)
    yield "feet.tif", geotiff(one, 100, crs="EPSG:2263", compress="packbits", endianness="big", bigtiff="yes")
    yield "mercator.tif", geotiff(one.astype("f4") / 10, 30, crs="EPSG:3857", compress="zstd", predictor=3)
    yield "bands.tif", geotiff(BANDS, 2, interleave="band")
    yield "fax.tif", geotiff(one & 1, 2, compress="ccittfax4", nbits=1)
    yield "jpeg.tif", geotiff(one.repeat(8, 1).repeat(8, 2) * 80, 2, compress="jpeg")
    yield "masked.tif", geotiff(one, 2, mask=CELLS != 3)
    yield "sparse.tif", geotiff(one * 0 + 7, 2, sparse_ok=True, nodata=7, **tiles)
    yield "lzma.tif", geotiff(one, 2, compress="lzma")
    yield "half.tif", written(tifffile.imwrite, CELLS.astype("f2") / 10, metadata=None)
    yield "pages.tif", written(tifffile.imwrite, BANDS, photometric="minisblack", metadata=None)


def workbook() -> Files:
    names = ["Depot", "Mill", "Café"]
    costs: list[list[Any]] = [["", *names]] + [[name, *row] for name, row in zip(names, COSTS, strict=True)]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for title, rows in [("Costs", costs), ("Map", CELLS.tolist()), ("Room", ROOM)]:
            sheet = book.add_worksheet(title)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    yield "book.xlsx", file.getvalue()


if __name__ == "__main__":
    warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
    for name, data in [*arrays(), *pictures(), *tiffs(), *workbook()]:
        if not (FOLDER / name).exists():
            (FOLDER / name).write_bytes(data)
