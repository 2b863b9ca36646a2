"""Every question that is asked of the records, and every change that is made to them."""

import json
import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import TypeVar

from unlit.game.log import Log, read_json, written
from unlit.game.store.entries import (
    DailyEntry,
    Damaged,
    LayoutEntry,
    PackEntry,
    ResultEntry,
    ShownEntry,
    TotalEntry,
    entry_of,
)

Entry = TypeVar("Entry")

_LOGS = "SELECT id, code, actions, moves, assisted, touched, finished FROM rounds"
_LAST_PRESSED = "ORDER BY touched DESC, id, actions LIMIT 1"  # ties fall alike on every device
# Of a layout's open logs, the one pressed last is in play, unless its round has a later finish.
_IN_PLAY = f"""
    SELECT number FROM rounds AS open WHERE code = {{code}} AND finished IS NULL
        AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = open.id AND finished >= open.touched)
    {_LAST_PRESSED}"""
_RESULTS = """
    SELECT code, rules, par, clicks, assisted, rounds.finished
    FROM rounds JOIN layouts USING (code) WHERE rounds.finished IS NOT NULL"""
_BEST = "SELECT min(clicks) FROM rounds WHERE rounds.finished IS NOT NULL"
_LAYOUTS = f"""
    SELECT code, par, solutions,
        ({_BEST} AND code = layouts.code AND assisted = 0),
        ({_BEST} AND code = layouts.code AND assisted = 1),
        finished
    FROM layouts"""
_AMONG = "code IN (SELECT value FROM json_each(?))"
_UNFINISHED = (
    f"finished IS NULL AND clicks > 0 AND number = ({_IN_PLAY.format(code='rounds.code')})"
)


