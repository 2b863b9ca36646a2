"""Grids with their labels, as lines of text."""

from collections.abc import Callable, Iterable
from itertools import pairwise, zip_longest
from typing import TypeAlias
from unicodedata import east_asian_width

import click

from unlit.cli.terminal import BOLD, DIM, PRESS, Style, paint
from unlit.model.cells import Cells, column_name
from unlit.model.shapes import Grid
from unlit.model.values import Values

Cell: TypeAlias = Callable[[int], tuple[str, Style]]  # from a place to its symbol and its style

_WIDTH = 100
_BETWEEN_GRIDS = 4


def grid(shape: Grid, heading: str, cell: Cell) -> list[str]:
    shown = {place: paint(*cell(place)) for place in shape.lights.places}
    draw = _hexagon if shape.surface.outline == "hexagon" else _rectangle
    return [paint(heading, BOLD), *(line.rstrip() for line in draw(shape.lights, shown))]


def marks(shape: Grid, heading: str, values: Values, symbol: str, style: Style) -> list[str]:
    """A grid of `symbol`, or of numbers where a cell may hold more than 1."""
    numbers = dict(values.by_place())
    is_binary = values.states == 2 and set(numbers.values()) <= {1}

    def cell(place: int) -> tuple[str, Style]:
        if place not in numbers:
            return ".", DIM
        return symbol if is_binary else str(numbers[place]), style

    return grid(shape, heading, cell)


def path(shape: Grid, start: int | None, walk: list[int]) -> list[str]:
    """Each cell has the numbers of the steps that enter it, or if those do not fit, their count."""
    steps: dict[int, list[str]] = {} if start is None else {start: ["S"]}
    for number, place in enumerate(walk, 1):
        steps.setdefault(place, []).append(str(number))
    shown = {place: ",".join(numbers) for place, numbers in steps.items()}
    if shape.surface.outline == "hexagon":
        return grid(shape, "Steps", lambda at: (shown[at], PRESS) if at in shown else (".", DIM))
    crossed = set(pairwise(walk if start is None else [start, *walk]))
    lines = list(_with_arrows(shape.lights, shown, crossed))
    if max(map(_width, lines)) <= _WIDTH:
        return [paint("Steps", BOLD), *lines]
    counts = {place: "S" if place == start else str(len(steps[place])) for place in steps}
    return [paint("Visits", BOLD), *_with_arrows(shape.lights, counts, crossed)]


def _with_arrows(
    cells: Cells, shown: dict[int, str], crossed: set[tuple[int, int]]
) -> Iterable[str]:
    columns, margin = cells.columns, len(str(cells.rows))
    names = [column_name(column) for column in range(columns)]
    widths = [len(name) for name in names]
    for place, text in shown.items():
        widths[place % columns] = max(widths[place % columns], len(text))

    def arrow(one: int, other: int, arrows: str) -> str:
        return arrows[((one, other) in crossed) + 2 * ((other, one) in crossed)]

    def cell(place: int) -> str:
        text = shown.get(place, " " if place in cells.holes else ".")
        return paint(text.center(widths[place % columns]), PRESS if place in shown else DIM)

    indent = " " * (margin + 1)
    yield paint(indent + "   ".join(map(str.center, names, widths)).rstrip(), DIM)
    for row in range(cells.rows):
        places = range(row * columns, (row + 1) * columns)
        if row:
            downward = (arrow(place - columns, place, " ↓↑↕") for place in places)
            yield (indent + "   ".join(map(str.center, downward, widths))).rstrip()
        across = "".join(f" {arrow(at - 1, at, ' →←↔')} {cell(at)}" for at in places[1:])
        yield f"{paint(str(row + 1).rjust(margin), DIM)} {cell(places[0])}{across}".rstrip()


def _rectangle(cells: Cells, shown: dict[int, str]) -> Iterable[str]:
    width, margin = max(map(_width, shown.values())), len(str(cells.rows))
    names = [column_name(column) for column in range(cells.columns)]
    for letters in zip(*(name.rjust(len(names[-1])) for name in names), strict=True):
        labels = " ".join(letter.rjust(width) for letter in letters)  # long ones read downwards
        yield paint(" " * (margin + 1) + labels, DIM)
    for row in range(cells.rows):
        places = range(row * cells.columns, (row + 1) * cells.columns)
        symbols = " ".join(_padded(shown.get(place, ""), width) for place in places)
        yield f"{paint(str(row + 1).rjust(margin), DIM)} {symbols}"


def _hexagon(cells: Cells, shown: dict[int, str]) -> Iterable[str]:
    """Columns lean, so each letter stands at the head of its own, and points down it."""
    middle, margin = cells.rows // 2, len(str(cells.rows))
    half = max(2, max(map(_width, shown.values())) // 2 + 1)  # of the width of a cell
    for row in range(-1, cells.rows):
        line = " " * (half * (row + 1))
        for column in range(cells.columns):
            is_head = row == max(0, middle - column) - 1
            if is_head:
                line += _padded(paint(column_name(column) + "\\", DIM), 2 * half)
            else:
                line += _padded(shown.get(row * cells.columns + column, ""), 2 * half)
        number = str(row + 1) if row >= 0 else ""
        yield f"{paint(number.rjust(margin), DIM)} {line[half * middle + 1 :]}"


def beside(blocks: Iterable[list[str]]) -> str:
    """Blocks of lines side by side, going on below where they would be too wide."""
    bands: list[list[list[str]]] = []
    room = 0
    for block in blocks:
        width = max(map(_width, block))
        if width > room:
            bands.append([])
            room = _WIDTH
        room -= width + _BETWEEN_GRIDS
        bands[-1].append([line + " " * (width + _BETWEEN_GRIDS - _width(line)) for line in block])
    return "\n\n".join("\n".join(_side_by_side(band)) for band in bands)


def _side_by_side(blocks: list[list[str]]) -> Iterable[str]:
    blanks = [" " * _width(block[0]) for block in blocks]
    for parts in zip_longest(*blocks):
        yield "".join(part or blank for part, blank in zip(parts, blanks, strict=True)).rstrip()


def _padded(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text


def _width(text: str) -> int:
    """In a terminal's columns, of which an emoji takes two."""
    plain = click.unstyle(text)
    if plain.isascii():
        return len(plain)
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in plain)
