"""Codes: a board and its rules in one URL-safe word. docs/formats.md gives the layout.

Codes are stored and shared, and records are kept by them. So a board has exactly one code, and
every code that was ever written must still be read. Version 2 is version 1 with *extras* before
the lights, and is written only for a board that has some.
"""

import re
from base64 import b32decode, b32encode
from binascii import crc_hqx
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from unlit.model import alphabet, limits, patterns
from unlit.model.board import Board
from unlit.model.cells import Cells, Name
from unlit.model.errors import BadInput, ParseError
from unlit.model.rules import Keywords, Rules
from unlit.model.shapes import Grid, Shape, Wiring
from unlit.model.surfaces import SURFACES
from unlit.model.values import Picture, Values, stride

CODE = r"(?i)u([0-9]{1,3})-([0-9a-z]{4,})"

# A surface that came later is written as the rectangle of its frame, and named in an extra.
_SURFACES = ("rectangle", "torus", "ring", "hexagon", "cube")
_WIRING = 5  # in place of a surface
_SURFACE_BITS = 7
_PATTERN, _HOLES, _STATES, _GOAL = 8, 16, 32, 64
_ALL_FLAGS = 127
_PATTERNS = ("x", "square", "knight", "neighbours", "lines")
_TEXT, _TABLE = 5, 6
_GOALS = ("on", "same")
_PICTURE = 2
_WORD, _INTEGER, _TUPLE = range(3)  # the kinds of name

# An extra starts with its tag, and they come by rising tag. A new one takes the next number.
_END, _AMOUNTS, _TWO_WAY, _LOCKED, _IGNORED, _SYMBOLS, _MODE, _TURN, _SURFACE = range(9)
_AT, _EXIT, _ONCE = range(9, 12)


def encode(board: Board) -> str:
    board.rules.check_known()
    limits.check(board.rules.lights.area, limits.TEXT_CELLS, "cells for a code")
    data, version = b"".join(_write_rules(board.rules)), 1
    if extras := b"".join(_write_extras(board)):
        data, version = data + extras + _numbers(_END), 2
    data += board.lights.data
    text = b32encode(data + crc_hqx(data, 1).to_bytes(2)).decode()
    return f"u{version}-{text.rstrip('=').lower()}"


def decode(text: str) -> Board:
    match = re.fullmatch(CODE, text.strip())
    if not match:
        raise ParseError("that is not a code: one looks like u1-aacqk…")
    version = int(match[1])
    if version not in (1, 2):
        raise ParseError(f"this code is of version {version}, which needs a newer unlit")
    try:
        data = b32decode(match[2] + "=" * (-len(match[2]) % 8), casefold=True)
        if crc_hqx(data[:-2], 1).to_bytes(2) != data[-2:]:
            raise ValueError
        return _Reader(data[:-2]).board(version)
    except BadInput as error:
        raise ParseError(f"in this code, {error}") from None
    except (ValueError, IndexError):
        raise ParseError("this code is damaged or cut short; copy it again") from None


def _write_rules(rules: Rules) -> Iterator[bytes]:
    shape = rules.shape
    flags = 0
    if rules.states > 2:
        flags |= _STATES
    if rules.goal != "off":
        flags |= _GOAL
    if isinstance(shape, Wiring):
        yield _numbers(flags | _WIRING)
        yield _name(tuple(shape.lights))
        yield _name(() if shape.buttons == shape.lights else tuple(shape.buttons))
        yield from map(_places, shape.links)
    else:
        if shape.kind not in _SURFACES:
            shape = replace(shape, kind="rectangle")
        if shape.pattern != "plus":
            flags |= _PATTERN
        if shape.holes:
            flags |= _HOLES
        yield _numbers(flags | _SURFACES.index(shape.kind), *shape.size)
        if not isinstance(shape.pattern, str):
            yield _numbers(_TABLE)
            yield from map(_places, shape.pattern)
        elif shape.pattern in _PATTERNS:
            yield _numbers(_PATTERNS.index(shape.pattern))
        elif flags & _PATTERN:
            # A pattern that got its name later is still written as its drawing.
            yield _numbers(_TEXT) + _name(patterns.DRAWINGS.get(shape.pattern, shape.pattern))
        if shape.holes:
            yield _places(sorted(shape.holes))
    if flags & _STATES:
        yield _numbers(rules.states)
    if isinstance(rules.goal, Values):
        yield _numbers(_PICTURE) + rules.goal.data
    elif flags & _GOAL:
        yield _numbers(_GOALS.index(rules.goal))


