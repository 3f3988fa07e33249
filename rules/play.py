"""What rules work on when dice are rolled: the figures involved, their situation, and the steps that result."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from rules.core import Dice, Frozen
from rules.settings import Settings
from rules.sheet import Sheet
from rules.text.wording import listed
from rules.working import Check

S = TypeVar("S", bound=Sheet)

FARTHEST_SCENE = 10**12  # in years, either way


class Place(NamedTuple):
    """Where and when a scene is."""

    name: str = ""
    supplies: tuple[str, ...] | None = None  # None where the World has not said, which harms nobody
    threats: tuple[str, ...] = ()
    year: int | None = None  # negative before the common era

    def __str__(self) -> str:
        """`London, 1881` or `Rome, 44 BCE`."""
        return self.name if self.year is None else f"{self.name}, {year_text(self.year)}"


def year_text(year: int) -> str:
    return str(year) if year >= 0 else f"{-year} BCE"


class Situation(NamedTuple):
    """All that a rule may need to know of the campaign and the scene."""

    settings: Settings
    clock: int = 0
    place: Place = Place()
    session: int = 0


@dataclass
class Figure(Generic[S]):
    """A character in play. A rule replaces `sheet`, and whoever called the rule saves it."""

    id: int
    name: str
    sheet: S
    fight_of: Callable[[int], int] = lambda _: 0  # looks up `fight`, which few rules need

    @property
    def fight(self) -> int:
        """Which combat the character is in, as a number that differs from one to the next."""
        return self.fight_of(self.id)

    def __str__(self) -> str:
        return self.name


class Step(NamedTuple):
    """One thing that happened, and its working.

    `check` and `detail` give away the numbers of the figures in `about`, the first of whom rolled the check.
    """

    text: str
    about: tuple[int, ...] = ()
    check: Check | None = None
    detail: str = ""
    aside: str = ""  # the part of `detail` that gives away only the first figure's numbers


def together(steps: Iterable[Step], names: Mapping[int, str]) -> list[Step]:
    """The steps, with those that say the same of several named figures merged: `Each of A and B is dead.`"""
    lots: dict[str, list[Step]] = {}
    for step in steps:
        name = names.get(step.about[0], "") if step.about and not step.check else ""
        lots.setdefault(step.text.removeprefix(name), []).append(step)
    merged = []
    for rest, lot in lots.items():
        if len(lot) > 1 and rest != lot[0].text:
            about = tuple(step.about[0] for step in lot)
            merged.append(Step(f"Each of {listed(names[each] for each in about)}{rest}", about))
        else:
            merged += lot
    return merged


@dataclass
class Play:
    """What a rule is given to work with: dice, the situation, and the steps that it has reported so far."""

    dice: Dice
    situation: Situation
    steps: list[Step] = field(default_factory=list)

    def say(self, text: str, *about: Figure[S], check: Check | None = None, detail: str = "", aside: str = "") -> None:
        self.steps.append(Step(text, tuple(figure.id for figure in about), check, detail, aside))


class Ask(Frozen, frozen=True):
    """A check, a save or a hazard, as it was typed. A ruleset refuses the options that belong to the other."""

    using: str
    skill: str = ""
    difficulty: int | None = None
    bonus: int = 0
    reduce: int = 0
    withhold: bool = False
    topic: str = ""
    barrier: int = 0
    aware: bool = False
    hive_mind: bool = False
    effect: str = ""
    damage: str = ""  # in Target 20 an amount, in TITAS a type
    reason: str = ""

    resisting: bool = False  # it is a hazard, and the next four are about it
    wound: str = ""
    attribute: str = ""
    alien: bool = False
    braced: int | None = None

    called: bool = False  # it answers a /call, so its names are spelt out already and it stops at no question
    opposed: bool = False
    secret: bool = False  # its result must not show on the sheet that others see
    blind: bool = False  # its result must not show on the sheet at all

    def given(self, *options: str) -> list[str]:
        """Those of these options that are set."""
        return [option for option in options if getattr(self, option)]


class Aim(NamedTuple):
    """An attack, as it was typed."""

    weapon: str = ""
    wound: str = ""
    attribute: str = ""
    bonus: int = 0
    distance: int | None = None
