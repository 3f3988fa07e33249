"""Reading the journal, and writing notes in it."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.actions.paging import Paged, paged
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.state import Beat
from bot.engine.table import Table
from bot.engine.tags import untagged
from bot.engine.visibility import EVERYONE
from bot.store import journal
from rules.core import Refusal
from rules.text.cleaning import tidy

PAGE = 10
LONGEST_NOTE = 500
MOST_DOWNLOADED = 5000
MOST_SEARCHED = 1000  # of the latest entries. They have no index, as every roll would pay for it


Told = tuple[float, list[str]]  # an entry's time, and the lines of it that the actor may read


class JournalPage(NamedTuple):
    page: Paged[Told]  # newest first
    session: int  # -1 for all
    character: int
    latest_session: int
    words: str = ""


class Transcript(NamedTuple):
    """A whole game session's journal, to be sent as a file."""

    title: str
    session: int
    entries: list[Told]  # oldest first
    cut: bool


def read(table: Table, page: int = 0, session: int = -1, named: Named = "", words: str = "") -> JournalPage:
    """A page of the journal, counted back from the latest. A session of -1 stands for all."""
    character = lookup.find(table, named).id if named else 0
    found = paged(page, PAGE, partial(_latest, table, session, character, words))
    return JournalPage(found, session, character, table.session.number, words)


def download(table: Table, session: int) -> Transcript:
    found = paged(0, MOST_DOWNLOADED, partial(_latest, table, session, 0, ""))
    return Transcript(table.campaign.name, session, list(reversed(found.items)), cut=found.more)


def _latest(table: Table, session: int, character: int, words: str, most: int, skip: int) -> list[Told]:
    """The latest entries that the actor may read, and that have any words asked for, newest first."""
    campaign, user = table.entities.campaign, table.user
    during, about = session if session >= 0 else None, character or None
    if words:
        rows = journal.candidates(table.db, campaign, user, words, session=during, character=about, among=MOST_SEARCHED)
        told = ((entry.at, entry.read_by(user)) for entry in rows)
        return list(islice(((at, lines) for at, lines in told if _has_all(words, lines)), skip, skip + most))
    if session > table.session.number:
        raise Refusal(f"The latest game session is number {table.session.number}.")
    entries = journal.read(table.db, campaign, user, session=during, character=about, skip=skip, most=most)
    return [(entry.at, entry.read_by(user)) for entry in entries]


def _has_all(words: str, lines: list[str]) -> bool:
    text = untagged(" ".join(lines)).casefold()
    return all(word in text for word in words.casefold().split())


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
