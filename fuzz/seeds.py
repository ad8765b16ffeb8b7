"""Writes small valid files for each fuzzer to start from: `seeds.py FOLDER`."""

import io
import json
import struct
import sys
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import nibabel
import numpy as np
import rasterio
import xlsxwriter
from PIL import Image
from seeds_osm import osm
from seeds_plan import timetable, vrplib
from seeds_stops import records, responses

EXAMPLES = Path(__file__).parent.parent / "examples"
RASTERS = Path(__file__).parent.parent / "crates/raster/tests/files"
CELLS = np.random.default_rng(1).integers(0, 3, (19, 21), dtype=np.uint8)
WORKBOOK_PARTS = (Path(__file__).parent / "workbook-parts.txt").read_text().split()
Seeds = Iterator[bytes]


def written(write: Callable[..., object], *arguments: Any, **options: Any) -> bytes:
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def texts(*contents: str) -> Seeds:
    for content in contents:
        yield content.encode()
    yield contents[0].replace("\n", "\r\n").encode("utf-16")
    yield ("지도 입력\n" + contents[0]).encode("cp949", "replace")


def example(name: str) -> str:
    return (EXAMPLES / name).read_text()


def pictures(kind: str, modes: str, **options: Any) -> Seeds:
    for mode in modes.split():
        picture = Image.fromarray(CELLS[:9, :11] * 100).convert(mode)
        yield written(picture.save, kind, **options)


def geotiff(cells: Any, **options: Any) -> bytes:
    place = rasterio.Affine(0.5, 0, 10, 0, -0.5, 50)
    size = {"width": cells.shape[2], "height": cells.shape[1], "count": len(cells)}
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", **size, dtype=cells.dtype, transform=place, **options) as raster:
            raster.write(cells)
            if "tiled" in options:
                raster.write_mask(cells[0] > 0)
        return bytes(file.read())


def tiff() -> Seeds:
    tiles = {"tiled": True, "blockxsize": 16, "blockysize": 16}
    one, three = CELLS[None], np.stack([CELLS] * 3)
    for codec in ["none", "deflate", "lzw", "packbits", "zstd", "jpeg"]:
        yield geotiff(one, compress=codec, crs="EPSG:4326", **tiles)
        yield geotiff(three, compress=codec, crs="EPSG:2263", interleave="band", nodata=2)
    for codec in ["ccittrle", "ccittfax3", "ccittfax4"]:
        yield geotiff(one & 1, compress=codec, nbits=1)
    yield geotiff(three, compress="jpeg", photometric="ycbcr", **tiles)
    yield geotiff(one.astype("i2"), compress="lzw", predictor=2, endianness="big", bigtiff="yes")
    yield geotiff(one.astype("f4"), compress="deflate", predictor=3, crs="+proj=merc +R=1e6")
    yield geotiff(one * 0, sparse_ok=True, nodata=7, crs="+proj=longlat +R=1e6", **tiles)
    yield geotiff(one.astype("u2"), nbits=11)
    yield geotiff(one.astype("f8"), nodata=2.0000001, crs="ESRI:54009")
    for name in ["hyperstack.tif", "hyperstack.ome.tif", "shaped.tif", "one-directory.tif", "planes.tif", "scaled.tif"]:
        yield (RASTERS / name).read_bytes()
    yield from pictures("TIFF", "1 P RGBA")


def png() -> Seeds:
    yield from pictures("PNG", "1 L LA P RGB RGBA I;16", compress_level=0)
    yield from pictures("PNG", "L P", transparency=0, bits=2)


def bmp() -> Seeds:
    yield from pictures("BMP", "1 L P RGB RGBA")
    runs = b"\3\1\0\3\1\0\1\0\0\0\0\2\1\1\2\1\0\1"
    for bits, method in [(8, 1), (4, 2), (16, 3)]:
        header = struct.pack("<IiiHHIIiiII", 40, 6, 3, 1, bits, method, 0, 0, 0, 3, 0)
        masks = struct.pack("<III", 0xF800, 0x7E0, 0x1F)
        yield b"BM" + struct.pack("<III", 102, 0, 66) + header + masks + runs * 2


