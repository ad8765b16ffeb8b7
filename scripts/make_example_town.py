"""Writes examples/town.osm.pbf and examples/orders.csv: a made-up town in the open Atlantic, and a day's orders.

The town is laid out on a grid of blocks, with x to the east and y to the north, and is then bent.
"""

import csv
import math
from itertools import pairwise
from pathlib import Path

import osmium
from osmium.osm.mutable import Node, Relation, Way

Point = tuple[float, float]
Tags = dict[str, str]

EXAMPLES = Path(__file__).parent.parent / "examples"
LONGITUDE, LATITUDE = -35.0, 45.0
BLOCK_METRES = 260


def line(*corners: Point) -> list[Point]:
    """Through the corners, with a point at every quarter of a block, where other streets can join."""
    points = [corners[0]]
    for (x0, y0), (x1, y1) in pairwise(corners):
        steps = round(4 * max(abs(x1 - x0), abs(y1 - y0)))
        points += [(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps) for step in range(1, steps + 1)]
    return points


def arc(centre: Point, radius: float, first: int, last: int) -> list[Point]:
    """Anticlockwise between two angles in degrees."""
    angles = map(math.radians, range(first, last + 1, 15))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


def road(kind: str, name: str, points: list[Point], **tags: str) -> tuple[list[Point], Tags]:
    return points, {"highway": kind, "name": name, **tags}


# Cars may not turn left from the first of these into the second.
HIGH_STREET_EAST = road("primary", "High Street", line((3.25, 3), (4, 3)), maxspeed="30")
MARKET_STREET_NORTH = road("residential", "Market Street", line((4, 3), (4, 5)), oneway="yes")
BOLLARD = (6.5, 2)
WAYS = [
    (
        [(5.5 + 0.15 * math.sin(y * 2.2), y) for _, y in line((0, -1.5), (0, 7.5))],
        {"waterway": "river", "name": "Tern"},
    ),
    road("primary", "West Road", line((-1.5, 3), (1, 3)), maxspeed="70"),
    road("primary", "High Street", line((1, 3), (2.75, 3)), maxspeed="50"),
    road("primary", "The Circus", arc((3, 3), 0.25, 0, 360), junction="roundabout", maxspeed="30"),
    HIGH_STREET_EAST,
    road("primary", "High Street", line((4, 3), (5, 3)), maxspeed="30"),
    road("primary", "Old Bridge", line((5, 3), (6, 3)), bridge="yes", layer="1", maxspeed="30"),
    road("primary", "East Road", line((6, 3), (11.5, 3)), maxspeed="50"),
    road("secondary", "North Road", line((3, 3.25), (3, 7.25)), maxspeed="50"),
    road("secondary", "South Road", line((3, 2.75), (3, -1)), maxspeed="50"),
    road("tertiary", "Orchard Way", line((5, 6), (1, 6)) + arc((1, 5), 1, 105, 165) + line((0, 5), (0, 3))),
    road("tertiary", "Mill Bridge", line((5, 6), (6, 6)), bridge="yes", layer="1"),
    road("tertiary", "Station Road", line((10, 3), (10, 5)) + arc((9, 5), 1, 15, 75) + line((9, 6), (6, 6))),
    road("tertiary", "Hill Road", line((8, -0.5), (8, 6)), maxspeed="40"),
    road("residential", "Market Street", line((4, 1), (4, 3)), oneway="yes"),
    MARKET_STREET_NORTH,
    road("residential", "Corn Street", line((2, 5), (2, 1)), oneway="yes"),
    road("residential", "Baker Street", line((5, 4), (1, 4)), oneway="yes"),
    road("residential", "Quay Street", line((5, 0), (5, 6))),
    road("residential", "Church Lane", line((0, 5), (5, 5))),
    road("residential", "School Lane", line((1, 2), (5, 2)), maxspeed="20"),
    road("residential", "Harbour Road", line((1, 5), (1, 2)) + arc((2, 2), 1, 195, 255) + line((2, 1), (5, 1))),
    road("unclassified", "Dock Road", line((3, 0), (5, 0))),
    road("residential", "Riverside", line((6, 1), (6, 6))),
    road("residential", "Meadow Lane", line((6, 1), (8, 1)) + arc((8, 2), 1, 285, 345) + line((9, 2), (9, 3))),
    road("residential", "Tanners Row", line((6, 2), (9, 2))),
    road("residential", "Linden Avenue", line((6, 5), (10, 5))),
    road("residential", "Elm Street", line((7, 2), (7, 5))),
    road("residential", "Park Crescent", arc((8, 4), 0.5, -90, 90)),
    road("residential", "Abbey Crescent", arc((2, 6), 0.75, 0, 180)),
    road("residential", "Kiln Close", line((7, 1), (7, 0.25))),
    road("living_street", "Chapel Yard", line((4.5, 5), (4.5, 5.5))),
    road("service", "Depot Yard", line((0, 3), (0, 2.25))),
    road("unclassified", "Dairy Lane", line((10, 3), (10, 2), (10.75, 1.25))),
    road("footway", "Ferry Steps", line((5, 1), (6, 1)), bridge="yes", layer="1"),
    road("footway", "Park Walk", line((9, 3), (9, 4), (10, 5))),
    road("cycleway", "Towpath", line((6, 1), (6, -0.5), (8, -0.5))),
]

