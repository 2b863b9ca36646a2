"""An elimination, written out for a student: the system, the steps and the result."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from unlit.formats.describe import describe, one_line
from unlit.formats.markup import Block, Folded, Heading, Items, Table
from unlit.model.answers import listing
from unlit.model.cells import column_name
from unlit.model.elimination import Elimination, Row
from unlit.model.phrases import counted
from unlit.model.values import Values

_MOST_ROWS_TO_REPEAT = 10  # a larger matrix is shown only at the start and at the end


def blocks(work: Elimination, title: str | None = None) -> Iterator[Block]:
    yield Heading(title or f"The algebra of a board ({describe(work.board.rules)})", 1)
    yield from _board(work)
    yield Heading("The equations", 2)
    yield from _system(work)
    yield Heading("The steps", 2)
    if work.steps:
        yield (
            "No step changes the solutions. The aim is that each row starts with a pivot: a 1 "
            "that is alone in its column."
        )
        yield Folded(counted(len(work.steps), "step"), list(_steps(work)))
    else:
        yield "The matrix is already reduced."
    yield Heading("The result", 2)
    yield _matrix(work, work.stages[-1], len(work.pivots))
    yield from _solutions(work) if work.proof is None else _contradiction(work)
    if work.free:
        yield Heading("Quiet patterns", 2)
        yield (
            "Each free button has a set of presses that changes nothing. They are a basis of the "
            "null space."
        )
        for button, pattern in zip(work.free, work.quiet_patterns, strict=True):
            yield from _drawn(f"The pattern of {button}", pattern)


def remarks(work: Elimination) -> list[str]:
    """What sets these equations apart from a plain board's."""
    rules, found = work.board.rules, []
    if rules.symbols:
        numbers = (f"{symbol} as {state}" for state, symbol in enumerate(rules.symbols))
        found.append(f"Count {', '.join(numbers)}.")
    if rules.locked:
        found.append(f"A locked button has no column: {_names(rules.locked)}.")
    if rules.ignored:
        found.append(f"A light that does not matter has no row: {_names(rules.ignored)}.")
    if rules.goal == "same" and work.shortest:
        state = work.target.listed()[0]
        found.append(
            f"The lights may all end in any one state. These equations are for {state}, which the "
            "best solution reaches."
        )
    elif rules.goal == "same":
        found.append(
            "The lights may all end in any one state. These equations are for 0, and the solver "
            "finds that no other can be reached either."
        )
    if rules.two_way:
        found.append(
            f"A backward press counts as {rules.states - 1} presses in the equations, but as one "
            "in the length of a solution."
        )
    return found


def _board(work: Elimination) -> Iterator[Block]:
    rules = work.board.rules
    yield " ".join([one_line(rules), *remarks(work)])
    is_on_off = rules.states == 2 and not rules.symbols
    yield from _states(
        "The board, with 1 for a lit light" if is_on_off else "The board", work.board.lights
    )
    if isinstance(rules.goal, Values):
        yield from _states("The goal", rules.goal, rules.ignored_places)


def _system(work: Elimination) -> Iterator[Block]:
    states = work.board.rules.states
    meaning = "A button's name stands for the number of times that it is pressed."
    if work.unknowns != list(map(str, work.buttons)):
        pairs = (f"{x} for {button}" for x, button in zip(work.unknowns, work.buttons, strict=True))
        meaning = (
            f"Each unknown is the number of times that a button is pressed: {'; '.join(pairs)}."
        )
    yield (
        f"{meaning} Each light gives an equation: what the presses add to it must be the change "
        f"that it needs. All sums are modulo {states}, so {states - 1} + 1 = 0."
    )
    rows = zip(work.lights, work.stages[0], strict=True)
    yield Items([f"Light {light}: {_equation(work, row)}" for light, row in rows])
    yield (
        "The matrix holds the same numbers, with a row for each light and a column for each button."
    )
    yield _matrix(work, work.stages[0], 0)