def jpeg() -> Seeds:
    yield from pictures("JPEG", "L RGB CMYK", optimize=True)
    yield from pictures("JPEG", "L RGB", progressive=True, restart_marker_blocks=1)


def netpbm() -> Seeds:
    yield from pictures("PPM", "1 L RGB I;16")
    yield b"P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 9\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n\1\2\3\0"
    yield from texts("P1\n# a map\n3 2\n101\n0 1 0\n", "P2 2 1 9 4 0\n", "P3 1 1 9 1 2 3\n")


def arrays() -> Seeds:
    small = CELLS[:4, :6]
    for array in [small > 0, small.astype(">i2").T, small.astype("f2").reshape(2, 3, 4).T]:
        yield written(np.save, array)
        yield written(np.savez, land=array, scale=np.ones(2))
        yield written(np.savez_compressed, land=array)


def nifti() -> Seeds:
    for kind in (nibabel.Nifti1Image, nibabel.Nifti2Image):
        for shape, dtype in [((4, 6), "u1"), ((4, 3, 2), ">i2"), ((2, 3, 2, 2), "f4")]:
            yield kind((CELLS[:4, :6] / 3).reshape(shape), np.diag([0.5, -1, 3, 1]), dtype=dtype).to_bytes()


def drawing() -> Seeds:
    centred = "NCOLS 2\nNROWS 1\nXLLCENTER 0,5\nYLLCENTER 1\nDX 1\nDY 2\nNODATA_value -9\n-9 3\n"
    yield from texts(centred, example("coast.asc")[:400], "Map\n#..#\n.##.\n", "0110\n1001\n")
    yield from texts((RASTERS / "list.xyz").read_text(), "id;lat;lon;z\n1;0,5;1;7\n2;1,5;1;\n3;1,5;3;2\n")


def grid() -> Seeds:
    yield from texts(
        "My map\n\n,0,1,2,3\n0,1,0,0,1\n1,0,1,0,0\nSource: a survey\n",
        'sep=;\n"a ""b""";c\n1.234,5;-1e3\nNaN;TRUE\n',
        "1\t\t\n\t\t\n\t1\t1\n",
        "| a | b |\n|---|---|\n| 1 | 0 |\n",
        "[[1. 0.]\n [0. 1.]]\n",
    )
    yield spreadsheet()


def spreadsheet() -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["from", "to", True, 1.5, "=1/0"])
        sheet.write(2, 1, 0.25, book.add_format({"num_format": "[h]:mm"}))
    return file.getvalue()


def workbook() -> Seeds:
    with zipfile.ZipFile(io.BytesIO(spreadsheet())) as archive:
        parts = [archive.read(name) for name in WORKBOOK_PARTS]
    yield b"\0".join(parts)
    inline = b'<c r="A1" t="inlineStr"><is><t>a&amp;b</t></is></c><c t="e"><v>#N/A</v></c>'
    sheet = b"<worksheet ><sheetData><row>" + inline + b"</row></sheetData></worksheet>"
    yield b"\0".join([sheet, b"<sst/>", b"<styleSheet/>", *parts[3:6]])


def sidecar() -> Seeds:
    for code in [4326, 3857, 2263, 5498]:
        for dialect in ["WKT1_GDAL", "WKT1_ESRI", "WKT2_2019"]:
            system = rasterio.CRS.from_epsg(code).to_wkt(version=dialect)
            yield f"0.5\n0\n0\n-0,5\n10\n50\n\0{system}".encode()
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", width=1, height=1, count=1, dtype="uint8", compress="deflate") as mask:
            mask.write(CELLS[None, :1, :1])
            mask.update_tags(INTERNAL_MASK_FLAGS_1=2)
        for name in ["placed.png.aux.xml", "overridden.tif.aux.xml"]:
            yield b"\0".join([b"", b"", (RASTERS / name).read_bytes(), bytes(file.getbuffer())])


def puzzle() -> Seeds:
    yield from texts(*(example(f"{name}.txt") for name in ["islands", "route", "dust"]), "2 1 1 0")


def room() -> Seeds:
    yield from texts(example("dust.txt"), ",0,1\n0,9,1e1\n1,-1,3\n2,-1,0\n3,0,7.0\n")
    for kind in ["i1", ">i4", "f8"]:
        yield written(np.save, np.array([[9, 1], [-1, 3], [-1, 0], [0, 7]], kind))


