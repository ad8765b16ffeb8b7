"""Writes crates/raster/tests/files with GDAL, tifffile and Pillow, and checks what they read there.

It needs the packages of fuzz/requirements.txt. The files are checked in, so no test runs it.
"""

import os
import shutil
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import rasterio.shutil
import tifffile
from PIL import Image

FOLDER = Path(__file__).parent.parent / "crates/raster/tests/files"
# The tests in crates/raster/tests/raster/files.rs know these three.
CELLS = np.array([[1, 0, 2, 9], [0, 3, 9, 4], [5, 9, 0, 6]], np.uint8)
HAS_DATA = CELLS != 9
# Two frames of three slices of two channels. Each sample is its own number.
STACK = np.arange(2 * 3 * 2 * 2 * 5, dtype=np.uint8).reshape(2, 3, 2, 2, 5)

PLACE = {"transform": rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000), "crs": "EPSG:32633"}
OVERRIDES = """<PAMDataset>
  <SRS>EPSG:2263</SRS>
  <GeoTransform>600000, 10, 0, 200000, 0, -10</GeoTransform>
  <PAMRasterBand band="1"><NoDataValue le_hex_equiv="0000000000002240">9.0E+00</NoDataValue></PAMRasterBand>
</PAMDataset>
"""


def geotiff(name: str, cells: Any, **options: Any) -> Any:
    raster = rasterio.open(name, "w", "GTiff", 4, 3, 1, dtype=cells.dtype, **PLACE | options)
    raster.write(cells, 1)
    return raster


def by_gdal() -> None:
    with geotiff("scaled.tif", CELLS, nodata=9, compress="lzw") as raster:
        raster.scales, raster.offsets = [0.5], [-3]
    for name, driver in [("placed.png", "PNG"), ("placed.bmp", "BMP"), ("placed.asc", "AAIGrid")]:
        rasterio.shutil.copy("scaled.tif", name, driver)
    rasterio.shutil.copy("scaled.tif", "list.xyz", "XYZ", add_header_line="YES")
    for name, driver in [("virtual.vrt", "VRT"), ("surfer.grd", "GSAG"), ("raw.bil", "EHdr")]:
        with rasterio.Env(GDAL_PAM_ENABLED=False):
            rasterio.shutil.copy("scaled.tif", name, driver)
    os.remove("raw.prj")

    geotiff("overridden.tif", CELLS, nodata=1).close()
    Path("overridden.tif.aux.xml").write_text(OVERRIDES)
    for name, is_inside in [("mask-inside.tif", True), ("mask-beside.tif", False)]:
        with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_inside), geotiff(name, CELLS, nodata=1) as raster:
            raster.write_mask(HAS_DATA)
    lowest = np.where(HAS_DATA, CELLS, np.finfo("f4").min).astype("f4")
    geotiff("lowest.tif", lowest, nodata=-3.40282e38).close()
    with rasterio.open("huge.asc", "w", "AAIGrid", 4, 3, 1, dtype="float32", nodata=1e20) as raster:
        raster.write(np.where(HAS_DATA, CELLS, 1e20).astype("f4"), 1)
    for name, system in [("miller.tif", "ESRI:54003"), ("mollweide.tif", "ESRI:54009"), ("grads.tif", "EPSG:4807")]:
        geotiff(name, CELLS, nodata=9, crs=system, transform=rasterio.Affine(0.01, 0, 0, 0, -0.01, 0.005)).close()

    for path in FOLDER.iterdir():
        if path.suffix in (".tif", ".png", ".bmp", ".asc"):
            with rasterio.open(path) as raster:
                assert np.array_equal(raster.read_masks(1) > 0, HAS_DATA), path


def by_tifffile() -> None:
    tifffile.imwrite("hyperstack.tif", STACK, imagej=True, metadata={"axes": "TZCYX"})
    tifffile.imwrite("one-directory.tif", STACK, imagej=True, metadata={"axes": "TZCYX"}, truncate=True)
    tifffile.imwrite("hyperstack.ome.tif", STACK.swapaxes(0, 2), metadata={"axes": "CZTYX"}, compression="zlib")
    tifffile.imwrite("shaped.tif", STACK.swapaxes(1, 2), metadata={"axes": "TCZYX"})
    tifffile.imwrite("planes.tif", STACK.reshape(-1, 2, 5)[:4])
    with tifffile.TiffFile("planes.tif") as planes, tifffile.TiffFile("one-directory.tif") as stack:
        assert len(planes.pages) == len(stack.pages) == 1
        assert np.array_equal(stack.asarray(), STACK)


def by_pillow() -> None:
    grey = Image.fromarray(CELLS)
    grey.save("transparent.png", transparency=9)
    Image.merge("LA", [grey, Image.fromarray(HAS_DATA).convert("L")]).save("alpha.tif", compression="packbits")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    os.chdir(FOLDER)
    by_gdal()
    by_tifffile()
    by_pillow()
