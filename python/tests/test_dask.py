"""Labels and stats on Dask, against those in memory."""

import pickle

import dask
import dask.array as da
import numpy as np
import pytest
import tercet
import tercet.dask
import zarr
from dask.callbacks import Callback
from distributed import Client, LocalCluster
from support import assert_same_labels, scipy_label


def computed(cells, **options):
    return dask.compute(*tercet.dask.label_islands(cells, **options), scheduler="synchronous")


def random_chunks(random, shape):
    """Uneven, and now and then empty."""
    cuts = (np.sort(random.integers(0, length + 1, random.integers(0, 4))) for length in shape)
    return tuple(tuple(np.diff([0, *at, length]).tolist()) for at, length in zip(cuts, shape, strict=True))


@pytest.mark.parametrize("wrap", [None, "x", "y", "xy"])
@pytest.mark.parametrize("connectivity", [4, 8, 6, 18, 26])
def test_any_chunks_give_the_labels_of_the_whole(connectivity, wrap):
    random = np.random.default_rng([connectivity, *(wrap or "").encode()])
    for case in range(16):
        shape = random.integers(1, 24, 2) if connectivity in (4, 8) else random.integers(1, 9, 3)
        cells = random.integers(1, 3, shape) * (random.random(shape) < random.uniform(0.1, 0.9))
        options = {"connectivity": connectivity, "wrap": wrap, "by_value": case % 2, "min_cells": case & 2 and 3}
        chunked = da.from_array(cells, chunks=random_chunks(random, cells.shape))
        assert_same_labels(computed(chunked, **options), tercet.label_islands(cells, **options))


@pytest.mark.parametrize("by_value", [False, True])
@pytest.mark.parametrize("dtype", [">i2", "f2", "longdouble"])
def test_rules_and_masks_apply(dtype, by_value):
    random = np.random.default_rng(1)
    cells = np.ma.MaskedArray(random.integers(-2, 4, (30, 31)).astype(dtype), random.random((30, 31)) < 0.2)
    options = {"below": 3, "nodata": -1, "by_value": by_value}
    expected = tercet.label_islands(cells, **options)
    assert_same_labels(computed(da.from_array(cells, chunks=11), **options), expected)
    assert_same_labels(computed(cells, **options), expected)


def random_steps(random, by_value):
    steps = {"fill_holes": not by_value, "min_cells": 2, "max_cells": 30, "clear_edge": True, "largest": 3}
    return {name: value for name, value in steps.items() if random.random() < 0.3}


def assert_same_stats(found, expected):
    assert list(found) == list(expected)
    for heading, column in expected.items():
        if heading in ("boundary", "area", "volume", "value_mean", "value_std", "value_sum"):
            np.testing.assert_allclose(found[heading], column, atol=1e-9, err_msg=heading, strict=True)
        else:
            np.testing.assert_array_equal(found[heading], column, heading, strict=True)


@pytest.mark.parametrize("wrap", [None, "x", "y", "xy"])
@pytest.mark.parametrize("connectivity", [4, 8, 6, 18, 26])
def test_any_chunks_give_the_stats_of_the_whole(connectivity, wrap):
    random, islands = np.random.default_rng([connectivity, *(wrap or "").encode()]), 0
    for case in range(9):
        shape = random.integers(1, 20, 2) if connectivity in (4, 8) else random.integers(1, 8, 3)
        cells = random.choice([1, 2, 9], shape, p=[0.8, 0.15, 0.05]) * (random.random(shape) < random.uniform(0.1, 1))
        options = {"connectivity": connectivity, "wrap": wrap, "by_value": case % 2, "nodata": 9}
        options.update(random_steps(random, case % 2))
        chunked = da.from_array(cells, chunks=random_chunks(random, cells.shape))
        assert_same_labels(computed(chunked, **options), tercet.label_islands(cells, **options))
        if case % 3 > 0:
            options.update(measure="all", cell_size=(0.3, 2, 5)[: len(shape)])
        if case % 3 > 1:
            options.update(values=np.where(random.random(shape) < 0.3, np.nan, random.normal(size=shape)))
        expected = tercet.measure_islands(cells, **options)
        assert_same_stats(tercet.dask.measure_islands(chunked, **options).compute(scheduler="synchronous"), expected)
        islands += len(expected["label"])
    assert islands > 5


@pytest.mark.parametrize("cells", [np.array([1, 1, 0, 1, 0, 1]), np.zeros((5, 5)), np.ones((0, 5)), np.ones((5, 5))])
def test_plain_arrays_are_measured_too(cells):
    found = tercet.dask.measure_islands(da.from_array(cells, chunks=2), wrap="x", measure="all").compute()
    assert_same_stats(found, tercet.measure_islands(cells, wrap="x", measure="all"))


def test_a_path_is_measured_later(tmp_path):
    table = tercet.dask.measure_islands(tmp_path / "land.npy", by_value=True, sieve=2, above=0)
    np.save(tmp_path / "land.npy", [[3, 3, 4]])
    assert table.compute()["cells"].tolist() == [3]
    with pytest.raises(tercet.InputError, match="give a path"):
        tercet.dask.measure_islands(da.ones((2, 2)), by_value=True, sieve=2)


def test_chunks_may_hold_many_pieces():
    land = np.random.default_rng(2).random((1200, 2100)) < 0.4
    assert_same_labels(computed(da.from_array(land, chunks=(1100, 1000)), connectivity=4), scipy_label(land, 4))


@pytest.mark.parametrize("cells", [np.array([1, 1, 0, 1, 0, 1]), np.zeros((5, 5)), np.ones((0, 5)), np.ones((5, 5))])
def test_plain_arrays_need_no_special_care(cells):
    assert_same_labels(computed(da.from_array(cells, chunks=2), wrap="x"), tercet.label_islands(cells, wrap="x"))


