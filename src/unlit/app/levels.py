"""What the Levels page asks."""

import time
from collections import Counter
from functools import lru_cache
from math import ceil
from typing import Literal, TypedDict

from unlit.app import views
from unlit.app.calls import Calls, Context, Slow, file_of_boards, working
from unlit.formats.describe import describe
from unlit.formats.options import Options
from unlit.formats.reader import read_text
from unlit.game import history
from unlit.game.admission import admitting
from unlit.game.archive import looks_exported
from unlit.game.history import Progress
from unlit.game.levels import Shelved, Source
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.pack import Pack

_HOUR = 3600
_COVER = (0.3, 0.6, 0.9)  # how far through a pack the levels on its cover are

_thumbnail = lru_cache(maxsize=512)(views.thumbnail)  # an open page asks again and again

LevelStanding = Literal["unplayed", "finished", "clean", "par"]  # par is clean and at par


class PackSummary(TypedDict):
    """A pack, and how far the player has got with it."""

    id: str
    source: Source
    title: str
    note: str | None
    count: int
    finished: int
    stars: int
    waiting: int


class CoveredPack(PackSummary):
    cover: list[views.Thumbnail]


class MapLevel(TypedDict):
    code: str
    number: int
    title: str | None
    par: int | None
    size: str
    standing: LevelStanding
    hoursToWait: int
    isUnfinished: bool
    thumbnail: views.Thumbnail


class OnwardLevel(TypedDict):
    """The level to go on with."""

    pack: str
    packTitle: str
    number: int
    code: str


class PackShelf(TypedDict):
    problem: str | None
    packs: list[CoveredPack]
    onward: OnwardLevel | None


class PackMap(TypedDict):
    problem: str | None
    pack: PackSummary
    levels: list[MapLevel]
    onward: OnwardLevel | None


class Added(TypedDict):
    pack: str


def shelf(context: Context) -> PackShelf:
    packs = list(context.shelf)
    progress = history.by_code(context.database, [code for pack in packs for code in pack.codes])

    def last_played(pack: Shelved) -> float:
        return max((progress[code].finished or 0 for code in pack.codes), default=0)

    onward = (_onward(pack, progress) for pack in sorted(packs, key=last_played, reverse=True))
    return {
        "problem": context.database.problem,
        "packs": [{**_summary(pack, progress), "cover": _cover(pack)} for pack in packs],
        "onward": next(filter(None, onward), None),
    }


def pack_map(context: Context, pack: str = "") -> PackMap:
    """The levels of one pack, which is the ladder unless another is named."""
    shelved = context.shelf.find(pack or "ladder")
    if shelved is None:
        raise BadInput("there is no such pack here; it may have been removed")
    progress = history.by_code(context.database, shelved.codes)
    levels: list[MapLevel] = [
        {
            "code": level.code,
            "number": number,
            "title": level.title,
            "par": level.par,
            "size": describe(level.layout.rules),
            "standing": _standing(progress[level.code]),
            "hoursToWait": _hours_to_wait(progress[level.code]),
            "isUnfinished": progress[level.code].is_unfinished,
            "thumbnail": _thumbnail(level.layout),
        }
        for number, level in enumerate(shelved.levels, 1)
    ]
    return {
        "problem": context.database.problem,
        "pack": _summary(shelved, progress),
        "levels": levels,
        "onward": _onward(shelved, progress),
    }


def add(context: Context, name: str, data: str) -> Slow[Added]:
    """`data` is a file in base 64."""
    content = file_of_boards(data)
    if looks_exported(content):
        raise BadInput("this is an export of records; import it on the Records page")
    pack = Pack.from_entries(read_text(content, Options(), name))
    document = yield from working(admitting(pack, name))
    return {"pack": context.shelf.add(document)}


def remove(context: Context, pack: str) -> dict[str, str]:
    context.shelf.remove(pack)
    return {}


def _summary(pack: Shelved, progress: dict[str, Progress]) -> PackSummary:
    standings = Counter(_standing(progress[code]) for code in pack.codes)
    return {
        "id": pack.id,
        "source": pack.source,
        "title": pack.title,
        "note": pack.note,
        "count": len(pack.levels),
        "finished": len(pack.levels) - standings["unplayed"],
        "stars": standings["par"],
        "waiting": sum(bool(_hours_to_wait(progress[code])) for code in pack.codes),
    }


def _cover(pack: Shelved) -> list[views.Thumbnail]:
    """Where each level has a goal of its own, it is the goals that are worth seeing."""
    chosen = {int(share * len(pack.levels)) for share in _COVER}
    layouts = [level.layout for index, level in enumerate(pack.levels) if index in chosen]
    goals = [Board(layout.rules, layout.rules.goals()[0]) for layout in layouts]
    are_pictures = not any(
        isinstance(each.rules.goal, str) or each.rules.is_walk for each in layouts
    )
    return list(map(_thumbnail, goals if are_pictures and len(set(goals)) > 1 else layouts))


def _onward(pack: Shelved, progress: dict[str, Progress]) -> OnwardLevel | None:
    """The first level that has never been finished."""
    for number, code in enumerate(pack.codes, 1):
        if _standing(progress[code]) == "unplayed":
            return {"pack": pack.id, "packTitle": pack.title, "number": number, "code": code}
    return None


def _standing(progress: Progress) -> LevelStanding:
    if progress.best_clean:
        return "par" if progress.best_clean == progress.par else "clean"
    return "finished" if progress.best_assisted else "unplayed"


def _hours_to_wait(progress: Progress) -> int:
    """Until a round can be clean again. A level that has its star has nothing to wait for."""
    if progress.assisted_until is None or _standing(progress) == "par":
        return 0
    return max(0, ceil((progress.assisted_until - time.time()) / _HOUR))


CALLS: Calls = {
    "levels": pack_map,
    "levels/shelf": shelf,
    "levels/add": add,
    "levels/remove": remove,
}
