"""A TITAS character's state, and the current value of an Attribute."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from rules import sheet
from rules.play import Figure
from rules.sheet import Item, Kind
from rules.titas.catalogue import LEVELS, Armour, Level
from rules.titas.items import stats_of
from rules.titas.profile import Profile, profile
from rules.working import Term


class Wound(NamedTuple):
    level: Level
    attribute: str = ""
    at: int = 0  # on the game clock
    tried: tuple[tuple[int, int], ...] = ()  # healers who failed, and when
    erased: int = 0  # how many Major Wounds a Grievous one took the place of

    def __str__(self) -> str:
        return f"{self.level} ({self.attribute})" if self.attribute else self.level


class Unfamiliarity(NamedTuple):
    topic: str
    penalty: int
    of_place: bool = True  # or of period: what a Seasoned Traveller ignores
    worn: int = 0  # off the penalty by private checks, which only the character's players may know

    @property
    def left(self) -> int:
        return self.penalty - self.worn


class Sheet(sheet.Sheet, frozen=True):
    ruleset: Literal["TITAS"] = "TITAS"
    wounds: tuple[Wound, ...] = ()
    dropped: tuple[str, ...] = ()
    unfamiliar: tuple[Unfamiliarity, ...] = ()
    hive_uses: tuple[int, int] = (0, 0)  # in which game session, and how many
    organs_spent: int | None = None  # in which fight

    @property
    def profile(self) -> Profile:
        return profile(self.build)

    def as_others_know_it(self) -> Self:
        return self.but(unfamiliar=tuple(each._replace(worn=0) for each in self.unfamiliar))

    @property
    def dying(self) -> bool:
        return not self.dead and any(wound.level == "Fatal" for wound in self.wounds)

    @property
    def times(self) -> set[int]:
        return super().times | {wound.at for wound in self.wounds if wound.level == "Fatal"}

    @property
    def alien(self) -> bool:
        """Whether the character's attacks are alien, or from the future (ruling A10)."""
        return self.kind is Kind.TRAVELLER or self.has("Xenobiology") or self.has("From the Future")

    @property
    def armour(self) -> Armour | None:
        item = self.item(self.worn)
        return stats_of(item).armour if item else None

    @property
    def worst_first(self) -> list[Wound]:
        return sorted(self.wounds, key=lambda wound: -LEVELS.index(wound.level))

    def is_worse_than(self, before: Self) -> bool:
        return self._severity() > before._severity()

    def _severity(self) -> list[int]:
        """The levels of the wounds that matter, worst first."""
        return [LEVELS.index(wound.level) for wound in self.worst_first if wound.level != "Cosmetic"]

    def has(self, name: str) -> bool:
        return self.profile.ranks[name] > 0

    def item(self, name: str) -> Item | None:
        return next((item for item in self.profile.gear if item.name == name), None) if name else None

    def has_dropped(self, name: str) -> bool:
        """Whether every weapon of that name is on the ground."""
        return name in self.dropped and self.dropped.count(name) >= sum(it.name == name for it in self.profile.gear)

    def current(self, attribute: str, resisting: bool = False) -> int:
        """An Attribute after wounds and armour. Minor Wounds count only when `resisting` (ruling W1)."""
        value, lost = self.profile.attributes[attribute], 0
        for wound in self.wounds:
            if wound.attribute != attribute:
                continue
            if wound.level == "Grievous":
                value = half(value)
            elif wound.level == "Major" or (resisting and wound.level == "Minor"):
                lost += 1
        if attribute == "Legerity" and (armour := self.armour):
            lost += armour.penalty
        return max(0, value - lost)

    def highest(self, attributes: Iterable[str]) -> Term:
        """Whichever of these Attributes is highest now, and its value."""
        return max((Term(name, self.current(name)) for name in attributes), key=lambda term: term.value)


Character = Figure[Sheet]


def half(value: int) -> int:
    """Half, rounded up."""
    return (value + 1) // 2
