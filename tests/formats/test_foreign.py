"""Boards in forms that unlit does not know. Each gives those boards, or one refusal."""

import json
import random
import re
from dataclasses import replace

import pytest

from unlit import Board
from unlit.formats.options import Options
from unlit.formats.reader import read_text
from unlit.model.option_table import parse_size

HOLE = 2


def drawn(rows, symbols="01_", gap=""):
    return [gap.join(symbols[cell] for cell in row) for row in rows]


def lit(rows, first=0):
    places = ((r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == 1)
    return [(r + first, c + first) for r, c in places]


def indexes(rows, first=0):
    return [r * len(rows[0]) + c + first for r, c in lit(rows)]


def each(dress, between="\n"):
    """From a dress for one numbered board, one for a list of them."""
    return lambda boards: between.join(
        "\n".join(dress(rows, number)) + "\n" for number, rows in enumerate(boards, 1)
    )


def within(top, dress, bottom):
    return lambda boards: f"{top}\n{each(dress)(boards)}{bottom}\n"


def places(first, form):
    return each(
        lambda rows, _: (
            [str(len(rows)), str(len(lit(rows)))]
            + [form.format(*place) for place in lit(rows, first)]
        ),
        between="",
    )


def named_rows(form, gap):
    return each(lambda rows, _: [form.format(*row) for row in enumerate(drawn(rows, gap=gap), 1)])


def graph6(rows):
    cells = [cell for row in rows for cell in row][:15]
    bits = "".join(map(str, cells)).ljust(18, "0")
    return "E" + "".join(chr(63 + int(bits[at : at + 6], 2)) for at in (0, 6, 12))


DRESSES = {
    "places": places(0, "{} {}"),
    "places from 1": places(1, "{} {}"),
    "places in brackets": places(0, "({}, {})"),
    "places under one line": each(
        lambda rows, _: [f"{len(rows)} {len(lit(rows))}", *(f"{r} {c}" for r, c in lit(rows))]
    ),
    "places under a size": each(
        lambda rows, _: (
            [f"{len(rows)} {len(rows)}", str(len(lit(rows)))] + [f"{r} {c}" for r, c in lit(rows)]
        )
    ),
    "cells in brackets": each(lambda rows, _: [f"({row})" for row in drawn(rows, gap=") (")]),
    "indexes": each(lambda rows, _: [str(len(rows)), " ".join(map(str, indexes(rows)))]),
    "indexes in a column": each(lambda rows, _: map(str, [len(rows), *indexes(rows, 1)])),
    "cell names": each(lambda rows, _: [" ".join(f"{'ABCDEF'[c]}{r + 1}" for r, c in lit(rows))]),
    "spaces for dark": each(lambda rows, _: drawn(rows, " #")),
    "spaces for dark, trimmed": each(lambda rows, _: map(str.rstrip, drawn(rows, " X"))),
    "spaces for dark, boxed": each(lambda rows, _: [f"|{row}|" for row in drawn(rows, " #")]),
    "spaces for dark, quoted": each(lambda rows, _: [json.dumps(drawn(rows, " *"))]),
    "spaces for dark, in a record": each(
        lambda rows, _: [json.dumps({"board": drawn(rows, " #")})]
    ),
    "row variables": named_rows("row{} = [{}]", ","),
    "lettered variables": named_rows("a{} = ({})", ", "),
    "array elements": named_rows("grid[{}] = {{{}}};", ", "),
    "row strings": named_rows('line{} = "{}"', ""),
    "row calls": named_rows("rows.insert({}, [{}])", ", "),
    "row tags": named_rows('<row id="{}">{}</row>', ""),
    "row titles": named_rows("Row {}\n{}", " "),
    "a par below": each(lambda rows, number: [*drawn(rows, gap=" "), "", str(number % 2)]),
    "a named par below": each(lambda rows, _: [*drawn(rows), "Par:", "10"]),
    "a limit above": each(lambda rows, number: [str(10 * number + 7), *drawn(rows, ".#")]),
    "a signature": each(lambda rows, _: [*drawn(rows), "", "* * *", "", "-- ", "A friend"]),
    "numbered lines": each(lambda rows, number: [f"{number} {'/'.join(drawn(rows))}"], ""),
    "per cent signs": each(lambda rows, _: ["%%", *drawn(rows)], ""),
    "ends of rows": each(lambda rows, _: [f"{row}$" for row in drawn(rows)]),
    "walls": each(lambda rows, _: [f"#{row}#" for row in drawn(rows)]),
    "masks": each(lambda rows, _: [f"0x{int(''.join(drawn(rows)), 2):08x}"]),
    "row masks": each(lambda rows, _: [" ".join(str(int(row, 2) + 64) for row in drawn(rows))]),
    "graph6": each(lambda rows, _: [graph6(rows)], ""),
    "XML": within(
        '<?xml version="1.0"?>\n<game>',
        lambda rows, n: [f'<stage id="{n}">', "<![CDATA[", *drawn(rows), "]]>", "</stage>"],
        "</game>",
    ),
    "XML cells": within(
        "<game>", lambda rows, _: [f'<lit x="{c}" y="{r}"/>' for r, c in lit(rows)], "</game>"
    ),
    "PDDL": within(
        "(define (problem lamps)\n(:domain lights)",
        lambda rows, _: ["(:init", *(f"(on c{r}-{c})" for r, c in lit(rows)), ")"],
        ")",
    ),
    "a graph in source code": within(
        "import sys\n",
        lambda rows, n: [
            f"def level{n}():",
            f"    links = { {i: [i + 1] for i in indexes(rows)} }",
            f"    lamps = {indexes(rows)}",
            "    step = [0, 1]",
            "    return links, lamps",
        ],
        "",
    ),
    "YAML": each(lambda rows, n: [f"level{n}:", *(f"  - {place}" for place in lit(rows))]),
}
DRESSES_WITH_HOLES = {
    "spaces for holes": each(lambda rows, _: drawn(rows, "01 ")),
    "spaces for holes, with gaps": each(lambda rows, _: drawn(rows, ".# ", " ")),
    "a hash for holes": each(lambda rows, _: drawn(rows, "01#")),
    "a dot for holes": each(lambda rows, _: drawn(rows, "01.", " ")),
}


def random_rows(rng, side):
    """No two neighbouring rows are alike, so that spaces for dark cells leave some trace."""
    rows = [[rng.randrange(2) for _ in range(side)] for _ in range(side)]
    rows[0][:3], rows[1][:3] = [1, 1, 0], [1, 0, 1]
    return rows


def slanted(rows, rng):
    """Each row has as many cells, and only its holes show where it stands."""
    steps = [0, 1, 2, *(rng.randrange(3) for _ in rows[3:])]
    return [[HOLE] * n + row + [HOLE] * (2 - n) for row, n in zip(rows, steps, strict=True)]


def advised(options, error, rows):
    """The options of someone who does as an error says."""
    if error.option == "size":
        sizes = error.choices or [f"{len(rows)}x{len(rows[0])}"]
        return [replace(options, size=parse_size(size)) for size in sizes]
    if error.option == "states":
        return [replace(options, states=states) for states in (3, 10, 64)]
    assert error.option in (None, "lit")
    return [replace(options, lit=symbol) for symbol in error.choices]


def check(text, boards, options):
    found = [entry.board for entry in read_text(text, options)]
    if list(map(str, found)) != ["\n".join(drawn(rows, ".#_")) for rows in boards]:
        assert len(found) == 1, (text, options)
        assert not isinstance(found[0], Board), (text, options)
        for again in advised(options, found[0], boards[0]) if options == Options() else []:
            check(text, boards, again)


@pytest.mark.parametrize("name", DRESSES | DRESSES_WITH_HOLES)
@pytest.mark.slow
def test_a_foreign_dress_gives_its_boards_or_one_refusal_and_so_does_the_advice(name):
    rng = random.Random(name)
    for _ in range(12):
        side = rng.randint(3, 5)
        boards = [random_rows(rng, side) for _ in range(rng.choice([1, 1, 2, 3, 6]))]
        if name in DRESSES_WITH_HOLES:
            boards = [slanted(rows, rng) for rows in boards]
        check((DRESSES | DRESSES_WITH_HOLES)[name](boards), boards, Options())


def read(text, **options):
    """Each board in one line, or its error."""
    found = (entry.board for entry in read_text(text, Options(**options)))
    return [board.draw("/") if isinstance(board, Board) else board for board in found]


ROWS, BOARD, OTHER = "101\n011\n110\n", "#.#/.##/##.", ".#./###/.#."
PROSE = "Hello all,\nI have been stuck for days.\nIt is the door\nin the crypt.\nAny ideas?\n\n"
WIRING = 'lights = {hall = 1}\nbuttons = {lever = ["hall"]}\n'


@pytest.mark.parametrize(
    ("text", "cause", "line", "option"),
    [
        ("4\n3\n0 1\n1 0\n1 1\n", "list their places", 1, "size"),
        ("0 1\n2 0\n1 1\n2 2\n", "list edges or cells", 1, None),
        ("101\n 011\n  110\n", "unevenly indented", 2, "size"),
        (" x\nx.x\n x\n", "unevenly indented", 2, None),
        ("# #\n ##\n## \n", "spaces may be dark", 1, None),
        ("# #\n   \n# #\n", "spaces may be dark", 1, None),
        ("row1 = [1,0,1]\nrow2 = [0,1,1]\nrow3 = [1,1,0]", "one board or several", 1, "size"),
        ("1010/\n0111/\n1000", "one board or several", 1, "size"),
        ("101\n\n011\n110\n", "a blank line ends a board", 3, None),
        (f"{ROWS}\n1\n", "too small", 5, "size"),
        ("Level 1: 101\n011\n110\n", "seems to hold a row", 1, None),
        (f"{ROWS}\n10\n01\n\n1\n", "too small", 8, None),
        (f"{ROWS}\n1,1\n", "too small", 5, None),
        (" 1\n111\n111\n", "a count or a cell", 1, "size"),
        ("4x4\n2\n0 1\n1 1\n", "its title says 4x4", 3, "size"),
        ("5 5\n12\n0 1\n1 4\n3 2\n", "list edges or cells", 1, None),
        ("3 3 2\n100\n000\n011\n", "state 3", 1, None),
        (" x\nx\n", "spaces may be dark", 1, None),
        (f"Moves\n0\nLevel\n{ROWS}", "too small", 2, None),
        (f"7\n{ROWS}", "neither the size", 1, "size"),
        (f"4\n\n{ROWS}\n{ROWS}", "neither the size", 1, "size"),
        (f"4\n\n{ROWS}\n10\n01\n", "neither the size", 1, None),
        ("#1#0\n0#0#\n", "cannot both be lit; a missing cell is _", 1, None),
        ("#.#\n.q.\n", "unknown symbol 'q'", 2, None),
        ("q.q\n.q.\n", "unknown symbol 'q'", 1, "lit"),
        ("q.q\n.q\n", "unknown symbol 'q'", 1, None),
        ("012\n120\n\n201\n111\n\n22\n01", "state 2 .*first of 3 faults", 1, "states"),
        ("1 0 99\n0 1 1\n", "state 99", 1, None),
        (f"<a>\n<![CDATA[\n{ROWS}]]>\n</a>", "seems to be XML.*looks like '#", 1, None),
        ("(define (problem p)\n(:init (on a)))", "a planner's problem", 2, None),
        ("D?{\nDQw\nC~\n", "graph6", 1, None),
        ("import sys\n\nsteps = [0, 1]\nargs = []\n", "source code", 4, None),
        (f"{PROSE}-----\n", "mostly words", None, None),
        ("# A module\n#\n# of mine\n\n# and more\n", "mostly words", None, None),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_one_refusal_says_why_and_names_an_option_only_if_it_helps(text, cause, line, option):
    (error,) = read(text)
    assert re.search(cause, error.cause)
    assert (error.line, error.option) == (line, option)


@pytest.mark.parametrize(
    ("text", "size", "boards"),
    [
        ("101\n 011\n  110\n", "3", [BOARD]),
        (f"7\n{ROWS}", "3", [BOARD]),
        (f"{ROWS}\n1\n\n{ROWS}\n12\n", "3", [BOARD] * 2),
        ("Hall\nr1 = [1,0,1]\nr2 = [0,1,1]\nr3 = [1,1,0]\n" * 2, "3", [BOARD] * 2),
        ("r1 = [1,0,1]\nr2 = [0,1,1]\nr3 = [1,1,0]", "1x3", BOARD.split("/")),
        (f"{PROSE}-----\n", "1x5", ["....."]),
    ],
)
def test_the_size_settles_a_doubt(text, size, boards):
    assert read(text, size=parse_size(size)) == boards


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("    101\n    011\n    110", [BOARD]),
        ("101\n        011\n        110", [BOARD]),
        ("###\n    ###\n    ###", ["###/###/###"]),
        ('board = """111\n    101\n    011\n    110"""', [f"###/{BOARD}"]),
        ('b = """\\\n    101\n    011\n    110"""', [BOARD]),
        ('["1,0,1", "0,1,1", "1,1,0"]', [BOARD]),
        ("A =\n\n   1   0   1\n   0   1   1\n   1   1   0", [BOARD]),
        ("[x][ ][x]\n[ ][x][x]\n[x][x][ ]", [BOARD]),
        (f"3x3\n{ROWS}", [BOARD]),
        (f"N = 3\n{ROWS}", [BOARD]),
        ("first: |\n  101\n  011\n  110", [BOARD]),
        ("|x-x|\n|---|\n|xx-|", ["#.#/.../##."]),
        (f"Level 1: 00111\nLevel 2: #...#\nLevel 3\n{ROWS}", ["..###", "#...#", BOARD]),
        (f"Level 1: 00111\n{ROWS}", [BOARD]),
        (f"/*------*/\n/*--- one ---*/\n{ROWS}\n/*-----\n  end */", [BOARD]),
        ("/*---/-*--/", ["#.../.#.."]),
        ("# # #\n\n# # #\n\n# # #", ["###/###/###"]),
        ("FALSE,FALSE\n" * 6, ["/".join([".."] * 6)]),
        (PROSE + "000\n" * 3, [".../.../..."]),
        ("1 1 / 1 1", ["##/##"]),
        (" True False\nFalse  True", ["#./.#"]),
        (f"{PROSE}{ROWS}\nThank you", [BOARD]),
        (f"{PROSE}10110\n\nThank you", ["#.##."]),
        (f"One\n{ROWS}\nTwo\n#####\n\nThree\n10\n01", [BOARD, "#####", "#./.#"]),
        ("Easy\n101\nMedium\n011\nHard\n110", BOARD.split("/")),
        ("Board 1\n#\n\nBoard 2\n.", ["#", "."]),
        (f"{ROWS}\n1/", [BOARD, "#"]),
        (f"17\n{ROWS}18\n{ROWS}", [BOARD] * 2),
        (f"2\n3\n{ROWS}3\n{ROWS}", [BOARD] * 2),
        ("1 101/011/110\n2 010/111/010", [BOARD, OTHER]),
        ("1 - 101/011/110\n2 - 010/111/010", [BOARD, OTHER]),
        (f"#.#\n.##\n##.\n\n{WIRING}", [BOARD, "#"]),
        (f"%%\n{ROWS}%%\n010\n111\n010", [BOARD, OTHER]),
        (f"{ROWS}\n```toml\n{WIRING}```\n010\n111\n010", [BOARD, "#", OTHER]),
        (f"```\n{WIRING}```\n```\n{ROWS}```\n```\n{WIRING}```", ["#", BOARD, "#"]),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_ordinary_input_is_not_doubted(text, boards):
    assert read(text) == boards


def test_a_plain_list_has_an_error_for_each_bad_board_with_its_own_advice():
    good, ragged, other, lettered, mixed = read(f"{ROWS}\n10\n1\n\n{ROWS}\nq.\n.q\n\n#q\n..")
    assert good == other == BOARD
    assert [(e.line, e.option) for e in (ragged, lettered, mixed)] == [
        (6, None),
        (12, "lit"),
        (15, None),
    ]


def test_a_number_below_a_board_is_not_taken_for_one_with_more_states():
    board, error = read(f"{ROWS}\n7\n")
    assert (board, error.option, error.choices) == (BOARD, "size", ("3x3",))


def test_a_drawing_in_a_try_is_doubted_too():
    (error,) = read('lights = ["# #", "## "]\n[[tries]]\npress = "A1"\nlights = [" ##", "# #"]')
    assert "spaces may be dark" in error.cause
