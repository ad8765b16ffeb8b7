"""Dust in a room with an air purifier."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tercet import _native
from tercet._arguments import numbers_and_mask, thread_count, whole
from tercet._errors import InputError

__all__ = ["DustRun", "simulate_dust"]

MOST_SECONDS = 10**18


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DustRun:
    """What `simulate_dust` ends with.

    Attributes:
        total: The dust left.
        purified: The dust that has entered the purifier.
        seconds: The second at which the run ended; None if `until` was given and never reached.
        settled_at: The first second from which nothing changes; None if the run ended before it.
        room: The last room, with the purifier as -1.
    """

    total: int
    purified: int
    seconds: int | None
    settled_at: int | None
    room: NDArray[np.int64]

    def __repr__(self) -> str:
        rows, columns = self.room.shape
        return (
            f"DustRun(total={self.total}, purified={self.purified}, seconds={self.seconds}, "
            f"settled_at={self.settled_at}, room=<{rows} by {columns}>)"
        )


def simulate_dust(
    room: ArrayLike, seconds: int | None = None, *, until: int | None = None, threads: int | None = None
) -> DustRun:
    """Lets the dust spread and the purifier blow, second by second.

    Args:
        room: Whole amounts of dust, with -1 in two cells of the first column, one above the other.
        seconds: How long to run, up to 10**18. By default, until the room settles.
        until: End sooner, at the first second at which at most this much is left.
        threads: The most threads to use; all cores by default. No result depends on it.

    Raises:
        InputError, InputTypeError: The room or an option cannot be used.

    >>> run = simulate_dust([[9, 0], [-1, 30], [-1, 0], [0, 17]], seconds=2)
    >>> run
    DustRun(total=26, purified=30, seconds=2, settled_at=None, room=<4 by 2>)
    """
    amounts, mask = numbers_and_mask(room, "room")
    if amounts.ndim != 2:
        raise InputError(f"a room has rows and columns, but this array's shape is {amounts.shape}")
    if mask is not None and mask.any():
        row, column = np.argwhere(mask)[0]
        raise InputError(f"row {row}, column {column} (from 0): the cell is masked, but each needs an amount")
    if amounts.dtype.kind == "b" or (amounts.dtype.kind == "f" and amounts.itemsize not in (4, 8)):
        amounts = amounts.astype(np.float64)
    last_second = MOST_SECONDS if seconds is None else whole(seconds, "seconds", MOST_SECONDS)
    most = None if until is None else whole(until, "until")
    last_room = np.zeros(amounts.shape, np.int64)
    total, purified, reached, settled_at = _native.simulate_dust(
        amounts, last_second, most, thread_count(threads), last_room
    )
    ended_at = settled_at if seconds is None else reached
    if most is not None:
        ended_at = reached if total <= most else None
    return DustRun(total=total, purified=purified, seconds=ended_at, settled_at=settled_at, room=last_room)