HEADINGS = ["Customer", "Order no", "Address", "Latitude", "Longitude", "Opens", "Closes", "Service (min)", "Boxes"]
# The name, the address, the place on the grid, the window, the minutes of service and the boxes.
ORDERS = [
    ("Depot", "1 Depot Yard", (0.05, 2.3), "8:00", "12:00", 0, 0),
    ("Bakery", "14 Baker Street", (3.5, 4.06), "8:00", "8:30", 5, 6),
    ("School", "2 School Lane", (2.5, 1.93), "8:30", "10:00", 10, 9),
    ("Market Hall", "20 Market Street", (4.07, 3.5), "8:00", "9:00", 10, 12),
    ("Fishmonger", "5 Quay Street", (4.94, 1.5), "8:00", "9:30", 5, 4),
    ("Boatyard", "9 Dock Road", (4.5, -0.08), "", "", 10, 7),
    ("Bookshop", "31 High Street", (1.5, 3.06), "9:00", "12:00", 5, 2),
    ("Corn Exchange", "3 Corn Street", (1.93, 4.5), "", "", 5, 5),
    ("Library", "8 Church Lane", (0.6, 4.93), "10:00", "12:00", 5, 3),
    ("Abbey Inn", "1 Abbey Crescent", (2, 6.82), "9:00", "11:00", 10, 8),
    ("Florist", "2 Chapel Yard", (4.44, 5.4), "", "", 5, 2),
    ("Mill", "44 Riverside", (6.06, 5.6), "", "", 15, 10),
    ("Station Café", "12 Station Road", (8.5, 6.07), "8:00", "9:00", 5, 4),
    ("Clinic", "7 Linden Avenue", (9.3, 5.07), "9:00", "10:30", 5, 3),
    ("Park Kiosk", "4 Park Crescent", (8.57, 4), "10:00", "12:00", 5, 2),
    ("Pharmacy", "16 Elm Street", (6.94, 4.2), "8:30", "12:00", 5, 3),
    ("Tannery", "1 Tanners Row", (6.3, 2.06), "", "", 10, 6),
    ("Brewery", "11 Tanners Row", (6.75, 1.94), "", "", 10, 11),
    ("Pottery", "6 Kiln Close", (7.06, 0.4), "9:00", "12:00", 5, 4),
    ("Boathouse", "1 Meadow Lane", (6.2, 0.94), "", "", 5, 3),
    ("Dairy", "2 Dairy Lane", (10.7, 1.2), "8:00", "11:00", 10, 8),
]


def on_globe(point: Point) -> Point:
    """The longitude and the latitude of a point of the grid."""
    x, y = point
    east = BLOCK_METRES * (x + 0.4 * math.sin(0.75 * y + 0.4) + 0.13 * math.sin(1.1 * x + 0.6 * y))
    north = BLOCK_METRES * (y + 0.35 * math.sin(0.65 * x - 0.8) + 0.11 * math.sin(1.2 * y - 0.5 * x))
    metres_in_degree = 111_195
    longitude = LONGITUDE + east / metres_in_degree / math.cos(math.radians(LATITUDE))
    return round(longitude, 6), round(LATITUDE + north / metres_in_degree, 6)


def write_map(path: Path) -> None:
    nodes: dict[Point, int] = {}
    for points, _ in WAYS:
        for point in points:
            nodes.setdefault(on_globe(point), len(nodes) + 1)
    header = osmium.io.Header()
    header.set("generator", Path(__file__).name)
    with osmium.SimpleWriter(path, header=header, overwrite=True) as writer:
        for position, number in nodes.items():
            tags = {"barrier": "bollard"} if position == on_globe(BOLLARD) else {}
            writer.add_node(Node(id=number, location=position, tags=tags))
        for number, (points, tags) in enumerate(WAYS, 1):
            writer.add_way(Way(id=number, nodes=[nodes[on_globe(point)] for point in points], tags=tags))
        members = [
            ("w", WAYS.index(HIGH_STREET_EAST) + 1, "from"),
            ("n", nodes[on_globe((4, 3))], "via"),
            ("w", WAYS.index(MARKET_STREET_NORTH) + 1, "to"),
        ]
        writer.add_relation(
            Relation(id=1, members=members, tags={"type": "restriction", "restriction": "no_left_turn"})
        )


def write_orders(path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file, lineterminator="\n")
        sheet.writerow(HEADINGS)
        for number, (name, address, point, opens, closes, minutes, boxes) in enumerate(ORDERS):
            longitude, latitude = on_globe(point)
            order = f"A-{100 + number}" if number else ""
            sheet.writerow([name, order, address, latitude, longitude, opens, closes, minutes or "", boxes or ""])


if __name__ == "__main__":
    write_map(EXAMPLES / "town.osm.pbf")
    write_orders(EXAMPLES / "orders.csv")