class Store:
    """The records, within one transaction. `Database.read` and `Database.write` hand one out."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    # Layouts

    def add_layout(self, code: str, par: int, solutions: int | None) -> None:
        self._change("INSERT OR IGNORE INTO layouts VALUES (?, ?, ?, NULL)", code, par, solutions)

    def layouts(self, codes: Iterable[str]) -> dict[str, LayoutEntry]:
        found = self._entries(LayoutEntry, f"{_LAYOUTS} WHERE {_AMONG}", _json(codes))
        return {layout.code: layout for layout in found}

    def finished_layouts(self, count: int, before: float) -> list[LayoutEntry]:
        query = f"{_LAYOUTS} WHERE finished < ? ORDER BY finished DESC LIMIT ?"
        return self._entries(LayoutEntry, query, before, count)

    def best_before(self, code: str, assisted: bool, moment: float) -> int | None:
        query = f"{_BEST} AND code = ? AND assisted = ? AND finished < ?"
        return self._number(query, code, assisted, moment)

    def mark_shown(self, code: str, moment: float) -> None:
        self._change(
            "INSERT INTO shown VALUES (?, ?)"
            " ON CONFLICT (code) DO UPDATE SET time = excluded.time WHERE excluded.time > time",
            code,
            moment,
        )

    def shown(self, codes: Iterable[str]) -> dict[str, float]:
        return dict(self._entries(ShownEntry, f"SELECT * FROM shown WHERE {_AMONG}", _json(codes)))

    def every_shown(self) -> list[ShownEntry]:
        return self._entries(ShownEntry, "SELECT * FROM shown")

    # Rounds

    def add_log(self, log: Log, rules: str) -> None:
        """A finished one is added to the totals too."""
        self._change(
            "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            log.id,
            log.code,
            rules,
            _json(written(log.actions)),
            _json(log.moves),
            len(log.moves),
            log.assisted,
            log.touched,
            log.finished,
            log.touched,
        )
        if log.finished is not None:
            self._count_finish(log)

    def remove_log(self, log: Log) -> None:
        """An open one. A finish is never taken back."""
        self._change("DELETE FROM rounds WHERE number = ?", self._number_of(log))

    def mark_opened(self, log: Log, moment: float) -> None:
        self._change("UPDATE rounds SET opened = ? WHERE number = ?", moment, self._number_of(log))

    def _number_of(self, log: Log) -> int | None:
        """The actions are compared as values, since JSON has more than one way to spell them."""
        query = "SELECT number, actions FROM rounds WHERE id = ? AND code = ? AND finished IS NULL"
        rows = self._connection.execute(query, (log.id, log.code)).fetchall()
        return next((row[0] for row in rows if read_json(row[1]) == log.actions), None)

    def mark_assisted(self, code: str) -> None:
        query = "UPDATE rounds SET assisted = 1 WHERE code = ? AND finished IS NULL AND clicks > 0"
        self._change(query, code)

    def _count_finish(self, log: Log) -> None:
        self._change(
            """INSERT INTO totals
            SELECT rules, 1, NOT assisted, clicks = par, clicks = par AND NOT assisted
            FROM rounds JOIN layouts USING (code) WHERE number = last_insert_rowid()
            ON CONFLICT (rules) DO UPDATE SET
                rounds = rounds + 1,
                clean = clean + excluded.clean,
                in_par_clicks = in_par_clicks + excluded.in_par_clicks,
                at_par = at_par + excluded.at_par"""
        )
        query = "UPDATE layouts SET finished = max(?, coalesce(finished, 0)) WHERE code = ?"
        self._change(query, log.finished, log.code)
        self._change("DELETE FROM batches WHERE round = ?", log.id)

    def add_batch(self, round_id: int, token: str) -> bool:
        """Whether the round had not had it before."""
        return self._change("INSERT OR IGNORE INTO batches VALUES (?, ?)", round_id, token)

    def logs(self, code: str) -> list[Log]:
        """Asked in two halves, since each has an index of its own."""
        half = f"{_LOGS} WHERE code = ? AND finished IS"
        return self._entries(Log, f"{half} NULL UNION ALL {half} NOT NULL", code, code)

    def logs_around(self, code: str, round_id: int) -> list[Log]:
        """Every log of one round, and of each round on its layout that has an open log."""
        open_ids = "SELECT id FROM rounds WHERE code = ? AND finished IS NULL"
        query = f"{_LOGS} WHERE id IN (SELECT ? UNION {open_ids}) AND code = ?"
        return self._entries(Log, query, round_id, code, code)

    def last_log(self, round_id: int) -> Log | None:
        return self._log(f"WHERE id = ? {_LAST_PRESSED}", round_id)

    def log_in_play(self, code: str) -> Log | None:
        return self._log(f"WHERE number = ({_IN_PLAY.format(code='?')})", code)

    def first_finish(self, code: str) -> Log | None:
        return self._log("WHERE code = ? AND finished IS NOT NULL ORDER BY finished LIMIT 1", code)

    def _log(self, condition: str, value: object) -> Log | None:
        return next(iter(self._entries(Log, f"{_LOGS} {condition}", value)), None)

    def latest_round_id(self) -> int | None:
        return self._number("SELECT id FROM rounds ORDER BY opened DESC LIMIT 1")

    def unfinished_rounds(self, count: int) -> list[Log]:
        """Logs in play that have moves, the latest first."""
        query = f"{_LOGS} WHERE {_UNFINISHED} ORDER BY opened DESC LIMIT ?"
        return self._entries(Log, query, count)

    def unfinished_among(self, codes: Iterable[str]) -> set[str]:
        query = f"{_LOGS} WHERE {_UNFINISHED} AND {_AMONG}"
        return {entry.code for entry in self._entries(Log, query, _json(codes))}

    def played_logs(self) -> list[Log]:
        query = f"{_LOGS} WHERE actions != '[]' ORDER BY touched, code, actions, id"
        return self._entries(Log, query)

    # Results

    def results(self) -> list[ResultEntry]:
        return self._entries(ResultEntry, f"{_RESULTS} ORDER BY rounds.finished")

    def latest_results(self, rules: str, count: int) -> list[ResultEntry]:
        query = f"{_RESULTS} AND rules = ? ORDER BY rounds.finished DESC LIMIT ?"
        return self._entries(ResultEntry, query, rules, count)

    def totals(self) -> list[TotalEntry]:
        return self._entries(TotalEntry, "SELECT * FROM totals")

    # Daily boards

    def save_daily(self, entry: DailyEntry) -> None:
        """A board that was once on time stays so."""
        self._change(
            "INSERT INTO dailies VALUES (?, ?, ?)"
            " ON CONFLICT (day) DO UPDATE SET on_time = 1 WHERE excluded.on_time > on_time",
            *entry,
        )

    def dailies(self) -> list[DailyEntry]:
        return self._entries(DailyEntry, "SELECT * FROM dailies ORDER BY day")

    def daily_days(self, codes: Iterable[str]) -> dict[str, str]:
        """The day of each of these layouts that is a daily board."""
        query = f"SELECT * FROM dailies WHERE {_AMONG} ORDER BY day"
        return {entry.code: entry.day for entry in self._entries(DailyEntry, query, _json(codes))}

    # Packs

    def add_pack(self, pack_id: str, document: str, added: float | None = None) -> bool:
        """Whether it is new."""
        query = "INSERT OR IGNORE INTO packs VALUES (?, ?, ?)"
        return self._change(query, pack_id, document, added or time.time())

    def remove_pack(self, pack_id: str) -> None:
        self._change("DELETE FROM packs WHERE id = ?", pack_id)

    def packs(self) -> list[PackEntry]:
        """The newest first."""
        return self._entries(PackEntry, "SELECT * FROM packs ORDER BY added DESC")

    def _change(self, query: str, *values: object) -> bool:
        return self._connection.execute(query, values).rowcount > 0

    def _number(self, query: str, *values: object) -> int | None:
        row = self._connection.execute(query, values).fetchone()
        number = row[0] if row else None
        if not isinstance(number, int | None):
            raise Damaged("a value is of the wrong kind")
        return number

    def _entries(self, kind: type[Entry], query: str, *values: object) -> list[Entry]:
        return [entry_of(kind, row) for row in self._connection.execute(query, values).fetchall()]


def _json(items: Iterable[object]) -> str:
    return json.dumps(list(items), separators=(",", ":"))
