"""Leaving a note behind a Read button. `bot/actions/whispers/notes.py` reads and answers one."""

from collections.abc import Collection

from bot.engine.state import Note
from bot.engine.table import Table
from bot.store.entities import new_id


def leave_note(table: Table, readers: Collection[int], heading: str, **contents: object) -> Note:
    """Save a note from the actor. `contents` are its other fields."""
    note = Note(id=new_id(), author=table.user, readers=tuple(readers), heading=heading)
    return table.save(note.but(channel=table.seat.channel, unread=True, **contents))
