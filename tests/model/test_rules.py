import pickle
import warnings
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import unlit
from unlit import BadInput, Board, Rules

from published import FLIP_IDS, HANDHELDS
from reference import plus_wiring, wiring_of

SAMPLES = [
    *map(Rules.named, HANDHELDS),
    Rules.grid(2, 7, pattern="knight", wrap=True, holes=["B1", (1, 6)], states=12, goal="same"),
    Rules.grid(3, 4, pattern="random", seed=5, goal="#.../..../..#."),
    Rules.grid(3, 2, pattern="#../.#./..."),
    Rules.ring(7, states=4, goal="on"),
    Rules.hexagon(3, holes=["C3"], pattern="lines"),
    Rules.from_wiring({"a b": ["é", "2"], "idle": []}, ["2", "é", "x"], states=3, goal=[1, 0, 2]),
    Rules.from_graph(nx.grid_2d_graph(2, 3)),
    unlit.parse(list(FLIP_IDS)[2]).rules,
]


@pytest.mark.parametrize("size", [(1, 1), (1, 4), (3, 1), (4, 7)])
def test_a_press_flips_the_cell_and_those_beside_it(size):
    assert wiring_of(Rules.grid(*size)) == plus_wiring(*size)


@pytest.mark.parametrize(
    ("rules", "button", "changed"),
    [
        (Rules.grid(3, 4, pattern="x"), "B2", "A1 C1 B2 A3 C3"),
        (Rules.grid(3, 4, pattern="square"), "D1", "C1 D1 C2 D2"),
        (Rules.grid(3, 4, pattern="knight"), "B1", "B1 D2 A3 C3"),
        (Rules.grid(3, 4, pattern="lines"), "B2", "B1 A2 B2 C2 D2 B3"),
        (Rules.grid(3, 4, pattern="neighbours"), "A1", "B1 A2"),
        (Rules.grid(3, 4, pattern="..#/.#./..."), "B2", "C1 B2"),
        (Rules.grid(3, 4, wrap=True), "A1", "A1 B1 D1 A2 A3"),
        (Rules.grid(2, 2, wrap=True), "A1", "A1 B1 A2"),
        (Rules.grid(3, 4, holes=["B1"]), "A1", "A1 A2"),
        (Rules.ring(5, pattern="neighbours"), "A1", "B1 E1"),
        (Rules.hexagon(2), "B2", "B1 C1 A2 B2 C2 A3 B3"),
        (Rules.hexagon(2), "B1", "B1 C1 A2 B2"),
        (Rules.cube(3), "D1", "D1 E1 D2 A4 L4"),
        (Rules.cube(3), "A6", "A5 A6 B6 L6 D9"),
        (Rules.named("merlin"), "B1", "A1 B1 C1"),
        (Rules.from_graph(nx.DiGraph([("a", "b")])), "b", "b"),
        (Rules.from_graph(nx.DiGraph([("a", "b")])), "a", "a b"),
    ],
)
def test_what_a_press_changes(rules, button, changed):
    assert rules.changes(button) == changed.split()


def test_a_random_pattern_is_fixed_by_its_seed():
    rules, square = Rules.grid(4, pattern="random", seed=1), Rules.grid(4, pattern="square")
    assert all({b} <= set(rules.changes(b)) <= set(square.changes(b)) for b in rules.buttons)
    assert wiring_of(rules) != wiring_of(Rules.grid(4, pattern="random", seed=2))


def test_a_graph_keeps_its_nodes():
    graph = nx.petersen_graph()
    solution = unlit.solve(Board.all_on(Rules.from_graph(graph)))
    assert all(sum(n in solution.presses for n in [v, *graph[v]]) % 2 for v in graph)
    assert set(solution.presses) <= set(graph)


@pytest.mark.parametrize("rules", SAMPLES, ids=range(len(SAMPLES)))
def test_a_board_survives_repr_pickle_text_and_code(rules):
    board = unlit.deal(rules, seed=1)
    copies = [
        eval(repr(board), vars(unlit)),
        pickle.loads(pickle.dumps(board)),
        unlit.parse(str(board), rules=rules),
        unlit.parse(board.code),
    ]
    assert set(copies) == {board}
    assert {copy.code for copy in copies} == {board.code}
    assert board != board.press(rules.buttons[0])


