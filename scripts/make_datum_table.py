"""Writes crates/raster/src/geo/datums.txt from the database of PROJ. It needs `pip install pyproj`."""

from pathlib import Path

import pyproj
from pyproj import database

TABLE = Path(__file__).parent.parent / "crates/raster/src/geo/datums.txt"
HEAD = """\
# The codes of a geographic system, of its datum and of its ellipsoid; the ellipsoid's radius and inverse
# flattening; the prime meridian in degrees; and the datum's name. Written by scripts/make_datum_table.py.
# Figures from the EPSG Geodetic Parameter Dataset {version} (IOGP).
"""


def line_of(code: int) -> str | None:
    system = pyproj.CRS.from_epsg(code)
    datum, ellipsoid, meridian = system.datum, system.ellipsoid, system.prime_meridian
    if datum is None or ellipsoid is None or meridian is None:
        return None
    # Only inside its system does the ellipsoid of an ensemble go without a code.
    ellipsoid_code = pyproj.crs.Ellipsoid.from_name(ellipsoid.name).to_json_dict()["id"]["code"]
    datum_code = datum.to_json_dict().get("id", {}).get("code", 0)
    degrees = round(meridian.longitude * (0.9 if meridian.unit_name == "grad" else 1), 10)
    figures = (ellipsoid.semi_major_metre, ellipsoid.inverse_flattening, degrees)
    name = datum.name.removesuffix(" ensemble")
    return f"{code} {datum_code} {ellipsoid_code} {' '.join(f'{figure:.15g}' for figure in figures)} {name}"


def main() -> None:
    kinds = [pyproj.enums.PJType.GEOGRAPHIC_2D_CRS]
    codes = sorted(int(about.code) for about in database.query_crs_info("EPSG", kinds))
    lines = filter(None, map(line_of, codes))
    version = database.get_database_metadata("EPSG.VERSION")
    TABLE.write_text(HEAD.format(version=version) + "\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
