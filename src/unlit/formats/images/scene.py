"""A board and its answer as plain figures, for the SVG, the PNG and the PDF to draw alike.

Lengths are in cells.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, dist, pi, sin
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from unlit.model import limits
from unlit.model.alphabet import ANY
from unlit.model.answers import Proof, Solution, runs, walked
from unlit.model.board import Board
from unlit.model.cells import Cells, column_name
from unlit.model.drawing import drawing_of
from unlit.model.phrases import printable
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.surfaces import Point
from unlit.model.values import SHOWN_CELLS, Values
from unlit.model.walks import trail

Subject: TypeAlias = Board | Solution | Proof
Centres: TypeAlias = dict[int, Point]

BACKGROUND, PALE = "#11141c", "#aab2c5"
DARK, _LIT, _INK = "#2a3040", "#ffc94d", "#11141c"
_DIMMEST = "#a8742a"  # state 1 of many; ink must still show on it
PRESS, PROOF = "#35d0ff", "#ff6b8b"
_WALKER, _EXIT, _HATCH = "#ffffff", "#5fe39a", "#4a5268"

# Chosen by eye.
_MARGIN = 0.7
_LIGHT_RADIUS, _BUTTON_RADIUS, _DOT_RADIUS = 0.45, 0.38, 0.2
_TEXT, _SMALL_TEXT = 0.28, 0.2
_PAPER_DOT_RADIUS, _PAPER_TEXT, _PAPER_STATE = 0.26, 0.38, 0.55  # its cells are a few millimetres
_STEP_RADIUS, _TRAIL = 0.13, 0.022
_LONGEST_STEP = 1.8  # a longer one goes over an edge, and has no line
_LINE_HEIGHT = 0.4
_LETTER_WIDTH = 0.57  # as a share of the size of the text
_LONGEST_NAME = 12
_GLUE = "\N{NO-BREAK SPACE}"
_NARROWEST_CAPTION = 40  # letters


class Figure(NamedTuple):
    kind: str  # square, circle, hexagon or polygon
    centre: Point
    radius: float
    fill: str
    points: tuple[Point, ...] = ()  # a polygon's, from its centre and in units of its radius

    def corners(self) -> list[Point]:
        """Of a polygon, or of a hexagon, whose radius is measured to the middle of a side."""
        x, y = self.centre
        if self.points:
            return [
                (x + right * self.radius, y + down * self.radius) for right, down in self.points
            ]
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

    def placed(self, left: float, top: float, scale: float) -> "Scene":
        """Its figures and labels as they are within a larger scene."""

        def moved(point: Point) -> Point:
            return left + point[0] * scale, top + point[1] * scale

        figures = [
            f._replace(centre=moved(f.centre), radius=f.radius * scale) for f in self.figures
        ]
        labels = [s._replace(centre=moved(s.centre), size=s.size * scale) for s in self.labels]
        return self._replace(figures=figures, labels=labels)


def board_of(subject: Subject) -> Board:
    return subject if isinstance(subject, Board) else subject.board


def values_of(subject: Subject) -> Values:
    """What a picture of the subject is mainly of."""
    if isinstance(subject, Board):
        return subject.lights
    return subject.presses if isinstance(subject, Solution) else subject.weights


def scene_of(
    subject: Subject,
    labels: bool = True,
    caption: str | None = None,
    *,
    for_paper: bool = False,
    is_goal: bool = False,
) -> Scene:
    """`labels` are the names of the rows and columns, or of the lights and buttons.

    A scene `for_paper` has larger numbers, and no text below it. One that `is_goal` has only
    lights, with a question mark on each that does not matter.
    """
    board = board_of(subject)
    rules = board.rules
    limits.check(rules.lights.area, SHOWN_CELLS, "cells for a drawing")
    drawing = drawing_of(rules.shape)
    caption = caption_of(subject) if caption is None else caption
    letters = max(_NARROWEST_CAPTION, ceil(drawing.width / (_TEXT * _LETTER_WIDTH)))
    lines = [] if for_paper else wrap(caption, letters) + wrap(order_of(subject), letters)
    text_width = max(map(len, lines), default=0) * _TEXT * _LETTER_WIDTH
    width = max(drawing.width + 2 * _MARGIN, text_width + _MARGIN)
    bottom = drawing.height + 2 * _MARGIN

    def moved(centres: Centres) -> Centres:
        left = (width - drawing.width) / 2
        return {place: (x + left, y + _MARGIN) for place, (x, y) in centres.items()}

    lights = moved(drawing.lights)
    buttons = moved(drawing.buttons) if drawing.buttons else lights
    hidden = rules.ignored_places if is_goal else frozenset()
    parts = list(_lights(board, lights, drawing.outline, for_paper, hidden))
    if is_goal:
        buttons = {}
    elif drawing.buttons:
        parts += [Figure("square", centre, _BUTTON_RADIUS, DARK) for centre in buttons.values()]
    for place in rules.locked_places & buttons.keys():
        parts += _padlock(buttons[place], 0.34 if for_paper else 0.2)
    if for_paper and isinstance(rules.shape, Grid):  # or a hole among cells would look like one
        parts += [Label("×", lights[hole], _PAPER_TEXT, PALE) for hole in sorted(rules.shape.holes)]
    if labels and not isinstance(rules.shape, Grid):
        is_panel = rules.shape.panel is not None  # whose lights have no room below them
        parts += _names_within(board, lights) if is_panel else _names(rules.lights, lights)
        parts += _names(rules.buttons, buttons) if drawing.buttons else []
    elif labels and drawing.outline == "square":
        parts += _rows_and_columns(rules, lights, _PAPER_TEXT if for_paper else _TEXT)
    elif labels and (for_paper or order_of(subject)):
        parts += _names_within(board, lights)
    if rules.is_walk and not is_goal:
        parts += _floor(rules, lights)
        parts += walk_of(subject, lights, has_numbers=not for_paper)
    if isinstance(subject, Solution) and not rules.is_walk:
        parts += _dots(subject.presses, buttons, PRESS, rules, for_paper)
    elif isinstance(subject, Proof):
        parts += _dots(subject.weights, lights, PROOF, rules, for_paper)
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
    if subject.board.rules.is_walk:
        return "Walk: " + ", ".join(run.words.replace(" ", _GLUE) for run in walked(subject))
    steps = []
    for button, times in runs(subject.order):
        way = f"{_GLUE}back" if times < 0 else ""
        count = f"{_GLUE}×{abs(times)}" if abs(times) > 1 else ""
        steps.append(printable(str(button)) + way + count)
    return "In order: " + ", ".join(steps)


def _lights(
    board: Board, centres: Centres, outline: str, for_paper: bool, hidden: frozenset[int]
) -> Iterator[Figure | Label]:
    """On a screen, a state's name keeps to a corner, since a dot may come on the same cell."""
    rules = board.rules
    for place in rules.lights.places:
        state, (x, y) = board.lights.at(place), centres[place]
        yield Figure(outline, (x, y), _LIGHT_RADIUS, _colour(state, rules.states))
        if place in hidden:
            name = ANY
        elif rules.symbols:
            name = rules.symbols[state]
        elif state and rules.states > 2:
            name = str(state)
        else:
            continue
        is_large = for_paper or place in hidden
        size = min(_PAPER_STATE if is_large else 0.26, 0.7 / (len(name) * _LETTER_WIDTH))
        corner = (x if rules.symbols and len(name) > 1 else x - 0.2, y - 0.22)
        yield Label(name, (x, y) if is_large else corner, size, _INK if state else PALE)


