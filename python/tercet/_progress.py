"""What `on_progress` is told."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from tercet._errors import InputTypeError

__all__ = ["Progress"]


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far the search for a route or a plan has come.

    Attributes:
        cost: That of the best answer so far, or None before the first.
        lower_bound: No answer that serves as many stops costs less than this.
        elapsed: The seconds since the call began.
        unserved: How many stops that answer leaves out; 0 for a route.
    """

    cost: float | None
    lower_bound: float
    elapsed: float
    unserved: int


OnProgress: TypeAlias = Callable[[Progress], object]


class Reporter:
    """Stands between the engine's figures and the user's callback."""

    def __init__(self, on_progress: OnProgress) -> None:
        if not callable(on_progress):
            raise InputTypeError(f"on_progress must be a function, not {on_progress!r}")
        self._on_progress = on_progress
        self._began = time.monotonic()
        self._has_stopped = False

    def __call__(self, cost: str | None, lower_bound: str, unserved: int) -> bool:
        return self.tell(None if cost is None else _number(cost), _number(lower_bound), unserved)

    def tell(self, cost: float | None, lower_bound: float, unserved: int) -> bool:
        """Whether to stop. Only True says so, as a callback may end in a call such as `file.write`."""
        if not self._has_stopped:
            elapsed = time.monotonic() - self._began
            answer = self._on_progress(Progress(cost=cost, lower_bound=lower_bound, elapsed=elapsed, unserved=unserved))
            self._has_stopped = answer is True or answer is np.True_
        return self._has_stopped


def _number(decimal: str) -> float:
    return float(decimal) if "." in decimal else int(decimal)
