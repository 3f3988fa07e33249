"""Combats, and the attacks and hazards that wait for an answer."""

from collections.abc import Container
from typing import ClassVar

from pydantic import Field

from bot.engine.state.common import WAITING
from bot.store.entities import Entity, Index
from rules.game import Question
from rules.games import AnySheet
from rules.play import Step
from rules.turns import Order


class Exchange(Entity, frozen=True):
    """An attack or hazard that waits for an answer, or whose working not everyone may see."""

    KIND: ClassVar = "exchange"

    caller: int
    steps: tuple[Step, ...]
    attacker: int = 0
    target: int = 0
    question: Question | None = None
    channel: int = 0

    def index(self) -> Index:
        return Index(state=WAITING if self.question else None)


class Combat(Entity, frozen=True):
    """A turn tracker. The id is its channel's."""

    KIND: ClassVar = "combat"

    fight: int  # tells it from other combats in the same channel
    order: Order = ()
    round: int = Field(1, ge=1)
    turn: int = 0  # the character who is up
    step: int = 0  # new with every turn; the Next button carries it
    begun: bool = False  # the first turn has been ended
    acted: bool = False  # whoever had the first turn has rolled in it
    copies: tuple[int, ...] = ()  # the NPCs that were made for this fight
    this_round: Order = ()  # how the turns go until the round ends, if a move has made that differ from `order`

    @property
    def turn_order(self) -> Order:
        return self.this_round or self.order

    def keeping(self, characters: Container[int]) -> "Combat":
        """The combat with no combatant but these."""
        order, this_round = (
            tuple(each for each in it if each.id in characters) for it in (self.order, self.this_round)
        )
        return self.but(order=order, this_round=this_round)

    @property
    def ids(self) -> list[int]:
        """The combatants' character ids, in turn order."""
        return [each.id for each in self.order]

    @property
    def is_under_way(self) -> bool:
        return self.begun or self.acted


class RoundEnd(Entity, frozen=True):
    """What the end of a round did, so that going back undoes it and going on again repeats it."""

    KIND: ClassVar = "round end"

    fight: int
    round: int
    faces: tuple[tuple[int, int], ...]
    changes: tuple[tuple[int, AnySheet, AnySheet], ...]  # a character, before and after

    def index(self) -> Index:
        return Index(owner=self.fight, state=f"{self.fight}:{self.round}")
