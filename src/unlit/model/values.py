"""A number for each cell: the states of lights, the presses of buttons, the weights of a proof."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, Any, TypeAlias

from unlit.model import alphabet
from unlit.model.cells import Cells, Name
from unlit.model.errors import BadInput, whole_number
from unlit.model.phrases import quoted

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
Packed: TypeAlias = bytes | bytearray  # never changed once shared; a bytearray saves a copy

SHOWN_CELLS = 10_000  # above this, `repr` and notebooks give a summary

TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")
_CHUNK = 1 << 20  # bytes to turn into one integer, so that a huge board is never copied whole

# Text as `draw` writes it, a mapping by name, a flat list or a list of rows.
Picture: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]


def stride(cells: Cells, states: int) -> int:
    """The bytes that one row takes."""
    return (cells.columns + 7) // 8 if states == 2 else cells.columns


def clear_padding(data: bytearray, cells: Cells) -> bytearray:
    """Zero the spare bits at the end of each two-state row, in place."""
    size, inside = stride(cells, 2), 255 << (-cells.columns % 8)
    data[size - 1 :: size] = bytes(byte & inside for byte in data[size - 1 :: size])
    return data


@dataclass(frozen=True, eq=False, repr=False)
class Values(Mapping[Name, int]):
    """A read-only mapping from name to value that leaves the zeros out.

    `data` holds whole rows. With two states a cell is a bit, laid out as in a PBM file; with
    more it is a byte. Holes and padding are zero.
    """

    cells: Cells
    states: int
    data: Packed

    @classmethod
    def pack(cls, cells: Cells, states: int, unpacked: Packed) -> "Values":
        """From one byte for each place."""
        if states > 2:
            return cls(cells, states, bytes(unpacked))
        width, size, padding = cells.columns, stride(cells, 2), -cells.columns % 8
        digits = unpacked.translate(TO_DIGITS)
        rows = (int(digits[at : at + width], 2) << padding for at in range(0, cells.area, width))
        return cls(cells, 2, b"".join(row.to_bytes(size) for row in rows))

    @classmethod
    def at_places(cls, cells: Cells, states: int, values: Iterable[tuple[int, int]]) -> "Values":
        size = stride(cells, states)
        data = bytearray(size * cells.rows)
        for place, value in values:
            if states > 2:
                data[place] = (data[place] + value) % states
            elif value % 2:
                row, column = divmod(place, cells.columns)
                data[row * size + column // 8] ^= 128 >> column % 8
        return cls(cells, states, bytes(data))

    @classmethod
    def filled(cls, cells: Cells, states: int, value: int) -> "Values":
        if cells.holes:
            return cls.at_places(cells, states, ((place, value) for place in cells.places))
        row = cls.pack(Cells(1, cells.columns), states, bytes([value]) * cells.columns)
        return cls(cells, states, row.data * cells.rows)

    @classmethod
    def of(
        cls, cells: Cells, states: int, picture: Picture, symbols: Sequence[str] | None = None
    ) -> "Values":
        """From text as `draw` writes it, a mapping by name, a flat list or a list of rows."""
        if type(picture) is Values and (picture.cells, picture.states) == (cells, states):
            return picture
        given = states_by_place(cells, states, picture, symbols)
        known = [(place, state) for place, state in given.items() if state is not None]
        if len(known) < len(given):
            raise BadInput("only a goal may have lights that do not matter")
        return cls.at_places(cells, states, known)

    def at(self, place: int) -> int:
        if self.states > 2:
            return self.data[place]
        row, column = divmod(place, self.cells.columns)
        return self.data[row * stride(self.cells, 2) + column // 8] >> (7 - column % 8) & 1

    def row(self, row: int) -> bytes:
        """One byte for each place in a row."""
        size = stride(self.cells, self.states)
        data = self.data[row * size : (row + 1) * size]
        if self.states > 2:
            return bytes(data)
        digits = f"{int.from_bytes(data):0{size * 8}b}"[: self.cells.columns]
        return digits.encode().translate(FROM_DIGITS)

    def unpacked(self) -> bytes:
        """One byte for each place."""
        return b"".join(map(self.row, range(self.cells.rows)))

    def listed(self) -> list[int]:
        """Every cell's value, zeros included, in the order of the names."""
        values = self._every_place()
        return [values[place] for place in self.cells.places]

    def by_place(self) -> Iterator[tuple[int, int]]:
        """The places that are not zero, with their values."""
        for row in range(self.cells.rows):
            values = self.row(row)
            yield from compress(enumerate(values, row * self.cells.columns), values)

    def total(self) -> int:
        return len(self) if self.states == 2 else sum(self.data)

    def plus(self, other: "Values", times: int = 1) -> "Values":
        """Cell by cell, modulo the number of states."""
        if self.states > 2:
            pairs = zip(self.data, other.data, strict=True)
            sums = bytes((a + times * b) % self.states for a, b in pairs)
            return Values(self.cells, self.states, sums)
        if times % 2 == 0:
            return self
        data = bytearray()
        for mine, theirs in zip(self._chunks(), other._chunks(), strict=True):
            data += (int.from_bytes(mine) ^ int.from_bytes(theirs)).to_bytes(len(mine))
        return Values(self.cells, 2, data)

    def on(self, cells: Cells) -> "Values":
        """The same values, in order, on as many other cells."""
        return Values.at_places(cells, self.states, zip(cells.places, self.listed(), strict=True))

    def without(self, places: Iterable[int]) -> "Values":
        """With 0 at some places."""
        found = [(place, self.at(place)) for place in places]
        return self.plus(Values.at_places(self.cells, self.states, found), -1) if found else self

    def dot(self, other: "Values") -> int:
        """The sum of the products, modulo the number of states."""
        if self.states > 2:
            return sum(map(int.__mul__, self.data, other.data)) % self.states
        pairs = zip(self._chunks(), other._chunks(), strict=True)
        return sum((int.from_bytes(a) & int.from_bytes(b)).bit_count() for a, b in pairs) % 2

    def draw(
        self,
        between_rows: str = "\n",
        symbols: Sequence[str] | None = None,
        ignored: Iterable[int] = (),
    ) -> str:
        """By default `#` and `.` for two states, digits for more, and `_` for a hole."""
        symbols = symbols or alphabet.usual_symbols(self.states)
        drawn = [symbols[value] for value in self.unpacked()]
        for hole in self.cells.holes:
            drawn[hole] = alphabet.HOLE
        for place in ignored:
            drawn[place] = alphabet.ANY
        gap = " " if alphabet.need_gaps(symbols) else ""
        width = self.cells.columns
        return between_rows.join(
            gap.join(drawn[at : at + width]) for at in range(0, len(drawn), width)
        )

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """Rows and columns, with 0 in a hole. Cells with labels, as in a wiring, make a vector."""
        import numpy  # whoever asks has loaded it already

        if copy is False:
            raise ValueError("the values are packed, so an array of them is always a copy")
        array = numpy.array(self._every_place(), dtype=int if dtype is None else dtype)
        if self.cells.labels is not None:
            return array
        return array.reshape(self.cells.rows, self.cells.columns)

    def _every_place(self) -> Sequence[int]:
        return memoryview(self.unpacked())  # NumPy would take bytes for text

    def _chunks(self) -> Iterator[Packed]:
        return (self.data[at : at + _CHUNK] for at in range(0, len(self.data), _CHUNK))

    def __getitem__(self, name: Name) -> int:
        place = self.cells.find(name)
        if place is None or not (value := self.at(place)):
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[Name]:
        return (self.cells.name(place) for place, _ in self.by_place())

    def __len__(self) -> int:
        if self.states > 2:
            return len(self.data) - self.data.count(0)
        return sum(int.from_bytes(chunk).bit_count() for chunk in self._chunks())

    def __bool__(self) -> bool:
        return any(chunk.count(0) < len(chunk) for chunk in self._chunks())

    def __eq__(self, other: object) -> bool:
        if type(self) is Values and type(other) is Values:
            return (self.cells, self.states, self.data) == (other.cells, other.states, other.data)
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(bytes(self.data))

    def __repr__(self) -> str:
        if self.cells.area > SHOWN_CELLS:
            return f"<{len(self):,} of {len(self.cells):,} cells>"
        return repr(dict(self))


