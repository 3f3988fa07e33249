"""What the table is waiting for, in every channel and thread: turns, choices, calls and unread notes."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.actions.checks import calls
from bot.actions.whispers import notes
from bot.engine import cards, waiting
from bot.engine.permissions import players_of
from bot.engine.state import WAITING, Call, Character, Combat, Exchange
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.text.wording import listed


class Awaited(Enum):
    TURN = auto()
    CHOICE = auto()
    CALL = auto()
    NOTE = auto()


class Wait(NamedTuple):
    """One thing that waits for some players."""

    kind: Awaited
    text: str  # a phrase with tags, such as "Maud's turn"
    players: Collection[int]
    channel: int  # 0 if that is not known
    subject: int  # the id of the exchange, call or note, or the combat's step
    message: int = 0  # its card, if that is in another channel


def everywhere(table: Table) -> list[Wait]:
    """Every wait that the actor may know of. Of notes, that is only their own."""
    return [*_turns(table), *_choices(table), *_calls(table), *_notes(table)]


def _turns(table: Table) -> Iterator[Wait]:
    for combat in table.entities.all(Combat):
        up = table.entities.get(Character, combat.turn)
        if up and is_known(up):
            yield Wait(
                Awaited.TURN,
                f"{up}’s turn",
                players_of(table, up),
                combat.id,
                combat.step,
                _card_elsewhere(table, combat, combat.id),
            )


def _choices(table: Table) -> Iterator[Wait]:
    for exchange in table.entities.in_state(Exchange, WAITING):
        if owed := waiting.owed(table, exchange, table.user):
            yield Wait(Awaited.CHOICE, f"A choice in {owed.about}", owed.players, owed.channel, owed.exchange)


def _calls(table: Table) -> Iterator[Wait]:
    for call, characters in calls.owed(table):
        players = {player for each in characters for player in players_of(table, each)}
        own = [each for each in characters if table.user in players_of(table, each)]
        text = (
            f"A roll {'in secret' if call.ask.secret else f'of {call.label}'} for {listed(map(str, own or characters))}"
        )
        yield Wait(Awaited.CALL, text, players, call.channel, call.id, _card_elsewhere(table, call, call.channel))


def _notes(table: Table) -> Iterator[Wait]:
    for note in notes.owed(table):
        text = "A question to answer" if not note.unread else "A whisper" if note.is_whisper else "A private note"
        yield Wait(Awaited.NOTE, text, [table.user], note.channel, note.id)


def _card_elsewhere(table: Table, subject: Combat | Call, channel: int) -> int:
    """The message to link to. What waits in this channel gets a button instead, so its card is not looked up."""
    posted = cards.posted(table, subject) if channel != table.seat.channel else None
    return posted.message if posted else 0
