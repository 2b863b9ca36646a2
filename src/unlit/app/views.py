"""What several pages are sent: puzzles, rounds and lessons.

Lights and buttons count from 0, in the order of their names. Nothing about a round holds its
solution.
"""

from datetime import date
from typing import NotRequired, TypedDict

from unlit.app.calls import Context
from unlit.app.forms import Form, form_of
from unlit.engine.chase import Walkthrough, can_chase, marked
from unlit.engine.eliminate import obstacle
from unlit.formats.describe import describe, one_line
from unlit.game import dailies, rounds, tutor
from unlit.game.levels import LevelInPack
from unlit.game.log import Word
from unlit.game.rounds import SavedRound
from unlit.model.board import Board
from unlit.model.cells import Cells
from unlit.model.drawing import Drawing, drawing_of
from unlit.model.modes import MODES
from unlit.model.rules import Rules
from unlit.model.shapes import Grid
from unlit.model.surfaces import Outline, Point
from unlit.model.walks import beside

_HALF_A_CELL = 0.5


class Spot(TypedDict):
    name: str
    x: float
    y: float


class ButtonSpot(Spot):
    changes: list[int]
    amounts: NotRequired[list[int]]  # left out where all are 1
    isLocked: NotRequired[bool]


class Upright(TypedDict):
    """A narrower drawing of a board."""

    width: float
    height: float
    lights: list[Spot]


class Footstep(TypedDict):
    to: int
    direction: str | None


class Walk(TypedDict):
    at: int | None
    exit: int | None
    once: bool
    steps: list[list[Footstep]]  # from each cell


class Puzzle(TypedDict):
    """Enough to draw a board and to show a press at once."""

    code: str
    name: str | None
    title: str
    line: str
    form: Form | None
    outline: Outline
    width: float
    height: float
    states: int
    symbols: list[str] | None
    twoWay: bool
    mode: str
    ownLight: list[int]  # with `stopsAtEnds`, what the mode's record says of a legal move
    stopsAtEnds: bool
    walk: NotRequired[Walk]
    goal: list[int | None] | None  # None for "all the same", and for a light that does not matter
    lights: list[Spot]
    buttons: list[ButtonSpot]
    holes: list[Spot]
    upright: Upright | None
    isGrid: bool
    hasOwnButtons: bool
    canChase: bool
    canEliminate: bool  # whether the Algebra page takes it


def puzzle(rules: Rules) -> Puzzle:
    shape, lights, drawing = rules.shape, rules.lights, drawing_of(rules.shape)
    holes = sorted(shape.holes) if isinstance(shape, Grid) else []
    view: Puzzle = {
        "code": Board(rules).code,
        "name": rules.name,
        "title": describe(rules),
        "line": one_line(rules),
        "form": form_of(rules),
        "outline": drawing.outline,
        "width": drawing.width,
        "height": drawing.height,
        "states": rules.states,
        "symbols": list(rules.symbols) if rules.symbols else None,
        "twoWay": rules.two_way,
        "mode": rules.mode,
        "ownLight": list(MODES[rules.mode].own_light),
        "stopsAtEnds": MODES[rules.mode].stops_at_ends,
        "goal": _goal(rules),
        "lights": [_spot(lights, place, drawing.lights) for place in lights.places],
        "buttons": _buttons(rules, drawing),
        "holes": [_spot(lights, place, drawing.lights) for place in holes],
        "upright": _upright(shape) if isinstance(shape, Grid) else None,
        "isGrid": isinstance(shape, Grid),
        "hasOwnButtons": drawing.buttons is not None,
        "canChase": can_chase(rules),
        "canEliminate": obstacle(rules) is None,
    }
    if rules.is_walk:
        view["walk"] = _walk(rules)
    return view


def _walk(rules: Rules) -> Walk:
    index = {place: number for number, place in enumerate(rules.lights.places)}
    return {
        "at": None if rules.at_place is None else index[rules.at_place],
        "exit": None if rules.exit_place is None else index[rules.exit_place],
        "once": rules.once,
        "steps": [
            [{"to": index[to], "direction": way} for to, way in beside(rules, place).items()]
            for place in index
        ],
    }


