"""Rounds in the records: start one, take in its log, and note when it has had help."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from unlit.engine.work import finish
from unlit.formats.code import decode
from unlit.game import dealer, log
from unlit.game.database import Database
from unlit.game.levels import Shelf
from unlit.game.log import Log, Logged
from unlit.game.replay import Action, Round
from unlit.game.reports import Task
from unlit.game.store.entries import DailyEntry, Damaged, rules_key
from unlit.game.store.queries import Store
from unlit.model.board import Board
from unlit.model.errors import BadInput

ASSISTED_SECONDS = 24 * 60 * 60  # from when a layout's solution was last shown

_decode = lru_cache(maxsize=16)(decode)  # each press loads its round again


class NoSuchRound(BadInput):
    pass


@dataclass(frozen=True)
class SavedRound:
    """A round as one of its logs has it, with what the records know of its layout."""

    log: Log
    round: Round
    assisted_until: float | None  # until when any round on this layout is assisted
    par: int
    solutions: int | None
    best_clean: int | None
    best_assisted: int | None
    earlier_best: int | None  # once finished: the best before it, clean if it is clean
    day: str | None  # if the layout is a daily board

    @property
    def id(self) -> int:
        return self.log.id

    @property
    def code(self) -> str:
        return self.log.code

    @property
    def layout(self) -> Board:
        return self.round.layout

    @property
    def presses(self) -> list[int]:
        return list(self.round.moves)

    @property
    def is_finished(self) -> bool:
        return self.round.is_finished

    @property
    def assisted(self) -> bool:
        return self.log.assisted or (not self.is_finished and self.assisted_until is not None)


def new_id() -> int:
    return secrets.randbelow(log.LARGEST_ID)


def start(
    database: Database,
    layout: Board,
    measure: dealer.Measure | None = None,
    day: date | None = None,
) -> SavedRound:
    """The round in play on a layout, or a new one. `day` is the one whose daily board it is."""
    code = layout.code
    measured = measure or finish(measuring(database, layout))

    def work(store: Store) -> SavedRound:
        _add_layout(store, code, measured, day)
        in_play = store.log_in_play(code)
        if in_play is None:
            in_play = log.replayed(layout, new_id(), (), 0)
            store.add_log(in_play, rules_key(layout))
        store.mark_opened(in_play, time.time())
        return _saved(store, in_play)

    return database.write(work)


def _add_layout(store: Store, code: str, measure: dealer.Measure, day: date | None) -> None:
    store.add_layout(code, *measure)
    if day:
        store.save_daily(DailyEntry(day.isoformat(), code, on_time=False))


def name_daily(database: Database, layout: Board, day: date) -> None:
    """For a board that was played before it was known to be a daily."""
    entry = DailyEntry(day.isoformat(), layout.code, on_time=False)
    database.write(lambda store: store.save_daily(entry))


def measuring(
    database: Database, layout: Board, shelf: Shelf | None = None
) -> Task[dealer.Measure]:
    """A layout's par, from the records or the shelf if it has been proven before."""
    code = layout.code
    if known := database.read(lambda store: store.layouts([code])).get(code):
        return dealer.Measure(known.par, known.solutions)
    # Where order matters, there are no solutions to count, and a phone may be too slow to prove it.
    if layout.rules.is_ordered and (par := (shelf or Shelf(database)).proven_par(code)):
        return dealer.Measure(par, None)
    return (yield from dealer.measuring(layout))


def load(database: Database, round_id: int) -> SavedRound:
    """The round's finish, if that is its last action. Otherwise what is in play on its layout."""
    return database.read(lambda store: _load(store, round_id))


def with_others(database: Database, saved: SavedRound) -> list[SavedRound]:
    """It, and the logs on its layout that a page chooses among or offers."""

    def work(store: Store) -> list[SavedRound]:
        logs = store.logs_around(saved.code, saved.id)
        own = (saved.id, saved.log.actions)
        return [_saved(store, one) for one in logs if (one.id, one.actions) != own]

    return [saved, *database.read(work)]


def latest(database: Database) -> SavedRound | None:
    """The round that was opened or played last."""

    def work(store: Store) -> SavedRound | None:
        round_id = store.latest_round_id()
        return None if round_id is None else _load(store, round_id)

    return database.read(work)


def latest_open(database: Database) -> SavedRound | None:
    """The round that was opened or played last, unless it is finished."""
    saved = latest(database)
    return saved if saved and not saved.is_finished else None


def first_finish(database: Database, code: str) -> SavedRound | None:
    def work(store: Store) -> SavedRound | None:
        first = store.first_finish(code)
        return _saved(store, first) if first else None

    return database.read(work)


def record(
    database: Database,
    played: Log,
    measure: dealer.Measure,
    *,
    day: date | None,
    played_on: date,
    shown: float | None,
) -> SavedRound:
    """Takes in a log from a page, which may have begun the round by itself.

    `day` is the one whose daily board it is, and `played_on` the player's date at its last action.
    `shown` is when it last had help on the screen, which can be for longer than a mark lasts.
    """

    def work(store: Store) -> SavedRound:
        _add_layout(store, played.code, measure, day)
        return _record(store, played, played_on, shown)

    return database.write(work)