def _steps(work: Elimination) -> Iterator[Block]:
    sentences = list(work.sentences())

    def pivot_row(index: int) -> int:
        kind, row, other, *_ = work.steps[index]
        return int(other if kind == "add" else row)

    for pivot, group in groupby(range(len(work.steps)), pivot_row):
        indices, lines = list(group), []
        for index in indices:
            changed = work.steps[index][1]
            equation = _equation(work, work.stages[index + 1][changed])
            lines.append(f"{sentences[index]} Row {changed + 1} now says {equation}.")
        yield Heading(f"Column {work.unknowns[work.pivots[pivot]]}", 3)
        yield Items(lines, indices[0] + 1)
        done = indices[-1] + 1
        if len(work.lights) <= _MOST_ROWS_TO_REPEAT and done < len(work.steps):
            yield _matrix(work, work.stages[done], pivot + 1)


def _solutions(work: Elimination) -> Iterator[Block]:
    states, presses, best = work.board.rules.states, work.presses, work.shortest
    assert presses is not None
    assert best is not None
    free = {column: work.unknowns[column] for column in work.free_columns}
    if free:
        yield (
            f"The rank is {len(work.pivots)}. A button with no pivot is free: "
            f"{_names(free.values())}. Any choice for the free buttons settles the others, "
            f"so there are {states ** len(free):,} solutions."
        )
    else:
        yield "Every button has a pivot, so there is exactly one solution."
    lines = []
    for pivot, row in zip(work.pivots, work.stages[-1], strict=False):
        terms = _terms((-row.entries[column] % states, name) for column, name in free.items())
        if row.change or not terms:
            terms.insert(0, str(row.change))
        lines.append(f"{work.unknowns[pivot]} = {' + '.join(terms)}")
    if lines:
        yield Items(lines)
    if free and presses.data != best.presses.data:
        yield from _drawn("With the free buttons left alone", presses)
    if free:
        chosen = zip(free.values(), work.free, strict=True)
        choice = ", ".join(f"{x} = {best.presses.get(name, 0) % states}" for x, name in chosen)
        yield from _drawn(f"The best, with {choice}", best.presses)
    else:
        yield from _drawn("The solution", best.presses)
    yield f"That is {best.verdict}."


def _contradiction(work: Elimination) -> Iterator[Block]:
    number, row = next(each for each in enumerate(work.stages[-1], 1) if each[1].is_contradiction)
    proof = work.proof_from(row)
    yield f"Row {number} says 0 = {row.change}, which is false, so there is no solution."
    yield from _drawn("That row is the sum of these lights' equations", proof.weights)
    yield str(proof)


def _matrix(work: Elimination, rows: list[Row], pivots: int) -> Table:
    """The first so many pivots are marked."""
    body = [[*map(str, (n, *row.entries, row.change))] for n, row in enumerate(rows, 1)]
    marked = [(row, column + 1) for row, column in enumerate(work.pivots[:pivots], 1)]
    return Table([["", *work.unknowns, "="], *body], is_augmented=True, marked=marked)


def _equation(work: Elimination, row: Row) -> str:
    terms = _terms(zip(row.entries, work.unknowns, strict=True))
    return f"{' + '.join(terms) or 0} = {row.change}"


def _terms(amounts: Iterable[tuple[int, str]]) -> list[str]:
    return [name if amount == 1 else f"{amount}·{name}" for amount, name in amounts if amount]


def _names(names: Iterable[object]) -> str:
    return ", ".join(map(str, names))


def _drawn(caption: str, values: Values) -> Iterator[Block]:
    yield f"{caption}: {listing(values) or 'no presses'}."
    if values and values.cells.labels is None:
        yield _grid(values, {place: "." for place in values.cells.places if not values.at(place)})


def _states(caption: str, values: Values, ignored: Iterable[int] = ()) -> Iterator[Block]:
    cells, hidden = values.cells, dict.fromkeys(ignored, "?")
    if cells.labels is None:
        yield f"{caption}:"
        yield _grid(values, hidden)
    else:
        states = (f"{cells.name(at)} = {hidden.get(at, values.at(at))}" for at in cells.places)
        yield f"{caption}: {_names(states)}."


def _grid(values: Values, instead: dict[int, str]) -> Table:
    cells, instead = values.cells, instead | dict.fromkeys(values.cells.holes, "")
    shown = [instead.get(place, str(values.at(place))) for place in range(cells.area)]
    starts = enumerate(range(0, cells.area, cells.columns), 1)
    rows = [[str(number), *shown[at : at + cells.columns]] for number, at in starts]
    return Table([["", *map(column_name, range(cells.columns))], *rows])
