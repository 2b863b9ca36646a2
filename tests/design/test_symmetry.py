"""Expected values are Burnside counts, or come from turning the boards' text."""

import random
from itertools import combinations, product

import networkx
import pytest

from unlit import BadInput, Board, Rules, parse
from unlit.engine.design.symmetry import can_compare, fingerprint, orbits


def classes(rules, lit):
    """How many different puzzles there are with so many lights lit."""
    boards = (Board(rules, dict.fromkeys(names, 1)) for names in combinations(rules.lights, lit))
    return len(set(map(fingerprint, boards)))


def turns_of(text):
    rows = text.split("/")
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield "/".join(rows)
        yield "/".join(rows[::-1])


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (Rules.grid(3), 102),  # OEIS A054247
        (Rules.grid(2, 3), 24),  # OEIS A225910
        (Rules.grid(3, wrap=True), 26),  # OEIS A255016
        (Rules.ring(8), 30),  # bracelets, OEIS A000029
        (Rules.ring(8, pattern=".##"), 36),  # necklaces, OEIS A000031
        (Rules.hexagon(2), 2 * 13),  # the centre, and a bracelet of six
        (Rules.cube(1), 10),  # two-colourings of a cube's faces
    ],
    ids=repr,
)
def test_boards_fall_into_the_known_number_of_classes(rules, count):
    assert sum(classes(rules, lit) for lit in range(len(rules.lights) + 1)) == count


@pytest.mark.parametrize("rules", [Rules.cube(2), Rules.hexagon(3), Rules.grid(3, 5, wrap=True)])
def test_the_symmetries_of_a_shape_are_those_of_its_graph(rules):
    graph = networkx.Graph((a, b) for a in rules.buttons for b in rules.changes(a) if a != b)
    symmetries = list(networkx.vf2pp_all_isomorphisms(graph, graph))
    pairs = combinations(rules.lights, 2)
    expected = {frozenset(frozenset((s[a], s[b])) for s in symmetries) for a, b in pairs}
    assert classes(rules, 2) == len(expected)


@pytest.mark.slow
def test_turned_boards_match_even_when_their_holes_and_sizes_turn_with_them():
    rng = random.Random(1)
    texts = ["/".join("".join(rng.choices("#._", [4, 4, 1], k=3)) for _ in "ab") for _ in range(40)]
    texts = [text for text in texts if "___" not in text and text.count("_") < 2]
    for one, other in product(texts, repeat=2):
        turned = rng.choice(list(turns_of(other)))
        is_same = fingerprint(parse(one)) == fingerprint(parse(turned))
        assert is_same == (one in turns_of(other))


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({}, 3),
        ({"holes": ["B1"]}, 5),
        ({"holes": ["A1", "B1", "C1"]}, 2),
        ({"pattern": ".../###/..."}, 4),
        ({"pattern": ".../.##/..."}, 6),
        ({"goal": "#../.../..."}, 6),
        ({"goal": "##./.../..."}, 9),
        ({"goal": "same"}, 3),
    ],
    ids=str,
)
def test_only_turns_that_keep_the_rules_count(options, count):
    assert classes(Rules.grid(3, **options), 1) == count


def test_other_rules_make_another_puzzle():
    variants = [{}, {"states": 3}, {"wrap": True}, {"goal": "on"}, {"pattern": "x"}]
    boards = [Board(Rules.grid(3, **options), {"B2": 1}) for options in variants]
    assert len(set(map(fingerprint, boards))) == len(variants)


def test_a_wiring_or_a_huge_board_is_the_same_only_as_itself():
    path = Rules.from_graph([(1, 2), (2, 3)])
    assert classes(path, 1) == 3
    with pytest.raises(BadInput, match="a wiring has no turns"):
        orbits(path, "mirror")
    huge = Rules.grid(40, wrap=True)
    assert not can_compare(huge)
    assert fingerprint(Board(huge, {"A1": 1})) == fingerprint(Board(huge, {"A1": 1}))


@pytest.mark.parametrize(
    ("rules", "symmetry", "alike"),
    [
        (Rules.grid(4), "mirror", "B1 C1"),
        (Rules.grid(4), "half-turn", "B1 C4"),
        (Rules.grid(4), "quarter-turn", "B1 D2 A3 C4"),
        (Rules.grid(4, wrap=True), "all", "B1 C1 A2 D2 A3 D3 B4 C4"),
        (Rules.grid(2, 4), "all", "B1 C1 B2 C2"),
        (Rules.ring(8), "mirror", "B1 H1"),
        (Rules.ring(8), "quarter-turn", "B1 D1 F1 H1"),
        (Rules.hexagon(2), "mirror", "B1 C1"),
        (Rules.hexagon(2), "half-turn", "B1 B3"),
        (Rules.cube(1), "mirror", "A2 C2"),
        (Rules.cube(1), "quarter-turn", "B1 A2 C2 B3"),
    ],
)
def test_a_named_symmetry_pairs_the_cells_that_it_should(rules, symmetry, alike):
    groups = [" ".join(rules.lights[n] for n in orbit) for orbit in orbits(rules, symmetry)]
    assert alike in groups


@pytest.mark.parametrize(
    ("rules", "symmetry"),
    [
        (Rules.grid(3, 4), "quarter-turn"),
        (Rules.hexagon(3), "quarter-turn"),
        (Rules.ring(7), "half-turn"),
        (Rules.grid(3, holes=["A1"]), "mirror"),
        (Rules.grid(3, pattern=".../.##/..."), "mirror"),
        (Rules.grid(3, goal="##./.../..."), "all"),
    ],
)
def test_a_symmetry_that_the_rules_lack_is_refused(rules, symmetry):
    with pytest.raises(BadInput, match=r"these rules have no .*symmetry"):
        orbits(rules, symmetry)
