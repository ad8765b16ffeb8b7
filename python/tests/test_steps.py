"""Filling, sieving and filtering, against scipy and GDAL; and the cleaned raster, as GDAL reads it."""

import numpy as np
import pytest
import rasterio
import tercet
from rasterio import features
from scipy import ndimage
from support import CONNECTIVITIES, PLACE, assert_same_labels, command, geotiff, layouts, patches, scipy_label

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")


@pytest.mark.parametrize("shape", [(60, 150), (12, 13, 14)])
def test_holes_are_filled_as_by_scipy(shape):
    land = np.random.default_rng(1).random(shape) < 0.65
    filled = ndimage.binary_fill_holes(land)
    assert filled.sum() > land.sum()
    assert_same_labels(tercet.label_islands(land, fill_holes=True), scipy_label(filled))
    by_sides = CONNECTIVITIES[land.ndim][0]
    filled = ndimage.binary_fill_holes(land, np.ones((3,) * land.ndim))
    assert_same_labels(tercet.label_islands(land, by_sides, fill_holes=True), scipy_label(filled, by_sides))


@pytest.mark.parametrize("connectivity", [4, 8])
def test_the_sieve_is_gdals_even_in_its_ties(connectivity):
    random, changed = np.random.default_rng(connectivity), 0
    for _ in range(60):
        classes = patches(random, random.integers(4, 80, 2), random.integers(2, 7))
        size, valid = int(random.integers(2, 14)), random.random(classes.shape) < random.choice([0.8, 1])
        expected = features.sieve(classes, size, mask=valid, connectivity=connectivity)
        found = tercet.sieve(np.ma.MaskedArray(classes, ~valid), size, connectivity)
        np.testing.assert_array_equal(found.data, expected, strict=True)
        np.testing.assert_array_equal(found.mask, ~valid)
        changed += np.count_nonzero(expected != classes)
    assert changed > 5000


@pytest.mark.parametrize("dtype", ["?", "i1", "u8", "f2", "f4", "longdouble"])
def test_the_sieve_keeps_any_type_and_layout(dtype):
    classes = patches(np.random.default_rng(2), (30, 40), 2)
    expected = features.sieve(classes, 9, connectivity=8)
    assert (expected != classes).any()
    for name, array in layouts(classes.astype(dtype)).items():
        np.testing.assert_array_equal(tercet.sieve(array, 9), expected.astype(array.dtype), name, strict=True)
        options = {"by_value": True, "above": -1}
        assert tercet.count_islands(array, sieve=9, **options) == tercet.count_islands(expected, **options)


def test_the_sieve_of_small_cases():
    assert tercet.sieve([5, 5, 0, 7, 7, 7], 2).tolist() == [5, 5, 7, 7, 7, 7]
    assert tercet.sieve([5, 5, 0, 7, 7, 7], 2, nodata=0).tolist() == [5, 5, 0, 7, 7, 7]
    assert tercet.sieve([2, 5, 5, 7, 7, 7], 2, wrap="x").tolist() == [7, 5, 5, 7, 7, 7]
    assert tercet.sieve(np.zeros((0, 3)), 2).shape == (0, 3)
    with pytest.raises(tercet.InputError, match="by_value"):
        tercet.count_islands([[1]], sieve=2)
    with pytest.raises(TypeError, match="min_cells"):
        tercet.sieve([[1]], 2, min_cells=2)