def test_nothing_is_read_until_asked_and_then_once():
    reads = []

    def read(block):
        reads.append(block.shape)
        return block

    cells = da.ones((6, 6), chunks=(2, 3)).map_blocks(read, meta=np.empty((0, 0)))
    labels, count = tercet.dask.label_islands(cells)
    table = tercet.dask.measure_islands(cells, measure="all")
    assert (reads, labels.chunks) == ([], cells.chunks)
    assert dask.compute(labels, count, scheduler="synchronous")[1] == 1
    assert reads == [(2, 3)] * 6
    assert table.compute(scheduler="synchronous")["cells"].tolist() == [36]
    assert reads == [(2, 3)] * 12


def test_labels_are_wide_if_the_shape_could_need_it(monkeypatch):
    huge = da.ones((70_000, 70_000), chunks=35_000)
    assert [tercet.dask.label_islands(huge, connectivity)[0].dtype for connectivity in (8, 4)] == ["i4", "i8"]
    land = np.random.default_rng(3).random((20, 20)) < 0.3
    labels, count = scipy_label(land)
    monkeypatch.setattr("tercet._islands.LARGEST_INT32", 99)
    assert_same_labels(computed(da.from_array(land, chunks=7)), (labels.astype("i8"), count))


@pytest.mark.parametrize(("shape", "chunk"), [((2048, 2048), 256), ((192, 192, 192), 64)])
def test_no_task_takes_more_than_a_few_chunks(shape, chunk):
    cells = da.random.default_rng(4).random(shape, chunks=chunk) < 0.3
    sizes, intakes = {}, []

    def after_task(key, result, graph, state, worker):
        sizes[key] = len(pickle.dumps(result))
        intakes.append(sum(sizes.get(source, 0) for source in state["dependencies"][key]))

    with Callback(posttask=after_task):
        tercet.dask.label_islands(cells)[0].max().compute(scheduler="synchronous", optimize_graph=False)
    chunk_of_labels = 4 * chunk ** len(shape)
    assert len(intakes) > cells.npartitions
    assert max(intakes) < 3 * chunk_of_labels


def test_two_worker_processes_label_and_measure_a_zarr_store(tmp_path):
    land = np.random.default_rng(5).random((700, 900)) < 0.4
    zarr.create_array(tmp_path / "land.zarr", data=land, chunks=(200, 256))
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path,
    )
    with cluster, Client(cluster) as client:
        labels, count = tercet.dask.label_islands(da.from_zarr(tmp_path / "land.zarr"), wrap="x")
        _, count = dask.compute(labels.to_zarr(tmp_path / "labels.zarr", compute=False), count)
        options = {"wrap": "x", "fill_holes": True, "measure": "all", "values": np.indices(land.shape)[0]}
        table = tercet.dask.measure_islands(da.from_zarr(tmp_path / "land.zarr"), **options).compute()
        tasks_done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert_same_stats(table, tercet.measure_islands(land, **options))
    assert len(tasks_done) == 2 and all(tasks_done.values())
    assert_same_labels((zarr.open_array(tmp_path / "labels.zarr")[:], count), tercet.label_islands(land, wrap="x"))


def test_bad_input_is_named_before_any_work():
    cells = da.ones((4, 4), chunks=2)
    with pytest.raises(tercet.InputError, match="connectivity 26"):
        tercet.dask.label_islands(cells, 26)
    with pytest.raises(tercet.InputTypeError, match="complex"):
        tercet.dask.label_islands(cells * 1j)
    with pytest.raises(tercet.InputError, match="compute_chunk_sizes"):
        tercet.dask.label_islands(cells[cells[:, 0] > 0])


class Labelled:
    """As much of an xarray as matters here."""

    def __init__(self, data):
        self.data, self.shape, self.ndim, self.dims = data, data.shape, data.ndim, ()

    def __array__(self, dtype=None, copy=None):
        return np.asarray(self.data)

    def __iter__(self):
        return iter(self.data)

    def __dask_graph__(self):
        return None

    def compute(self):
        return Labelled(*dask.compute(self.data))


@pytest.mark.parametrize("wrapped", [da.from_array, lambda cells: Labelled(da.from_array(cells)), list])
def test_every_function_keeps_a_mask(wrapped):
    cells = wrapped(np.ma.masked_equal([[1, 9, 1], [1, 9, 0]], 9))
    assert tercet.count_islands(cells) == 2
    assert tercet.label_islands(cells)[0].tolist() == [[1, 0, 2], [1, 0, 0]]
    assert tercet.measure_islands(cells)["cells"].tolist() == [2, 1]
    assert computed(cells.data if isinstance(cells, Labelled) else cells)[1] == 2


@pytest.mark.parametrize("one", [np.array, da.asarray, lambda value: Labelled(np.array(value))])
def test_an_array_of_no_dimensions_is_a_number(one):
    cells = [[1, 5, 5, 0, 7], [0, 0, 0, 5, 2]]
    for name, value in {"above": 1.5, "below": 6, "equals": 5, "nodata": 5, "connectivity": 4, "min_cells": 9}.items():
        assert tercet.label_islands(cells, **{name: one(value)})[0].tolist() == (
            tercet.label_islands(cells, **{name: value})[0].tolist()
        )
    assert tercet.count_islands(cells, by_value=one(True), threads=one(1)) == 4
    assert tercet.shortest_route([[0, 3], [3, 0]], time_limit=one(5)).cost == 3


def test_a_masked_number_is_no_threshold():
    with pytest.raises(tercet.InputTypeError, match="above must be a number"):
        tercet.count_islands([[1]], above=da.from_array(np.ma.masked_all(2)).max())
