"""Seeds for the `plan` fuzzer: stops, costs and vehicles, with a form feed between them."""

from collections.abc import Iterator

TABLE = "Time (min),A,B,C,D\nA,0,4.5,9,1\nB,5,0,3.5,\nC,9,4,0,2\nD,1,1,1,0\n"
ROADS = "from,to,km\nA,J,1\nJ,B,2.5\nB,C,1\nC,A,4\n"
RESPONSE = '{"code": "Ok", "durations": [[0, 60.5, 9], [70, 0, null], [5, 6, 0]]}'
VEHICLES = "name,capacity (kg),shift,start,end,count\nVan,9.5,8:00-12:00,A,anywhere,2\nBike,2,,B,A,\n"


def timetable() -> Iterator[bytes]:
    clocks = "Customer;Opens;Closes;Service (min);Demand\nA;8:00;5 pm;;\nB;08:30:20;9h30;2,5;4 kg\nC;;25:00;0:10;1\n"
    for parts in [
        (clocks, TABLE),
        (clocks, RESPONSE, VEHICLES),
        ("name,after,pickup\nA,,\nB,C;A,\nC,,\nC,,B\n", ROADS),
        ("name,after,pickup,demand\nA,,,\nB,C;A,,1\nC,,,2\nTotal,,,3\n", ROADS, "vehicle,start time\nV,8:00\n"),
        ("name,x,y,ready time,due date,service\nA,0,0,0,100,0\nB,3,4,1.25,inf,1e1\n", "", "capacity\n3\n4\n"),
        ("id,lat,lon,hours\nA,43.7,7.4,8:00-17:00\nB,43.8,7.5,-9am\nC,,,\n", TABLE),
        ('[{"name": "A", "x": 0, "y": 0}, {"name": "B", "x": 1, "y": 2, "close": 9}]',),
    ]:
        yield "\f".join(parts).encode()


def vrplib() -> Iterator[bytes]:
    head = "NAME : a\nTYPE : {}\nDIMENSION : 3\nEDGE_WEIGHT_TYPE : {}\n"
    nodes = "NODE_COORD_SECTION\n1 0 0\n2 3 4\n3 1.5 7\n"
    loads = "CAPACITY : 9\nVEHICLES : 2\nDEMAND_SECTION\n1 0\n2 4\n3 5\nDEPOT_SECTION\n1\n-1\n"
    windows = "TIME_WINDOW_SECTION\n1 0 99\n2 5 20.5\n3 0 50\n"
    matrix = "EDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n"
    for text in [
        head.format("CVRP", "EUC_2D") + nodes + loads,
        head.format("VRPTW", "EXACT_2D") + "SERVICE_TIME : 2\n" + nodes + loads + windows,
        head.format("OVRP", "EXPLICIT") + matrix + "0 1 2 3 0 4 5 6 0\nSERVICE_TIME_SECTION\n0 0\n1 1\n2 2\n",
        head.format("SOP", "EXPLICIT") + matrix + "3\n0 1 9\n-1 0 2\n-1 -1 0\nEOF\n",
    ]:
        yield text.encode()
