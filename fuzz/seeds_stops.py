"""Seeds for the `stops` fuzzer: matrix responses, JSON records and map files."""

import io
import json
import zipfile
from collections.abc import Iterator

PAIRS = [[(start, end) for end in range(2)] for start in range(2)]


def responses() -> Iterator[bytes]:
    times = [[0, 1.5], [None, 0]]
    places = [{"location": [7.4, 43.7], "lon": 7.4, "lat": 43.7}, None]
    trip = {"status": "OK", "duration": {"value": 5}, "distance": {"value": 9}, "duration_in_traffic": {"value": 6}}
    row = {"elements": [trip, {"status": "ZERO_RESULTS"}]}
    verbose = [[{"time": 5 * (start != end), "distance": None} for start, end in row] for row in PAIRS]
    trips = [
        {"originIndex": start, "destinationIndex": end, "status": {"code": 0}, "duration": f"{5 * (start != end)}s"}
        for row in PAIRS
        for start, end in row
    ]
    for response in [
        {
            "durations": times,
            "sources": places,
            "fallback_speed_cells": [[0, 1]],
            "metadata": {"query": {"units": "km"}},
        },
        {"origin_addresses": ["A", ""], "destination_addresses": ["A", ""], "rows": [row, row], "status": "OK"},
        {"sources_to_targets": verbose, "sources": [places], "targets": places, "units": "miles"},
        {"sources_to_targets": {"durations": times}},
        {"error": {"code": 400, "message": "é"}},
        trips,
    ]:
        yield json.dumps(response).encode()


def records() -> Iterator[bytes]:
    stops = [{"name": "é", "location": {"lat": 1.5, "lng": 2}, "at": [1, 2]}, {"name": "B", "id": None}]
    shapes = [{"type": "Point", "coordinates": [1, 2.5]}, {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}, None]
    properties = {"name": "A", "cost": 1, "lower_bound": 1}
    features = [{"type": "Feature", "id": 1, "geometry": shape, "properties": properties} for shape in shapes]
    crs = {"type": "name", "properties": {"name": "EPSG:4326"}}
    for document in [
        stops,
        {"data": {"stops": stops}},
        {"type": "FeatureCollection", "crs": crs, "features": features},
    ]:
        yield json.dumps(document, indent=1).encode()
    yield b'{"from":"A","to":"B","cost":1}\n{"from":"B","to":"A","cost":2.5}\n'

    yield b"<gpx><wpt lat='1' lon='2'><name>A&amp;&#233;</name></wpt><rte><rtept lat='3' lon='4'/></rte><trk/></gpx>"
    kml = (
        b"<?xml version='1.0'?><kml><Folder><Placemark id='a'><name><![CDATA[A]]></name><ExtendedData>"
        b"<Data name='b'><value>1</value></Data><SimpleData name='c'>2</SimpleData></ExtendedData>"
        b"<Point><coordinates>1,2,0</coordinates></Point></Placemark><Placemark><Polygon/></Placemark></Folder></kml>"
    )
    yield kml
    kmz = io.BytesIO()
    with zipfile.ZipFile(kmz, "w") as archive:
        archive.writestr("doc.kml", kml)
    yield kmz.getvalue()
