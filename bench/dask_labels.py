"""Labels on Dask beside dask-image's: the same chunks, on the threaded scheduler with all cores."""

from collections.abc import Callable
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
import tercet.dask
from dask.base import compute
from dask_image import ndmeasure

from bench.harness import Setup, Table, call, race

SIDE = 8192
TARGET = 10
# The side of a block of equal cells, and of a chunk. On noise in small chunks dask-image takes minutes.
JOBS = [(16, 4096), (16, 2048), (1, 2048)]


def run(setup: Setup) -> None:
    table = Table(f"{SIDE}², half land", "islands", "tercet, s", "dask-image, s", "times as fast")
    ratios = []
    for block, chunk in JOBS:
        job = f"{'noise' if block == 1 else f'{block}×{block} blocks'} in chunks of {chunk}²"
        if not setup.wants(job):
            continue
        blocks = np.random.default_rng(0).integers(0, 2, (SIDE // block, SIDE // block), np.uint8)
        land = da.from_array(blocks.repeat(block, 0).repeat(block, 1).view(bool), chunks=chunk).persist()
        ours = race({"tercet": call(partial(_labelled, tercet.dask.label_islands, land), _answer)}, 3)["tercet"]
        theirs = call(partial(_labelled, partial(ndmeasure.label, structure=np.ones((3, 3))), land), _answer)()
        if ours.answer != theirs.answer:
            raise SystemExit(f"the answers differ: {ours.answer} and {theirs.answer}")
        ratios.append(theirs.seconds / ours.seconds)
        table.row(job, ours.answer[0], ours.seconds, theirs.seconds, ratios[-1])
    if ratios:
        setup.headline("Labels on Dask, the closest input", "dask-image", min(ratios), TARGET)


def _labelled(label: Callable[[da.Array], Any], land: da.Array) -> Any:
    """Builds the graph, and computes all labels into one array."""
    return compute(*label(land))


def _answer(result: Any) -> tuple[int, int]:
    """dask-image numbers the islands in another order, so only counts can be compared."""
    labels, count = result
    return int(count), int(np.count_nonzero(labels))
