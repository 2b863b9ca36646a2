"""What a user said about the rules and the input, before any board has said the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from unlit.formats.reading import ANY, HOLE, Reading
from unlit.formats.text.cells import Alphabet
from unlit.model import alphabet, limits, patterns
from unlit.model.board import Board
from unlit.model.cells import Cells
from unlit.model.errors import BadInput, ParseError, unknown, whole_number
from unlit.model.modes import MODES
from unlit.model.option_table import KEYWORDS, OPTIONS, written
from unlit.model.rules import Keywords, Rules
from unlit.model.shapes import Grid, Wiring
from unlit.model.surfaces import SHAPES, SURFACES, Size, Surface

FORMATS = ("text", "json", "toml", "flip", "pbm", "picture")
LOOKS = ("bright", "dark")  # what `lit` may be for a picture


@dataclass(frozen=True)
class Options:
    """None means that nothing was said. Options that contradict anything are an error."""

    rules: Rules | None = None
    size: Size | None = None
    shape: str | Cells | Wiring | None = None
    pattern: str | None = None
    wrap: bool = False
    states: int | None = None
    goal: str | Reading | Mapping[str, Any] | None = None
    two_way: bool = False
    locked: str | tuple[str, ...] | None = None
    symbols: tuple[str, ...] | None = None
    mode: str | None = None
    at: str | None = None
    exit: str | None = None
    once: bool = False
    lit: str | None = None
    encoding: str | None = None
    format: str | None = None
    corners: Any = None  # of the board in a picture
    looks: Any = None  # what each look of a picture is, from the darkest
    are_defaults: bool = False  # only for input that has no rules, so they contradict nothing

    @classmethod
    def parsed(cls, given: Mapping[str, Any]) -> "Options":
        """From values as a user wrote them, by their keys. The goal is left to the caller."""
        said = {key: value for key, value in given.items() if value is not None and key != "goal"}
        seed = said.pop("seed", None)
        if "pattern" in said:
            said["pattern"] = patterns.normalise(said["pattern"], seed)
        said |= {row.key: row.parse(said[row.key]) for row in OPTIONS if row.key in said}
        return cls(**said)

    def __post_init__(self) -> None:
        if self.states is not None:
            whole_number("the number of states", self.states, 2, limits.STATES)
        if self.wrap and not self._surface.wrapped:
            raise BadInput(f"a {self.shape} cannot wrap")
        if self.format not in (None, *FORMATS):
            raise BadInput(unknown("format", self.format, FORMATS))
        if self.lit is not None and self.lit not in LOOKS:
            symbols = self.alphabet
            if symbols.states > 2 or symbols.names or not symbols.lit:
                raise BadInput("name one lit symbol, for a board of two plain states", option="lit")
        if self.rules:
            self.added_to(self.rules, "the rules that were named")

    @cached_property
    def alphabet(self) -> Alphabet:
        if self.rules:
            return Alphabet(self.rules.states, self.lit, self.rules.symbols or self.symbols)
        return Alphabet(self.states or len(self.symbols or "01"), self.lit, self.symbols)

    @property
    def is_flat(self) -> bool:
        """Whether a board may have any rows and columns, as far as the shape says."""
        return not isinstance(self.shape, Cells | Wiring) and self._surface.is_flat

    @property
    def height(self) -> int | None:
        """The rows of one board, if they were given."""
        if self.rules:
            return self.rules.lights.rows
        return self._grid(None).lights.rows if self.size else None

    def build(self, board: Reading | Cells | None = None) -> Rules:
        """The rules. A board supplies the size and the holes where the options do not."""
        if self.rules:
            return self.added_to(self.rules)
        if isinstance(self.shape, Wiring):
            return self.added_to(self._with_goal(Rules.of(self.shape, **self._keywords)))
        if board is None and isinstance(self.goal, Reading):
            board = self.goal
        return self._with_goal(Rules.of(self._grid(board), **self._keywords))

    def left_to(self, reading: Reading) -> frozenset[str]:
        """What `build` takes from a reading."""
        given = set() if self.rules or self.size else {"size"}
        if not self.rules and any(HOLE in row for row in reading.rows):
            given.add("holes")
        return frozenset(given)

    def added_to(self, rules: Rules, source: str = "this board's own rules") -> Rules:
        """Whole rules may gain a mode, symbols, locks or two-way buttons. The rest must agree."""
        added = {key: value for key, value in self._keywords.items() if key != "states"}
        if added:
            own, rules = written(rules), rules.replace(**cast(Keywords, added))
            for key in added.keys() & own.keys():
                if own[key] != written(rules).get(key):
                    raise contradiction(key, source)
        grid = rules.shape if isinstance(rules.shape, Grid) else None
        if self.states not in (None, rules.states):
            raise contradiction("states", source)
        if self.wrap and not (grid and grid.surface.wrapped == grid.kind):
            raise contradiction("wrap", source)
        if self.pattern and not (grid and grid.pattern == patterns.normalise(self.pattern)):
            raise contradiction("pattern", source)
        if self.size and not (grid and self._has_size(grid, self.size)):
            raise contradiction("size", source)
        if self.shape and self.shape != rules.shape and not (grid and self._has_shape(grid)):
            raise contradiction("shape", source)
        if self.goal is not None and self._with_goal(rules) != rules:
            raise contradiction("goal", source)
        return rules

    def checked(self, board: Board) -> Board:
        """A board that brings its own rules."""
        if self.are_defaults:
            return board
        rules = self.added_to(board.rules)
        if self.rules and self.added_to(self.rules) != rules:
            raise contradiction("rules", "this board's own rules")
        return Board(rules, board.lights, turn=board.turn)

    @property
    def _keywords(self) -> Keywords:
        said = {key: getattr(self, key) for key in KEYWORDS if key != "goal"}
        return cast(
            Keywords, {key: value for key, value in said.items() if value not in (None, False)}
        )

    @property
    def _surface(self) -> Surface:
        return SHAPES[self.shape if isinstance(self.shape, str) else "rectangle"]

    def _has_size(self, grid: Grid, numbers: Size) -> bool:
        surface = self._surface if self.shape == "row" else grid.surface
        return surface.frame(surface.size(numbers)) == (grid.lights.rows, grid.lights.columns)

    def _has_shape(self, grid: Grid) -> bool:
        if isinstance(self.shape, Cells):
            return self.shape == grid.lights
        if self.shape == "row":
            return grid.kind in ("rectangle", "torus") and grid.lights.rows == 1
        return isinstance(self.shape, str) and grid.kind in (self.shape, self._surface.wrapped)

    def _with_goal(self, rules: Rules) -> Rules:
        if self.goal is None:
            return rules
        if not isinstance(self.goal, Reading):
            return rules.replace(goal=self.goal)
        try:
            states = self.goal.states_on(rules.lights)
        except BadInput as error:
            raise ParseError.of(error, within="the goal") from None
        listed = [states[place] for place in rules.lights.places]
        return rules.replace(goal=[alphabet.ANY if state == ANY else state for state in listed])

    def _grid(self, board: Reading | Cells | None) -> Grid:
        surface = self._surface
        drawn = self.shape if isinstance(self.shape, Cells) else board
        if isinstance(drawn, Reading):
            # A shape that does not fill its frame may be written without the places outside it.
            lists_cells_only = drawn.is_ragged and surface.outside(*surface.frame((2,)))
            drawn = Cells(len(drawn.rows), 0) if lists_cells_only else drawn.cells()
        if self.size or drawn is None:
            size = surface.size(self.size or surface.usual_size)
        else:
            size = surface.size_in(drawn)
        if surface.name not in SURFACES:
            surface, size = SURFACES["rectangle"], surface.frame(size)
        kind = surface.wrapped if self.wrap and surface.wrapped else surface.name
        grid = Grid.of(
            kind, size, patterns.normalise(self.pattern or MODES[self.mode or "free"].pattern)
        )
        cells = grid.lights
        fitting = [(cells.rows, cells.columns), (1, cells.area)]  # one long row is folded
        if drawn is not None and (drawn.rows, drawn.columns) in fitting:
            return replace(grid, lights=replace(cells, holes=cells.holes | drawn.holes))
        if isinstance(self.shape, Cells):
            raise contradiction("size", "the drawn shape")
        return grid


def contradiction(option: str, source: str) -> BadInput:
    cause = f"the choice of {option} contradicts {source}"
    return BadInput(cause, option=option, remedy="drop the choice made")
