"""A path in place of an array gives what the command gives."""

import inspect
import io
import json
import shlex
import warnings

import dask
import numpy as np
import pandas as pd
import pytest
import tercet
import tercet.dask
from support import ROOT, assert_same_labels, command

pytestmark = pytest.mark.filterwarnings("ignore::tercet.TercetWarning")

ISLANDS = [tercet.count_islands, tercet.label_islands, tercet.measure_islands]
TEXTS = {
    "maps.txt": "2 1\n1 0\n3 2\n1 0 1\n0 0 1\n0 0\n",
    "none.txt": "0 0\n",
    "semi.csv": "0;1,5;0\n0;0;0\n2,5;0;7\n",
    "counting.csv": "0,1,2\n5,0,7\n0,0,3\n",
    "degrees.asc": "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 0.5\nnodata_value -9\n1 -9 2\n1 0 2\n",
    "start.txt": "3 2\n0 1 2\n1 0 50\n9 50 0\n",
    "ids.csv": "from,to,minutes,km\n7,1,4,9\n1,2,3,1\n2,7,5,2\n",
    "square.tsp": "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0 3\n3 4 3\n4 4 0\nEOF\n",
    "room.txt": "4 2 2\n9 0\n-1 30\n-1 0\n0 17\n",
    "room.csv": "9,0\n-1,30\n-1,0\n0,17\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for name in ("coast.asc", "deliveries.csv", "cities.csv"):
        (tmp_path / name).write_bytes((ROOT / "examples" / name).read_bytes())
    random = np.random.default_rng(1)
    np.save("volume.npy", random.integers(0, 3, (4, 5, 6), "u1"))
    np.savez("two.npz", low=np.eye(3), high=np.array([[2**64 - 1, 0, 5]], "u8"))
    (tmp_path / "colour.ppm").write_bytes(b"P6 3 1 255 \x09\0\0\0\0\0\0\x09\0")
    (tmp_path / "japanese.csv").write_bytes("名称,x,y\n市民会館,0,0\n中央図書館,3,4\n".encode("cp932"))
    assert command("islands", "volume.npy", "--labels", "pages.tif").returncode == 0
    assert command("islands", "coast.asc", "--above", 0, "--labels", "placed.tif").returncode == 0


def printed(job, path, flags, *more):
    done = command(job, path, *shlex.split(flags), *more)
    assert done.returncode == 0, done.stderr
    return done.stdout


RASTERS = [
    ("coast.asc", "--above 0", {"above": 0}),
    ("placed.tif", "--by-value --map-unit km", {"by_value": True, "map_unit": "km"}),
    ("degrees.asc", "--wrap x", {"wrap": "x"}),
    ("degrees.asc", "--nodata 2", {"nodata": 2}),
    ("volume.npy", "--by-value --connectivity 6 --min-cells 2", {"by_value": True, "connectivity": 6, "min_cells": 2}),
    ("pages.tif", "--stack", {"stack": True}),
    ("pages.tif", "--page 3 --connectivity 4", {"page": 3, "connectivity": 4}),
    ("two.npz", "--array high --by-value", {"array": "high", "by_value": True}),
    ("colour.ppm", "--band 2", {"band": 2}),
    ("semi.csv", "--separator ';' --decimal comma --below 3", {"separator": ";", "decimal": "comma", "below": 3}),
    ("counting.csv", "--header", {"header": True}),
    ("counting.csv", "--no-header --no-index --format grid", {"header": False, "index": False, "format": "grid"}),
    ("maps.txt", "--page 2", {"page": 2}),
]


@pytest.mark.parametrize(("path", "flags", "keywords"), [*RASTERS, ("maps.txt", "", {})])
def test_the_stats_are_the_commands(path, flags, keywords):
    expected = pd.read_csv(io.StringIO(printed("islands", path, flags, "--stats", "-")))
    assert len(expected) > 0
    pd.testing.assert_frame_equal(pd.DataFrame(tercet.measure_islands(path, **keywords)), expected, check_exact=True)


@pytest.mark.parametrize(("path", "flags", "keywords"), RASTERS)
def test_the_count_and_the_labels_are_the_commands(path, flags, keywords, tmp_path):
    keywords = {name: value for name, value in keywords.items() if name != "map_unit"}
    count = int(printed("islands", path, flags, "--labels", "labels.npy"))
    expected = (np.load("labels.npy"), count)
    assert tercet.count_islands(tmp_path / path, **keywords) == count
    assert_same_labels(tercet.label_islands(path, **keywords), expected)
    assert_same_labels(dask.compute(*tercet.dask.label_islands(path, **keywords)), expected)


@pytest.mark.parametrize("function", [*ISLANDS, tercet.shortest_route, tercet.simulate_dust])
def test_each_reading_keyword_is_refused_by_name_beside_an_array(function):
    names = list(inspect.signature(function).parameters)
    reading = names[names.index("threads") + 1 :]
    assert len(reading) >= 7
    for name in reading:
        with pytest.raises(tercet.InputTypeError, match=f"^{name} "):
            function(np.ones((4, 4)), **{name: 1})


def test_a_placed_raster_has_areas():
    assert list(tercet.measure_islands("placed.tif"))[-3:] == ["area_m2", "map_x", "map_y"]


@pytest.mark.parametrize(
    ("path", "flags", "keywords"),
    [
        ("start.txt", "", {}),
        ("start.txt", "--start 0", {"start": 0}),
        ("start.txt", "--any-start --no-revisit", {"start": None, "revisit": False}),
        ("square.tsp", "", {}),
        ("square.tsp", "--open --revisit --start 3", {"round_trip": False, "revisit": True, "start": 3}),
        ("deliveries.csv", "--start mill --round-trip", {"start": "mill", "round_trip": True}),
        ("deliveries.csv", "--start Bakery --visit Café", {"start": 1, "visit": ["Café"]}),
        ("cities.csv", "", {}),
        ("ids.csv", "--cost km --start 1", {"cost": "km", "start": 1}),
        ("ids.csv", "--cost minutes --undirected --end 2", {"cost": "minutes", "undirected": True, "end": 2}),
        ("japanese.csv", "", {}),
        ("japanese.csv", "--encoding cp932 --format points", {"encoding": "cp932", "format": "points"}),
    ],
)
def test_the_route_is_the_commands(path, flags, keywords):
    expected = {"names": None, **json.loads(printed("route", path, flags, "--json"))}
    assert vars(tercet.shortest_route(path, **keywords)) == expected


def test_a_cost_is_an_int_if_the_files_are_whole():
    assert [type(tercet.shortest_route(path).cost) for path in ("square.tsp", "deliveries.csv")] == [int, float]


@pytest.mark.parametrize(
    ("path", "flags", "keywords"),
    [
        ("room.txt", "", {}),
        ("room.txt", "--seconds 7", {"seconds": 7}),
        ("room.txt", "--until 10", {"until": 10}),
        ("room.csv", "--seconds 3 --format table", {"seconds": 3, "format": "csv"}),
    ],
)
def test_the_run_is_the_commands(path, flags, keywords):
    expected = json.loads(printed("dust", path, flags, "--json", "--final", "last.npy"))
    run = tercet.simulate_dust(path, **keywords)
    assert {key: getattr(run, key) for key in expected} == expected
    assert np.array_equal(run.room, np.load("last.npy"))


def test_a_room_with_no_time_settles_as_an_array_does():
    assert repr(tercet.simulate_dust("room.csv")) == repr(tercet.simulate_dust(np.loadtxt("room.csv", delimiter=",")))


@pytest.mark.parametrize("function", [tercet.count_islands, tercet.measure_islands, tercet.dask.label_islands])
def test_a_note_is_one_warning_that_names_keywords_and_the_callers_line(function):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        dask.compute(function("pages.tif", above=0))
    (warning,) = caught
    assert (warning.category, warning.filename) == (tercet.TercetWarning, __file__)
    assert str(warning.message) == (
        "pages.tif: took the first of 4 pages; page= picks another, and stack=True makes them a volume"
    )


def test_a_note_comes_before_the_error_that_it_may_explain():
    with pytest.warns(tercet.TercetWarning, match="Shift_JIS"), pytest.raises(tercet.InputError):
        tercet.shortest_route("japanese.csv", start="Home")


@pytest.mark.parametrize(
    ("function", "path", "keywords", "error", "message"),
    [
        (tercet.count_islands, "absent.tif", {}, FileNotFoundError, "absent.tif: cannot open it"),
        (tercet.simulate_dust, "-", {}, tercet.NoFileError, "cannot open it"),
        (tercet.count_islands, ".", {}, tercet.InputError, "is a folder"),
        (tercet.count_islands, "maps.txt", {}, tercet.InputError, "it holds 2 maps\n  hint: page= picks one"),
        (tercet.label_islands, "none.txt", {}, tercet.InputError, "it holds 0 maps$"),
        (tercet.count_islands, "two.npz", {}, tercet.InputError, "give array= with one of"),
        (tercet.count_islands, "volume.npy", {"stack": True}, tercet.InputError, "stack=True is for the pages"),
        (tercet.count_islands, "volume.npy", {"connectivity": 8}, tercet.InputError, "connectivity 8"),
        (tercet.count_islands, "colour.ppm", {"band": 0}, tercet.InputError, "band counts from 1"),
        (tercet.count_islands, "colour.ppm", {"band": 4}, tercet.InputError, "colour.ppm: .*band"),
        (tercet.count_islands, "semi.csv", {"format": "doc"}, tercet.InputError, "format='doc': it must be one of"),
        (tercet.count_islands, "semi.csv", {"sheet": 1}, tercet.InputTypeError, "sheet must be a string"),
        (tercet.dask.label_islands, "semi.csv", {"bnad": 1}, TypeError, "bnad"),
        (tercet.shortest_route, "ids.csv", {}, tercet.InputError, "several ways\n.*\n.*column={'cost': 'minutes'}"),
        (tercet.shortest_route, "deliveries.csv", {"end": "Mil"}, tercet.InputError, "did you mean 'Mill'"),
        (tercet.shortest_route, "square.tsp", {"end": -1}, tercet.InputError, "end: there is no stop -1"),
        (tercet.shortest_route, "start.txt", {"end": 1.0}, tercet.InputTypeError, "a number or a name"),
        (tercet.shortest_route, "start.txt", {"end": 1, "round_trip": True}, tercet.InputError, "either end or"),
        (tercet.simulate_dust, "semi.csv", {}, tercet.InputError, "semi.csv, line 1"),
    ],
)
def test_bad_input_is_named(function, path, keywords, error, message):
    with pytest.raises(error, match=message):
        function(path, **keywords)


@pytest.mark.parametrize(("text", "wrap"), [(",1,0,1\n,0,0,0\n", "x"), (",\n1,0\n0,0\n1,0\n", "y")])
def test_empty_sides_must_be_settled_where_edges_wrap(tmp_path, text, wrap):
    path = tmp_path / "map.csv"
    path.write_text(text)
    assert tercet.count_islands(path) == 2
    with pytest.raises(tercet.InputError, match="empty_sides='keep'"):
        tercet.count_islands(path, wrap=wrap)
    assert tercet.count_islands(path, wrap=wrap, empty_sides="keep") == 2
    assert command("islands", path, "--wrap", wrap, "--empty-sides", "skip").stdout == "1\n"
