"""What the pages can show before any engine has answered: the app's own replies to a newcomer.

The first board comes with the document. The static site also has the rest, in small files, which
`js/prepared.js` fetches. They know nothing of the player, so the pages ask again once they can.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from functools import cache
from typing import Any, TypedDict, TypeVar

from unlit.app import App, picker
from unlit.app.calls import Context
from unlit.app.views import Opening, Puzzle, opening
from unlit.game import dealer, rounds
from unlit.game.database import Database
from unlit.game.levels import Shelf, Shelved, ShelvedLevel
from unlit.model.board import Board
from unlit.model.rules import Rules
from unlit.model.values import stride

T = TypeVar("T")

_YEARS_BACK, _YEARS_AHEAD = 1, 3  # whole years, so that tomorrow's build is the same release
_LEVELS_A_FILE, _RULES_A_FILE = 20, 6
_TAIL = 4  # characters, which hold most of a code's checksum
_SIDES, _SQUARES = range(2, 9), range(2, 13)  # of the classic boards that count as common
_LEARNT_SIZES, _CHASED_SIZE = range(2, 20), 5  # as on the Learn page


class LevelsEntry(TypedDict):
    pack: str
    tails: list[str]  # of its codes, which can be long
    file: str


class LevelsFile(TypedDict):
    """Levels share their rules, so each opening has only the code of its puzzle."""

    puzzles: dict[str, Puzzle]
    openings: list[Any]


class RulesEntry(TypedDict):
    """Codes of these rules are the same as `code` in their first `bits` bits."""

    code: str
    bits: int
    file: str


class CommonRules(TypedDict):
    opening: Opening  # of any layout
    lightBits: list[int]  # where each light's state begins in a code


class PreparedDaily(TypedDict):
    code: str
    par: int


class PreparedIndex(TypedDict):
    replies: dict[str, str]  # the file for a call's name, a space, and its request
    levels: list[LevelsEntry]  # in the order of the shelf
    rules: list[RulesEntry]
    dailies: dict[str, str]  # the file for a year, which has each by its day


def first_opening(packs: Sequence[str] = ()) -> Opening:
    with closing(Database(None)) as database:
        context = Context(database, Shelf(database, packs))
        return _opening(context, context.shelf.first_layout())


def prepare(packs: Sequence[str], this_year: int) -> dict[str, bytes]:
    """Files of JSON, by name. `index.json` says what is in the others."""
    files: dict[str, bytes] = {}

    def file(kind: str, content: object) -> str:
        name = f"{len(files)}-{kind}.json"
        files[name] = _json(content).encode()
        return name

    index = PreparedIndex(replies={}, levels=[], rules=[], dailies={})
    with closing(Database(None)) as database:
        context = Context(database, Shelf(database, packs))
        for name, request, reply in _replies(App(database, packs)):
            index["replies"][f"{name} {_json(request)}"] = file("reply", reply)
        for pack in context.shelf:
            for levels in _batches(pack.levels, _LEVELS_A_FILE):
                name = file("levels", _levels_file(context, pack, levels))
                tails = [level.code[-_TAIL:] for level in levels]
                index["levels"].append({"pack": pack.id, "tails": tails, "file": name})
        for batch in _batches(_common_rules(context), _RULES_A_FILE):
            by_code = {Board(rules).code: _described(context, rules) for rules in batch}
            name = file("rules", by_code)
            for code, common in by_code.items():
                index["rules"].append({"code": code, "bits": common["lightBits"][0], "file": name})
    for year in range(this_year - _YEARS_BACK, this_year + _YEARS_AHEAD + 1):
        index["dailies"][str(year)] = file("dailies", _dailies(year))
    return files | {"index.json": _json(index).encode()}


def _opening(
    context: Context, layout: Board, par: int | None = None, pack: str | None = None
) -> Opening:
    """What `round/start` tells a newcomer, but with no id, since no records hold the round yet."""
    measure = dealer.Measure(par, None) if par else None
    reply = opening(context, rounds.start(context.database, layout, measure), pack)
    reply["standing"]["id"] = None
    return reply


def _replies(app: App) -> list[tuple[str, object, object]]:
    """What the Levels page and the Learn page ask as they open."""
    replies: list[tuple[str, object, object]] = []

    def ask(name: str, **request: object) -> Any:
        *_, answer = app.call(name, request)
        replies.append((name, request, answer))
        return answer

    for pack in ask("levels/shelf")["packs"]:
        ask("levels", pack=pack["id"])
    facts = {size: ask("learn/facts", size=size) for size in _LEARNT_SIZES}
    chased = facts[_CHASED_SIZE]
    ask("learn/lesson", rules={"code": chased["puzzle"]["code"]}, lights=chased["practice"])
    for example in ask("learn/ordered"):
        ask("learn/order", mode=example["puzzle"]["mode"], presses=[])
    return replies


def _levels_file(context: Context, pack: Shelved, levels: Sequence[ShelvedLevel]) -> LevelsFile:
    openings = [_opening(context, level.layout, level.par, pack.id) for level in levels]
    return {
        "puzzles": {one["puzzle"]["code"]: one["puzzle"] for one in openings},
        "openings": [{**one, "puzzle": one["puzzle"]["code"]} for one in openings],
    }


def _common_rules(context: Context) -> list[Rules]:
    """Classic boards of the usual sizes, and the picker's ready-made games."""
    games = picker.handhelds(context) + picker.ordered_games(context)
    common = [
        *(Rules.grid(side) for side in _SQUARES),
        *(Rules.grid(rows, columns) for rows in _SIDES for columns in _SIDES),
        *(Rules.named(game["name"], mode=game.get("mode", "free")) for game in games),
    ]
    return list({Board(rules).code: rules for rules in common}.values())


def _described(context: Context, rules: Rules) -> CommonRules:
    cells = rules.lights
    example = Board(rules, [1] + [0] * (len(cells) - 1))
    # A code is base 32, and its bytes end with the lights, by whole rows, and two of checksum.
    code_bytes = 5 * len(example.code.partition("-")[2]) // 8
    start = 8 * (code_bytes - len(example.lights.data) - 2)
    row_bits, cell_bits = 8 * stride(cells, rules.states), 1 if rules.states == 2 else 8
    spots = (divmod(place, cells.columns) for place in cells.places)
    any_layout = _opening(context, example, par=1)
    any_layout.update({"par": None, "level": None, "nextLevel": None, "stop": None})
    return {
        "opening": any_layout,
        "lightBits": [start + row * row_bits + column * cell_bits for row, column in spots],
    }


@cache
def _dailies(year: int) -> dict[str, PreparedDaily]:
    first, end = date(year, 1, 1).toordinal(), date(year + 1, 1, 1).toordinal()
    return {
        day.isoformat(): {"code": dealer.daily(day).code, "par": dealer.daily_par(day)}
        for day in map(date.fromordinal, range(first, end))
    }


def _batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _json(content: object) -> str:
    """As `JSON.stringify` writes a request."""
    return json.dumps(content, separators=(",", ":"))
