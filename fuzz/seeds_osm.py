"""Seeds for the reader of OpenStreetMap files."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import osmium

NODE_TAGS = {2: "barrier=gate,access=yes", 6: "highway=traffic_signals", 8: "barrier=bollard"}
WAYS_AND_RELATIONS = """\
w1 Thighway=primary,name=A,maxspeed=30mph,maxspeed:backward=DE:zone20 Nn1,n2,n3
w2 Thighway=service,access=destination;no,surface=sand Nn3,n6
w3 Thighway=residential,oneway=yes,cycleway=opposite Nn6,n5,n4
w4 Thighway=tertiary,tunnel=yes Nn4,n1
w5 Thighway=service,junction=roundabout Nn5,n8,n9,n6,n5
w6 Troute=ferry,duration=1:05,motorcar=yes Nn4,n7,n8,n99
r1 Ttype=restriction,restriction=no_u_turn,except=bicycle Mw1@from,w2@via,w3@to
r2 Ttype=restriction,restriction=only_left_turn Mw3@from,n4@via,w4@to
"""


def osm() -> Iterator[bytes]:
    nodes = (f"n{n} T{NODE_TAGS.get(n, '')} x0.00{(n - 1) % 3} y0.00{(n - 1) // 3}\n" for n in range(1, 10))
    text = osmium.io.FileBuffer(("".join(nodes) + WAYS_AND_RELATIONS).encode(), "opl")
    for storage in ["pbf_compression=none", "pbf_compression=none,pbf_dense_nodes=false", "pbf_compression=zlib"]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "seed")
            with osmium.SimpleWriter(osmium.io.File(path, f"pbf,add_metadata=false,{storage}")) as writer:
                osmium.apply(text, writer)
            yield path.read_bytes()
