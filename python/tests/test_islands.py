"""Islands in memory, against SciPy."""

import io
import math

import numpy as np
import pandas as pd
import pytest
import tercet
from scipy import ndimage
from support import CONNECTIVITIES, ROOT, assert_same_labels, command, scipy_label

FUNCTIONS = [tercet.count_islands, tercet.label_islands, tercet.measure_islands]


@pytest.mark.parametrize("connectivity", [4, 8, 6, 18, 26])
def test_labels_and_measures_are_scipys(connectivity):
    random = np.random.default_rng(connectivity)
    dimensions = 2 if connectivity in CONNECTIVITIES[2] else 3
    for _ in range(25):
        land = random.random(random.integers(1, (150, 20)[dimensions - 2], dimensions)) < random.uniform(0.1, 0.7)
        labels, count = scipy_label(land, connectivity)
        assert_same_labels(tercet.label_islands(land, connectivity), (labels, count))
        assert tercet.count_islands(land, connectivity=connectivity) == count

        measures = tercet.measure_islands(land, connectivity)
        assert measures["label"].tolist() == list(range(1, count + 1))
        assert measures["cells"].tolist() == np.bincount(labels.ravel())[1:].tolist()
        boxes, centres = ndimage.find_objects(labels), ndimage.center_of_mass(land, labels, measures["label"])
        for axis, name in enumerate("zyx"[-dimensions:]):
            assert measures[f"min_{name}"].tolist() == [box[axis].start for box in boxes]
            assert measures[f"max_{name}"].tolist() == [box[axis].stop - 1 for box in boxes]
            assert measures[f"centroid_{name}"] == pytest.approx([centre[axis] for centre in centres])


@pytest.mark.parametrize("threads", [None, 0, 1, 3])
def test_a_raster_of_many_bands_is_labelled_alike_on_any_threads(threads):
    land = np.random.default_rng(1).random((1500, 1500)) < 0.4
    assert_same_labels(tercet.label_islands(land.T, threads=threads), scipy_label(land.T))


@pytest.mark.parametrize("shape", [(30, 40), (6, 7, 8)])
def test_measures_are_the_commands_statistics(shape, tmp_path):
    cells = np.random.default_rng(2).integers(-1, 2, shape)
    np.save(tmp_path / "cells.npy", cells)
    printed = pd.read_csv(io.StringIO(command("islands", tmp_path / "cells.npy", "--by-value", "--stats", "-").stdout))
    measures = pd.DataFrame(tercet.measure_islands(cells, by_value=True))
    pd.testing.assert_frame_equal(measures, printed, check_dtype=False, atol=1e-3)


@pytest.mark.parametrize(
    ("options", "land"),
    [
        ({}, [1, 1, 0, 1, 1, 0, 1]),
        ({"above": 0}, [0, 0, 0, 1, 1, 0, 1]),
        ({"below": np.float32(0.5)}, [1, 1, 1, 0, 0, 0, 0]),
        ({"above": -2, "below": 3}, [0, 0, 1, 1, 0, 0, 0]),
        ({"equals": 0}, [0, 0, 1, 0, 0, 0, 0]),
        ({"equals": np.array(3)}, [0, 0, 0, 0, 1, 0, 0]),
        ({"equals": {3, -2}}, [0, 1, 0, 0, 1, 0, 0]),
        ({"equals": np.array([0.7, math.inf])}, [0, 0, 0, 1, 0, 0, 1]),
        ({"equals": []}, [0, 0, 0, 0, 0, 0, 0]),
        ({"nodata": -9999}, [0, 1, 0, 1, 1, 0, 1]),
        ({"nodata": math.nan}, [1, 1, 0, 1, 1, 0, 1]),
        ({"below": 10**400}, [1, 1, 1, 1, 1, 0, 0]),
        ({"min_cells": 2}, [1, 1, 0, 1, 1, 0, 0]),
    ],
)
@pytest.mark.parametrize("by_value", [False, True])
@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "longdouble"])
def test_the_rule_picks_the_land(options, land, by_value, dtype):
    cells = np.array([[-9999, -2, 0, 0.7, 3, math.nan, math.inf]], dtype)
    labels, _ = tercet.label_islands(cells, by_value=by_value, **options)
    assert (labels[0] != 0).tolist() == ([0] * 7 if by_value and "min_cells" in options else land)


