"""Notes behind a Read button: whispers, psychic contacts and rolls for the World. Some can be answered."""

from typing import NamedTuple

from bot.engine.buttons import Press
from bot.engine.notes import leave_note
from bot.engine.results import Spent
from bot.engine.state import WAITING, Note, Player
from bot.engine.table import Table
from bot.engine.visibility import reads_note, seen_steps
from rules.core import Refusal
from rules.dice.rolling import Roll
from rules.play import Step
from rules.text.cleaning import one_line, tidy_lines

LONGEST_MESSAGE = 1000
MOST_OWED = 10


class Sent(NamedTuple):
    """A note that has been left. Its sender is told privately, and the table only that something waits."""

    note: Note
    confirmation: str


class Opened(NamedTuple):
    """A note, as its reader sees it."""

    note: Note
    roll: Roll | None
    steps: list[Step]
    replaces: bool = False


class WhisperForm(NamedTuple):
    player: Player


def whisper(table: Table, user: int, text: str = "") -> Sent | WhisperForm:
    """Send a note from one player to another, or ask for its text."""
    if table.me.id == user:
        raise Refusal("Name someone else. To keep a note for yourself, use /journal with note and private.")
    player = table.player(user)
    if not text.strip():
        return WhisperForm(player)
    text = tidy_lines(text, "whisper", LONGEST_MESSAGE)
    table.final("A whisper may have been read.")
    note = leave_note(table, [user], f"{table.me} whispers:", text=text, wants_answer=True, is_whisper=True)
    table.record(f"{table.me} whispers to {player}: {one_line(text)}", {table.user, user})
    return Sent(note, f"Only {player} can read your whisper. The table is not told who sent it.")


def owed(table: Table) -> list[Note]:
    """The latest notes that the actor has yet to read, or that ask them a psychic's question."""
    return table.entities.latest(Note, table.user, state=WAITING, most=MOST_OWED)


def read(table: Table, note: int, willing: bool = False) -> Opened:
    """Open a note. The text of one that wants consent stays hidden until the reader is `willing`."""
    found = _mine(table, note)
    if found.unread:
        table.entities.put(found.but(unread=False))  # with its revision, as reading must not block an undo
    shown = found.but(text="") if found.wants_consent and not willing else found.but(wants_consent=False)
    rolled = found.roll.again(table) if found.roll else None
    return Opened(shown, rolled, seen_steps(table, found.steps, table.user), replaces=willing)


def answer(table: Table, note: int, text: str) -> Sent | WhisperForm:
    """Answer a note, once. The answer to a whisper is a whisper, so it can be answered in turn."""
    asked, text = _unanswered(table, note), tidy_lines(text, "answer", LONGEST_MESSAGE)
    table.save(asked.but(wants_answer=False))
    if asked.is_whisper:
        return whisper(table, asked.author, text)
    table.final("An answer may have been read.")
    reply = leave_note(table, [asked.author], f"{asked.heading} The answer:", text=text)
    table.record(f"{table.actor} answers a psychic action: {one_line(text)}", {table.user, asked.author})
    return Sent(reply, "Your answer is sent.")


def _mine(table: Table, note: int) -> Note:
    found = table.entities.get(Note, note)
    if found is None:
        raise Spent("That has been taken back.")
    if not reads_note(found, table.user):
        raise Refusal("That is not for you.")
    return found


def _unanswered(table: Table, note: int) -> Note:
    found = _mine(table, note)
    if not found.wants_answer:
        raise Spent("That has been answered already. Say more with /whisper.")
    return found


class SendWhisper(Press, name="whisper", menu="player"):
    """Sends a whisper or, with no text, opens the form for one."""

    player: int = 0
    text: str = ""

    def act(self, table: Table) -> object:
        return whisper(table, self.player, self.text)


class ReadNote(Press, name="read"):
    note: int
    willing: bool = False

    def act(self, table: Table) -> object:
        return read(table, self.note, self.willing)


class OpenAnswerForm(Press, name="answer form"):
    note: int

    def act(self, table: Table) -> object:
        _unanswered(table, self.note)
        return self


class AnswerNote(Press, name="answer note"):
    note: int
    text: str = ""

    def act(self, table: Table) -> object:
        return answer(table, self.note, self.text)