def _upright(grid: Grid) -> Upright | None:
    points = {}
    for place in [*grid.lights.places, *grid.holes]:
        centre = grid.surface.upright_centre(grid.lights, place)
        if centre is None:
            return None
        points[place] = round(centre[0] + _HALF_A_CELL, 3), round(centre[1] + _HALF_A_CELL, 3)
    width, height = (max(along) + _HALF_A_CELL for along in zip(*points.values(), strict=True))
    lights = [_spot(grid.lights, place, points) for place in grid.lights.places]
    return {"width": width, "height": height, "lights": lights}


def _goal(rules: Rules) -> list[int | None] | None:
    if rules.goal == "same":
        return None
    goal, ignored = rules.goals()[0], rules.ignored_places
    return [None if place in ignored else goal.at(place) for place in rules.lights.places]


def _buttons(rules: Rules, drawing: Drawing) -> list[ButtonSpot]:
    index = {place: number for number, place in enumerate(rules.lights.places)}
    buttons = []
    for place in rules.buttons.places:
        effects = rules.shape.effects(place)
        spot = _spot(rules.buttons, place, drawing.buttons or drawing.lights)
        changes = [index[light] for light, _ in effects]
        button = ButtonSpot(name=spot["name"], x=spot["x"], y=spot["y"], changes=changes)
        if any(amount != 1 for _, amount in effects):
            button["amounts"] = [amount for _, amount in effects]
        if place in rules.locked_places:
            button["isLocked"] = True
        buttons.append(button)
    return buttons


def _spot(cells: Cells, place: int, points: dict[int, Point]) -> Spot:
    x, y = points[place]
    return {"name": str(cells.name(place)), "x": x, "y": y}


class Thumbnail(TypedDict):
    outline: Outline
    width: float
    height: float
    cells: list[list[float]]  # the lights alone, each as its x, its y and its state


def thumbnail(board: Board) -> Thumbnail:
    drawing = drawing_of(board.rules.shape)
    cells = [
        [*drawing.lights[place], board.lights.at(place)] for place in board.rules.lights.places
    ]
    height = drawing.height
    if drawing.buttons is not None:
        height = max(y for _, y, _ in cells) + _HALF_A_CELL
    return {"outline": drawing.outline, "width": drawing.width, "height": height, "cells": cells}


class SavedFile(TypedDict):
    name: str
    text: str


class LevelView(TypedDict):
    """A level's place in its pack."""

    pack: str
    packTitle: str
    number: int
    count: int
    title: str | None
    note: str | None


def level_view(level: LevelInPack) -> LevelView:
    return {
        "pack": level.pack.id,
        "packTitle": level.pack.title,
        "number": level.number,
        "count": level.count,
        "title": level.title,
        "note": level.note,
    }


class DailyResult(TypedDict):
    """A day's first finish."""

    clicks: int
    assisted: bool
    streak: int  # as that day left it
    isReplay: bool  # whether the round that this comes with is a later one


class Finish(TypedDict):
    earlierBest: int | None  # clean if this round is clean, and assisted if it is assisted
    solutions: int | None
    pairs: list[tuple[int, int]]  # a button, and how many pairs of its presses cancelled
    daily: DailyResult | None


class Standing(TypedDict):
    """What changes as a round is played."""

    id: int | None  # None until the records hold the round
    presses: list[int]
    assisted: bool
    assistedUntil: float | None  # until when every round on this layout is assisted, in seconds
    bestClean: int | None
    bestAssisted: int | None
    finish: Finish | None
    problem: str | None


def standing(context: Context, saved: SavedRound) -> Standing:
    return {
        "id": saved.id,
        "presses": list(saved.presses),
        "assisted": saved.assisted,
        "assistedUntil": saved.assisted_until,
        "bestClean": saved.best_clean,
        "bestAssisted": saved.best_assisted,
        "finish": _finish(context, saved) if saved.is_finished else None,
        "problem": context.database.problem,
    }


def _finish(context: Context, saved: SavedRound) -> Finish:
    rules = saved.layout.rules
    pairs_cancel = rules.states == 2 and not rules.is_ordered
    return {
        "earlierBest": saved.earlier_best,
        "solutions": saved.solutions,
        "pairs": list(tutor.pairs(saved.presses).items()) if pairs_cancel else [],
        "daily": _daily_result(context, saved),
    }