def _write_extras(board: Board) -> Iterator[bytes]:
    rules = board.rules
    if isinstance(rules.shape, Wiring) and rules.shape.amounts:
        amounts = (amount for row in rules.shape.amounts for amount in row)
        yield _numbers(_AMOUNTS, *(2 * abs(amount) + int(amount < 0) for amount in amounts))
    if rules.two_way:
        yield _numbers(_TWO_WAY)
    if rules.locked_places:
        yield _numbers(_LOCKED) + _places(sorted(rules.locked_places))
    if rules.ignored_places:
        yield _numbers(_IGNORED) + _places(sorted(rules.ignored_places))
    if rules.symbols:
        yield _numbers(_SYMBOLS) + _name(rules.symbols)
    if rules.is_ordered:
        yield _numbers(_MODE) + _name(rules.mode)
    if board.turn:
        yield _numbers(_TURN, board.turn)
    if isinstance(rules.shape, Grid) and rules.shape.kind not in _SURFACES:
        yield _numbers(_SURFACE) + _name(rules.shape.kind)
    if rules.at_place is not None:
        yield _numbers(_AT, rules.at_place)
    if rules.exit_place is not None:
        yield _numbers(_EXIT, rules.exit_place)
    if rules.once:
        yield _numbers(_ONCE)


def _numbers(*numbers: int) -> bytes:
    data = bytearray()
    for number in numbers:
        while number > 127:
            data.append(128 | (number & 127))
            number >>= 7
        data.append(number)
    return bytes(data)


def _places(places: Sequence[int]) -> bytes:
    return _numbers(len(places), *(b - a - 1 for a, b in pairwise([-1, *places])))


def _name(name: Name) -> bytes:
    if isinstance(name, tuple):
        return _numbers(4 * len(name) + _TUPLE) + b"".join(map(_name, name))
    is_integer = hasattr(name, "__index__") and not isinstance(name, bool)
    text = str(name).encode()
    return _numbers(4 * len(text) + (_INTEGER if is_integer else _WORD)) + text


