"""A pack on paper: the rule, each board beside an empty one to mark presses in, and the key.

Lengths are in millimetres. The pages are A4, and all that is on them lies within Letter too.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil
from typing import BinaryIO

from unlit.formats.describe import one_line
from unlit.formats.images import pdf
from unlit.formats.images.pdf import Item, Line, Picture, Text
from unlit.formats.images.scene import Scene, Subject, order_of, scene_of
from unlit.formats.pack import Level, level_name, numbered
from unlit.model import limits, patterns
from unlit.model.answers import Solution
from unlit.model.board import Board
from unlit.model.drawing import drawing_of
from unlit.model.errors import BadInput
from unlit.model.modes import MODES
from unlit.model.phrases import printable
from unlit.model.rules import Rules
from unlit.model.shapes import Grid, Shape, Wiring
from unlit.model.values import Values

_LEFT, _TOP, _WIDTH, _HEIGHT = 18, 24, 174, 243  # the page's number goes below this
_GAP = 4
_HALF = (_WIDTH - _GAP) / 2

_HEADING, _TITLE, _BODY, _SMALL = 5.6, 3.9, 3.4, 2.9  # sizes of type
_LEADING = 1.3

_MOST_ACROSS = 32  # cells, which are then about 2.5 mm
_CELL, _NAMED_CELL = 8, 12  # the largest, without and with a name on each
_LEAST_SHARE = 0.54  # of the largest cell, for two levels to stand side by side
_LEAST_SHARE_FOR_A_PATH = 0.75
_TALLEST_PICTURES = 175
_WRITING_LINE, _WRITTEN_MOVE, _MOST_WRITING_LINES = 7, 12, 5
_EXAMPLE_WIDTH, _EXAMPLE_CELL = 26, 3.0


@dataclass
class _Block:
    """What stays together on a page. It grows downward."""

    width: float
    height: float = 0
    items: list[Item] = field(default_factory=list)

    def write(self, text: str | None, size: float = _BODY, is_bold: bool = False) -> "_Block":
        words = printable(" ".join((text or "").split()))
        for line in pdf.wrapped(words, self.width, size, is_bold):
            self.items.append(Text(line, 0, self.height + size, size, is_bold))
            self.height += size * _LEADING
        return self

    def underline(self, below: float) -> "_Block":
        self.height += below
        self.items.append(Line(0, self.height, self.width))
        return self

    def add(self, *row: "_Block", gap: float = 0, above: float = 0) -> "_Block":
        """Side by side, under all that is here."""
        left, top = 0.0, self.height + above
        for block in row:
            self.items += [item._replace(x=item.x + left, y=item.y + top) for item in block.items]
            left += block.width + gap
        self.height = top + max(block.height for block in row)
        return self


def check(rules: Rules) -> None:
    """Refuse before the work, not after it."""
    drawing = drawing_of(rules.shape)
    limits.check(ceil(max(drawing.width, drawing.height)), _MOST_ACROSS, "cells across for paper")


def write(
    levels: Sequence[Level], title: str | None, note: str | None, answers: bool, stream: BinaryIO
) -> str:
    """The levels must be proven. Gives the characters that it used."""
    title = title or "Lights Out"
    printed = [
        (n, replace(level, board=_legible(level.board))) for n, level in enumerate(levels, 1)
    ]
    pages = _Pages()
    pages.start(title, "Name: " + "_" * 28)
    pages.flow(_lines(note))
    for _, group in groupby(printed, lambda pair: _as_stated(pair[1].board.rules)):
        alike = list(group)
        rule = list(_rule([level.board.rules for _, level in alike]))
        tiles = (_tile(*pair, is_key=False, is_alone=len(alike) == 1) for pair in alike)
        pages.fill(_rows(tiles), under=rule)
    if answers:
        pages.start(f"{title}: answers", "Other answers may be as short.")
        pages.fill(_rows(_tile(*pair, is_key=True) for pair in printed), under=[])
    return pdf.write(pages.finished(), stream, printable(title))


class _Pages:
    def __init__(self) -> None:
        self._pages: list[_Block] = []

    def start(self, title: str, aside: str) -> None:
        """A part, whose pages all have this heading."""
        right = _Block(pdf.width_of(aside, _BODY) + 1, _HEADING - _BODY).write(aside)
        left = _Block(_WIDTH - _GAP - right.width).write(title[:200], _HEADING, is_bold=True)
        self._heading = _Block(_WIDTH).add(left, right, gap=_GAP)
        self._turn()

    def flow(self, blocks: Iterable[_Block]) -> None:
        for block in blocks:
            if block.height > self._room:
                self._turn()
            if block.height > self._room:
                raise BadInput("there is too much text to keep together on one page")
            self._pages[-1].add(block)

    def fill(self, rows: Iterable[_Block], under: Sequence[_Block]) -> None:
        """Each page of the rows repeats what they stand under, unless that would crowd it."""
        lead = sum(block.height for block in under)
        for index, row in enumerate(rows):
            if index == 0:
                if self._room < lead + row.height <= _HEIGHT - self._heading.height:
                    self._turn()
                self.flow(under)
            elif row.height > self._room:
                self._turn()
                if lead <= min(_HEIGHT / 3, self._room - row.height):
                    self.flow(under)
            self.flow([row])

    def finished(self) -> list[list[Item]]:
        pages = []
        for number, page in enumerate(self._pages, 1):
            page.height = _HEIGHT
            page.write(f"Page {number} of {len(self._pages)}", _SMALL)
            pages.append([item._replace(x=item.x + _LEFT, y=item.y + _TOP) for item in page.items])
        return pages

    @property
    def _room(self) -> float:
        return _HEIGHT - self._pages[-1].height

    def _turn(self) -> None:
        self._pages.append(_Block(_WIDTH).add(self._heading))


def _lines(text: str | None) -> Iterator[_Block]:
    """Text that may go on over the page."""
    for line in _Block(_WIDTH).write(text).items:
        yield _Block(_WIDTH, _BODY * _LEADING, [line._replace(y=_BODY)])


def _rows(tiles: Iterable[_Block], above: float = _GAP) -> Iterator[_Block]:
    row: list[_Block] = []
    for tile in tiles:
        if sum(other.width + _GAP for other in row) + tile.width > _WIDTH:
            yield _Block(_WIDTH).add(*row, gap=_GAP, above=above)
            row = []
        row.append(tile)
    yield _Block(_WIDTH).add(*row, gap=_GAP, above=above)


def _tile(number: int, level: Level, is_key: bool, is_alone: bool = False) -> _Block:
    rules = level.board.rules
    is_written = rules.is_ordered and not rules.is_walk  # a walk is drawn
    needs_names = _is_listed(rules.shape) or rules.is_ordered
    has_rulers = drawing_of(rules.shape).outline == "square"
    is_wiring = isinstance(rules.shape, Wiring)
    empty = Board(rules.replace(symbols=None))
    marks = replace(level.answer, board=empty) if is_key else empty

    scenes = {"Start": _scene(level.board, has_rulers or is_wiring)}
    is_dark_floor = rules.is_walk and not rules.goal  # the board shows which of it is plain
    if not (isinstance(rules.goal, str) or is_dark_floor or is_key):
        scenes["Goal"] = _goal(rules, has_rulers or is_wiring)
    made = "path" if rules.is_walk else "presses"
    scenes[made.title() if is_key else f"Your {made}"] = _scene(marks, has_rulers or needs_names)
    largest = _NAMED_CELL if needs_names and not has_rulers else _CELL
    cell = min(largest, _HALF / len(scenes) / scenes["Start"].width)
    across, width = len(scenes), _HALF
    least = largest * (_LEAST_SHARE_FOR_A_PATH if rules.is_walk else _LEAST_SHARE)
    if is_alone or cell < least or cell * scenes["Start"].height > _TALLEST_PICTURES:
        (cell, across), width = _fitted(scenes["Start"], len(scenes), largest), _WIDTH

    par = _Block(18).write(f"par {level.par:,}", _TITLE)
    name = printable(numbered(number, level.title))
    length = min(width - par.width - _GAP, pdf.width_of(name, _TITLE, is_bold=True) + 0.1)
    title = _Block(length).write(name, _TITLE, is_bold=True)
    tile = _Block(width).add(title, par, gap=_GAP)
    tile.write(order_of(marks) if is_key else level.note, _SMALL)
    pictures = [_captioned(scene, caption, cell) for caption, scene in scenes.items()]
    for first in range(0, len(pictures), across):
        tile.add(*pictures[first : first + across])
    if is_written and not is_key:
        lines = ceil(level.answer.count * _WRITTEN_MOVE / width)
        for _ in range(min(lines, _MOST_WRITING_LINES)):
            tile.underline(_WRITING_LINE)
        tile.height += _GAP
    if tile.height > _HEIGHT - 2 * _HEADING - _GAP:
        raise BadInput(f"{level_name(number, level.title)} has too much text for one page")
    return tile


def _fitted(scene: Scene, count: int, largest: float) -> tuple[float, int]:
    """The cell for so many scenes in a page's width, and how many go side by side."""

    def cell(across: int) -> float:
        down = ceil(count / across)
        return min(largest, _WIDTH / across / scene.width, _TALLEST_PICTURES / down / scene.height)

    # Stacking takes more paper, so it is only for cells that would be too small otherwise.
    across = max(range(1, count + 1), key=lambda n: (min(cell(n), _LEAST_SHARE * largest), n))
    return cell(across), across


