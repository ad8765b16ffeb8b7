"""Counting, measuring and labelling arrays from Python, beside OpenCV, cc3d and scipy.

Times are nanoseconds a cell, with corners joining, on one thread unless a column says otherwise.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from statistics import geometric_mean
from typing import Any

import cc3d
import cv2
import numpy as np
import tercet
from numpy.typing import NDArray
from scipy import ndimage

from bench.harness import Setup, Table, call, process, race

Mask = NDArray[np.bool_]
Rivals = Mapping[str, Callable[[], Any]]

SIDE = 4096
CUBE = 256
ROUNDS = 5
TWO_THREADS = "tercet, 2 threads"


def noise(shape: tuple[int, ...], percent: int, block: int = 1) -> Mask:
    mask = np.random.default_rng(percent).random([side // block for side in shape], np.float32) < percent / 100
    for axis in range(mask.ndim):
        mask = mask.repeat(block, axis)
    return mask


def blobs(shape: tuple[int, ...], radius: int) -> Mask:
    field = np.random.default_rng(radius).standard_normal(shape, np.float32)
    for _ in range(3):
        field = ndimage.uniform_filter(field, 2 * radius + 1)
    return np.asarray(field > field.std() / 2)


def spiral() -> Mask:
    """Nested rings, each cut open and led on to the next."""
    y, x = np.ogrid[:SIDE, :SIDE]
    mask = np.minimum(np.minimum(x, y), np.minimum(SIDE - 1 - x, SIDE - 1 - y)) % 2 == 0
    corner = np.arange(SIDE // 2 - 1)
    mask[corner + 1, corner] ^= True
    return np.asarray(mask)


def masks() -> Iterator[tuple[str, Mask]]:
    for block in (1, 4, 16):
        for percent in (15, 50, 85):
            yield f"{percent} %, blocks of {block}", noise((SIDE, SIDE), percent, block)


def hard_shapes() -> Iterator[tuple[str, Mask]]:
    def tiled(*rows: list[int]) -> Mask:
        return np.tile(np.array(rows, bool), (SIDE // 2, SIDE // 2))

    yield "smooth blobs", blobs((SIDE, SIDE), 8)
    yield "spiral", spiral()
    yield "checkerboard", tiled([1, 0], [0, 1])
    yield "upright stripes", tiled([1, 0], [1, 0])
    yield "lone cells", tiled([1, 0], [0, 0])
    yield "all land", tiled([1, 1], [1, 1])
    yield "all sea", tiled([0, 0], [0, 0])
    yield "one row", noise((1, SIDE * SIDE // 4), 50)
    yield "four columns", noise((SIDE * SIDE // 16, 4), 50)
    yield "two columns", noise((SIDE * SIDE // 8, 2), 50)
    yield "one column", noise((SIDE * SIDE // 4, 1), 50)


def volumes() -> Iterator[tuple[str, Mask]]:
    for percent in (15, 50):
        yield f"{percent} % noise", noise((CUBE,) * 3, percent)
    yield "smooth blobs", blobs((CUBE,) * 3, 3)


def label_with_scipy(mask: Mask) -> tuple[Any, int]:
    labels, count = ndimage.label(mask, np.ones((3,) * mask.ndim))
    return labels, count


def labellers(mask: Mask) -> Rivals:
    """Each gives the count."""
    rivals = {
        "tercet": lambda: tercet.label_islands(mask, threads=1)[1],
        TWO_THREADS: lambda: tercet.label_islands(mask, threads=2)[1],
        "cc3d": lambda: cc3d.connected_components(mask, connectivity=3**mask.ndim - 1, return_N=True)[1],
    }
    if mask.ndim == 2:
        rivals["OpenCV"] = lambda: cv2.connectedComponents(mask.view(np.uint8))[0] - 1
    return rivals


def counters(mask: Mask) -> Rivals:
    return {
        "count": lambda: tercet.count_islands(mask, threads=1),
        "count, 2 threads": lambda: tercet.count_islands(mask, threads=2),
        "measure": lambda: len(tercet.measure_islands(mask, threads=1)["cells"]),
        "measure, 2 threads": lambda: len(tercet.measure_islands(mask, threads=2)["cells"]),
        "OpenCV with stats": lambda: cv2.connectedComponentsWithStats(mask.view(np.uint8))[0] - 1,
    }


def time_all(mask: Mask, rivals: Rivals) -> dict[str, float]:
    """Races the rivals, whose counts must agree, and checks the labels against scipy's, run once."""
    laps = race({name: call(rival) for name, rival in rivals.items()}, ROUNDS)
    ours, _ = tercet.label_islands(mask)
    laps["scipy"] = call(lambda: label_with_scipy(mask), lambda theirs: np.array_equal(theirs[0], ours))()
    if not laps["scipy"].answer:
        raise SystemExit("the labels differ from scipy's")
    return {name: lap.seconds * 1e9 / mask.size for name, lap in laps.items()}


def best_peer(times: Mapping[str, float]) -> float:
    return min(times.get("OpenCV", np.inf), times["cc3d"])


