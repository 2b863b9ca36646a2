"""A board and its answer as plain figures, for the SVG and the PNG to draw alike.

Lengths are in cells.
"""

from collections.abc import Iterator
from math import ceil, cos, pi, sin
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from unlit.model import limits
from unlit.model.answers import Proof, Solution, runs
from unlit.model.board import Board
from unlit.model.cells import column_name
from unlit.model.drawing import drawing_of
from unlit.model.phrases import printable
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.surfaces import Point
from unlit.model.values import SHOWN_CELLS, Values

Subject: TypeAlias = Board | Solution | Proof
Centres: TypeAlias = dict[int, Point]

BACKGROUND, PALE = "#11141c", "#aab2c5"
_DARK, _LIT, _INK = "#2a3040", "#ffc94d", "#11141c"
_DIMMEST = "#a8742a"  # state 1 of many; ink must still show on it
PRESS, PROOF = "#35d0ff", "#ff6b8b"

# Chosen by eye.
_MARGIN = 0.7
_LIGHT_RADIUS, _BUTTON_RADIUS, _DOT_RADIUS = 0.45, 0.38, 0.2
_TEXT, _SMALL_TEXT = 0.28, 0.2
_LINE_HEIGHT = 0.4
_LETTER_WIDTH = 0.57  # as a share of the size of the text
_LONGEST_NAME = 12
_GLUE = "\N{NO-BREAK SPACE}"
_NARROWEST_CAPTION = 40  # letters


class Figure(NamedTuple):
    kind: str  # square, hexagon or circle
    centre: Point
    radius: float
    fill: str

    def corners(self) -> list[Point]:
        """Of a hexagon, whose radius is measured to the middle of a side."""
        x, y = self.centre
        reach = self.radius / cos(pi / 6)
        angles = (corner * pi / 3 for corner in range(6))
        return [(x + reach * sin(angle), y + reach * cos(angle)) for angle in angles]


class Label(NamedTuple):
    text: str
    centre: Point
    size: float
    fill: str


class Scene(NamedTuple):
    width: float
    height: float
    figures: list[Figure]
    labels: list[Label]
    caption: str


def board_of(subject: Subject) -> Board:
    return subject if isinstance(subject, Board) else subject.board


def values_of(subject: Subject) -> Values:
    """What a picture of the subject is mainly of."""
    if isinstance(subject, Board):
        return subject.lights
    return subject.presses if isinstance(subject, Solution) else subject.weights


def scene_of(subject: Subject, labels: bool = True, caption: str | None = None) -> Scene:
    """`labels` are the names of the rows and columns, or of the lights and buttons."""
    board = board_of(subject)
    rules = board.rules
    limits.check(rules.lights.area, SHOWN_CELLS, "cells for a drawing")
    drawing = drawing_of(rules.shape)
    caption = caption_of(subject) if caption is None else caption
    letters = max(_NARROWEST_CAPTION, ceil(drawing.width / (_TEXT * _LETTER_WIDTH)))
    lines = wrap(caption, letters) + wrap(order_of(subject), letters)
    text_width = max(map(len, lines), default=0) * _TEXT * _LETTER_WIDTH
    width = max(drawing.width + 2 * _MARGIN, text_width + _MARGIN)
    bottom = drawing.height + 2 * _MARGIN

    def moved(centres: Centres) -> Centres:
        left = (width - drawing.width) / 2
        return {place: (x + left, y + _MARGIN) for place, (x, y) in centres.items()}

    lights = moved(drawing.lights)
    buttons = moved(drawing.buttons) if drawing.buttons else lights
    parts = list(_lights(board, lights, drawing.outline))
    if drawing.buttons:
        parts += [Figure("square", centre, _BUTTON_RADIUS, _DARK) for centre in buttons.values()]
    for place in rules.locked_places:
        parts += _padlock(buttons[place])
    if labels and not isinstance(rules.shape, Grid):
        parts += _names(rules, lights, buttons)
    elif labels and drawing.outline == "square":
        parts += _rows_and_columns(rules, lights)
    if isinstance(subject, Solution):
        parts += _dots(subject.presses, buttons, PRESS, rules)
    elif isinstance(subject, Proof):
        parts += _dots(subject.weights, lights, PROOF, rules)
    for index, line in enumerate(lines):
        parts.append(Label(line, (width / 2, bottom - 0.05 + index * _LINE_HEIGHT), _TEXT, PALE))
    return Scene(
        width,
        bottom + len(lines) * _LINE_HEIGHT,
        [part for part in parts if isinstance(part, Figure)],
        [part for part in parts if isinstance(part, Label)],
        caption,
    )


