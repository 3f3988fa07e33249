"""Turn order in a combat, for either ruleset (rulings A12 and T1)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.core import Dice

MOST_COMBATANTS = 50


class Combatant(NamedTuple):
    """A character's place in the turn order."""

    id: int
    initiative: int  # a d20 plus speed
    speed: int  # what the ruleset adds, which also settles ties
    lot: int  # settles what initiative and speed leave tied

    @property
    def rank(self) -> tuple[int, int, int]:
        """The higher goes first."""
        return self.initiative, self.speed, self.lot

    @classmethod
    def rolled(cls, character: int, speed: int, dice: Dice) -> "Combatant":
        return cls(character, dice.roll(1, 20)[0] + speed, speed, dice.roll(1, 1_000_000)[0])


Order = tuple[Combatant, ...]


def joined(order: Order, newcomer: Combatant) -> Order:
    """The order with a newcomer ahead of the first who is slower. Any that the World has moved stay put."""
    place = next((index for index, other in enumerate(order) if other.rank < newcomer.rank), len(order))
    return (*order[:place], newcomer, *order[place:])


def moved(order: Order, mover: int, before: int | None) -> Order:
    """The order with one combatant moved to just ahead of another, or to the end."""
    rest = [each for each in order if each.id != mover]
    place = next((index for index, each in enumerate(rest) if each.id == before), len(rest))
    return (*rest[:place], *(each for each in order if each.id == mover), *rest[place:])


def rest_of_round(before: Order, now: Order, turn: int) -> Order:
    """The order for this round, once `before` has changed to `now`. Whoever has acted, or is up, keeps their place."""
    ids = [each.id for each in before]
    gone = before[: ids.index(turn) + 1] if turn in ids else ()
    return (*gone, *(each for each in now if each not in gone))


def after(order: Sequence[Combatant], turn: int, able: Collection[int]) -> int:
    """Who is next in this round, or 0 if it is over. From a turn of 0, who is first."""
    ids = [each.id for each in order]
    start = ids.index(turn) + 1 if turn in ids else 0
    return next((each for each in ids[start:] if each in able), 0)