def play(
    database: Database,
    round_id: int,
    token: str,
    actions: Sequence[Action],
    helped: bool = False,
    moment: float | None = None,
) -> SavedRound:
    """Makes actions from wherever the round stands, for a program that keeps no log.

    A batch whose `token` has been seen is not made again. An illegal move is passed over, and so is
    all that follows the finish. `helped` says that help was on the screen.
    """

    def work(store: Store) -> SavedRound:
        before = _load(store, round_id)
        if before.is_finished or not store.add_batch(before.id, token):
            return before
        now = max(moment or time.time(), before.log.touched)
        logged, position = list(before.log.actions), before.round
        for action in actions:
            if not position.is_finished and (after := position.after(action)) is not position:
                logged.append(Logged(action, now))
                position = after
        played = log.replayed(before.layout, before.id, logged, before.log.touched)
        return _record(store, played, date.fromtimestamp(now), now if helped else None)

    return database.write(work)


def _record(store: Store, played: Log, played_on: date, shown: float | None) -> SavedRound:
    code = played.code
    if shown is not None:
        store.mark_shown(code, shown)
    here = store.logs(code) if played.is_undated else store.logs_around(code, played.id)
    if _has_had_help(store, played, here):
        played = played._replace(assisted=True)
    is_new = played in merge(store, here, [played])
    is_daily = store.daily_days([code]).get(code) == played_on.isoformat()
    if is_new and is_daily and played.finished is not None:
        store.save_daily(DailyEntry(played_on.isoformat(), code, on_time=True))
    # A round from before logs may have gone on under another id.
    heirs = (one for one in here if log.continues(one, played))
    return _saved(store, store.last_log(played.id) or next(heirs))


def merge(store: Store, here: Sequence[Log], incoming: Sequence[Log]) -> list[Log]:
    """Merges logs of one layout with those that are stored, and returns the ones that it adds."""
    before, after = set(here), log.merged(here, incoming)
    for gone in before.difference(after):
        store.remove_log(gone)
    added = [one for one in after if one not in before]
    for one in added:
        store.add_log(one, rules_key(_decode(one.code)))
    return added


def _has_had_help(store: Store, played: Log, earlier: Sequence[Log] = ()) -> bool:
    """Whether a move since the last restart was made under the layout's mark, or before it."""
    shown = store.shown([played.code]).get(played.code)
    if shown is None or (played.finished is not None and played.finished < shown):
        return False
    return any(_passes_on_help(one, played) for one in earlier) or any(
        isinstance(action, int) and log.UNDATED < moment < shown + ASSISTED_SECONDS
        for action, moment in log.since_restart(played)
    )


def _passes_on_help(earlier: Log, played: Log) -> bool:
    """Only a restart is rid of help. Moves that are undone may be redone."""
    if not earlier.assisted or earlier.id != played.id or not log.continues(played, earlier):
        return False
    return not any(one.action in log.RESTARTS for one in played.actions[len(earlier.actions) :])


def show(database: Database, layout: Board) -> None:
    """The layout's solution is being shown. Its open rounds are assisted, and for a day all are."""
    code = layout.code

    def work(store: Store) -> None:
        store.mark_shown(code, time.time())
        store.mark_assisted(code)

    database.write(work)


def assist(database: Database, round_id: int) -> SavedRound:
    """The round, once it is on record that it has had help."""
    show(database, load(database, round_id).layout)
    return load(database, round_id)


def assisted_until(shown: float | None) -> float | None:
    """When a mark made at the time `shown` lapses. None if it has."""
    if shown is None or shown + ASSISTED_SECONDS <= time.time():
        return None
    return shown + ASSISTED_SECONDS


def _load(store: Store, round_id: int) -> SavedRound:
    last = store.last_log(round_id)
    if last is None:
        raise NoSuchRound("there is no such round")
    if last.finished is None:
        last = store.log_in_play(last.code) or last
    return _saved(store, last)


def _saved(store: Store, played: Log) -> SavedRound:
    code = played.code
    try:
        layout = store.layouts([code])[code]
        position = Round.replayed(_decode(code), played.moves)
        is_sound = position.is_finished == (played.finished is not None)
    except (BadInput, LookupError):
        is_sound = False
    if not is_sound or played.moves != log.moves_of(played.actions):
        raise Damaged("a round cannot be replayed")
    earlier_best = None
    if played.finished is not None:
        earlier_best = store.best_before(code, played.assisted, played.finished)
    elif _has_had_help(store, played):  # the mark may have come from another device
        played = played._replace(assisted=True)
    return SavedRound(
        log=played,
        round=position,
        assisted_until=assisted_until(store.shown([code]).get(code)),
        par=layout.par,
        solutions=layout.solutions,
        best_clean=layout.best_clean,
        best_assisted=layout.best_assisted,
        earlier_best=earlier_best,
        day=store.daily_days([code]).get(code),
    )
