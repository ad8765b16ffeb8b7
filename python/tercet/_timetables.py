"""What `plan_routes` finds."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any

from tercet._tracks import Line, OnMap, Track, locate, take_geography

__all__ = ["Plan", "Unserved", "VehicleRoute", "Visit"]


@dataclass(frozen=True, kw_only=True)
class Visit:
    """A line of a timetable.

    Attributes:
        stop, name: The stop's row, from 0, and what it is called.
        travel: The cost of the leg that leads here.
        arrive, wait, start, leave: When the vehicle comes, how long it waits, when service starts, and when it goes.
        load: What it then carries.
        via: The names of the stops that the leg passes.
    """

    stop: int
    name: str
    travel: float
    arrive: float
    wait: float
    start: float
    leave: float
    load: float
    via: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class VehicleRoute(Track):
    """The day of one vehicle. Where the stops have positions, it is a GeoJSON feature by its `__geo_interface__`.

    Attributes:
        vehicle, name: Its number, from 0, and what it is called.
        cost: Its travel.
        stops: The rows that it serves, in order, without its ends.
        starts: When each service starts.
        timetable: Its start, its services, and its end if it has one.
    """

    vehicle: int
    name: str
    cost: float
    stops: list[int]
    starts: list[float]
    timetable: list[Visit] = field(repr=False)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self._feature({"vehicle": self.vehicle, "name": self.name, "cost": self.cost})


@dataclass(frozen=True, kw_only=True)
class Unserved:
    """A stop that is left out.

    Attributes:
        stop, name: Its row, from 0, and what it is called.
        reason: Why, in words.
        impossible: Whether it is proven that no plan at all serves it.
    """

    stop: int
    name: str
    reason: str
    impossible: bool


@dataclass(frozen=True, repr=False, kw_only=True)
class Plan(OnMap):
    """What `plan_routes` finds. Printed, it is a timetable for each vehicle.

    Where the stops have positions, its `__geo_interface__` is the collection of its routes.

    Attributes:
        cost: The travel of all routes.
        lower_bound: No plan that serves as many stops travels less than this.
        optimal: Whether it is proven that no plan serves more stops, and none as many for less.
        serves_most: Whether it is proven that no plan serves more stops.
        cost_unit, time_unit: Such as "s" or "min", if known. Clock times are seconds from midnight.
        names: The name of each row, if the stops have names.
        routes: One for each vehicle that serves a stop.
        unserved: The stops that are left out.
        explanation: Which windows and loads bind, if that was asked for.
    """

    cost: float
    lower_bound: float
    optimal: bool
    serves_most: bool
    cost_unit: str | None
    time_unit: str | None
    names: list[str] | None
    routes: list[VehicleRoute]
    unserved: list[Unserved]
    explanation: str | None
    _text: str = field(compare=False)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "FeatureCollection", "features": [route.__geo_interface__ for route in self.routes]}

    def rows(self) -> list[dict[str, Any]]:
        """Every line of every timetable with its `vehicle`, as `pandas.DataFrame` takes them."""
        lines = ((route.name, visit) for route in self.routes for visit in route.timetable)
        return [{"vehicle": vehicle, **dataclasses.asdict(visit)} for vehicle, visit in lines]

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        proof = "optimal" if self.optimal else f"not proven, lower bound {self.lower_bound}"
        served = sum(len(route.stops) for route in self.routes)
        counts = f"{served} of {served + len(self.unserved)} stops on {len(self.routes)} route"
        return f"<Plan of cost {self.cost}, {proof}: {counts}{'' if len(self.routes) == 1 else 's'}>"


def from_json(fields: dict[str, Any], text: str, explanation: str | None, lines: list[Line | None]) -> Plan:
    """The plan in the command's JSON."""
    whole, routes = take_geography(fields), []
    for route, line in zip(fields["routes"], lines, strict=True):
        own = take_geography(route, line)._replace(placed=whole.placed, attribution=whole.attribution)
        routes.append(VehicleRoute(**{**route, "timetable": [Visit(**visit) for visit in route["timetable"]]}))
        locate(routes[-1], own)
    unserved = [Unserved(**stop) for stop in fields["unserved"]]
    plan = Plan(**{**fields, "routes": routes, "unserved": unserved}, explanation=explanation, _text=text)
    locate(plan, whole)
    return plan