def caption_of(subject: Subject) -> str:
    if isinstance(subject, Solution):
        return subject.verdict
    return "No solution" if isinstance(subject, Proof) else ""


def order_of(subject: Subject) -> str:
    """Dots cannot show in what order to press."""
    if not isinstance(subject, Solution) or not subject.order:
        return ""
    steps = []
    for button, times in runs(subject.order):
        way = f"{_GLUE}back" if times < 0 else ""
        count = f"{_GLUE}×{abs(times)}" if abs(times) > 1 else ""
        steps.append(printable(str(button)) + way + count)
    return "In order: " + ", ".join(steps)


def _lights(board: Board, centres: Centres, outline: str) -> Iterator[Figure | Label]:
    rules = board.rules
    for place in rules.lights.places:
        state, (x, y) = board.lights.at(place), centres[place]
        yield Figure(outline, (x, y), _LIGHT_RADIUS, _colour(state, rules.states))
        if rules.symbols:
            name = rules.symbols[state]
            size = min(0.26, 0.7 / (len(name) * _LETTER_WIDTH))
            centre = (x - 0.2 if len(name) == 1 else x, y - 0.22)
            yield Label(name, centre, size, _INK if state else PALE)
        elif state and rules.states > 2:
            yield Label(str(state), (x - 0.2, y - 0.22), 0.26, _INK)


def _padlock(centre: Point) -> list[Figure]:
    x, y = centre[0] + 0.2, centre[1] - 0.2
    return [
        Figure("circle", (x, y - 0.03), 0.17, BACKGROUND),
        Figure("circle", (x, y - 0.08), 0.07, PALE),
        Figure("circle", (x, y - 0.08), 0.04, BACKGROUND),
        Figure("square", (x, y + 0.02), 0.08, PALE),
    ]


def _colour(state: int, states: int) -> str:
    """Brighter as the state rises."""
    if state in (0, states - 1):
        return _LIT if state else _DARK
    share = (state - 1) / (states - 2)
    channels = zip(bytes.fromhex(_DIMMEST[1:]), bytes.fromhex(_LIT[1:]), strict=True)
    return "#" + bytes(round(low + share * (high - low)) for low, high in channels).hex()


def _rows_and_columns(rules: Rules, centres: Centres) -> Iterator[Label]:
    width = rules.lights.columns
    columns = {place % width: x for place, (x, _) in centres.items()}
    rows = {place // width: y for place, (_, y) in centres.items()}
    left = min(columns.values()) - 0.8
    for column, x in columns.items():
        yield Label(column_name(column), (x, _MARGIN - 0.25), _TEXT, PALE)
    for row, y in rows.items():
        yield Label(str(row + 1), (left, y), _TEXT, PALE)


def _names(rules: Rules, lights: Centres, buttons: Centres) -> Iterator[Label]:
    for cells, centres in {rules.lights: lights, rules.buttons: buttons}.items():
        for place, (x, y) in centres.items():
            name = printable(str(cells.name(place)))[:_LONGEST_NAME]
            yield Label(name, (x, y + 0.62), _SMALL_TEXT, PALE)


def _dots(values: Values, centres: Centres, fill: str, rules: Rules) -> Iterator[Figure | Label]:
    """A dot says how often, unless it can only be once. Backward is negative."""
    makes_room = rules.states > 2 or bool(rules.symbols)
    for place, times in values.by_place():
        x, y = centres[place]
        centre = (x + 0.1, y + 0.1) if makes_room else (x, y)
        yield Figure("circle", centre, _DOT_RADIUS + 0.05, _INK)
        yield Figure("circle", centre, _DOT_RADIUS, fill)
        if rules.states > 2 or times != 1:
            yield Label(str(times), centre, 0.26, _INK)
