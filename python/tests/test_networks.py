"""Sparse arrays, graphs and frames of edges, against NetworkX's own shortest paths."""

import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import tercet
from scipy import sparse
from tercet import InputError, TercetWarning, plan_routes, shortest_route


def random_graph(kind, seed):
    """A ring with chords, some of them parallel, free or loops. Its nodes are not their rows."""
    random, graph = np.random.default_rng(seed), kind()
    nodes = random.permutation(7).tolist()
    for ends in [*itertools.pairwise(nodes + nodes[:1]), *random.integers(0, 7, (12, 2)).tolist()]:
        graph.add_edge(*ends, weight=int(random.integers(0, 20)))
    return graph


def least_cost(graph, start, visit, weight="weight"):
    ways = {node: nx.shortest_path_length(graph, node, weight=weight) for node in [start, *visit]}
    orders = ([start, *order] for order in itertools.permutations(visit))
    return min(sum(ways[a][b] for a, b in itertools.pairwise(order)) for order in orders)


def streets():
    """Shaped as OSMnx's graphs are. The direct street from 70 to 90 is short but slow."""
    graph = nx.MultiDiGraph(crs="epsg:4326")
    graph.add_nodes_from((10 * node, {"x": 7 + node / 100, "y": 43.0}) for node in (7, 8, 9))
    for a, b, length, time in [(70, 80, 800, 60), (80, 90, 800, 60), (70, 90, 1500, 300), (70, 80, 900, 45)]:
        for ends in ((a, b), (b, a)):
            graph.add_edge(*ends, osmid=a + b, oneway=False, length=float(length), travel_time=float(time))
    return graph


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_graph_gives_the_best_path_in_its_own_nodes(kind):
    for seed in range(10):
        graph = random_graph(kind, seed)
        route = shortest_route(graph, start=3, visit=np.array([0, 1, 5, 6]))
        assert route.cost == least_cost(graph, 3, [0, 1, 5, 6]) == nx.path_weight(graph, route.named_walk, "weight")
        assert route.named_order[0] == 3 and sorted(route.named_order) == [0, 1, 3, 5, 6]
        edges = nx.to_pandas_edgelist(graph)
        listed = shortest_route(edges, start=3, visit=[0, 1, 5, 6], undirected=not graph.is_directed())
        assert listed.cost == route.cost


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
def test_a_sparse_array_holds_the_roads(form):
    for seed, kind in itertools.product(range(5), (sparse.csr_array, sparse.csr_matrix)):
        graph = random_graph(nx.DiGraph, seed)
        for _, _, edge in graph.edges(data=True):
            edge["weight"] += form == "dia"  # It cannot store a 0.
        roads = kind(nx.to_scipy_sparse_array(graph, range(7))).asformat(form)
        assert shortest_route(roads).cost == least_cost(graph, 0, range(1, 7))


def test_sparse_entries_mean_what_they_do_in_scipy():
    twice = sparse.coo_array(([0.1, 0.5, 0], ([0, 0, 1], [1, 1, 2])), (3, 3))
    assert shortest_route(twice).cost == 0.6 and twice.nnz == 3
    assert shortest_route(twice, start=2, undirected=True).walk == [2, 1, 0]
    with pytest.raises(tercet.NoRouteError):
        shortest_route(twice, start=2)
    chain = sparse.eye_array(200_000, k=1, dtype=bool)
    assert shortest_route(chain, visit=[199_999]).cost == 199_999
    assert shortest_route(sparse.eye_array(4, k=1).tobsr((2, 2))).cost == 3
    assert shortest_route(sparse.csr_array((1, 1))).walk == [0]
    with pytest.raises(InputError, match="from stop 0 to stop 1: a cost cannot be negative"):
        shortest_route(-twice)
    with pytest.raises(InputError, match="past the limit of 4,000,000"):
        shortest_route(sparse.coo_array((10**10, 10**10)))


def test_the_junctions_of_a_sparse_array_are_named_by_their_rows():
    chain, stops = sparse.eye_array(4, k=1), {"name": [0, 3]}
    assert shortest_route(chain, stops=stops).named_walk == ["0", "1", "2", "3"]
    assert plan_routes(stops, chain, open=True).routes[0].timetable[1].via == ["1", "2"]


