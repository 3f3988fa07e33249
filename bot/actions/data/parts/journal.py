"""The journal in an export, as far as its requester may read it."""

from collections.abc import Sequence

from pydantic import Field

from bot.actions.data.parts.common import Id, Json, Source, TaggedLine, fault, is_sound
from bot.engine.table import Table
from bot.engine.tags import players_in, untagged
from bot.store import journal
from bot.store.journal import Entry, Line
from bot.store.readers import may_read
from rules.exported import Count, ExportPart, Many
from rules.text.cleaning import one_line

MOST_ENTRIES = 200_000
LONGEST_ENTRY = 50_000


class EntryPart(ExportPart, frozen=True):
    at: int = Field(ge=0, le=10**10)
    by: Id | None = None
    session: Count = 0
    note: bool = False
    lines: Many[TaggedLine] = Field(min_length=1)
    private: Many[Count] = []  # the lines, counted from 0, that only the exporter may read


def write(table: Table) -> list[Json]:
    """The entries, oldest first. They are not numbered, as a gap would show where a secret was."""
    return [_write_entry(table, each) for each in reversed(journal.read(table.db, table.entities.campaign, table.user))]


def _write_entry(table: Table, entry: Entry) -> Json:
    lines, room = [], LONGEST_ENTRY
    for text, readers in entry.lines:
        if may_read(readers, table.user) and room > 0:
            whole = len(text) <= room and is_sound(text)
            lines.append((text if whole else one_line(untagged(text))[:room] or "…", readers))
            room -= len(lines[-1][0])
    optional = {
        "by": str(entry.actor) if entry.actor else None,
        "note": entry.is_note,
        "private": [index for index, (_, readers) in enumerate(lines) if readers is not None],
    }
    # Who set off a line that does not name them, as with an unseen NPC's doings, is not for every reader.
    if entry.actor != table.user and not any(entry.actor in players_in(text) for text, _ in lines):
        del optional["by"]
    written = {"at": int(entry.at), "session": entry.session, "lines": [text for text, _ in lines]}
    return written | {key: value for key, value in optional.items() if value}


def read(given: Sequence[EntryPart], source: Source) -> list[Entry]:
    return [_read_entry(number, each, source) for number, each in enumerate(given, 1)]


def _read_entry(number: int, given: EntryPart, source: Source) -> Entry:
    where, private = f"journal number {number}", set(given.private)
    if sum(map(len, given.lines)) > LONGEST_ENTRY:
        raise fault(where, f"an entry can be at most {LONGEST_ENTRY:,} characters long")
    if max(private, default=0) >= len(given.lines):
        raise fault(where, "it marks a line as private that it does not have")
    lines = [
        Line(source.renumbered(text), [source.exporter] if index in private else None)
        for index, text in enumerate(given.lines)
    ]
    return Entry(given.at, int(given.by or 0), given.session, lines, number, given.note)
