"""The page of a plan on the example town, in a real browser."""

import csv
import itertools
import json
import math
import re
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from browser import Browser
from support import ROOT, command

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the browser is driven through a POSIX pipe")

PHONE, DESK = 390, 1200
HOSTILE = [
    "<img src=x onerror=\"document.title='run'\">",
    "</script></svg><script>document.title='run'</script>",
    "\"' onfocus=f() autofocus &amp; " + "W" * 80,
]
CENTRE = "[box.x + box.width / 2, box.y + box.height / 2]"


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """The page, its sheet's rows and its plan. Some names are hostile, and eight stops crowd."""
    folder = tmp_path_factory.mktemp("page")
    with open(ROOT / "examples/orders.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row, name in zip(rows[1:], HOSTILE, strict=False):
        row["Customer"] = row["Address"] = name
    free = {**rows[7], "Service (min)": 1, "Boxes": 1}
    rows += [{**free, "Customer": f"Stall {n}", "Latitude": float(free["Latitude"]) + n / 20_000} for n in range(8)]
    rows.append({**free, "Customer": HOSTILE[0] + " again", "Boxes": 999})
    with open(folder / "orders.csv", "w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, rows[0])
        sheet.writeheader()
        sheet.writerows(rows)
    roads = ["--roads", ROOT / "examples/town.osm.pbf", "--by", "bike"]
    options = "--vehicles 3 --capacity 45 --time-limit 0.2 --keep-columns --json --draw day.html"
    done = command("plan", "orders.csv", *roads, *options.split(), cwd=folder)
    assert done.returncode == 1, done.stderr
    routes = json.loads(done.stdout)["routes"]
    assert len(routes) == 3
    return folder / "day.html", rows, [route["stops"] for route in routes]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


def badges(browser, within):
    """The marks of the badges that are displayed, once it is clear that none covers another."""
    circles = browser.each(f"{within} circle:has(+ text)", f"[e.nextElementSibling.textContent, {CENTRE}, box.width]")
    for (_, one, width), (_, other, _) in itertools.combinations(circles, 2):
        assert math.dist(one, other) >= width >= 20
    return [mark for mark, _, _ in circles]


@pytest.mark.parametrize(("width", "scripts"), [(PHONE, True), (PHONE, False), (DESK, True)])
def test_the_page_is_whole_and_asks_for_nothing(browser, day, width, scripts):
    page, rows, routes = day
    browser.open(page, width, scripts=scripts)
    assert [sent["request"]["url"] for sent in browser.seen("Network.requestWillBeSent")] == [page.as_uri()]
    assert browser.seen("Runtime.exceptionThrown") == browser.seen("Log.entryAdded") == []
    assert browser.run("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    assert min(browser.each("button, .go a, nav a, .jumps a", "Math.min(box.width, box.height)")) >= 44
    assert bool(browser.each("button", "1")) == scripts
    assert all("no traffic" in text and "OpenStreetMap" in text for text in browser.each("footer", "e.innerText"))

    assert browser.run("[document.images.length, document.scripts.length]") == [0, 1]
    assert browser.run("document.title") == f"Plan for {sum(map(len, routes))} of 29 stops with 3 vehicles"
    left_out = sorted(set(range(1, len(rows))).difference(*routes))
    assert browser.each(".unserved b", "e.textContent") == [rows[stop]["Customer"] for stop in left_out]
    addresses = {rows[stop]["Address"] for stops in routes for stop in stops}
    assert addresses & set(HOSTILE) and addresses < set(browser.each(".detail", "e.textContent"))

    assert len(badges(browser, "body > .maps")) >= len(rows)
    assert browser.each("body > .maps figcaption b", "e.textContent")
    for vehicle, stops in enumerate(routes, 1):
        section = f"#vehicle-{vehicle}"
        assert browser.each(f"{section} .stop b", "e.textContent") == [rows[s]["Customer"] for s in [0, *stops, 0]]
        assert set(badges(browser, section)) == {"■", *(str(number + 1) for number in range(len(stops)))}
        for link, stop in zip(browser.each(f"{section} .go a", "e.href"), [*stops, 0], strict=True):
            query = parse_qs(urlsplit(link).query)
            assert link.startswith("https://www.google.com/maps/dir/?api=1&") and query["travelmode"] == ["bicycling"]
            place = [float(rows[stop][column]) for column in ["Latitude", "Longitude"]]
            assert [float(part) for part in query["destination"][0].split(",")] == pytest.approx(place, abs=1e-7)


def test_a_map_zooms_and_pans_and_its_marks_keep_their_size(browser, day):
    browser.open(day[0], PHONE)
    browser.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=2)
    figure = "#vehicle-1 figure.narrow:first-child"
    browser.run(f"document.querySelector('{figure}').scrollIntoView()")

    def line():
        return browser.each(f"{figure} .line", f"[...{CENTRE}, box.width]")[0]

    def press(label):
        browser.touch(browser.each(f"{figure} [aria-label='{label}']", CENTRE))

    whole, size = line(), max(browser.each(f"{figure} circle", "box.width"))
    x, y = browser.each(f"{figure} svg", CENTRE)[0]
    browser.touch(*([(x - reach, y), (x + reach, y)] for reach in [40, 60, 80]))
    pinched = line()
    assert pinched[2] == pytest.approx(2 * whole[2], rel=0.02)
    assert max(browser.each(f"{figure} circle", "box.width")) == pytest.approx(size, abs=0.1)
    assert badges(browser, f"{figure} .live")
    assert any(word[0].isalpha() for word in browser.each(f"{figure} .live .word", "e.textContent")), "no street"
    browser.touch([(x, y)], [(x + 30, y + 20)], [(x + 60, y + 40)])
    assert line() == pytest.approx([pinched[0] + 60, pinched[1] + 40, pinched[2]], abs=1)
    for label, zoom in [("Zoom in", 4), ("Zoom out", 2), ("Show all", 1)]:
        press(label)
        assert line()[2] == pytest.approx(zoom * whole[2], rel=0.02)
    assert line() == pytest.approx(whole, abs=0.1)
    assert browser.seen("Runtime.exceptionThrown") == []


def test_each_driver_starts_a_sheet_of_paper(browser, day):
    browser.open(day[0], DESK)
    # A PDF says of each anchor on which sheet it is, and how many points from the lower edge.
    anchors = re.findall(rb"/(overview|vehicle-\d) \[(\d+) 0 R /XYZ \S+ (\S+) 0\]", browser.pdf())
    assert len({sheet for _, sheet, _ in anchors}) == len(anchors) == 4
    assert max(float(height) for *_, height in anchors) - min(float(height) for *_, height in anchors) < 5

    browser.call("Emulation.setEmulatedMedia", media="print")
    assert browser.each("button, .go, .jumps, figure.narrow", "1") == []
    assert set(browser.each("tr, figure", "getComputedStyle(e).breakInside")) == {"avoid"}
    browser.call("Emulation.setEmulatedMedia", media="")


def test_a_row_tells_the_time_the_window_and_the_load(browser, tmp_path):
    (tmp_path / "day.csv").write_text(
        "name,x (km),y (km),open,close,service,demand,pickup\n"
        "Depot,0,0,8:00,17:00,,,\nMill,0,10.5,,8:15,5,3,\nShop,0,20,9:00,,,2,Mill\n"
    )
    assert command("plan", "day.csv", "--speed", 60, "--draw", "day.html", cwd=tmp_path).returncode == 0
    browser.open(tmp_path / "day.html", DESK)
    assert browser.each("tbody tr", "e.innerText.split(/\\s+/).join(' ').trim()") == [
        "■ Depot 8:00 departure load 3",
        "1 Mill 8:10 until 8:15 stay 5 min unload 3, load 2 for Shop, then 2 on board 11 min",
        "2 Shop 9:00 arrive 8:25, wait 35 min from 9:00 unload 2 then 0 on board 10 min",
        "■ Depot 9:20 finish 20 min",
    ]