def test_any_hashable_is_a_node_and_no_number_is_a_row():
    grid = nx.grid_2d_graph(3, 3)
    nx.set_node_attributes(grid, {node: node for node in grid}, "pos")
    route = shortest_route(grid, start=(0, 2), end=(2, 0))
    assert route.cost == 8 and route.line == route.named_walk
    for row in (0, 1):
        with pytest.raises(InputError, match=f"there is no stop {row}"):
            shortest_route(grid, start=row)


def test_the_cost_of_an_edge_is_not_guessed_in_silence():
    graph = streets()
    with pytest.warns(TercetWarning, match="'travel_time'") as warned:
        assert shortest_route(graph, visit=[90]).cost == 105
    assert warned[0].filename == __file__
    assert shortest_route(graph, visit=[90], cost="length").named_walk == [70, 90]
    assert shortest_route(graph, visit=[90], weight=lambda a, b, _: None if b - a > 10 else 1).cost == 2
    del graph[80][90][0]["travel_time"]
    with pytest.raises(InputError, match=r"some edges lack .travel_time., such as that from 80 to 90.*cost='length'"):
        shortest_route(graph, weight="travel_time")
    with pytest.raises(InputError, match="cost='km'"):
        shortest_route(nx.Graph([("Home", "Mill", {"km": 3})]))


def test_osmnx_shapes_serve_routes_and_plans():
    graph = streets()
    route = shortest_route(graph, cost="travel_time")
    assert route.line == [(7.07, 43), (7.08, 43), (7.09, 43)]
    edges = nx.to_pandas_edgelist(graph, "u", "v", edge_key="key").set_index(["u", "v", "key"])
    for costs in (graph, edges, edges.reset_index()):
        assert shortest_route(costs, start=70, cost="travel_time").named_walk == [70, 80, 90]
        stops = pd.DataFrame({"name": [70, 90], "open": ["8:00", None], "close": [None, "8:02"]})
        plan = plan_routes(stops, costs, cost="travel_time")
        assert (plan.cost, plan.routes[0].starts) == (210, [8 * 3600 + 105])
        nodes = pd.DataFrame({"y": [43, 43], "x": [7.07, 7.09]}, pd.Index([70, 90], name="osmid"))
        assert shortest_route(costs, stops=nodes, weight="length", format="places").cost == 1500


def test_the_note_on_the_cost_points_at_the_caller_beside_a_sheet_too():
    nodes = pd.DataFrame({"y": [43, 43], "x": [7.07, 7.09]}, pd.Index([70, 90], name="osmid"))
    stops = pd.DataFrame({"name": [70, 90], "open": ["8:00", None], "close": [None, "8:02"]})
    with pytest.warns(TercetWarning, match="'travel_time'") as of_route:
        shortest_route(streets(), stops=nodes, format="places")
    with pytest.warns(TercetWarning, match="'travel_time'") as of_plan:
        plan_routes(stops, streets())
    assert (of_route[0].filename, of_plan[0].filename) == (__file__, __file__)


def test_an_adjacency_table_warns_of_its_zeros():
    graph = nx.path_graph(6)
    for table in (nx.to_pandas_adjacency(graph), nx.to_numpy_array(graph)):
        with pytest.warns(TercetWarning, match="0, which is a free trip"):
            assert shortest_route(table).cost == 0
    for small in (nx.path_graph(3), nx.path_graph(4), nx.cycle_graph(5)):
        with pytest.warns(TercetWarning, match="0, which is a free trip"):
            shortest_route(nx.to_pandas_adjacency(small))
    assert shortest_route(nx.to_numpy_array(graph, nonedge=np.inf)).cost == 5


def test_the_edges_of_an_undirected_graph_get_a_hint():
    edges = nx.to_pandas_edgelist(nx.Graph([("Home", "Mill", {"weight": 3})]))
    with pytest.raises(tercet.NoRouteError, match="give undirected=True"):
        shortest_route(edges, start="Mill")
