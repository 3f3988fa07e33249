"""The journal: a row for each action, holding its lines and who may read each."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

from bot.store.database import Db
from bot.store.readers import READABLE, Readers, column, may_read


class Repeated(Exception):
    """Discord delivered an interaction that has been acted on already."""


class Line(NamedTuple):
    """A sentence of the journal, and who may read it."""

    text: str
    readers: Readers

    @property
    def is_public(self) -> bool:
        return self.readers is None


class Entry(NamedTuple):
    """The journal's row for one action."""

    at: float
    actor: int
    session: int
    lines: list[Line]
    number: int = 0
    is_note: bool = False

    @property
    def is_public(self) -> bool:
        """Whether everyone may read some of it."""
        return any(line.is_public for line in self.lines)

    def read_by(self, viewer: int) -> list[str]:
        return [line.text for line in self.lines if may_read(line.readers, viewer)]

    def columns(self) -> tuple[str | None, str]:
        """Whoever may read any of it, and its lines, as they are stored."""
        readers = None if self.is_public else {reader for line in self.lines for reader in line.readers or ()}
        return column(readers), json.dumps(self.lines, ensure_ascii=False, default=list)


def last(db: Db, campaign: int) -> int:
    """The number of a campaign's latest entry, or 0."""
    return int(db.execute("SELECT coalesce(max(number), 0) FROM journal WHERE campaign = ?", (campaign,)).fetchone()[0])


def write(db: Db, campaign: int, interaction: int | None, entry: Entry, about: Iterable[int]) -> int:
    """Add an entry, and return its number. `about` is the characters that it names."""
    number, (readers, lines) = last(db, campaign) + 1, entry.columns()
    try:
        db.execute(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (campaign, number, interaction, *entry[:3], readers, entry.is_note, lines),
        )
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_UNIQUE:
            raise Repeated from None
        raise
    db.executemany("INSERT INTO journal_about VALUES (?, ?, ?)", [(campaign, each, number) for each in about])
    return number


def reword_public_line(db: Db, interaction: int | None, text: str) -> None:
    """Replace the words of the last public line that an interaction wrote. Private ones can follow it."""
    place = "SELECT max(key) FROM json_each(lines) WHERE json_extract(value, '$[1]') IS NULL"
    db.execute(
        f"UPDATE journal SET lines = json_set(lines, '$[' || ({place}) || '][0]', ?)"
        " WHERE interaction = ? AND readers IS NULL",
        (text, interaction),
    )


def read(
    db: Db,
    campaign: int,
    viewer: int,
    *,
    session: int | None = None,
    character: int | None = None,
    skip: int = 0,
    most: int = -1,
) -> list[Entry]:
    """The rows of which the viewer may read something, newest first."""
    given = {"campaign": campaign, "viewer": viewer, "session": session, "character": character}
    return [entry_of(*row) for row in db.execute(_latest(session, character), given | {"skip": skip, "most": most})]


def candidates(
    db: Db, campaign: int, viewer: int, words: str, *, session: int | None, character: int | None, among: int
) -> Iterator[Entry]:
    """Those of `read`'s latest rows that may have these words. The caller must still look, in the readable lines."""
    longest = max(re.findall("[a-z0-9]+", words.lower()), key=len, default="")  # LIKE ignores case only in ASCII
    given = {"campaign": campaign, "viewer": viewer, "session": session, "character": character}
    rows = db.execute(
        f"SELECT * FROM ({_latest(session, character)}) WHERE lines LIKE :like",
        given | {"skip": 0, "most": among, "like": f"%{longest}%"},
    )
    return starmap(entry_of, rows.fetchall())


def _latest(session: int | None, character: int | None) -> str:
    source, conditions = "journal", f"campaign = :campaign AND {READABLE}"
    if character is not None:
        source = "journal_about CROSS JOIN journal USING (campaign, number)"
        conditions += " AND character = :character"
    elif session is not None:
        source += " INDEXED BY journal_by_session"
    if session is not None:
        conditions += " AND session = :session"
    return f"SELECT {ENTRY} FROM {source} WHERE {conditions} ORDER BY number DESC LIMIT :most OFFSET :skip"


ENTRY = "at, actor, session, lines, number, note"


def entry_of(at: float, actor: int, session: int, lines: str, number: int, note: int) -> Entry:
    """An entry from the columns of `ENTRY`."""
    return Entry(at, actor, session, [Line(*line) for line in json.loads(lines)], number, bool(note))