def _floor(rules: Rules, centres: Centres) -> Iterator[Figure | Label]:
    """Plain floor is hatched, as on the pages."""
    for place in sorted(rules.ignored_places):
        x, y = centres[place]
        for shift, reach in ((-0.16, 0.16), (0, 0.3), (0.16, 0.16)):
            ends = (x + shift - reach, y + shift + reach), (x + shift + reach, y + shift - reach)
            yield _stroke(*ends, 0.012, _HATCH)
    if rules.exit_place is not None:
        x, y = centres[rules.exit_place]
        yield _stroke((x - 0.3, y + 0.34), (x + 0.3, y + 0.34), 0.14, _INK)
        yield _stroke((x - 0.27, y + 0.34), (x + 0.27, y + 0.34), 0.11, _EXIT)
        yield Label("EXIT", (x, y + 0.34), _SMALL_TEXT, _INK)


def walk_of(
    subject: Subject, centres: Centres, has_numbers: bool = True
) -> Iterator[Figure | Label]:
    """The walker, and a solution's path, with a point of its own for each visit to a cell."""
    start = board_of(subject).rules.at_place
    walk = walked(subject) if isinstance(subject, Solution) else []
    places = [*([] if start is None else [start]), *(at for run in walk for at in run.places)]
    points = trail([centres[place] for place in places])
    steps = [step for step in pairwise(points) if dist(*step) < _LONGEST_STEP]
    for width, fill in ((2 * _TRAIL, _INK), (_TRAIL, PRESS)):
        for step in steps:
            yield _stroke(*step, width, fill)
            yield _arrowhead(*step, 0.05 + width, fill)
    for number, point in enumerate(points, start is None):
        if number and not has_numbers and point is not points[0]:
            continue
        radius = _STEP_RADIUS if walk else 2 * _STEP_RADIUS
        text = str(number) if number else "S"
        yield Figure("circle", point, radius + _TRAIL, _INK)
        yield Figure("circle", point, radius, PRESS if number else _WALKER)
        yield Label(text, point, radius * min(1.4, 2.9 / len(text)), _INK)


