"""Writes crates/raster/src/geo/epsg.txt from the database of PROJ.

It needs Python 3.12 or later and `pip install pyproj==3.8.0 numpy==2.4.6`. A later pyproj knows later codes.
"""

import itertools
import math
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyproj
from pyproj import database

TABLE = Path(__file__).parent.parent / "crates/raster/src/geo/epsg.txt"
# A map is near equal-area if no area is off by more than this, as in `distortion.rs`.
TOLERANCE = 0.02
HEAD = """\
# What each code stands for: a kind, a unit in metres or radians, a method of projection, and codes.
# The method is `distorted` where areas are off by over {tolerance:.0%} within the system's area of use.
# Written by scripts/make_epsg_table.py. Figures from the EPSG Geodetic Parameter Dataset {epsg}
# (IOGP), and past 32767 from {esri} (Esri).
"""


def entries() -> Iterator[tuple[str, float, str, int]]:
    for unit in database.get_units_map("EPSG", allow_deprecated=True).values():
        if unit.category in ("linear", "angular") and unit.conv_factor:
            yield unit.category, unit.conv_factor, "-", int(unit.code)
    kinds = ["PROJECTED_CRS", "GEOGRAPHIC_2D_CRS", "GEOGRAPHIC_3D_CRS"]
    for about in database.query_crs_info(pj_types=kinds, allow_deprecated=True):
        # A GeoTIFF key has 16 bits, and leaves those past 32767 to others than EPSG.
        if about.auth_name in ("EPSG", "ESRI") and about.code.isdigit():
            code = int(about.code)
            if code < 2**16 and (code > 32767) == (about.auth_name == "ESRI"):
                system = pyproj.CRS.from_authority(about.auth_name, about.code)
                size = system.axis_info[0].unit_conversion_factor
                if system.is_projected:
                    yield "projected", size, method_of(system), code
                else:
                    yield "geographic", size, "-", code


def method_of(system: pyproj.CRS) -> str:
    name = re.sub(r"\W+", "_", system.coordinate_operation.method_name.split(" (")[0])
    return "distorted" if "Pseudo_Mercator" not in name and distortion(system) > TOLERANCE else name


def distortion(system: pyproj.CRS) -> float:
    """The worst error of area, from small squares all over the area of use. 0 if PROJ lacks the method."""
    west, south, east, north = system.area_of_use.bounds
    inside = np.linspace(0.1, 0.9, 9)  # The corners of its box often lie far out at sea.
    lon, lat = np.meshgrid(west + inside * ((east - west) % 360 or 360), south + inside * (north - south))
    try:
        project = pyproj.Proj(system)
    except pyproj.exceptions.ProjError:
        return 0
    geod, one = system.get_geod(), np.ones_like(lon)
    places = [(lon, lat), *(geod.fwd(lon, lat, azimuth * one, 10 * one)[:2] for azimuth in (90, 0))]
    with np.errstate(invalid="ignore"):
        at, to_east, to_north = (np.array(project(*place)) for place in places)
        (ax, ay), (bx, by) = (to_east - at), (to_north - at)
        ratio = abs(ax * by - ay * bx) * system.axis_info[0].unit_conversion_factor ** 2 / 100
    # A square that an edge of the map cuts tells nothing.
    return float(abs(ratio[ratio < 1000] - 1).max(initial=0))


def exact(size: float) -> float:
    """The database rounds the degree and the grad to 15 digits."""
    return next((angle for angle in (math.pi / 180, math.pi / 200) if math.isclose(size, angle)), size)


def ranges(codes: list[int]) -> Iterator[str]:
    for _, run in itertools.groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0]):
        first, *rest = (code for _, code in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)


def main() -> None:
    groups = defaultdict(list)
    for kind, size, method, code in entries():
        groups[f"{kind} {exact(size)!r} {method} "].append(code)
    epsg, esri = (database.get_database_metadata(f"{name}.VERSION") for name in ("EPSG", "ESRI"))
    lines = [HEAD.format(tolerance=TOLERANCE, epsg=epsg, esri=esri).rstrip()]
    for start, codes in sorted(groups.items()):
        lines += [start + part for part in textwrap.wrap(" ".join(ranges(codes)), 200, break_on_hyphens=False)]
    TABLE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
