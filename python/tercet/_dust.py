"""Dust in a room with an air purifier."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tercet import _native
from tercet._arguments import Array, numbers_and_mask, thread_count, whole
from tercet._errors import InputError
from tercet._files import TEXT, Path, as_file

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
    room: ArrayLike | Path,
    seconds: int | None = None,
    *,
    until: int | None = None,
    threads: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    index: bool | None = None,
    sheet: str | None = None,
) -> DustRun:
    """Lets the dust spread and the purifier blow, second by second.

    Args:
        room: Whole amounts of dust, with -1 in two cells of the first column, one above the other;
            or the path of any file that `tercet dust` reads.
        seconds: How long to run, up to 10**18. By default, the time that puzzle text gives unless
            there is an `until`, and else until the room settles.
        until: End sooner, at the first second at which at most this much is left.
        threads: The most threads to use; all cores by default. No result depends on it.
        format, encoding, separator, decimal, header, index, sheet: As the command's flags of these
            names; by default they are found from the file's content.

    Raises:
        InputError, InputTypeError: The room or an option cannot be used.

    Warns:
        TercetWarning: For each note that the command would print.

    >>> run = simulate_dust([[9, 0], [-1, 30], [-1, 0], [0, 17]], seconds=2)
    >>> run
    DustRun(total=26, purified=30, seconds=2, settled_at=None, room=<4 by 2>)
    """
    file = as_file(room, TEXT, (format, encoding, separator, decimal, header, index, sheet))
    total, purified, ended_at, settled_at, last_room = _native.simulate_dust(
        file or _amounts(room),
        None if seconds is None else whole(seconds, "seconds", MOST_SECONDS),
        None if until is None else whole(until, "until"),
        thread_count(threads),
    )
    return DustRun(total=total, purified=purified, seconds=ended_at, settled_at=settled_at, room=last_room)


def _amounts(room: ArrayLike | Path) -> Array:
    amounts, mask = numbers_and_mask(room, "room")
    if amounts.ndim != 2:
        raise InputError(f"a room has rows and columns, but this array's shape is {amounts.shape}")
    if mask is not None and mask.any():
        row, column = np.argwhere(mask)[0]
        raise InputError(f"row {row}, column {column} (from 0): the cell is masked, but each needs an amount")
    if amounts.dtype.kind == "b" or (amounts.dtype.kind == "f" and amounts.itemsize not in (4, 8)):
        amounts = amounts.astype(np.float64)
    return amounts
