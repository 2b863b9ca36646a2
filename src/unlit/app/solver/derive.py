"""The board on the solver page, derived from the rules that were chosen and the text brought.

There are three layers, and a later one wins: the rules that the user chose, those that the text
gives, and the user's changes to those. Where there are tries, they then give the wiring. Nothing
is kept between calls.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NotRequired, TypedDict, cast

from unlit.app import views
from unlit.app.calls import Context
from unlit.app.forms import Form, check_size, form_of, options_of, rules_of
from unlit.app.solver.brought import Source, entries
from unlit.app.solver.files import layout
from unlit.app.solver.learning import Learning, Learnt, learning_of, learnt_from
from unlit.app.solver.remarks import Remark, remark
from unlit.formats.describe import in_force
from unlit.formats.entries import Entry
from unlit.game import rounds
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.model.option_table import parse_size
from unlit.model.phrases import counted
from unlit.model.rules import Rules
from unlit.model.tries import MODES_WITH_TRIES

# The form's keys for the reader's options, where they differ.
_FORM_KEYS = {"goal": ("goal", "picture"), "two_way": ("twoWay",), "shape": ("shape", "holes")}


@dataclass(frozen=True)
class Candidate:
    board: Board | BadInput
    form: Form | None  # None for rules that the form cannot say
    from_text: tuple[str, ...] = ()  # keys of the form
    entry: Entry | None = None
    notes: tuple[BadInput, ...] = ()

    @property
    def title(self) -> str | None:
        return self.entry.title if self.entry else None

    @property
    def has_own_rules(self) -> bool:
        """Whether the text gave every rule, as a code or a wiring file does."""
        return bool(self.entry and ("rules" in self.entry.given or self.entry.tries))


class Derived(TypedDict):
    """It has a puzzle or a problem."""

    form: Form | None
    fromText: list[str]
    title: str | None
    isPack: bool
    notes: list[Remark]
    hasOwnRules: bool
    puzzle: NotRequired[views.Puzzle]
    inForce: NotRequired[str]  # the rules, in one sentence
    canTry: NotRequired[bool]  # whether tries could be made under these rules
    learnt: NotRequired[Learnt]
    lights: NotRequired[list[int]]
    turn: NotRequired[int]
    problem: NotRequired[Remark]


def derive(
    context: Context,
    chosen: Form,
    grid: Form | None = None,
    brought: Source | None = None,
    learning: Learning | None = None,
) -> Derived:
    """A board that was brought shows its solution, so its rounds are assisted from now on."""
    index = brought.get("index", 0) if brought else 0
    if index < 0:
        raise BadInput("'index' counts from 0")
    boards = list(islice(derived_boards(chosen, grid, brought), index + 2))
    shown = boards[min(index, len(boards) - 1)]
    reply: Derived = {
        "form": shown.form,
        "fromText": list(shown.from_text),
        "title": shown.title,
        "isPack": len(boards) > 1,
        "notes": [remark(note) for note in shown.notes],
        "hasOwnRules": shown.has_own_rules,
    }
    if isinstance(shown.board, BadInput):
        if brought and "picture" in brought:  # the user has seen no lines of text
            if not brought.get("text"):  # shown only once the panel has lost the picture
                gone = BadInput("this picture had not been read, and is not kept; choose it again")
                return reply | {"problem": remark(gone)}
            shown.board.line = shown.board.column = None
        elif brought and shown.board.option == "size" and not shown.board.choices:
            # The size that the user has chosen is offered once the text can be read at it.
            sized = derived_boards(chosen, grid, brought | {"takesSize": True})
            again = next(islice(sized, index, None), shown)
            if isinstance(again.board, Board) and again.form and "size" in again.form:
                shown.board.choices = (again.form["size"],)
        return reply | {"problem": remark(shown.board)}
    board = shown.board
    if shown.entry and shown.entry.tries:
        learning = learning_of(board, shown.entry.tries.tries)
    elif shown.has_own_rules:
        learning = None
    if learning:
        try:
            board, reply["learnt"] = learnt_from(board, learning)
        except BadInput as error:
            return reply | {"problem": remark(error)}
    if brought:
        rounds.show(context.database, board)
    can_try = shown.form is not None and board.rules.mode in MODES_WITH_TRIES
    return {**reply, **layout(board), "inForce": in_force(board.rules), "canTry": can_try}


def derived_boards(chosen: Form, grid: Form | None, brought: Source | None) -> Iterator[Candidate]:
    """Each board of the text, or the one dark board if there is no text."""
    try:
        if not brought:
            rules = rules_of(chosen)
            yield Candidate(Board(rules), _shown_form(chosen, rules))
        elif "wiring" in chosen:
            yield from _under_wiring(chosen, grid or {}, brought)
        elif "name" in chosen or "code" in chosen:
            yield from _under_fixed_rules(chosen, brought)
        else:
            yield from _under_grid(chosen, brought)
    except BadInput as error:
        yield Candidate(error, chosen)


def _shown_form(chosen: Form, rules: Rules) -> Form | None:
    is_whole = "name" in chosen or "code" in chosen
    return form_of(rules) if is_whole else {"states": rules.states, **chosen}


def _under_wiring(chosen: Form, grid: Form, brought: Source) -> Iterator[Candidate]:
    """One row lists the wiring's lights. So do the rows of its panel. Others are a grid, unless
    they could be either.
    """
    as_lights = next(_under_fixed_rules(chosen, brought))
    as_grid = next(_under_grid(grid, brought))
    cells = as_grid.board.rules.lights if isinstance(as_grid.board, Board) else None
    panel = rules_of(chosen).shape.panel
    is_grid = cells is not None and cells.rows > 1 and not (panel and panel.lights == cells)
    if brought.get("listsLights") or as_lights.from_text or not is_grid:
        yield from _under_fixed_rules(chosen, brought)
    elif isinstance(as_lights.board, Board):
        lights = counted(len(as_lights.board.rules.lights), "light")
        question = f"this text could be a grid, or the {lights} of your wiring. Which is it?"
        yield Candidate(BadInput(question, option="listsLights"), chosen)
    else:
        aside = BadInput("the text is a grid, so your wiring is set aside")
        for derived in _under_grid(grid, brought):
            yield replace(derived, notes=(aside, *derived.notes))


def _under_fixed_rules(chosen: Form, brought: Source) -> Iterator[Candidate]:
    """A handheld or a wiring has its own size, so plain rows give only the lights."""
    rules = rules_of(chosen)
    form = _shown_form(chosen, rules)
    for entry in entries(brought, options_of(chosen)):
        board = entry.board
        if entry.tries:
            yield _with_own_rules(replace(entry, doubts=()), entry.tries.frame, brought)
            continue
        if isinstance(board, Board) and (board.rules != rules or "rules" in entry.given):
            yield _with_own_rules(entry, board, brought)
            continue
        if isinstance(board, BadInput) and board.option in (None, "size"):
            board.option = "kind"
        yield Candidate(board, form, entry=entry, notes=entry.doubts)


def _under_grid(chosen: Form, brought: Source) -> Iterator[Candidate]:
    if states := brought.get("picture", {}).get("states"):
        chosen = chosen | {"states": states, "symbols": []}
    options = options_of(chosen)
    if brought.get("takesSize"):
        options = replace(options, size=parse_size(chosen.get("size", "")))
    for entry in entries(brought, options):
        if entry.tries:
            yield _with_own_rules(replace(entry, doubts=()), entry.tries.frame, brought)
        elif isinstance(entry.board, BadInput):
            yield Candidate(entry.board, chosen, entry=entry)
        elif "rules" in entry.given:
            yield _with_own_rules(entry, entry.board, brought)
        else:
            yield _with_chosen_rules(entry, entry.board, chosen, brought)


def _with_own_rules(entry: Entry, board: Board, brought: Source) -> Candidate:
    form = form_of(board.rules)
    derived = Candidate(board, form, tuple(form or ["code"]), entry, entry.doubts)
    try:
        check_size(board.rules.shape)
    except BadInput as error:
        return Candidate(error, None, entry=entry)
    changes = brought.get("changes", {})
    if form is None or not changes:
        return derived
    if changes.get("symbols"):
        del form["states"]  # the symbols count them
    return under_form(derived, board, form | changes)


def _with_chosen_rules(entry: Entry, board: Board, chosen: Form, brought: Source) -> Candidate:
    """What the user drew on a board of one size says nothing about a board of another."""
    read = form_of(board.rules)
    assert read is not None
    if chosen.get("shape") == "row":
        read["size"] = str(board.rules.lights.columns)
    given = entry.given - {"size"} if brought.get("takesSize") else entry.given
    if "picture" in brought:
        given |= {"states"}
    keys = tuple(key for option in sorted(given) for key in _FORM_KEYS.get(option, (option,)))
    from_text = cast(Form, {key: value for key, value in read.items() if key in keys})
    derived = Candidate(board, chosen, tuple(from_text), entry, entry.doubts)

    fits = chosen.get("size") in (read["size"], brought.get("changes", {}).get("size"))
    own = (
        chosen
        if fits
        else chosen | {"holes": [], "locked": [], "picture": [], "at": None, "exit": None}
    )
    form = own | from_text | brought.get("changes", {})
    if not fits and form.get("goal") == "picture" and "picture" not in from_text:
        cause = f"your goal was drawn for {chosen.get('size')}, and this board is {read['size']}"
        return replace(derived, board=BadInput(cause, option="picture"), form=form)
    return under_form(derived, board, form)


def under_form(derived: Candidate, board: Board, form: Form) -> Candidate:
    """The same lights, by name, under the rules of a form."""
    try:
        rules = rules_of(form)
    except BadInput as error:
        return replace(derived, board=error, form=form)
    lit = {str(name): min(state, rules.states - 1) for name, state in board.lights.items()}
    kept = {name: state for name, state in lit.items() if name in rules.lights}
    notes = derived.notes
    if lost := [name for name in form.get("holes") or () if name in lit]:
        cause = f"you have removed {', '.join(lost)}, which was read as lit"
        notes += (BadInput(cause, option="holes"),)
    turn = board.turn if rules.mode == board.rules.mode else 0
    return replace(
        derived, board=Board(rules, kept, turn=turn), form=_shown_form(form, rules), notes=notes
    )
