"""The one connection: opening, migrating, and running a whole transaction in one trip to its thread."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.failure import Failure

P = ParamSpec("P")
R = TypeVar("R")

Db = sqlite3.Connection
StorageError = sqlite3.OperationalError


class Database(aiosqlite.Connection):
    """Transactions run one at a time on aiosqlite's thread, so they need no lock and cancelling cannot split one."""

    async def transact(self, work: Callable[Concatenate[Db, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        def whole(db: Db) -> R:
            with db:  # commits, or rolls back on any exception
                db.execute("BEGIN IMMEDIATE")
                return work(db, *args, **kwargs)

        result: R = await self._execute(whole, self._conn)  # type: ignore[no-untyped-call]
        return result


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    async with Database(partial(connect, path), iter_chunk_size=64) as database:
        assert isinstance(database, Database)
        yield database


def connect(path: Path) -> Db:
    try:
        db = sqlite3.connect(path, isolation_level=None)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        _migrate(db)
        db.executescript("BEGIN IMMEDIATE; COMMIT")  # a read-only file opens without complaint
    except sqlite3.Error as error:
        raise Failure(f"Cannot write the database {path} ({error}): set TITAS_DATABASE to a writable file.") from None
    return db


def _migrate(db: Db) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    for number, script in enumerate(scripts[version:], start=version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT")


def recall(db: Db, key: str) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def remember(db: Db, key: str, value: str) -> None:
    db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
