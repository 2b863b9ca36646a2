"""The packs that can be played. Progress is kept by layout, so a shipped level never changes."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from importlib.resources import files
from typing import Literal, TypeAlias

from unlit.formats.code import decode
from unlit.game.database import Database
from unlit.game.dealer import MOST_LIGHTS
from unlit.game.store.queries import Store
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import BadInput
from unlit.pack import Pack

# The files in packs/, in the order in which the Levels page shows them.
SHIPPED = (
    "first-steps",
    "pictures",
    "cut-outs",
    "rings",
    "honeycomb",
    "mend",
    "colours",
    "wrap",
    "patterns",
    "cube",
    "lit-only",
    "toggle",
    "floors",
    "gallery",
    "ladder",
)
MOST_ADDED = 50

Source: TypeAlias = Literal["offered", "added", "shipped"]  # by the host, the player, or unlit


@dataclass(frozen=True)
class ShelvedLevel:
    code: str
    par: int | None
    title: str | None
    note: str | None

    @cached_property
    def layout(self) -> Board:
        return decode(self.code)


@dataclass(frozen=True)
class Shelved:
    """A pack, by the id that addresses know it by. Its pars were proven before it was shelved."""

    id: str
    source: Source
    title: str
    note: str | None
    levels: tuple[ShelvedLevel, ...]

    @cached_property
    def codes(self) -> list[str]:
        return [level.code for level in self.levels]


@dataclass(frozen=True)
class LevelInPack:
    """A level's place in a pack. `number` counts from 1."""

    pack: Shelved
    number: int
    count: int
    title: str | None
    note: str | None
    next_code: str | None


class Shelf:
    """`offered` are the host's packs, each as the text that `admission` gives."""

    def __init__(self, database: Database, offered: Sequence[str] = ()) -> None:
        self._database, self._offered = database, offered

    def __iter__(self) -> Iterator[Shelved]:
        for pack_id, document in zip(offered_ids(self._offered), self._offered, strict=True):
            yield _opened(pack_id, "offered", document)
        for entry in self._database.read(Store.packs):
            yield _opened(entry.id, "added", entry.document)
        yield from map(shipped, SHIPPED)

    def find(self, pack_id: str) -> Shelved | None:
        if pack_id in SHIPPED:
            return shipped(pack_id)
        return next((pack for pack in self if pack.id == pack_id), None)

    def locate(self, code: str, pack_id: str | None = None) -> LevelInPack | None:
        """A layout's place in the pack named if it is there, and else in the first that has it."""
        pack = self.find(pack_id) if pack_id else None
        if pack is None or code not in pack.codes:
            pack = next((pack for pack in self if code in pack.codes), None)
        return None if pack is None else _level_in(pack, pack.codes.index(code))

    def proven_par(self, code: str) -> int | None:
        """An added pack's is not taken, since an earlier release imported those unchecked."""
        packs = (pack for pack in self if pack.source != "added" and code in pack.codes)
        return next((pack.levels[pack.codes.index(code)].par for pack in packs), None)

    def first_layout(self) -> Board:
        """What a first visit opens."""
        first_id = [*offered_ids(self._offered), *SHIPPED][0]
        return next(pack for pack in self if pack.id == first_id).levels[0].layout

    def add(self, document: str) -> str:
        """Returns the pack's id. The same pack is kept only once."""
        pack_id = added_id(document)

        def work(store: Store) -> None:
            if store.add_pack(pack_id, document) and len(store.packs()) > MOST_ADDED:
                raise BadInput(f"there is room for {MOST_ADDED} added packs, so remove one first")

        self._database.write(work)
        return pack_id

    def remove(self, pack_id: str) -> None:
        """The progress on its levels stays, and is there again if the pack is."""
        self._database.write(lambda store: store.remove_pack(pack_id))


def added_id(document: str) -> str:
    return f"added-{sha256(document.encode()).hexdigest()[:12]}"


def offered_ids(documents: Sequence[str]) -> list[str]:
    """From the titles, so that a link to a pack outlives changes to its levels."""
    ids: list[str] = []
    for document in documents:
        words = re.findall(r"[a-z0-9]+", _opened("", "offered", document).title.lower())
        pack_id = name = "-".join(words) or "pack"
        number = 1
        while pack_id in ids or pack_id in SHIPPED:
            number += 1
            pack_id = f"{name}-{number}"
        ids.append(pack_id)
    return ids


@cache
def shipped(pack_id: str) -> Shelved:
    """Each level has its code beside its board, and a test holds the two together.

    So the game takes the code alone: reading every board would delay each start on a phone.
    """
    pack = tomllib.loads(files(__package__).joinpath("packs", f"{pack_id}.toml").read_text("utf-8"))
    levels = tuple(
        ShelvedLevel(level["code"], level["par"], level.get("title"), level.get("note"))
        for level in pack["levels"]
    )
    return Shelved(pack_id, "shipped", pack["title"], pack["note"], levels)


def ladder() -> dict[str, ShelvedLevel]:
    """By code, in order."""
    return {level.code: level for level in shipped("ladder").levels}


@lru_cache(maxsize=2 * MOST_ADDED)
def _opened(pack_id: str, source: Source, document: str) -> Shelved:
    """An import can bring any text. One bad pack must not close the others."""
    try:
        pack = Pack.read(document)
        limits.check(max(len(level.board.rules.lights) for level in pack), MOST_LIGHTS, "lights")
    except BadInput as error:
        return Shelved(pack_id, source, "A pack that cannot be read", error.cause, ())
    levels = (ShelvedLevel(level.board.code, level.par, level.title, level.note) for level in pack)
    return Shelved(pack_id, source, pack.title or "Levels", pack.note, tuple(levels))


def _level_in(pack: Shelved, index: int) -> LevelInPack:
    """A layout that comes twice is passed over the second time, or the pack would never end."""
    level, earlier = pack.levels[index], set(pack.codes[: index + 1])
    next_code = next((code for code in pack.codes[index:] if code not in earlier), None)
    return LevelInPack(pack, index + 1, len(pack.levels), level.title, level.note, next_code)
