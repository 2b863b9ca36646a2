import json
import random
import subprocess
import sys
from itertools import count, islice, repeat

import networkx as nx
import pytest

import unlit
from unlit import Rules

import published
from harness import UNLIT


def plain_rank(rows, states):
    rows, rank = [list(row) for row in rows], 0
    while rows:
        row = rows.pop()
        if any(row):
            at = next(column for column, entry in enumerate(row) if entry)
            factors = [other[at] * pow(row[at], -1, states) for other in rows]
            rows = [
                [(a - factor * b) % states for a, b in zip(other, row, strict=True)]
                for other, factor in zip(rows, factors, strict=True)
            ]
            rank += 1
    return rank


def line_of(graph, write=nx.to_graph6_bytes):
    return write(graph, header=False).decode().strip()


def records(result):
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("states", "include_self"), [(2, True), (2, False), (3, True), (61, False)]
)
def test_ranks_are_those_of_a_plain_elimination(states, include_self):
    rng = random.Random(states)
    sizes = [*range(10)] * 8 + [16, 17, 32, 33, 64, 65]
    graphs = [nx.gnp_random_graph(size, rng.random() ** 2, rng) for size in sizes]
    expected = []
    for graph in graphs:
        rows = [[int(a in graph[b] or (a == b and include_self)) for a in graph] for b in graph]
        rank = plain_rank(rows, states)
        expected.append((rank, len(graph) - rank))
    sparse = [nx.to_sparse6_bytes(graph) for graph in graphs]
    for family in (graphs, list(map(line_of, graphs)), sparse):
        found = list(unlit.sweep(iter(family), states=states, include_self=include_self))
        assert [each.member for each in found] == family
        assert [(each.rank, each.nullity) for each in found] == expected


@pytest.mark.parametrize("include_self", [True, False])
def test_loops_and_parallel_edges_count_as_they_do_in_rules(include_self):
    graph = nx.MultiGraph([(0, 0), (0, 1), (0, 1), (1, 2), (2, 2), (3, 3), (2, 4)])
    rules = Rules.from_graph(graph, include_self=include_self, states=3)
    family = [graph, line_of(graph, nx.to_sparse6_bytes), rules]
    found = unlit.sweep(family, states=3, include_self=include_self)
    assert [each.rank for each in found] == [unlit.analyze(rules).rank] * 3


def test_a_family_is_taken_as_it_is_needed():
    assert len(list(islice(unlit.sweep(repeat("Bw")), 10_000))) == 10_000
    squares = unlit.sweep(map(Rules.grid, count(1)))
    assert [each.nullity for each in islice(squares, 20)] == published.NULLITY[:20]


def test_counts_run_from_nullity_0_to_the_highest_met():
    assert unlit.count_by_nullity([nx.complete_graph(4), "C~", "", [(1, 2)]]) == [0, 1, 0, 2]
    assert unlit.count_by_nullity([]) == []


@pytest.mark.parametrize(
    ("family", "keywords", "words"),
    [
        ("Bw", {}, "a list of lines"),
        (["Bw"], {"states": 4}, "prime"),
        (["Bw", [(1, 2)], "Bw\nBw"], {}, "line 3"),
        (["Bw", 7], {}, "member 2"),
        ([{1: {2: 5}}], {}, "weights"),
        ([Rules.grid(2, states=4)], {}, "no nullity"),
    ],
)
def test_the_library_refuses_what_it_cannot_count(family, keywords, words):
    with pytest.raises(unlit.BadInput, match=words):
        unlit.count_by_nullity(family, **keywords)


def test_a_range_of_sizes_gives_the_published_nullities(run):
    assert records(run("analyze", "--size", "1-200", "--json")) == [
        {"size": size, "rank": size * size - nullity, "nullity": nullity}
        for size, nullity in enumerate(published.NULLITY[:200], 1)
    ]
    wrapped = records(run("analyze", "--size", "3-14", "--wrap", "--json"))
    assert [each["nullity"] for each in wrapped] == published.TORUS_NULLITY[2:14]
    assert run("analyze", "--size", "4-5").out == "4 rank 12 nullity 4\n5 rank 23 nullity 2\n"
    assert records(run("analyze", "--size", "1-5", "--tally", "--json")) == [
        {"by_nullity": [3, 0, 1, 0, 1]}
    ]