@dataclass(frozen=True, eq=False, repr=False)
class Tally(Values):
    """Presses as they are made: a backward one counts as -1, and nothing wraps round.

    `data` still holds them modulo the states, which is all that their effect depends on.
    """

    times: tuple[int, ...]  # by place

    @classmethod
    def count(cls, cells: Cells, states: int, presses: Iterable[tuple[int, int]]) -> "Tally":
        times = [0] * cells.area
        for place, more in presses:
            times[place] += more
        return cls(cells, states, Values.at_places(cells, states, enumerate(times)).data, (*times,))

    def at(self, place: int) -> int:
        return self.times[place]

    def _every_place(self) -> Sequence[int]:
        return self.times

    def by_place(self) -> Iterator[tuple[int, int]]:
        return compress(enumerate(self.times), self.times)

    def total(self) -> int:
        return sum(map(abs, self.times))

    def __len__(self) -> int:
        return len(self.times) - self.times.count(0)

    def __bool__(self) -> bool:
        return any(self.times)


def states_by_place(
    cells: Cells, states: int, picture: Picture, symbols: Sequence[str] | None = None
) -> dict[int, int | None]:
    """A number is a state, and text is a state's symbol. None is a light that does not matter."""
    if isinstance(picture, Mapping):
        given = _by_name(cells, picture)
    elif isinstance(picture, str):
        given = _in_order(cells, _drawn(picture, states, symbols))
    elif isinstance(picture, Iterable) and not isinstance(picture, Set):
        given = _in_order(cells, picture)
    else:
        raise BadInput(f"lights are text, rows, a list or a mapping, not {quoted(picture)}")
    named = alphabet.meanings(states, symbols) if symbols else {}

    def state_of(place: int, value: object) -> int | None:
        what = f"the state of {quoted(cells.name(place))}"
        if isinstance(value, str):
            if value.lower() in (alphabet.ANY, alphabet.ANY_WORD):
                return None
            if alphabet.folded(value) in named:
                return named[alphabet.folded(value)]
            if symbols:
                raise BadInput(f"{what} must be one of {', '.join(symbols)}, not {quoted(value)}")
        return whole_number(what, value, 0, states - 1)

    return {place: state_of(place, value) for place, value in given.items()}