def test_whole_numbers_are_compared_exactly():
    cells = np.array([[2**64 - 1, 2**64 - 2, 2**64 - 1]], np.uint64)
    assert tercet.count_islands(cells, above=2**64 - 2) == 2
    assert tercet.measure_islands(cells, by_value=True)["value"].tolist() == cells[0].tolist()


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(("wrap", "count"), [(None, 6), ("x", 4), ("y", 5), ("xy", 3)])
def test_wrapped_edges_touch(wrap, count, order):
    land = [[0, 1, 0], [1, 0, 1], [0, 0, 0], [1, 0, 1], [0, 1, 0]]
    assert tercet.count_islands(np.array(land, order=order), 4, wrap=wrap) == count
    assert tercet.count_islands(np.array([land, land], order=order), 6, wrap=wrap) == count


@pytest.mark.parametrize(("wrap", "last"), [("x", 2), ("y", 1)])
def test_a_column_wraps_as_a_column(wrap, last):
    labels, count = tercet.label_islands([[1], [0], [1]], wrap=wrap)
    assert labels.tolist() == [[1], [0], [last]]
    assert tercet.count_islands([[1], [0], [1]], wrap=wrap) == count == last


def test_labels_widen_when_they_would_not_fit(monkeypatch):
    monkeypatch.setattr("tercet._islands.LARGEST_INT32", 2)
    assert tercet.label_islands([[1, 0, 1]])[0].dtype == np.int32
    assert_same_labels(tercet.label_islands([[1, 0, 1, 0, 1]]), (np.array([[1, 0, 2, 0, 3]], np.int64), 3))


@pytest.mark.parametrize(
    ("mask", "options", "error", "message"),
    [
        (1, {}, tercet.InputError, "0 dimensions"),
        (np.ones((1, 1, 1, 1)), {}, tercet.InputError, "4 dimensions"),
        ([[1, 0], [1]], {}, tercet.InputError, "same length"),
        ([[2**70]], {}, tercet.InputError, "64 bits"),
        ([["1", "0"]], {}, tercet.InputTypeError, "not text"),
        ("map.png", {}, FileNotFoundError, "map.png: cannot open it"),
        ([[1]], {"band": 1}, tercet.InputTypeError, "band says how to read a file"),
        ([[1j]], {}, tercet.InputTypeError, "not complex"),
        ([[None, "1"]], {}, tercet.InputTypeError, "not str"),
        (np.ma.masked_all((2, 2), "u1,u1"), {}, tercet.InputTypeError, "must hold"),
        (np.broadcast_to(True, (1, 2**32)), {}, (tercet.InputError, MemoryError), "at most 4294967295|allocate"),
        ([[1]], {"connectivity": 6}, tercet.InputError, "a grid has 4 or 8"),
        ([[[1]]], {"connectivity": 8}, tercet.InputError, "a volume 6, 18 or 26"),
        ([[1]], {"connectivity": np.ones((3, 3))}, tercet.InputTypeError, "not a structure"),
        ([[1]], {"wrap": True}, tercet.InputError, "wrap must be"),
        ([[1]], {"above": "1"}, tercet.InputTypeError, "above must be a number"),
        ([[1]], {"below": math.nan}, tercet.InputError, "below cannot be NaN"),
        ([[1]], {"equals": "1,2"}, tercet.InputTypeError, "equals must be a number"),
        ([[1]], {"by_value": "no"}, tercet.InputTypeError, "True or False"),
        ([[1]], {"min_cells": 1.5}, tercet.InputError, "whole number"),
        ([[1]], {"min_cells": 2**64}, tercet.InputError, "at most"),
        ([[1]], {"threads": -1}, tercet.InputError, "threads cannot be negative"),
    ],
)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_bad_input_is_named(function, mask, options, error, message):
    with pytest.raises(error, match=message):
        function(mask, **options)


def test_a_frame_and_a_channel_of_a_hyperstack():
    path = ROOT / "crates/raster/tests/files/hyperstack.ome.tif"
    options = {"stack": True, "frame": 2, "band": 2, "above": 100}
    assert tercet.count_islands(path, **options) == 1
    assert tercet.label_islands(path, **options)[0].sum(axis=(1, 2)).tolist() == [0, 0, 10]
    assert tercet.measure_islands(path, **options)["min_z"].tolist() == [2]
    with pytest.raises(tercet.InputError, match="counts through all frames"):
        tercet.count_islands(path, page=1, frame=1)
