"""Writes examples/valley.tif, the made-up heights of the manual's example. It needs `pip install rasterio`."""

from pathlib import Path

import numpy as np
import rasterio

PATH = Path(__file__).parent.parent / "examples/valley.tif"
NODATA = -9999
# The column and the row of each hollow, its two radii in cells, and how deep it is in metres.
HOLLOWS = [(34, 30, 20, 13, 46), (33, 29, 5, 4, -52), (82, 52, 13, 10, 33), (88, 17, 8, 6, 27), (8, 78, 22, 14, 34)]


def main() -> None:
    y, x = np.indices((80, 120))
    heights = 416 + 2 * np.sin(x / 4) * np.cos(y / 3) + 0.04 * x + np.random.default_rng(1).normal(0, 0.5, x.shape)
    for column, row, across, down, depth in HOLLOWS:
        heights -= depth * np.exp(-(((x - column) / across) ** 2) - ((y - row) / down) ** 2)
    heights[54:64, 89:104] = NODATA  # A gap in the survey.
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(25, 0, 410_000, 0, -25, 5_290_000)}
    storage = {"dtype": "int16", "nodata": NODATA, "compress": "deflate", "predictor": 2}
    with rasterio.open(PATH, "w", "GTiff", 120, 80, 1, **place, **storage) as raster:
        raster.write(heights.round().astype(np.int16), 1)


if __name__ == "__main__":
    main()
