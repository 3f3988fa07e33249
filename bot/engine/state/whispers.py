"""Secrets that wait behind a Read button."""

from typing import ClassVar, NamedTuple

from bot.engine.state.common import WAITING
from bot.store.entities import Entity, Index
from rules.core import Dice, Recorded
from rules.dice.notation import parse
from rules.dice.rolling import Roll, roll
from rules.play import Step


class KeptRoll(NamedTuple):
    """Dice to be shown later: rolling the notation on these faces gives the same roll."""

    notation: str
    faces: tuple[tuple[int, int], ...]

    def again(self, dice: Dice) -> Roll:
        return roll(parse(self.notation), Recorded(dice, self.faces))


class Note(Entity, frozen=True):
    """A secret that waits behind a Read button."""

    KIND: ClassVar = "note"

    author: int
    readers: tuple[int, ...]
    heading: str
    text: str = ""
    steps: tuple[Step, ...] = ()
    roll: KeptRoll | None = None
    wants_answer: bool = False
    wants_consent: bool = False
    dominated: int = 0  # the character who is offered Break Free
    channel: int = 0  # where its Read button is
    unread: bool = False
    is_whisper: bool = False  # it may be answered, but nobody waits for that

    def index(self) -> Index:
        waiting = self.unread or (self.wants_answer and not self.is_whisper)
        return Index(readers=self.readers, state=WAITING if waiting else None)
