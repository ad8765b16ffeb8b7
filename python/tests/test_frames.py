"""pandas frames that are lists, or that only look like one."""

import pandas as pd
import pytest
import tercet

pytestmark = pytest.mark.filterwarnings("ignore::tercet.TercetWarning")


def test_three_roads_are_no_matrix():
    roads = pd.DataFrame({"from": [0, 1, 1], "to": [1, 0, 2], "cost": [7, 7, 4]})
    for frame in (roads, roads.set_axis([9, 4, 6]), roads.set_index(["from", "to"])):
        route = tercet.shortest_route(frame, start=0)
        assert (route.cost, route.names) == (11, ["0", "1", "2"])


def test_a_route_starts_at_the_first_row_whatever_its_name():
    ids = [5, 0, 7]
    frame = pd.DataFrame([[0, 1, 2], [1, 0, 50], [9, 50, 0]], ids, ids)
    assert tercet.shortest_route(frame).order[0] == 0
    assert tercet.shortest_route(frame, start=0).order[0] == 1


def test_places_are_named_by_a_column_or_by_the_index():
    places = pd.DataFrame({"name": ["Home", "Mill", "Quay"], "x": [0, 6, 3], "y": [0, 8, 4]})
    for frame in (places, places.set_index("name"), places.set_axis([30, 10, 20])):
        route = tercet.shortest_route(frame, start="Mill")
        assert (route.cost, route.order, route.names) == (10, [1, 2, 0], ["Home", "Mill", "Quay"])
    assert tercet.shortest_route(places.set_axis([30, 10, 20]), start=10).order == [1, 2, 0]


def test_a_doubt_names_the_keyword_that_settles_it():
    roads = pd.DataFrame({"from": ["A"], "to": ["B"], "km": [3], "min": [8]})
    with pytest.raises(tercet.InputError, match=r"column=\{'cost': 'min'\}"):
        tercet.shortest_route(roads)
    assert tercet.shortest_route(roads, column={"cost": "min"}).cost == 8
    assert tercet.shortest_route(roads, column={"cost": 3}, start="B", undirected=True).cost == 3


def test_a_square_with_headings_is_still_a_square():
    for names in (["A", "B", "C"], ["start", "end", "x"]):
        frame = pd.DataFrame([[0, 1, 2], [1, 0, 50], [9, 50, 0]], columns=names)
        assert tercet.shortest_route(frame).cost == 4
