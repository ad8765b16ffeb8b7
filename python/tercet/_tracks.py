"""What positions and a map add to an answer."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

__all__ = ["Placement"]

Line: TypeAlias = list[tuple[float, float]]


@dataclass(frozen=True, kw_only=True)
class Placement:
    """Where a stop is on the roads of a map.

    Attributes:
        stop: Its row, from 0.
        lat, lon: The place on the road.
        metres: How far that is from the stop.
        street: The name of the road, which may be empty.
    """

    stop: int
    lat: float
    lon: float
    metres: float
    street: str


class Geography(NamedTuple):
    line: Line | None = None
    metres: float | None = None
    seconds: float | None = None
    placed: list[Placement] | None = None
    attribution: str | None = None


NOWHERE = Geography()


class OnMap:
    """The base of the answers. What it holds is no field, so `vars` and `asdict` give the same keys on any input."""

    __slots__ = ("_geography",)

    @property
    def metres(self) -> float | None:
        """On a map, how far the travel is."""
        return self._known().metres

    @property
    def seconds(self) -> float | None:
        """On a map, how long the travel takes."""
        return self._known().seconds

    @property
    def placed(self) -> list[Placement] | None:
        """On a map, where each stop is on its road."""
        return self._known().placed

    @property
    def attribution(self) -> str | None:
        """On a map, the credit that its licence asks you to show."""
        return self._known().attribution

    def _known(self) -> Geography:
        return getattr(self, "_geography", NOWHERE)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_geography": self._known()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)


class Track(OnMap):
    """The base of the answers for one vehicle."""

    __slots__ = ()

    @property
    def line(self) -> Line | None:
        """`(x, y)` or `(lon, lat)` all the way, if the stops have positions. On a map it follows the roads."""
        return self._known().line

    def _feature(self, properties: dict[str, Any]) -> dict[str, Any]:
        """As GeoJSON. The exception makes `hasattr` false, which is how libraries ask."""
        if not self.line:
            raise AttributeError("there is no __geo_interface__, as the stops have no positions")
        if self.attribution is not None:
            properties |= {"metres": self.metres, "seconds": self.seconds, "attribution": self.attribution}
        line = self.line * 2 if len(self.line) == 1 else self.line
        return {"type": "Feature", "geometry": {"type": "LineString", "coordinates": line}, "properties": properties}


def take_geography(fields: dict[str, Any], line: Line | None = None) -> Geography:
    """Takes the keys that a map adds out of an object of the command's JSON."""
    metres, seconds, placed, attribution = (fields.pop(key, None) for key in Geography._fields[1:])
    return Geography(line, metres, seconds, placed and [Placement(**place) for place in placed], attribution)


def locate(answer: OnMap, geography: Geography) -> None:
    answer.__setstate__({"_geography": geography})
