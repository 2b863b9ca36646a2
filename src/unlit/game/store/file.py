"""The SQLite file: connect to it, check it, and create or upgrade its tables."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection

from unlit.formats.code import decode
from unlit.game import dealer
from unlit.game.store.entries import Damaged, rules_key

VERSION = 3

_APPLICATION = int.from_bytes(b"unlt")
_TABLES = {
    1: {"layouts", "shown", "rounds", "batches", "totals"},
    2: {"layouts", "shown", "rounds", "batches", "totals", "dailies", "packs"},
    3: {"layouts", "shown", "rounds", "batches", "totals", "dailies", "packs"},
}
_LOCK_SECONDS = 5.0  # how long to wait for another program; sqlite3's own default


class Foreign(Exception):
    """A sound file that this release must leave alone. The message says what it is."""


def connect(path: Path | None) -> Connection:
    """None is a file in memory."""
    connection = sqlite3.connect(
        path or ":memory:", timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.text_factory = _text
    return connection


def copy_to_memory(connection: Connection) -> Connection:
    copy = connect(None)
    with transaction(connection):
        _tables(connection)  # takes the lock or raises; `backup` would wait for ever
        connection.backup(copy)
    return copy


@contextmanager
def transaction(connection: Connection, writes: bool = False) -> Iterator[None]:
    with connection:
        connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield


def is_current(connection: Connection) -> bool:
    """False for an empty or an older file. Raises for one that must be left alone."""
    with transaction(connection):
        return _checked_version(connection) == VERSION


def prepare(connection: Connection) -> None:
    """Bring the file to this version. Raises now, not at the first press, if it is read-only."""
    # A commit ends by deleting the journal, and only EXTRA waits for that to reach the disk.
    connection.execute("PRAGMA synchronous = EXTRA")
    with transaction(connection, writes=True):
        version = _checked_version(connection)
        connection.execute(f"PRAGMA user_version = {VERSION}")
        if version == VERSION:
            connection.rollback()
        elif version:
            _upgrade(connection, version)
        else:
            connection.execute(f"PRAGMA application_id = {_APPLICATION}")
            _run_script(connection, "schema.sql")


def _checked_version(connection: Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    tables = _tables(connection)
    if not tables and not version:
        return 0
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise Foreign("is not a file of unlit's records")
    if version > VERSION:
        raise Foreign(f"is from a newer release of unlit (format {version}; this reads {VERSION})")
    if version < 1 or not tables >= _TABLES[version]:
        raise Damaged("a table is missing")
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged("it fails SQLite's check")
    return version


def _upgrade(connection: Connection, version: int) -> None:
    connection.create_function("now", 0, time.time)
    connection.create_function("rules_key", 1, lambda code: rules_key(decode(code)))
    connection.create_function("daily_at", 3, _daily_at)
    named_indexes = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    for (index,) in connection.execute(named_indexes).fetchall():
        connection.execute(f'DROP INDEX "{index}"')
    for table in sorted(_TABLES[version]):
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    _run_script(connection, "schema.sql")
    try:
        _run_script(connection, f"from-{version}.sql")
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_ERROR", "SQLITE_CONSTRAINT")):
            raise Damaged("a round cannot be read") from None
        raise
    for table in sorted(_TABLES[version]):
        connection.execute(f"DROP TABLE old_{table}")


def _daily_at(code: str, par: int, moment: float) -> str | None:
    day = date.fromtimestamp(moment)
    return day.isoformat() if dealer.is_daily(decode(code), par, day) else None


def _run_script(connection: Connection, name: str) -> None:
    """A statement at a time, since `executescript` would end the transaction."""
    statement = ""
    for line in files(__package__).joinpath(name).read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""


def _tables(connection: Connection) -> set[str]:
    rows = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Damaged("some text is not UTF-8") from None