def label_table(timed: Mapping[str, Mapping[str, float]]) -> list[float]:
    """Prints the times to label, and returns how many times as fast as the best peer each is."""
    first = next(iter(timed.values()))
    columns = [name for name in ("tercet", TWO_THREADS, "OpenCV", "cc3d", "scipy") if name in first]
    table = Table("Label", *columns, "Times as fast")
    ratios = [best_peer(times) / times["tercet"] for times in timed.values()]
    for (name, times), ratio in zip(timed.items(), ratios, strict=True):
        table.row(name, *(times[column] for column in columns), ratio)
    return ratios


def race_masks(setup: Setup) -> None:
    timed = {name: time_all(mask, {**labellers(mask), **counters(mask)}) for name, mask in masks()}
    setup.headline("label_islands, 4096²", "OpenCV or cc3d", geometric_mean(label_table(timed)), 4.5)

    table = Table("Count", "tercet", TWO_THREADS, "OpenCV or cc3d", "Times as fast")
    ratios = [best_peer(times) / times["count"] for times in timed.values()]
    for (name, times), ratio in zip(timed.items(), ratios, strict=True):
        table.row(name, times["count"], times["count, 2 threads"], best_peer(times), ratio)
    setup.headline("count_islands, 4096²", "OpenCV or cc3d", geometric_mean(ratios), 18)

    table = Table("Measure", "tercet", TWO_THREADS, "OpenCV", "Times as fast")
    ratios = [times["OpenCV with stats"] / times["measure"] for times in timed.values()]
    for (name, times), ratio in zip(timed.items(), ratios, strict=True):
        table.row(name, times["measure"], times["measure, 2 threads"], times["OpenCV with stats"], ratio)
    setup.headline("measure_islands, 4096²", "OpenCV", geometric_mean(ratios), 5)


def race_shapes(setup: Setup) -> None:
    ratios = label_table({name: time_all(mask, labellers(mask)) for name, mask in hard_shapes()})
    setup.headline("label_islands, worst shape", "OpenCV or cc3d", min(ratios), 1)


def race_volumes(setup: Setup) -> None:
    ratios = label_table({name: time_all(mask, labellers(mask)) for name, mask in volumes()})
    setup.headline("label_islands, 256³", "cc3d", geometric_mean(ratios), 2)


def show_floor(_: Setup) -> None:
    """What the memory alone costs. The largest of all bytes cannot be known without reading each."""
    cells = noise((SIDE, SIDE), 50).view(np.uint8)
    floors = {
        "Read a byte: the floor of counting": call(cells.max),
        "Write a fresh 32-bit label": call(lambda: np.zeros(cells.shape, np.int32).fill(1)),
    }
    table = Table("Memory bandwidth", "ns a cell")
    for name, lap in race(floors, ROUNDS, same_answer=False).items():
        table.row(name, lap.seconds * 1e9 / cells.size)


def show_second_core(_: Setup) -> None:
    """Two calls that share nothing show the most that a second thread can gain on this machine."""
    mask = noise((SIDE, SIDE), 15)

    def measure(threads: int) -> int:
        return len(tercet.measure_islands(mask, threads=threads)["cells"])

    with ThreadPoolExecutor(2) as pool:
        ways = {
            "One call after the other": call(lambda: [measure(1), measure(1)]),
            "Each on two threads": call(lambda: [measure(2), measure(2)]),
            "Both at once, each on one thread": call(lambda: list(pool.map(measure, [1, 1]))),
        }
        laps = race(ways, 3 * ROUNDS)
    slowest = laps["One call after the other"].seconds
    table = Table("Measuring 15 % noise twice", "ns a cell", "Times as fast")
    for name, lap in laps.items():
        table.row(name, lap.seconds * 1e9 / (2 * mask.size), slowest / lap.seconds)


def show_memory(setup: Setup) -> None:
    """The peak of a process that loads a mask and makes one call, less that of one that makes none."""
    path = setup.work / "islands-mask.npy"
    np.save(path, noise((SIDE, SIDE), 50))
    prelude = f"import cc3d, cv2, numpy, tercet; cv2.setNumThreads(1); mask = numpy.load({str(path)!r})"

    def peak(statement: str) -> int:
        return process([sys.executable, "-c", f"{prelude}; {statement}"])().peak_bytes

    idle = peak("pass")
    table = Table("4096², 50 %", "MB beyond the input")
    for statement in (
        "tercet.count_islands(mask, threads=1)",
        "tercet.measure_islands(mask, threads=1)",
        "tercet.label_islands(mask, threads=1)",
        "cv2.connectedComponents(mask.view('u1'))",
        "cv2.connectedComponentsWithStats(mask.view('u1'))",
        "cc3d.connected_components(mask)",
    ):
        table.row(f"`{statement.partition('(')[0]}`", round(max(peak(statement) - idle, 0) / 1e6))


def run(setup: Setup) -> None:
    cv2.setNumThreads(1)
    jobs = {
        "masks": race_masks,
        "shapes": race_shapes,
        "volumes": race_volumes,
        "floor": show_floor,
        "second core": show_second_core,
        "memory": show_memory,
    }
    for name, job in jobs.items():
        if setup.wants(name):
            job(setup)
