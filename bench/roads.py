"""Real roads: rounds timed by OSRM's tables, the table beside OSMnx, and a country's extract."""

import json
import re
import statistics
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import osmium
from numpy.typing import NDArray

from bench.earth import MEGABYTE
from bench.harness import Lap, Setup, Table, process, race
from bench.road_maps import country, stops

# From the XML, since OSMnx reads no PBF. Its imports are not timed, and its stops go to the nearest junction.
OSMNX = """
import sys, time, networkx, numpy, osmnx
places = numpy.loadtxt(sys.argv[2], delimiter=",", skiprows=1)
start = time.perf_counter()
graph = osmnx.truncate.largest_component(osmnx.graph_from_xml(sys.argv[1]), strongly=True)
graph = osmnx.add_edge_travel_times(osmnx.add_edge_speeds(graph, fallback=25))
nodes = osmnx.nearest_nodes(graph, places[:, 0], places[:, 1])
rows = (networkx.single_source_dijkstra_path_length(graph, node, weight="travel_time") for node in nodes)
table = [[row[node] for node in nodes] for row in rows]
print(time.perf_counter() - start)
"""
CAR_ROADS = "(motorway|trunk|primary|secondary|tertiary)(_link)?|unclassified|residential|living_street|service"


def sheet(path: Path, places: NDArray[np.float64]) -> Path:
    np.savetxt(path, places, fmt="%.7f", delimiter=",", header="lon,lat", comments="")
    return path


def tabling(setup: Setup, places: Path, roads: Path, *more: str) -> list[str | Path]:
    """The command that writes the table, and searches no longer than it must."""
    table = setup.work / "table.npy"
    return [setup.binary, "route", places, "--roads", roads, "--matrix", table, "--time-limit", "0", *more]


def quality(setup: Setup, folder: Path) -> None:
    """A leg of the round is timed by OSRM's direct time; OSRM's best round is proven, and may take detours."""
    table = Table("Stops", "Round over OSRM's best", "By straight lines", "Median leg over OSRM's", "Median error")
    for row in (folder / "optima.tsv").read_text().splitlines()[1:]:
        name, count, best, _ = row.split("\t")
        response = json.loads((folder / name).read_text())
        times = np.array(response["durations"])
        places = sheet(setup.work / "places.csv", np.array([stop["location"] for stop in response["sources"]]))
        command: list[str | Path] = [setup.binary, "route", places, "--round-trip", "--json"]
        roads: list[str | Path] = ["--roads", folder / "monaco.osm.pbf", "--matrix", setup.work / "table.npy"]
        orders = [process(command + more, json.loads)().answer["order"] for more in (roads, [])]
        rounds = [sum(times[leg] for leg in pairwise([*order, order[0]])) / float(best) for order in orders]
        ratios = np.load(setup.work / "table.npy")[times > 0] / times[times > 0]
        figures = [*rounds, statistics.median(ratios), statistics.median(abs(ratios - 1))]
        table.row(count, *(f"{figure:.3f}" for figure in figures))


def beside_osmnx(setup: Setup, folder: Path) -> None:
    """OSMnx is given only the roads for cars, already picked out and written as XML."""
    pbf, xml = folder / "monaco.osm.pbf", setup.work / "monaco.osm"
    with osmium.BackReferenceWriter(xml, pbf, overwrite=True) as writer:
        for way in osmium.FileProcessor(pbf, osmium.osm.WAY):
            if re.fullmatch(CAR_ROADS, way.tags.get("highway") or ""):
                writer.add(way)
    sources = json.loads((folder / "monaco200.osrm.json").read_text())["sources"]
    places = sheet(setup.work / "places.csv", np.array([stop["location"] for stop in sources]))

    def peer() -> Lap:
        lap = process([sys.executable, "-c", OSMNX, xml, places], float)()
        return Lap(lap.answer, None, lap.peak_bytes)

    rivals = {
        f"tercet, {n}": process(tabling(setup, places, pbf, "--threads", n[0])) for n in ("1 thread", "2 threads")
    }
    laps = race({**rivals, "OSMnx and NetworkX": peer}, rounds=7, same_answer=False)
    table = Table("From the map to the table of 200 stops", "Seconds", "Peak MB")
    for name, lap in laps.items():
        table.row(name, lap.seconds, lap.peak_bytes / MEGABYTE)
    ratio = laps["OSMnx and NetworkX"].seconds / laps["tercet, 1 thread"].seconds
    setup.headline("From a map to a table of travel times", "OSMnx and NetworkX", ratio, 20)


def large(setup: Setup) -> None:
    table = Table("10 million nodes", "File, MB", "Stops", "1 thread, s", "2 threads, s", "Peak MB")
    for kind, has_houses in [("houses", True), ("roads", False)]:
        path = country(setup.work / f"country-{kind}.osm.pbf", 1000, has_houses=has_houses)
        jobs = {"2 in a street": stops(2, (500, 502))}
        if has_houses:
            jobs |= {"200 in 20 km": stops(200, (400, 600)), "200 in 100 km": stops(200, (0, 999))}
        for job, places in jobs.items():
            listed = sheet(setup.work / "places.csv", places)
            rivals = {threads: process(tabling(setup, listed, path, "--threads", threads)) for threads in "12"}
            one, two = race(rivals, rounds=3 if len(places) == 2 else 1, same_answer=False).values()
            name, size = "Half are houses" if has_houses else "All are roads", path.stat().st_size / MEGABYTE
            table.row(name, size, job, one.seconds, two.seconds, two.peak_bytes / MEGABYTE)


def run(setup: Setup) -> None:
    if setup.data is not None and setup.wants("quality"):
        quality(setup, setup.data / "roads")
    if setup.data is not None and setup.wants("osmnx"):
        beside_osmnx(setup, setup.data / "roads")
    if setup.wants("country"):
        large(setup)