def _along(start: Point, end: Point, points: list[Point], fill: str) -> Figure:
    """A polygon whose points are measured along a line from its middle, and across it."""
    length = dist(start, end)
    right, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    turned = tuple((on * right - off * down, on * down + off * right) for on, off in points)
    return Figure("polygon", ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 1, fill, turned)


def _stroke(start: Point, end: Point, half_width: float, fill: str) -> Figure:
    on, off = dist(start, end) / 2, half_width
    return _along(start, end, [(-on, -off), (on, -off), (on, off), (-on, off)], fill)


def _arrowhead(start: Point, end: Point, size: float, fill: str) -> Figure:
    return _along(
        start, end, [(1.2 * size, 0), (-0.8 * size, 0.9 * size), (-0.8 * size, -0.9 * size)], fill
    )


def _padlock(centre: Point, offset: float) -> list[Figure]:
    x, y = centre[0] + offset, centre[1] - offset
    return [
        Figure("circle", (x, y - 0.03), 0.17, BACKGROUND),
        Figure("circle", (x, y - 0.08), 0.07, PALE),
        Figure("circle", (x, y - 0.08), 0.04, BACKGROUND),
        Figure("square", (x, y + 0.02), 0.08, PALE),
    ]


def _colour(state: int, states: int) -> str:
    """Brighter as the state rises."""
    if state in (0, states - 1):
        return _LIT if state else DARK
    share = (state - 1) / (states - 2)
    channels = zip(bytes.fromhex(_DIMMEST[1:]), bytes.fromhex(_LIT[1:]), strict=True)
    return "#" + bytes(round(low + share * (high - low)) for low, high in channels).hex()


def _rows_and_columns(rules: Rules, centres: Centres, size: float) -> Iterator[Label]:
    width = rules.lights.columns
    columns = {place % width: x for place, (x, _) in centres.items()}
    rows = {place // width: y for place, (_, y) in centres.items()}
    left = min(columns.values()) - 0.8
    for column, x in columns.items():
        yield Label(column_name(column), (x, _MARGIN - 0.25), size, PALE)
    for row, y in rows.items():
        yield Label(str(row + 1), (left, y), size, PALE)


def _names(cells: Cells, centres: Centres) -> Iterator[Label]:
    for place, (x, y) in centres.items():
        name = printable(str(cells.name(place)))[:_LONGEST_NAME]
        yield Label(name, (x, y + 0.62), _SMALL_TEXT, PALE)


def _names_within(board: Board, centres: Centres) -> Iterator[Label]:
    """For cells that lie close together, with no rows and columns to label."""
    for place in board.rules.lights.places:
        name, (x, y) = str(board.rules.lights.name(place)), centres[place]
        yield Label(name, (x, y + 0.34), 0.17, _INK if board.lights.at(place) else PALE)


def _dots(
    values: Values, centres: Centres, fill: str, rules: Rules, for_paper: bool
) -> Iterator[Figure | Label]:
    """A dot says how often, unless it can only be once. Backward is negative."""
    makes_room = not for_paper and (rules.states > 2 or bool(rules.symbols))
    radius, size = (_PAPER_DOT_RADIUS, _PAPER_TEXT) if for_paper else (_DOT_RADIUS, 0.26)
    for place, times in values.by_place():
        x, y = centres[place]
        centre = (x + 0.1, y + 0.1) if makes_room else (x, y)
        yield Figure("circle", centre, radius + 0.05, _INK)
        yield Figure("circle", centre, radius, fill)
        if rules.states > 2 or times != 1:
            yield Label(str(times), centre, size, _INK)
