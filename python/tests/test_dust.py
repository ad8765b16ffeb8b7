"""Dust, against the rule written out in NumPy."""

import itertools
import math

import numpy as np
import pytest
import tercet
from support import FLOATS, layouts


def room_of(amounts, purifier=2):
    room = np.array(amounts)
    room[purifier : purifier + 2, 0] = -1
    return room


FULL = room_of(np.full((6, 6), 1000))


def a_second_later(room):
    is_floor = np.pad(room >= 0, 1)
    share = np.pad(room.clip(0) // 5, 1)
    room = room.copy()
    for shift, axis in itertools.product((1, -1), (0, 1)):
        change = np.roll(share, shift, axis) - share * np.roll(is_floor, shift, axis)
        room += (change * is_floor)[1:-1, 1:-1]
    lower = np.flatnonzero(room[:, 0] < 0)[1]
    for half in (room[:lower][::-1], room[lower:]):
        bottom, right = half.shape[0] - 1, half.shape[1] - 1
        loop = [(0, x) for x in range(1, right)] + [(y, right) for y in range(bottom)]
        loop += [(bottom, x) for x in range(right, 0, -1)] + [(y, 0) for y in range(bottom, 0, -1)]
        cells = tuple(zip(*loop, strict=True))
        half[cells] = [0, *half[cells][:-1]]
    return room


def test_rooms_follow_the_rule():
    random = np.random.default_rng(1)
    for _ in range(30):
        rows, columns, seconds = random.integers(4, 30), random.integers(2, 70), random.integers(0, 12)
        room = room_of(random.integers(0, 10 ** random.integers(1, 9), (rows, columns)), random.integers(1, rows - 2))
        expected = room.copy()
        for _ in range(seconds):
            expected = a_second_later(expected)
        run = tercet.simulate_dust(room, seconds=seconds)
        np.testing.assert_array_equal(run.room, expected, strict=True)
        assert (run.total, run.purified, run.seconds) == (expected.sum() + 2, room.sum() - expected.sum(), seconds)


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", *FLOATS])
def test_every_type_and_layout_is_read_and_left_unchanged(dtype):
    room = room_of(np.random.default_rng(2).integers(0, 100, (7, 9)))
    for held in layouts(room.astype(dtype)).values():
        assert np.array_equal(tercet.simulate_dust(held, 1).room, a_second_later(room))
        assert np.array_equal(held, room)


@pytest.mark.parametrize(
    ("options", "seconds", "settled_at"),
    [
        ({"seconds": 5}, 5, None),
        ({"seconds": 1e18}, 10**18, 77),
        ({}, 77, 77),
        ({"until": 17000}, 10, None),
        ({"until": 17000, "seconds": 9}, None, None),
        ({"until": 0}, None, 77),
    ],
)
def test_a_run_ends_as_asked(options, seconds, settled_at):
    run = tercet.simulate_dust(FULL.tolist(), **options)
    assert (run.seconds, run.settled_at) == (seconds, settled_at)


@pytest.mark.parametrize(
    ("room", "options", "message"),
    [
        (np.ones((6, 6), "u1"), {}, "no purifier"),
        (np.ones((6, 6), bool), {}, "no purifier"),
        (np.ones((6, 0)), {}, "at least 4 rows and 2 columns"),
        (np.ones((0, 6)), {}, "at least 4 rows and 2 columns"),
        ([1, 2], {}, "rows and columns"),
        (FULL.T, {}, r"row 0, column 2 \(from 0\): .* first column"),
        (FULL * 2, {}, "-2 is negative"),
        (room_of(np.full((6, 6), 2**32)), {}, "above the limit"),
        (room_of(np.full((6, 6), 0.5)), {}, "0.5 is not a whole amount"),
        (room_of(np.full((6, 6), math.nan)), {}, "NaN is not a whole amount"),
        (np.ma.masked_less(FULL, 0), {}, "row 2, column 0 .* masked"),
        (FULL, {"seconds": -1}, "seconds cannot be negative"),
        (FULL, {"seconds": 10**18 + 1}, "at most"),
        (FULL, {"until": math.inf}, "until must be a whole number"),
    ],
)
def test_bad_input_is_named(room, options, message):
    with pytest.raises(tercet.InputError, match=message):
        tercet.simulate_dust(room, **options)