def _daily_result(context: Context, saved: SavedRound) -> DailyResult | None:
    if saved.day is None:
        return None
    first = rounds.first_finish(context.database, saved.code) or saved
    return {
        "clicks": len(first.presses),
        "assisted": first.assisted,
        "streak": dailies.streak_on(context.database, date.fromisoformat(saved.day)),
        "isReplay": first.log != saved.log,
    }


class LoggedAction(TypedDict):
    action: int | Word
    time: float


class RoundLog(TypedDict):
    """One way that a round went. See `game/log.py`."""

    round: int
    actions: list[LoggedAction]
    assisted: bool
    touched: float
    isFinished: bool
    finish: Finish | None


def logs(context: Context, saved: SavedRound) -> list[RoundLog]:
    """The round's own log comes first, and then the others on its layout. None is empty."""
    return [
        {
            "round": one.id,
            "actions": [{"action": action, "time": time} for action, time in one.log.actions],
            "assisted": one.log.assisted,
            "touched": one.log.touched,
            "isFinished": one.is_finished,
            "finish": _finish(context, one) if one.is_finished else None,
        }
        for one in rounds.with_others(context.database, saved)
        if one.log.actions
    ]


class Opening(TypedDict):
    """All that the page needs to show a round."""

    code: str
    fragment: str  # for the address: the code, and the pack too where it is not the usual one
    puzzle: Puzzle
    heading: str
    layout: list[int]
    turn: int
    par: int | None  # None only for a link that a page has read by itself
    level: int | None
    nextLevel: str | None
    stop: LevelView | None  # the level, under the key that was released
    daily: str | None
    standing: Standing
    logs: list[RoundLog]


def opening(context: Context, saved: SavedRound, pack: str | None = None) -> Opening:
    """`pack` chooses, if the layout is in several."""
    level = context.shelf.locate(saved.code, pack)
    is_usual_pack = level is None or level == context.shelf.locate(saved.code)
    return {
        "code": saved.code,
        "fragment": saved.code if is_usual_pack else f"{saved.code}/{pack}",
        "puzzle": puzzle(saved.layout.rules),
        "heading": _heading(saved.layout.rules),
        "layout": saved.layout.lights.listed(),
        "turn": saved.layout.turn,
        "par": saved.par,
        "level": level.number if level else None,
        "nextLevel": level.next_code if level else None,
        "stop": level_view(level) if level else None,
        "daily": saved.day,
        "standing": standing(context, saved),
        "logs": logs(context, saved),
    }


def _heading(rules: Rules) -> str:
    if not isinstance(rules.shape, Grid):
        return "Custom wiring"  # its description would fill a phone's screen
    return f"Lights Out {describe(rules)}" if rules.is_classic else describe(rules)


class ChaseLine(TypedDict):
    bottom: str
    top: str
    applies: bool


class Lesson(TypedDict):
    """The tutor's, as the play page and the Learn page show it."""

    steps: list[tutor.Step]
    ending: str
    isNarrow: bool
    table: list[ChaseLine]
    shortForm: list[str]


def lesson(board: Board) -> Lesson:
    chase, steps, ending = tutor.lesson(board)
    return {
        "steps": steps,
        "ending": ending,
        "isNarrow": chase.table.is_narrow,
        "table": _chase_lines(chase),
        "shortForm": _short_form(board, chase),
    }


def _chase_lines(chase: Walkthrough) -> list[ChaseLine]:
    """A line for each bottom row where they are few, and otherwise for each bottom light."""
    table = chase.table
    if table.listing and table.is_narrow:
        return [
            {"bottom": bottom, "top": top, "applies": bottom == chase.bottom}
            for bottom, top in table.listing.items()
        ]
    lines: list[ChaseLine] = []
    for column, (_, top) in table.rules.items():
        one_light = "".join("1" if other == column else "0" for other in range(len(top)))
        lines.append({"bottom": one_light, "top": top, "applies": chase.bottom[column] == "1"})
    return lines


def _short_form(board: Board, chase: Walkthrough) -> list[str]:
    """The table as rules to remember, where a few of the bottom lights settle it."""
    cells, table = board.rules.lights, chase.table
    if not table.is_narrow or len(table.rules) == cells.columns:
        return []
    return [
        f"if {cells[column - cells.columns]} is lit, press {' and '.join(marked(top))}"
        for column, (_, top) in table.rules.items()
    ]
