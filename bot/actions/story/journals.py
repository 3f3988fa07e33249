"""Reading the journal, and writing notes in it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.state import Beat
from bot.engine.table import Table
from bot.engine.tags import untagged
from bot.engine.visibility import EVERYONE
from bot.store import journal
from rules.core import Refusal
from rules.text.names import tidy

PAGE = 10
LONGEST_NOTE = 500
MOST_DOWNLOADED = 5000
MOST_SEARCHED = 1000  # of the latest entries. They have no index, as every roll would pay for it


class JournalPage(NamedTuple):
    entries: list[tuple[float, list[str]]]  # oldest first
    page: int
    more: bool
    session: int  # -1 for all
    character: int
    latest_session: int
    words: str = ""


class Transcript(NamedTuple):
    """A whole game session's journal, to be sent as a file."""

    title: str
    session: int
    entries: list[tuple[float, list[str]]]
    cut: bool


def read(table: Table, page: int = 0, session: int = -1, named: Named = "", words: str = "") -> JournalPage:
    """A page of the journal, counted back from the latest. A session of -1 stands for all."""
    page, character = max(0, page), lookup.find(table, named).id if named else 0
    if words:
        entries = list(islice(_having(table, words, session, character), page * PAGE, (page + 1) * PAGE + 1))[::-1]
    else:
        entries = _entries(table, session, character, page * PAGE, PAGE + 1)
    return JournalPage(entries[-PAGE:], page, len(entries) > PAGE, session, character, table.session.number, words)


def _having(table: Table, words: str, session: int, character: int) -> Iterator[tuple[float, list[str]]]:
    """The latest entries that have all these words in lines that the actor may read, newest first."""
    rows = journal.candidates(
        table.db,
        table.entities.campaign,
        table.user,
        words,
        session=session if session >= 0 else None,
        character=character or None,
        among=MOST_SEARCHED,
    )
    for entry in rows:
        lines = entry.read_by(table.user)
        text = untagged(" ".join(lines)).casefold()
        if all(word in text for word in words.casefold().split()):
            yield entry.at, lines


def download(table: Table, session: int) -> Transcript:
    entries = _entries(table, session, 0, 0, MOST_DOWNLOADED + 1)
    return Transcript(table.campaign.name, session, entries[-MOST_DOWNLOADED:], len(entries) > MOST_DOWNLOADED)


def _entries(table: Table, session: int, character: int, skip: int, most: int) -> list[tuple[float, list[str]]]:
    if session > table.session.number:
        raise Refusal(f"The latest game session is number {table.session.number}.")
    rows = journal.read(
        table.db,
        table.entities.campaign,
        table.user,
        session=session if session >= 0 else None,
        character=character or None,
        skip=skip,
        most=most,
    )
    return [(entry.at, entry.read_by(table.user)) for entry in reversed(rows)]


def note(table: Table, text: str, private: bool = False, about: Named = "") -> None:
    """Write a note. One written between game sessions belongs to the one that has ended."""
    me, subject = table.me, f", about {lookup.find(table, about)}" if about else ""
    line, readers = f"{me} notes{subject}: {tidy(text, 'note', LONGEST_NOTE)}", [me.id] if private else EVERYONE
    table.is_note = True
    table.record(line, readers)
    table.chronicle(Beat.NOTE, line, readers, table.session.number or 1)


class ReadJournal(Press, name="journal"):
    page: int
    session: int
    character: int
    words: str = ""

    def act(self, table: Table) -> object:
        return read(table, self.page, self.session, self.character, self.words)


class DownloadJournal(Press, name="download journal"):
    """Handled in `cogs/story.py`, as the file is written in a worker process."""

    session: int
