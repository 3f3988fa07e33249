"""Calls for a check."""

from typing import ClassVar

from bot.engine.state.common import WAITING
from bot.store.entities import Entity, Index
from rules.play import Ask, Step


class Call(Entity, frozen=True):
    """A check that waits for a press from each of some characters."""

    KIND: ClassVar = "call"

    channel: int
    ask: Ask
    label: str
    waiting: tuple[int, ...] = ()  # characters
    rolled: tuple[int, ...] = ()
    players: tuple[int, ...] = ()  # the first release asked players, each for their own character
    anyone: bool = True  # of the party may answer, asked or not
    challenge: tuple[int, Ask] | None = None  # the other side of an opposed check: a character, and what they roll
    answers: tuple[tuple[int, tuple[Step, ...]], ...] = ()  # by who pressed

    def index(self) -> Index:
        return Index(state=WAITING if self.waiting or set(self.players) - dict(self.answers).keys() else None)
