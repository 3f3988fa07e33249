"""A Target 20 character's state."""

from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from pydantic import NonNegativeInt

from rules import sheet
from rules.dice.notation import highest_roll, parse
from rules.play import Figure
from rules.sheet import ITEM, Item
from rules.target20.items import DEFENSES, stats_of
from rules.text.buildtext import Build, tags_of

VIRTUES = ("Toughness", "Grace", "Will", "Reason")
SAVES = ("Instadeath", "Control", "Seeking", "Zone")


class Body(NamedTuple):
    """What a build adds up to."""

    numbers: dict[str, int]
    words: dict[str, str]
    gear: list[Item]
    hit_dice_most: int

    @property
    def most_hp(self) -> int:
        return self.numbers.get("Hitpoints", self.hit_dice_most)

    def tags(self, name: str) -> tuple[str, ...]:
        return _tags(self.words[name])


@lru_cache(maxsize=256)
def _tags(text: str) -> tuple[str, ...]:
    return tuple(tag for tag in tags_of(text) if tag != "none")


@lru_cache(maxsize=256)
def body(build: Build) -> Body:
    words = {pick.name: pick.choice for pick in build if pick.choice}
    gear = [Item.read(pick.choice) for pick in build if pick.name == ITEM]
    numbers = {pick.name: pick.ranks for pick in build if not pick.choice}
    return Body(numbers, words, gear, highest_roll(parse(words["Hit Dice"])))


class Loss(NamedTuple):
    """Damage to Shields or Armour, or Uses spent. It belongs to an item, which is "" for the body's own."""

    item: str
    defense: str
    points: NonNegativeInt


class Sheet(sheet.Sheet, frozen=True):
    """A Target 20 character. The build is whole: a species' defaults are copied into it."""

    ruleset: Literal["Target 20"] = "Target 20"
    hp: int
    tended: int = 0  # how often they have been stabilised or got up by healing, so that `rounds.rewind` can tell
    stabilised: bool = False  # and so unable to act until healed again (ruling T9)
    losses: tuple[Loss, ...] = ()
    stowed: tuple[str, ...] = ()  # carried, but doing nothing

    @property
    def body(self) -> Body:
        return body(self.build)

    @property
    def dying(self) -> bool:
        return self.hp <= 0 and not self.dead

    @property
    def can_act(self) -> bool:
        return self.hp > 0 and not self.stabilised and not self.dead

    def is_worse_than(self, before: Self) -> bool:
        return self.hp < min(before.hp, self.body.most_hp) and not before.dying

    @property
    def in_use(self) -> list[Item]:
        return [item for item in self.body.gear if item.name not in self.stowed]

    @property
    def defenses(self) -> Counter[str]:
        """Each Defense at full strength, with the gear that is in use."""
        own = Counter({name: self.body.numbers.get(name, 0) for name in DEFENSES})
        return sum((stats_of(item).defenses for item in self.in_use), +own)

    def layers(self, defense: str) -> dict[str, int]:
        """What is left of a Defense in each item, and lastly in the body."""
        left: dict[str, int] = {}
        for item in self.in_use:
            left[item.name] = left.get(item.name, 0) + stats_of(item).defenses[defense]
        left[""] = self.body.numbers.get(defense, 0)
        for loss in self.losses:
            if loss.defense == defense and loss.item in left:
                left[loss.item] -= loss.points
        return {item: points for item, points in left.items() if points > 0}

    def left(self, defense: str) -> int:
        return sum(self.layers(defense).values())

    def with_loss(self, item: str, defense: str, more: int) -> "Sheet":
        """The sheet with more of an item's Defense or uses lost or, for a negative number, restored."""
        lost = Counter({loss[:2]: loss.points for loss in self.losses})
        lost[item, defense] += more
        return self.but(losses=tuple(Loss(*key, points) for key, points in (+lost).items()))


Character = Figure[Sheet]