def sheet() -> Seeds:
    yield from texts(
        *(example(name)[:300] for name in ["deliveries.csv", "roads.csv", "cities.csv"]),
        "Times\nA;0\nB;5,5 km;0\nC;7 km;3 km;0\nSource: a survey\n",
        ",A,B,Total\nA,0,0:01:30,1\nB,2 days 01:00:00,-,2\nTotal,3,4,5\n",
        "stop (s),lat,lon,note,A,B\nA,45.5,7°E,x,0,1.5\nB,45,7.25,,inf,0\n",
        "name\tlat\tlng\n\t°\t°\nA\t37°30'N\t127° W\n",
        "id,source,target,cost,reverse_cost,oneway\n1,1,2,6,-1,yes\n2,2,3,7,7,no\n",
        'id,name,lat_lon\n7,A,"(18.7, 98.9)"\n8,B,\n9,C,POINT (98 18)\n',
        "  node id x y\n0 1 0 0\n1 2 3 4\n\nVersion: 1,5\n",
        "1 2 3\n2 3 4.5\n# remark\n1 3 inf\n3 1 9\n",
    )
    yield written(np.save, np.array([[0, 0.5], [np.nan, 0]]))


def tsplib() -> Seeds:
    head = "NAME: a\nTYPE: {}\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: {}\n"
    nodes = "1 0 0\n2 3.5 4\n3 1e2 -7\n"
    matrix = head.format("ATSP", "EXPLICIT") + "EDGE_WEIGHT_FORMAT: {}\nEDGE_WEIGHT_SECTION\n{}\n"
    yield from texts(
        *(
            head.format("TSP", kind) + f"NODE_COORD_SECTION\n{listed}EOF\n"
            for kinds, listed in [("EUC_2D GEO ATT", nodes), ("MAN_3D XRAY1", nodes.replace("\n", " 5\n"))]
            for kind in kinds.split()
        ),
        matrix.format("FULL_MATRIX", "0 1 2 3 0 4\n5 6 0") + f"DISPLAY_DATA_SECTION\n{nodes}",
        matrix.format("UPPER_ROW", "1 2 3") + "DEMAND_SECTION\n1 0\nDEPOT_SECTION\n1\n-1\n",
        matrix.format("LOWER_DIAG_COL", "0 1 2 0 3 0") + "FIXED_EDGES_SECTION\n1 2\n-1\n",
    )


def osrm() -> Seeds:
    places = [{"location": [7.4, 43.7], "name": "Rue é"}, {"location": [7.5, 43.8], "name": ""}]
    table = {"code": "Ok", "durations": [[0, 1.5], [None, 0]], "sources": places}
    yield from texts(json.dumps(table), "```json\n[[0, NaN],\n [1e2, 0]]\n```\n")


def java() -> Seeds:
    main = 'public static void main(String[] a) { char c = \'}\'; String s = "\\"{"; }'
    yield f"package a.b; /* x */ public class A {{ // y\n record B() {{ {main} }} }}".encode()


def repair() -> Seeds:
    """The length of a seed picks its language, so each comes in four lengths."""
    programs = Path(__file__).parent.parent / "crates/cli/tests/cli/check/programs"
    for name in ("route.cpp", "stretch.java", "islands.py"):
        yield from ((programs / name).read_bytes() + b" " * spaces for spaces in range(4))


def shrink() -> Seeds:
    yield b"4 2\n5 -1 70 8\n1 2\n2 3\n2 4\n1 4\n0 0\n"
    yield b"2\n2 3\n#.#\n..#\n1 2\n#.\n"
    yield b"3 1 2 3 \n0.25  abc\r\n\n9223372036854775807"


FAMILIES = [tiff, png, bmp, jpeg, netpbm, arrays, nifti, drawing, grid, workbook, sidecar]
FAMILIES += [puzzle, room, sheet, tsplib, osrm, responses, records, timetable, vrplib, osm]
FAMILIES += [java, repair, shrink]

if __name__ == "__main__":
    warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
    for family in FAMILIES:
        folder = Path(sys.argv[1], family.__name__)
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(family()):
            (folder / f"seed-{number}").write_bytes(seed)
