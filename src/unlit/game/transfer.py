"""Export the records, and merge exported ones in. Nothing in a file is believed until checked."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from unlit.formats.code import decode
from unlit.game import archive, dealer, levels, log, rounds
from unlit.game.admission import confirming
from unlit.game.archive import Archive
from unlit.game.database import Database
from unlit.game.log import Log
from unlit.game.reports import Task
from unlit.game.store.entries import DailyEntry, PackEntry
from unlit.game.store.queries import Store
from unlit.model.errors import BadInput
from unlit.model.phrases import counted

_HOUR = 60 * 60
_DAY = 24 * _HOUR
_EPOCH = date(1970, 1, 1)
_ZONES = (-12 * _HOUR, 14 * _HOUR)  # how far a clock can be behind UTC, and ahead of it


class Merged(NamedTuple):
    """How many things an import brought that were not here."""

    finished: int
    unfinished: int
    packs: int

    @property
    def summary(self) -> str:
        kinds = ("finished round", "unfinished round", "pack")
        news = [counted(count, kind) for count, kind in zip(self, kinds, strict=True) if count]
        if not news:
            return "Nothing new: these rounds are here already."
        return f"Imported {', '.join(news)}."


def export(database: Database) -> str:
    def work(store: Store) -> Archive:
        return Archive(store.played_logs(), store.every_shown(), store.dailies(), store.packs())

    return archive.write(database.read(work))


def importing(database: Database, incoming: Archive) -> Task[Merged]:
    """Every round is replayed, and every new par proven, before anything is written."""
    logs: dict[str, list[Log]] = defaultdict(list)
    measures: dict[str, dealer.Measure] = {}
    for number, entry in enumerate(incoming.rounds, 1):
        try:
            layout = decode(entry.code)
            played = log.replayed(layout, entry.id, entry.actions, entry.touched)
            if entry.code not in measures:
                measures[entry.code] = yield from rounds.measuring(database, layout)
        except BadInput as error:
            raise BadInput(f"round {number} of these records cannot be read: {error}") from None
        if _claims(played) != _claims(entry):
            raise archive.damaged(f"round {number} does not replay as it says")
        if entry.actions:
            logs[entry.code].append(entry._replace(touched=played.touched))
        yield None
    yield from _checking_dailies(database, incoming.dailies, logs)
    packs = yield from _proving_packs(database, incoming.packs)

    def work(store: Store) -> Merged:
        added = []
        for code, measure in measures.items():
            store.add_layout(code, *measure)
            here = store.logs(code)
            known = {(one.id, one.actions) for one in here if one.finished is None}
            news = rounds.merge(store, here, logs[code])
            added += [one for one in news if (one.id, one.actions) not in known]
        for code, moment in incoming.shown:
            store.mark_shown(code, moment)
        for daily in incoming.dailies:
            store.save_daily(daily)
        finished = sum(one.finished is not None for one in added)
        return Merged(finished, len(added) - finished, sum(store.add_pack(*one) for one in packs))

    return database.write(work)


def _claims(played: Log) -> tuple[object, ...]:
    """An undated round's finish has a time of its own, which no replay can tell."""
    finish = played.finished is not None if played.is_undated else played.finished
    return played.code, played.moves, finish


def _checking_dailies(
    database: Database, entries: Sequence[DailyEntry], logs: dict[str, list[Log]]
) -> Task[None]:
    known = {(entry.day, entry.code) for entry in database.read(Store.dailies)}
    for entry in entries:
        day = date.fromisoformat(entry.day)
        if (entry.day, entry.code) not in known and entry.code != dealer.daily(day).code:
            raise archive.damaged(f"its board for {day} is not that day's daily board")
        if entry.on_time and not any(_was_on(one, day) for one in logs.get(entry.code, ())):
            raise archive.damaged(f"it has no round that finished the daily of {day} on that day")
        yield None


def _was_on(played: Log, day: date) -> bool:
    """Whether it was finished while it was that day somewhere. Files do not say the time zone."""
    midnight, (behind, ahead) = (day - _EPOCH).days * _DAY, _ZONES
    if played.finished is None:
        return False
    return midnight - ahead <= played.finished < midnight + _DAY - behind


def _proving_packs(database: Database, entries: Sequence[PackEntry]) -> Task[list[PackEntry]]:
    """The new ones, each under the id that adding it by hand would give it."""
    known = {entry.document for entry in database.read(Store.packs)}
    packs = []
    for number, entry in enumerate(entries, 1):
        if entry.document in known:
            continue
        try:
            yield from confirming(entry.document)
        except BadInput as error:
            raise BadInput(f"pack {number} of these records cannot be added: {error}") from None
        packs.append(entry._replace(id=levels.added_id(entry.document)))
    return packs
