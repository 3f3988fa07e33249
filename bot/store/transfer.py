"""Whole campaigns out of the store and into it, without holding up the connection that play goes through."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store import search
from bot.store.database import Db
from bot.store.entities import Entity, row_of
from bot.store.journal import Entry

_PIECE = 64_000  # characters of rows for one transaction


class Batch(NamedTuple):
    """Rows as JSON, which SQLite unpacks without the interpreter."""

    table: str
    rows: bytes


_INSERTS = {
    "entity": "INSERT INTO entity SELECT ?1, {0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}",
    "searchable": "INSERT INTO searchable (campaign, kind, entity, readers, words) SELECT ?1, {0}, {1}, {2}, {3}",
    "journal": "INSERT INTO journal SELECT ?1, {0}, NULL, {1}, {2}, {3}, {4}, {5}, {6}",
    "journal_about": "INSERT INTO journal_about SELECT ?1, {0}, {1}",
    "footprint": "INSERT OR IGNORE INTO footprint (campaign, user) SELECT ?1, {0}",
}
_COLUMNS = [f"json_extract(value, '$[{index}]')" for index in range(9)]


def path_of(db: Db) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


@contextmanager
def snapshot(path: Path) -> Iterator[Db]:
    """The database as it is now, to read while play goes on."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)) as db:
        db.execute("BEGIN")
        yield db


def pieces(
    entities: Iterable[Entity], entries: Iterable[Entry], about: Iterable[tuple[int, int]], users: Iterable[int]
) -> list[Batch]:
    """A campaign's rows, in pieces small enough for one transaction each.

    `about` pairs a character with the number of an entry that names it. `users` is everyone who is named.
    """
    entities = [type(each).model_validate(each) for each in entities]
    texts = ((each.KIND, each.id, *row) for each in entities for row in search.rows_for(each.searched() or ()))
    return [
        *_cut("entity", map(row_of, entities)),
        *_cut("searchable", texts),
        *_cut("journal", map(_journal_row, entries)),
        *_cut("journal_about", sorted(about)),
        *_cut("footprint", ((user,) for user in users)),
    ]


def add(db: Db, campaign: int, piece: Batch) -> None:
    insert = _INSERTS[piece.table].format(*_COLUMNS)
    db.execute(f"{insert} FROM json_each(CAST(?2 AS TEXT))", (campaign, piece.rows))


def _journal_row(entry: Entry) -> tuple[object, ...]:
    readers, lines = entry.columns()
    return entry.number, entry.at, entry.actor, entry.session, readers, entry.is_note, lines


def _cut(table: str, rows: Iterable[tuple[object, ...]]) -> Iterator[Batch]:
    batch: list[str] = []
    size = 0
    for row in rows:
        batch.append(json.dumps(row, ensure_ascii=False))
        size += len(batch[-1])
        if size >= _PIECE:
            yield Batch(table, f"[{','.join(batch)}]".encode())
            batch, size = [], 0
    if batch:
        yield Batch(table, f"[{','.join(batch)}]".encode())
