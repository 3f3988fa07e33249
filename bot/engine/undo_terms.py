"""What an action says, as it runs, about undoing it. `undo.py` stores that with the action's journal entry."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.store.entities import Entity, Key


class UndoBy(Enum):
    """Who may undo an action."""

    ACTOR_OR_WORLD = auto()
    ACTOR = auto()
    NOBODY = auto()


class TakenBack(NamedTuple):
    """What an undo did to the journal's entries, by their numbers."""

    undone: tuple[int, ...] = ()
    put_back: tuple[int, ...] = ()
    asker: int = 0


class Settled(NamedTuple):
    """The first part of an action, which stays even if the rest is undone."""

    lines: int
    entities: dict[Key, Entity | None]  # as it left them
    why: str


@dataclass
class UndoTerms:
    """The terms on which one action can be undone."""

    by: UndoBy = UndoBy.ACTOR_OR_WORLD
    why_final: str = "What others may have seen or acted on is final."
    has_dice: bool = False  # so that someone else must approve
    group: int = 0  # the id of the entity, such as an attack, whose actions are undone as one thing
    settled: Settled | None = None
    taken_back: TakenBack = field(default_factory=TakenBack)  # if the action is itself an undo