def _captioned(scene: Scene, caption: str, cell: float) -> _Block:
    length = pdf.width_of(caption, _SMALL)
    lowest = max(figure.centre[1] for figure in scene.figures)
    lowest = max([lowest, *(label.centre[1] - 0.3 for label in scene.labels)])
    width, height = max(scene.width * cell, length + 2), (lowest + 0.6) * cell
    picture = Picture(scene, (width - scene.width * cell) / 2, 0, cell)
    under = Text(caption, (width - length) / 2, height + _SMALL, _SMALL)
    return _Block(width, height + _SMALL * _LEADING, [picture, under])


def _rule(alike: Sequence[Rules]) -> Iterator[_Block]:
    """In words, beside small pictures of a press and of the goal."""
    rules = alike[0]
    small = Rules.of(_example(rules.shape), rules.states, symbols=rules.symbols)
    scenes = {}
    if isinstance(small.shape, Grid):
        places = list(small.buttons.places)
        # Where edges join, a press at the edge shows how.
        is_joined = small.shape.kind not in ("rectangle", "hexagon")
        press = Values.at_places(
            small.buttons, 2, [(places[0 if is_joined else len(places) // 2], 1)]
        )
        plain = Board(Rules.of(small.shape))
        scenes[f"A {MODES[rules.mode].move_words[0]} here"] = _scene(
            Solution(plain, press, 1, 1), labels=False
        )
        scenes["changes these"] = _scene(plain.press(press), labels=False)
    if isinstance(rules.goal, str):
        caption = "One goal" if rules.goal == "same" else "Goal"
        scenes[caption] = _goal(small.replace(goal=rules.goal), labels=False)
    pictures = [
        _captioned(scene, caption, min(_EXAMPLE_CELL, _EXAMPLE_WIDTH / max(scene[:2])))
        for caption, scene in scenes.items()
    ]
    words = _Block(_WIDTH - _GAP - sum(picture.width for picture in pictures))
    words.write(one_line(rules), is_bold=True).write(" ".join(_directions(alike)))
    words.width += _GAP
    yield _Block(_WIDTH).underline(_GAP / 2).add(words, *pictures, above=_GAP / 2)
    if _is_listed(rules.shape):
        yield from _lines("What each button changes:")
        entries = (_Block((_WIDTH - 2 * _GAP) // 3).write(text, _SMALL) for text in _wiring(rules))
        yield from _rows(entries, above=0)


def _directions(alike: Sequence[Rules]) -> Iterator[str]:
    rules = alike[0]
    if rules.symbols:
        yield f"The order is {', '.join(rules.symbols)}."
    else:
        is_plain = rules.states == 2
        yield "Lit ones are black, and dark ones white." if is_plain else "White is off, or 0."
    if any(isinstance(each.shape, Grid) and each.shape.holes for each in alike):
        yield "× is a hole."
    if any(each.ignored_places for each in alike) and not rules.is_walk:
        yield "In the goal, ? may be anything."
    if rules.is_walk:
        yield "Start on any tile." if rules.at is None else "Start on S, which does not change yet."
        yield "Step to a tile that shares an edge with yours, and draw your path."
    elif rules.is_ordered:
        yield "Write your presses in order on the line."
    else:
        yield (
            "Mark each one that you press."
            if rules.states == 2
            else "Write how often you press each."
        )
    if rules.two_way:
        yield "A minus means backward."
    yield f"Par is the fewest {MODES[rules.mode].move_words[1]} that will do."


def _wiring(rules: Rules) -> Iterator[str]:
    for button in rules.buttons:
        amounts = rules.amounts(button).items()
        if rules.states > 2 or MODES[rules.mode].stops_at_ends:
            changes = [f"{light} {amount:+}" for light, amount in amounts]
        else:
            changes = [str(light) for light, amount in amounts if amount % 2]
        yield f"{button} → {', '.join(changes) or 'nothing'}"


def _as_stated(rules: Rules) -> object:
    """Levels in a row share one statement of the rule if they agree in this."""
    goal = rules.goal if isinstance(rules.goal, str) else None
    return (
        one_line(rules),
        _example(rules.shape),
        rules.symbols,
        rules.states,
        goal,
        rules.at is None,
    )


def _is_listed(shape: Shape) -> bool:
    """Whether no one picture can show what every press does."""
    if not isinstance(shape, Grid) or not isinstance(shape.pattern, str):
        return True
    return patterns.name_of(shape.pattern) == "random"


def _example(shape: Shape) -> Shape:
    """A small board of the same kind, with room for the whole of a press."""
    if _is_listed(shape):
        return shape
    assert isinstance(shape, Grid)
    assert isinstance(shape.pattern, str)
    reach = 0
    if patterns.name_of(shape.pattern) == patterns.DRAWN:
        reach = max(abs(step) for offset in patterns.offsets(shape.pattern) for step in offset)
    size = tuple(max(side, 2 * reach + 1) for side in shape.surface.usual_size)
    return Grid.of(shape.kind, size, shape.pattern)


def _legible(board: Board) -> Board:
    """With numbers for the states, if the font lacks their symbols."""
    if pdf.can_print("".join(board.rules.symbols or ())):
        return board
    return Board(board.rules.replace(symbols=None), board.lights, turn=board.turn)


def _scene(subject: Subject, labels: bool) -> Scene:
    return scene_of(subject, labels, for_paper=True)


def _goal(rules: Rules, labels: bool) -> Scene:
    return scene_of(Board(rules, rules.goals()[-1]), labels, for_paper=True, is_goal=True)