def test_answers_hash_pickle_and_draw():
    solution = unlit.solve(unlit.deal(seed=1))
    with pytest.raises(unlit.Unsolvable) as raised:
        unlit.solve(unlit.parse("#."))
    assert pickle.loads(pickle.dumps(raised.value)).proof == {"A1": 1, "B1": 1}
    for thing in (solution.board, solution, raised.value.proof):
        assert {pickle.loads(pickle.dumps(thing))} == {thing}
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")


def test_a_board_takes_arrays_and_mappings():
    rules = Rules.grid(2, 3)
    array = np.array([[1, 0, 0], [0, 1, 1]])
    for lights in (array, array > 0, array.ravel(), {"a1": 1, "B2": 1, "C2": 1}):
        assert str(Board(rules, lights)) == "#..\n.##"


def test_a_huge_grid_is_only_a_description():
    rules = Rules.grid(50_000)
    assert (len(rules.lights), rules.lights[-1]) == (2_500_000_000, "BUYB50000")
    assert rules.changes("BUYB50000") == ["BUYB49999", "BUYA50000", "BUYB50000"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules.grid(0), "rows must be a whole number from 1 to 50,000"),
        (lambda: Rules.grid(2, 2.5), "columns must be a whole number"),
        (lambda: Rules.grid(3, states=65), "from 2 to 64"),
        (lambda: Rules.grid(400, wrap=True), "limit is 102,400"),
        (lambda: Rules.grid(60, pattern="lines"), "limit is 2,500"),
        (lambda: Rules.grid(200, states=3), "limit is 16,384"),
        (lambda: Rules.cube(40_000), "limit is 102,400"),
        (lambda: Rules.grid(3, pattern="##/##"), "odd number"),
        (lambda: Rules.grid(3, pattern="random"), "needs a seed"),
        (lambda: Rules.hexagon(3, pattern="knight"), "does not fit"),
        (lambda: Rules.grid(1, holes=["A1"]), "at least one cell"),
        (lambda: Rules.grid(2, 3, goal="##/##/##"), "do not fit"),
        (lambda: Rules.named("tiger"), "classic, mini, 2000, cube"),
        (lambda: Rules.from_wiring({"a": ["b"]}, ["a"]), "unknown light 'b'"),
        (lambda: Rules.from_graph([(1, "1")]), "two lights are named '1'"),
        (lambda: Board(Rules.grid(2)).press("C1"), "no button 'C1'"),
        (lambda: Board(Rules.grid(1), [2]), "from 0 to 1"),
    ],
)
def test_bad_rules_name_the_cause(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()


def weighted_graphs():
    simple = nx.Graph([(1, 2, {"weight": 2.0}), (2, 3)])
    parallel = nx.MultiGraph([(1, 2, {"weight": 1}), (1, 2), (2, 3)])
    return [simple, simple.adj, simple.edges, parallel, {1: {2: 2}, 2: {1: 2, 3: 1}, 3: [2]}]


@pytest.mark.parametrize("graph", weighted_graphs(), ids=lambda graph: type(graph).__name__)
def test_a_graphs_weights_are_amounts_or_are_said_to_be_ignored(graph):
    weighted = Rules.from_graph(graph, weights=True, states=3)
    assert weighted.matrix().tolist() == [[1, 2, 0], [2, 1, 1], [0, 1, 1]]
    with pytest.warns(UserWarning, match="weights=True"):
        plain = Rules.from_graph(graph, states=3)
    assert plain.matrix().tolist() == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    with warnings.catch_warnings(action="error"):
        assert Rules.from_graph(graph, weights=False, states=3) == plain


def test_a_weight_that_is_no_whole_number_is_refused():
    with pytest.raises(BadInput, match="whole number"):
        Rules.from_graph({1: {2: {"weight": 0.5}}}, weights=True)