def _by_name(cells: Cells, picture: Mapping[Any, object]) -> dict[int, object]:
    given = {}
    for name, value in picture.items():
        place = cells.place(name, "light")
        if place in given:
            raise BadInput(f"the light {quoted(name)} is given twice")
        given[place] = value
    return given


def _drawn(text: str, states: int, symbols: Sequence[str] | None) -> list[list[int | str]]:
    if not symbols:
        alphabet.check_one_lit_symbol(text)
    meanings: dict[str, int | str] = {alphabet.ANY: alphabet.ANY}
    meanings |= alphabet.meanings(states, symbols)
    written = symbols or alphabet.usual_symbols(states)
    try:
        return [
            [meanings[cell] for cell in alphabet.cells_of(row, written)]
            for row in alphabet.drawn_rows(text)
        ]
    except KeyError as error:
        known = ", ".join(symbols) if symbols else f"{states} states"
        raise BadInput(f"{quoted(error.args[0])} is not one of {known}") from None


def _without_holes(cells: Cells, items: list[object]) -> list[object]:
    """An array has a 0 in each hole."""
    for hole in sorted(cells.holes):
        if items[hole] != 0:
            raise BadInput(f"{cells.name(hole)} is a hole, so it cannot hold {quoted(items[hole])}")
    return [items[place] for place in cells.places]


def _in_order(cells: Cells, picture: Iterable[object]) -> dict[int, object]:
    items = list(picture)
    rows = [
        list(item) for item in items if isinstance(item, Iterable) and not isinstance(item, str)
    ]
    if rows:
        lengths = [len(row) for row in rows]
        fills_holes = bool(cells.holes) and lengths == [cells.columns] * cells.rows
        if len(rows) != len(items) or not (fills_holes or lengths == cells.row_lengths):
            raise BadInput(f"the rows do not fit a board of {cells.rows}x{cells.columns}")
        items = [item for row in rows for item in row]
        if fills_holes:
            items = _without_holes(cells, items)
    if len(items) != len(cells):
        raise BadInput(f"{len(items)} states were given for {len(cells)} lights")
    # Arrays of booleans or of floats hold these two.
    whole = (int(bool(item)) if item in (False, True) else item for item in items)
    return dict(zip(cells.places, whole, strict=True))
