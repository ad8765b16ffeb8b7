"""Count islands, find shortest routes, plan deliveries and simulate dust, exactly and fast.

>>> import tercet
>>> tercet.count_islands([[1, 0, 0, 1], [0, 1, 0, 0]])
2
"""

from tercet._errors import (
    InputError,
    InputTypeError,
    NoFileError,
    NoRouteError,
    OutOfTimeError,
    TercetError,
    TercetWarning,
)
from tercet._native import VERSION as _VERSION

__all__ = [
    "DustRun",
    "InputError",
    "InputTypeError",
    "NoFileError",
    "NoRouteError",
    "OutOfTimeError",
    "Outlines",
    "Placement",
    "Places",
    "Plan",
    "Points",
    "Progress",
    "Route",
    "TercetError",
    "TercetWarning",
    "Unserved",
    "VehicleRoute",
    "Visit",
    "count_islands",
    "label_islands",
    "measure_islands",
    "otsu_threshold",
    "outline_islands",
    "plan_routes",
    "shortest_route",
    "sieve",
    "simulate_dust",
]
__version__: str = _VERSION

# The command starts by importing this package, and must not wait for NumPy, or even for `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from tercet._dust import DustRun, simulate_dust
    from tercet._found_route import Route
    from tercet._islands import count_islands, label_islands, measure_islands, otsu_threshold
    from tercet._maps import Outlines, outline_islands, sieve
    from tercet._plan import plan_routes
    from tercet._points import Places, Points
    from tercet._progress import Progress
    from tercet._route import shortest_route
    from tercet._timetables import Plan, Unserved, VehicleRoute, Visit
    from tercet._tracks import Placement
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tercet' has no attribute {name!r}")
        from tercet import _dust, _found_route, _islands, _maps, _plan, _points, _progress, _route, _timetables, _tracks

        for module in (_dust, _found_route, _islands, _maps, _plan, _points, _progress, _route, _timetables, _tracks):
            globals().update({public: getattr(module, public) for public in module.__all__})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
