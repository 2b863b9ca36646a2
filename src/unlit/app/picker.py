"""What the picker of a new game asks."""

from typing import NotRequired, TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context
from unlit.app.forms import Form, rules_of
from unlit.engine.deal import deal
from unlit.game import dealer
from unlit.model.catalogue import HANDHELDS
from unlit.model.modes import MODES
from unlit.model.rules import Rules

_BOARDS_FOR_ORDERED_MODES = {
    "classic": ("5×5", "A press flips a light and its neighbours."),
    "deluxe": ("Deluxe", "On 6×6, a press flips a light and its neighbours."),
    "deluxe-x": ("Deluxe diagonal", "On 6×6, a press flips a light and its diagonal neighbours."),
}


class ReadyMade(TypedDict):
    name: str  # of a handheld
    mode: NotRequired[str]
    title: str
    line: str
    thumbnail: views.Thumbnail


class Preview(TypedDict):
    puzzle: views.Puzzle
    obstacle: str | None  # why the rules make no game


def handhelds(_: Context) -> list[ReadyMade]:
    return [_game(name, handheld.title, handheld.summary) for name, handheld in HANDHELDS.items()]


def ordered_games(_: Context) -> list[ReadyMade]:
    return [
        _game(name, f"{mode.label}, {board_title}", line) | {"mode": mode.name}
        for mode in MODES.values()
        if mode.own_light
        for name, (board_title, line) in _BOARDS_FOR_ORDERED_MODES.items()
    ]


def _game(name: str, title: str, line: str) -> ReadyMade:
    example = deal(Rules.named(name), seed="thumbnail")
    return {"name": name, "title": title, "line": line, "thumbnail": views.thumbnail(example)}


def preview(_: Context, rules: Form) -> Preview:
    chosen = rules_of(rules)
    return {"puzzle": views.puzzle(chosen), "obstacle": dealer.obstacle(chosen)}


CALLS: Calls = {
    "picker/handhelds": handhelds,
    "picker/ordered-games": ordered_games,
    "picker/preview": preview,
}