def test_the_filters_follow_each_other():
    land = np.random.default_rng(3).random((80, 90)) < 0.3
    labels, count = scipy_label(land)
    sizes = np.bincount(labels.ravel())
    on_edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    passing = [label for label in range(1, count + 1) if 3 <= sizes[label] <= 9 and label not in on_edge]
    chosen = sorted(passing, key=lambda label: -sizes[label])[:20]
    found = tercet.label_islands(land, min_cells=3, max_cells=9, clear_edge=True, largest=20)
    assert_same_labels(found, scipy_label(np.isin(labels, chosen)))


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "f4", "f8"])
def test_the_cleaned_raster_keeps_its_type_and_place(tmp_path, dtype):
    classes = patches(np.random.default_rng(4), (300, 290), 5).astype(dtype) + 1
    classes[40:50, 100:] = 99
    source = geotiff(tmp_path / "in.tif", classes, nodata=99, tiled=True, blockxsize=64, blockysize=48)
    with rasterio.open(source, "r+") as raster:
        raster.scales, raster.offsets = [0.5], [-3]
        if dtype == "u1":
            raster.write_colormap(1, {2: (10, 20, 30)})
    done = command("islands", source, "--by-value", "--sieve", 6, "--max-cells", 40, "--out", tmp_path / "out.tif")
    assert done.returncode == 0, done.stderr
    expected = features.sieve(classes.astype("u1"), 6, mask=classes != 99, connectivity=8).astype(dtype)
    expected[tercet.label_islands(expected, by_value=True, nodata=99, min_cells=41)[0] > 0] = 99
    with rasterio.open(tmp_path / "out.tif") as raster:
        np.testing.assert_array_equal(raster.read(1), expected, strict=True)
        assert (raster.nodata, raster.crs, raster.transform) == (99, PLACE["crs"], PLACE["transform"])
        assert (raster.scales, raster.offsets) == ((0.5,), (-3,))
        assert dtype != "u1" or raster.colormap(1)[2] == (10, 20, 30, 255)


@pytest.mark.parametrize("name", ["out.tif", "out.png", "out.asc"])
def test_a_mask_stays_a_mask(tmp_path, name):
    cells = np.array([[0, 7, 7, 7, 0, 3], [0, 7, 1, 7, 0, 0], [0, 7, 7, 7, 0, 2]], "u1")
    with rasterio.open(geotiff(tmp_path / "in.tif", cells), "r+") as raster:
        raster.write_mask((cells != 1) & (cells != 2))
    done = command("islands", tmp_path / "in.tif", "--fill-holes", "--min-cells", 2, "--out", tmp_path / name)
    assert done.returncode == 0, done.stderr
    with rasterio.open(tmp_path / name) as raster:
        found = raster.read(1, masked=True)
    assert found.tolist() == [[0, 7, 7, 7, 0, None], [0, 7, 7, 7, 0, 0], [0, 7, 7, 7, 0, None]]


@pytest.mark.parametrize("name", ["out.tif", "out.png"])
def test_colours_are_sieved_whole(tmp_path, name):
    classes = patches(np.random.default_rng(5), (40, 50), 3)
    colours = np.array([[9, 0, 0], [0, 9, 0], [9, 9, 200]], "u1")
    source = geotiff(tmp_path / "in.tif", np.moveaxis(colours[classes], -1, 0))
    expected = colours[features.sieve(classes, 5, connectivity=8)]
    np.testing.assert_array_equal(tercet.sieve(source, 5), expected, strict=True)
    assert command("islands", source, "--by-value", "--sieve", 5, "--out", tmp_path / name).returncode == 0
    with rasterio.open(tmp_path / name) as raster:
        np.testing.assert_array_equal(np.moveaxis(raster.read(), 0, -1), expected)


@pytest.mark.parametrize("dtype", ["?", "f2", "i8"])
def test_a_cleaned_volume_is_an_array_of_its_type(tmp_path, dtype):
    land = np.random.default_rng(6).random((9, 10, 70)) < 0.7
    np.save(tmp_path / "in.npy", np.asfortranarray(land.astype(dtype)))
    tercet.measure_islands(tmp_path / "in.npy", fill_holes=True, out=tmp_path / "out.npy")
    expected = ndimage.binary_fill_holes(land).astype(dtype)
    np.testing.assert_array_equal(np.load(tmp_path / "out.npy"), expected, strict=True)