@pytest.mark.parametrize(
    "options", ["--states 3 --pattern x", "--states 4", "--mode lit-only", "--locked A1 --wrap"]
)
def test_each_size_of_a_range_is_as_it_is_alone(run, options):
    found = records(run("analyze", "--size", "1-2x2-3", "--json", *options.split()))
    assert [each["size"] for each in found] == ["1x2", "1x3", "2x2", "2x3"]
    for each in found:
        (alone,) = records(run("analyze", "--size", each.pop("size"), "--json", *options.split()))
        assert each.items() <= alone.items()


def test_each_graph_gets_a_line_that_starts_with_it(run, tmp_path):
    text = ">>graph6<<Bw\r\n\n:Cw\n>>digraph6<<\n&DOOOW?\nD\\{"
    lines = run("analyze", "--graphs", "-", stdin=text).out.splitlines()
    assert [line.split()[0] for line in lines] == ["Bw", ":Cw", "&DOOOW?", "D\\{"]
    assert lines[0] == "Bw rank 1 nullity 2"
    (file := tmp_path / "graphs.g6").write_text("Bw\n")
    for states, rank in ((2, 2), (3, 3)):
        options = "--pattern", "neighbours", "--states", states, "--json"
        assert records(run("analyze", "--graphs", file, *options)) == [
            {"graph": "Bw", "rank": rank, "nullity": 3 - rank}
        ]
    tally = run("analyze", "--graphs", file, "--tally").out
    assert tally == "nullity 0: 0\nnullity 1: 0\nnullity 2: 1\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("B", "has 1 character of edges, not 0"),
        ("Bww", "has 1 character of edges, not 2"),
        ("Bx", "cannot end in this character"),
        ("&Bw", "has 2 characters of edges"),
        ("Bw rank 1", "it has ' '"),
        ("Bé", "it has 'é'"),
        ("B\0", r"it has '\x00'"),
        ("1 2", "is not graph6"),
        ("~?", "is not graph6"),
        (":B~~~", "leads outside"),
        (";w", "incremental"),
        (":~~???~??", "the limit is 5,000"),
        pytest.param("B" * 2**22, "at most", id="long"),
    ],
)
def test_a_bad_line_is_named_after_those_before_it_are_answered(run, line, words):
    result = run("analyze", "--graphs", "-", stdin=f"Bw\n\nBg\n{line}\nBw\nB\n")
    assert (result.status, len(result.out.splitlines())) == (2, 2)
    assert "line 4: " in result.err
    assert words in result.err


def test_a_bad_line_far_into_a_file_spoils_the_tally(run):
    result = run("analyze", "--graphs", "-", "--tally", stdin="Bw\n" * 100_000 + "B\nBw\n")
    assert (result.status, result.out) == (2, "")
    assert "line 100001: " in result.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--size 5-3", "LOW-HIGH"),
        ("--size 1-", "LOW-HIGH"),
        ("--size 0-3", "at size 0"),
        ("--size 1-500 --wrap", "at size 500: too many cells"),
        ("--size 1-3 --rules mini", "contradicts"),
        ("--size 1-3 --states 4 --tally", "not prime"),
        ("--size 3 --tally", "--tally needs"),
        ("--graphs - --size 3", "--size does not apply"),
        ("--graphs - --time-limit 3", "--time-limit does not apply"),
        ("--graphs - --pattern knight", "plus or neighbours"),
        ("--graphs - --states 6", "prime"),
        ("--graphs missing.g6", "no such file"),
    ],
)
def test_the_command_refuses_before_it_prints(run, options, words):
    result = run("analyze", *options.split(), stdin="Bw\n")
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@pytest.mark.slow
def test_a_graph_is_answered_before_the_next_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*UNLIT, "analyze", "--graphs", "-"], **pipes) as process:
        for line in ("Bw", "Bg"):
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline().startswith(f"{line} rank")
    assert process.returncode == 0


@pytest.mark.slow
def test_a_sweep_needs_no_numba():
    script = "import sys, unlit; sys.modules['numba'] = None; print(unlit.count_by_nullity(['Bw']))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[0, 0, 1]\n"
