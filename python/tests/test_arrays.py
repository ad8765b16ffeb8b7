"""Arrays as users hold them."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import tercet
from support import FLOATS, INTEGERS, assert_same_labels, layouts, scipy_label


@pytest.mark.parametrize("shape", [(77,), (1, 9), (9, 1), (70, 83), (5, 1, 9), (9, 10, 11)])
@pytest.mark.parametrize("dtype", ["?", *INTEGERS, *FLOATS])
def test_every_type_and_layout_is_read_and_left_unchanged(dtype, shape):
    cells = np.random.default_rng(1).integers(0, 3, shape).astype(dtype)
    expected, measures = scipy_label(cells != 0), tercet.measure_islands(cells.astype(int), by_value=True)
    for name, held in layouts(cells).items():
        assert_same_labels(tercet.label_islands(held), expected)
        assert tercet.count_islands(held) == expected[1], name
        values = tercet.measure_islands(held, by_value=True)["value"]
        np.testing.assert_array_equal(values, measures["value"].astype(dtype), strict=True)
        assert np.array_equal(held, cells), name


@pytest.mark.parametrize("shape", [(1100, 1000), (40, 170, 160)])
def test_large_arrays_are_read_in_slabs(shape):
    cells = (np.random.default_rng(2).random(shape) < 0.2).astype("i8")
    expected = scipy_label(cells)
    for held in layouts(cells).values():
        assert_same_labels(tercet.label_islands(held), expected)


def test_masked_cells_are_sea():
    random = np.random.default_rng(3)
    cells, mask = random.integers(0, 4, (60, 70), "i2"), random.random((60, 70)) < 0.4
    expected = scipy_label((cells < 3) & ~mask)
    for held in layouts(cells).values():
        for held_mask in layouts(mask).values():
            masked = np.ma.MaskedArray(held, held_mask)
            assert_same_labels(tercet.label_islands(masked, below=3), expected)
            assert tercet.count_islands(masked, below=3) == expected[1]
    assert tercet.count_islands(np.ma.MaskedArray([[1, 0, 1]])) == 2


def test_every_half_float_has_its_value():
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    land = ~np.isnan(halves) & (halves != 0)
    np.testing.assert_array_equal(tercet.measure_islands(halves, by_value=True)["value"], halves[land])


@pytest.mark.skipif(np.finfo(np.longdouble).eps == np.finfo(float).eps, reason="long double is double here")
def test_long_doubles_are_not_rounded():
    kind = np.finfo(np.longdouble)
    assert tercet.count_islands(np.array([[kind.tiny, 0, kind.max]])) == 2
    cells = np.array([[1 + kind.eps, 1, 2]])
    assert tercet.count_islands(cells, above=1) == 2
    with pytest.raises(tercet.InputError, match="64-bit float"):
        tercet.count_islands(cells, by_value=True)


def test_long_doubles_follow_the_rule_that_doubles_do():
    random = np.random.default_rng(5)
    values = [-np.inf, -2, -0.0, 0, 0.5, 1, 3, np.inf]
    found = 0
    for _ in range(300):
        cells = np.ma.MaskedArray(random.choice([*values, np.nan], (5, 6)), random.random((5, 6)) < 0.1)
        rule = {name: random.choice(values) for name in ("above", "below", "nodata") if random.random() < 0.3}
        rule["equals"] = random.choice(values, random.integers(4)) if random.random() < 0.3 else None
        rule["by_value"] = random.random() < 0.5
        expected = tercet.label_islands(cells, **rule)
        assert_same_labels(tercet.label_islands(cells.astype(np.longdouble), **rule), expected)
        found += expected[1] > 0
    assert found > 150


def test_true_is_one_whatever_its_byte():
    cells = np.array([[255, 1, 0, 255]], np.uint8).view(bool)
    assert tercet.label_islands(cells, equals=True)[0].tolist() == [[1, 1, 0, 2]]
    assert tercet.count_islands(cells, by_value=True) == 2


def test_a_memory_mapped_file_is_read(tmp_path):
    land = np.random.default_rng(4).random((90, 80)) < 0.4
    np.save(tmp_path / "land.npy", land)
    assert_same_labels(tercet.label_islands(np.load(tmp_path / "land.npy", mmap_mode="r")), scipy_label(land))


def test_repeated_and_overlapping_items_are_read():
    row = np.array([1, 0, 0, 0, 1, 1, 0, 0, 1])
    windows = np.lib.stride_tricks.sliding_window_view(row, 4)
    for held in (np.broadcast_to(row, (4, 9)), np.broadcast_to(row[:, None], (3, 9, 9)), windows):
        assert_same_labels(tercet.label_islands(held), scipy_label(held))


def test_lists_and_tables_are_read():
    assert tercet.count_islands([[True, False, True]]) == 2
    assert tercet.count_islands(((1, None, 2.5),)) == 2
    assert tercet.count_islands(pd.DataFrame({"a": [True], "b": pd.array([None], "Int64"), "c": [7]})) == 2


@pytest.mark.parametrize("shape", [(0,), (0, 0), (0, 5), (5, 0), (0, 3, 3), (3, 0, 3), (3, 3, 0)])
def test_an_empty_array_has_no_islands(shape):
    assert tercet.count_islands(np.ones(shape), wrap="xy") == 0
    assert_same_labels(tercet.label_islands(np.ones(shape)), (np.zeros(shape, np.int32), 0))
    assert {len(column) for column in tercet.measure_islands(np.ones(shape), by_value=True).values()} == {0}


@pytest.mark.parametrize("dtype", ["?", "f2", "f8"])
def test_numpy_makes_no_copy_of_the_input(dtype):
    for name, held in layouts(np.ones((500, 500), dtype)).items():
        measure = tercet.measure_islands
        tracemalloc.start()
        measure(held)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < held.size / 10, name
