import random

import networkx as nx
import numpy as np
import pytest

from unlit.formats import graph6

# Written by nauty 2.8.6 (Brendan McKay and Adolfo Piperno): `geng -h 4`, then with `-s`, and then
# through `copyg -z`.
FOUR_VERTICES = [
    ">>graph6<<C? CC CE CF CQ CU CT CV C] C^ C~",
    ">>sparse6<<:C :Cw :CwN :CwI :Con :Co` :Coa :Co`V :CoKN :CoKI :CcKI",
    ">>digraph6<<&C??? &CC?_ &CCOo &CCPw &CGWO &CKWo &CKHg &CKXw &CK{o &CK|w &C]|w",
]
# By the same release's `genspecialg`, and the last two by its `genrang`.
FROM_NAUTY = {
    r":~??~_OWSMHDbPxCeTJeRXs}`PhSydUlVkUZTmx\nV{EFDbqX[u^PhtY|ev\nw[]VNhtz\~Fftz}OFn": (
        nx.cycle_graph(63)
    ),
    r":~?@?_OWSMHDbPxCeTJeRXs}`PhSydUlVkUZTmx\nV{EFDbqX[u^PhtY|ev\nw[]VNhtz\~Fftz}^WBz": (
        nx.cycle_graph(64)
    ),
    "~??~hCGGC@?G?_@?@??_?G?@??C??G??G??C??@???G???_??@???@????_???G???@????C????G????G????C????@"
    "?????G?????_????@?????@??????_?????G?????@??????C??????G??????G??????C??????@???????G???????"
    "_??????@???????@????????_???????G???????@????????C????????G????????G????????C????????@??????"
    "???G?????????_????????@?????????@??????????o?????????G": nx.cycle_graph(63),
    "&DOOOW?": nx.cycle_graph(5, nx.DiGraph),
    "&CfWC": nx.DiGraph([(0, 0), (0, 3), (1, 0), (1, 1), (1, 3), (2, 0), (3, 3)]),
    ":C`sA": nx.Graph(nx.from_sparse6_bytes(b":C`sA")),  # with loops, and an edge twice
}


def decoded(lines):
    found = {}
    for where, stack in graph6.matrices(graph6.bare(lines)):
        found |= {index: stack[:, :, at].tolist() for at, index in enumerate(where)}
    return [found[index] for index in range(len(lines))]


def adjacency(graph):
    return nx.to_numpy_array(graph, sorted(graph), dtype=int).tolist()


def test_nautys_three_formats_give_the_graphs_that_networkx_reads():
    expected = [adjacency(nx.from_graph6_bytes(line.encode())) for line in FOUR_VERTICES[0].split()]
    assert decoded(" ".join(FOUR_VERTICES).split()) == expected * 3


def test_nautys_large_directed_and_looped_graphs():
    assert decoded(list(FROM_NAUTY)) == list(map(adjacency, FROM_NAUTY.values()))


def test_what_networkx_writes_is_read_back_in_any_mixture():
    rng, cases = random.Random(1), []
    for size in [*range(1, 10), 15, 16, 17, 32, 62, 63, 64, 65, 130]:
        for _ in range(12 if size < 20 else 1):
            graph = nx.gnp_random_graph(size, rng.random() ** 2, rng)
            header = rng.random() < 0.2
            cases.append((nx.to_graph6_bytes(graph, header=header).decode(), adjacency(graph)))
            graph.add_edges_from((node, node) for node in graph if rng.random() < 0.1)
            cases.append((nx.to_sparse6_bytes(graph, header=header).decode(), adjacency(graph)))
    rng.shuffle(cases)
    assert decoded([line for line, _ in cases]) == [matrix for _, matrix in cases]


def test_digraph6_past_62_vertices():
    matrix = np.random.default_rng(1).integers(2, size=(66, 66))
    edges = matrix.reshape(-1, 6) @ [32, 16, 8, 4, 2, 1] + 63
    assert decoded(["&~?@A" + "".join(map(chr, edges))]) == [matrix.tolist()]


def test_short_lines_of_large_graphs_are_decoded_a_few_at_a_time():
    line = nx.to_sparse6_bytes(nx.empty_graph(1000), header=False).decode().strip()
    assert [stack.shape for _, stack in graph6.matrices([line] * 3)] == [(1000, 1000, 1)] * 3


@pytest.mark.parametrize("size", [1, 2, 5, 100])
def test_lines_do_not_depend_on_where_the_chunks_end(size):
    data = b"\xef\xbb\xbf>>graph6<<Bw\r\n\r\n  :Cw\nA_"
    chunks = (data[at : at + size] for at in range(0, len(data), size))
    lines = [line for batch in graph6.batches(chunks) for line in graph6.bare(batch)]
    assert lines == ["Bw", "", ":Cw", "A_"]
