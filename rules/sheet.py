"""What a character's sheet holds in every ruleset."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple, Self

from rules.core import Frozen, Refusal, Unclear
from rules.text.buildtext import Build, Pick, choice_text
from rules.text.names import Names

ITEM = "Item"
IN_PLAY = "In play"  # the part of a build that was not chosen: awarded, found or lost
LONGEST_STATS = 400
MOST_EFFECTS = 20


class Kind(StrEnum):
    """What a character is to the game."""

    COMPANION = "Companion"
    TRAVELLER = "Traveller"
    NPC = "NPC"


class Item(NamedTuple):
    """Something carried. `stats` is build text in its ruleset's item vocabulary, so an item exports whole."""

    name: str
    stats: str = ""
    augment: bool = False

    @classmethod
    def read(cls, text: str) -> "Item":
        name, _, stats = text.partition(":")
        if len(stats) > LONGEST_STATS:
            raise Refusal(f"An item's stats can be at most {LONGEST_STATS} characters long.")
        return cls(choice_text(name, "name"), stats.strip())

    @property
    def pick(self) -> Pick:
        return Pick(ITEM, f"{self.name}: {self.stats}" if self.stats else self.name)


def checked_item(text: str, stock: Names[Item], stats_of: Callable[[Item], object]) -> Item:
    """`Rapier`, from the stock, or `Sabre: Rapier, Burning`, whose stats must make sense."""
    item = Item.read(text)
    item = item if item.stats else stock.get(item.name) or item
    try:
        stats_of(item)
    except Unclear as unclear:
        raise unclear.rewritten(lambda stats: f"{item.name}: {stats}") from None
    return item


class Effect(NamedTuple):
    """A named state that a character is under, for good or until a time."""

    name: str
    degree: int = 0
    until: int | None = None  # on the game clock, in minutes
    by: int = 0  # the character who caused it
    secret: bool = False


class Sheet(Frozen, frozen=True):
    """A character's build, and what play has done to it. Each ruleset adds its own fields in a subclass."""

    kind: Kind
    build: Build
    wielded: str = ""
    worn: str = ""
    effects: tuple[Effect, ...] = ()
    dead: bool = False
    played: bool = False

    @property
    def dying(self) -> bool:
        raise NotImplementedError

    def as_others_know_it(self) -> Self:
        """The sheet less whatever would show the result of a private check."""
        return self

    def is_worse_than(self, before: Self) -> bool:
        """Whether the character has been hurt since, in a way that the story should tell."""
        return self.dying and not before.dying

    @property
    def times(self) -> set[int]:
        """Every time on the game clock that the sheet counts from or waits for."""
        return {effect.until for effect in self.effects if effect.until is not None}

    def effects_at(self, clock: int) -> list[Effect]:
        return [effect for effect in self.effects if effect.until is None or effect.until > clock]

    def effects_with(self, effect: Effect, clock: int) -> tuple[Effect, ...]:
        """The effects that still last, with this one in place of any of its name."""
        others = [other for other in self.effects_at(clock) if other.name != effect.name]
        if len(others) >= MOST_EFFECTS:
            raise Refusal(f"A character can be under at most {MOST_EFFECTS} effects. End one first.")
        return (*others, effect)
