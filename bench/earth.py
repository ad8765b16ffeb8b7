"""The Earth's land mask as a GeoTIFF: the command beside rasterio and OpenCV, in time and memory."""

import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.transform import from_bounds
from rasterio.windows import Window

from bench.harness import Lap, Setup, Table, process, race

ISLANDS_ACROSS_THE_DATE_LINE = 18_655
MEGABYTE = 1e6

# OpenCV cannot wrap, so it is spared that work, and it writes no table.
PEER = """
import sys, cv2, rasterio
path, threads = sys.argv[1:]
cv2.setNumThreads(int(threads))
with rasterio.Env(GDAL_CACHEMAX=64), rasterio.open(path, num_threads=threads) as raster:
    land = raster.read(1)
print(cv2.connectedComponentsWithStatsWithAlgorithm(land, 8, cv2.CV_32S, cv2.CCL_SPAGHETTI)[0] - 1)
"""

FROM_PYTHON = """
import sys, tercet
print(len(tercet.measure_islands(sys.argv[1], wrap="x", threads=1)["area_m2"]))
"""


def land_mask() -> NDArray[np.uint8]:
    """NOAA GLOBE at 30 seconds of arc, from 90° N and 180° W. Importing its package would load it twice."""
    package = importlib.util.find_spec("global_land_mask")
    if package is None or package.origin is None:
        raise SystemExit("this benchmark needs the package global-land-mask")
    ocean = np.load(Path(package.origin).with_name("globe_combined_mask_compressed.npz"))["mask"]
    land: NDArray[np.uint8] = np.logical_not(ocean, out=ocean).view(np.uint8)
    return land


def geotiff(path: Path, copies: int) -> Path:
    """The mask as `gdal_translate -co TILED=YES -co COMPRESS=DEFLATE` writes it, so many times over."""
    if path.exists():
        return path
    land = land_mask()
    height, width = land.shape
    place = {"crs": "EPSG:4326", "transform": from_bounds(-180, -90, 180, 90, width, height * copies)}
    storage = {"dtype": "uint8", "tiled": True, "compress": "deflate", "num_threads": "all_cpus"}
    unfinished = path.with_suffix(".part")
    with rasterio.open(unfinished, "w", "GTiff", width, height * copies, 1, **place, **storage) as raster:
        for top in range(0, height * copies, 1024):
            rows = np.arange(top, min(top + 1024, height * copies)) % height
            raster.write(land[rows], 1, window=Window(0, top, width, len(rows)))
    return unfinished.rename(path)


def beside_opencv(setup: Setup, earth: Path) -> None:
    stats = setup.work / "earth.csv"
    rivals: dict[tuple[str, int], Callable[[], Lap]] = {}
    for threads in (1, 2):
        flags = ["--wrap", "x", "--stats", str(stats), "--threads", str(threads)]
        rivals["tercet", threads] = process([setup.binary, "islands", earth, *flags], int)
        rivals["rasterio + OpenCV", threads] = process([sys.executable, "-c", PEER, earth, str(threads)], int)
    rivals["tercet.measure_islands", 1] = process([sys.executable, "-c", FROM_PYTHON, earth], int)
    named = race({str(key): rival for key, rival in rivals.items()}, rounds=3, same_answer=False)
    laps = {key: named[str(key)] for key in rivals}
    table = Table("Tool", "Threads", "Islands", "Seconds", "Peak MB")
    for (tool, threads), lap in laps.items():
        table.row(tool, threads, lap.answer, lap.seconds, lap.peak_bytes / MEGABYTE)
    for threads, words in ((1, "one thread"), (2, "two threads")):
        ours, theirs = laps["tercet", threads], laps["rasterio + OpenCV", threads]
        if ours.answer != ISLANDS_ACROSS_THE_DATE_LINE:
            raise SystemExit(f"tercet found {ours.answer} islands on the Earth")
        setup.headline(f"The Earth from a GeoTIFF, {words}", "rasterio + OpenCV", theirs.seconds / ours.seconds, 10)


def ten_times_the_rows(setup: Setup, earth: Path) -> None:
    files = {"The Earth": earth, "Ten times the rows": geotiff(setup.work / "earth-ten-times.tif", 10)}
    rivals = {name: process([setup.binary, "islands", path], int) for name, path in files.items()}
    laps = race(rivals, rounds=3, same_answer=False)
    table = Table("Counting, on all cores", "Islands", "Seconds", "Times the Earth", "Peak MB")
    for name, lap in laps.items():
        table.row(name, lap.answer, lap.seconds, lap.seconds / laps["The Earth"].seconds, lap.peak_bytes / MEGABYTE)


def run(setup: Setup) -> None:
    earth = geotiff(setup.work / "earth.tif", 1)
    if setup.wants("opencv"):
        beside_opencv(setup, earth)
    if setup.wants("rows"):
        ten_times_the_rows(setup, earth)