class _Reader:
    """Raises `ValueError` or `IndexError` for bytes that no board gives."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def board(self, version: int) -> Board:
        flags = self.number()
        shape = self.wiring() if flags & _SURFACE_BITS == _WIRING else self.grid(flags)
        limits.check(shape.lights.area, limits.TEXT_CELLS, "cells")
        states = Rules.of(shape, self.number() if flags & _STATES else 2).states
        goal: Picture = "off"
        if flags & _GOAL:
            kind = self.number()
            goal = self.values(shape.lights, states) if kind == _PICTURE else _GOALS[kind]
        rules, turn = Rules.of(shape, states, goal), 0
        if version == 2:
            rules, turn = self.extras(rules)
        board = Board(rules, self.values(shape.lights, states), turn=turn)
        if flags > _ALL_FLAGS or self.at != len(self.data):
            raise ValueError
        return board

    def extras(self, rules: Rules) -> tuple[Rules, int]:
        """The rules with their extras, and the turn."""
        shape, lights, buttons = rules.shape, rules.lights, rules.buttons
        keywords: Keywords = {}
        turn, last_tag = 0, _END
        while (tag := self.number()) != _END:
            if tag > _ONCE:
                raise BadInput("there is a rule that needs a newer unlit")
            if tag <= last_tag:
                raise ValueError
            last_tag = tag
            if tag == _AMOUNTS:
                rules = replace(rules, shape=self.with_amounts(shape))
            elif tag == _TWO_WAY:
                keywords["two_way"] = True
            elif tag == _LOCKED:
                keywords["locked"] = map(buttons.name, self.places(buttons.area))
            elif tag == _IGNORED:
                ignored = map(lights.name, self.places(lights.area))
                keywords["goal"] = {**rules.goals()[0], **dict.fromkeys(ignored, alphabet.ANY)}
            elif tag == _SYMBOLS:
                keywords["symbols"] = [str(symbol) for symbol in self.names()]
            elif tag == _MODE:
                keywords["mode"] = str(self.name())
            elif tag == _TURN:
                turn = self.number()
            elif tag == _AT:
                keywords["at"] = divmod(self.number(), lights.columns)
            elif tag == _EXIT:
                keywords["exit"] = divmod(self.number(), lights.columns)
            elif tag == _ONCE:
                keywords["once"] = True
            else:
                rules = replace(rules, shape=self.on_surface(shape))
        return rules.replace(**keywords), turn

    def on_surface(self, frame: Shape) -> Shape:
        kind = str(self.name())
        if kind not in SURFACES:
            raise BadInput("there is a shape that needs a newer unlit")
        if not isinstance(frame, Grid) or frame.kind != "rectangle" or kind in _SURFACES:
            raise ValueError
        return replace(frame, kind=kind)

    def with_amounts(self, shape: Shape) -> Shape:
        if not isinstance(shape, Wiring):
            raise ValueError
        tables = {
            button: {shape.lights.name(light): self.signed_number() for light in changed}
            for button, changed in zip(shape.buttons, shape.links, strict=True)
        }
        return Wiring.of(shape.lights, tables)

    def grid(self, flags: int) -> Shape:
        surface = SURFACES[_SURFACES[flags & _SURFACE_BITS]]
        size = tuple(self.number() for _ in surface.usual_size)
        area = Grid.of(surface.name, size).lights.area
        pattern: str | patterns.Links = "plus"
        if flags & _PATTERN:
            kind = self.number()
            if kind == _TABLE and surface.name == "rectangle" and not flags & _HOLES:
                limits.check(area, limits.DENSE_CELLS, "cells")
                pattern = tuple(self.places(area) for _ in range(area))
            else:
                pattern = patterns.normalise(str(self.name()) if kind == _TEXT else _PATTERNS[kind])
        return Grid.of(surface.name, size, pattern, self.places(area) if flags & _HOLES else ())

    def wiring(self) -> Shape:
        lights, buttons = self.names(), self.names()
        changed = {b: [lights[p] for p in self.places(len(lights))] for b in buttons or lights}
        return Wiring.of(lights, changed)

    def take(self, size: int) -> bytes:
        self.at += size
        if self.at > len(self.data):
            raise ValueError
        return self.data[self.at - size : self.at]

    def number(self) -> int:
        number = 0
        for shift in range(0, 35, 7):
            byte = self.take(1)[0]
            number |= (byte & 127) << shift
            if byte < 128:
                return number
        raise ValueError

    def signed_number(self) -> int:
        size, is_negative = divmod(self.number(), 2)
        return -size if is_negative else size

    def counted(self, count: int, most: int) -> Iterable[int]:
        if count > most:
            raise ValueError
        return range(count)

    def places(self, area: int) -> tuple[int, ...]:
        found, place = [], -1
        for _ in self.counted(self.number(), area):
            place += 1 + self.number()
            found.append(place)
        if place >= area:
            raise ValueError
        return tuple(found)

    def names(self) -> tuple[Name, ...]:
        names = self.name()
        if not isinstance(names, tuple):
            raise ValueError
        return names

    def name(self, depth: int = 0) -> Name:
        size, kind = divmod(self.number(), 4)
        if kind == _TUPLE:
            limits.check(depth, limits.NESTING, "levels of nesting")
            return tuple(self.name(depth + 1) for _ in self.counted(size, limits.NAMES))
        if kind not in (_WORD, _INTEGER):
            raise ValueError
        text = self.take(size).decode()
        return int(text) if kind == _INTEGER else text

    def values(self, cells: Cells, states: int) -> Values:
        values = Values(cells, states, self.take(stride(cells, states) * cells.rows))
        unpacked = values.unpacked()
        is_clean = max(unpacked) < states and not any(unpacked[hole] for hole in cells.holes)
        if not is_clean or Values.pack(cells, states, unpacked) != values:
            raise ValueError
        return values
