"""What a build adds up to: built Attributes, Focuses, Skills, ranks, Potential and gear."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rules.sheet import ITEM, Item
from rules.text.buildtext import Build, Pick
from rules.text.names import fold, squashed
from rules.titas.catalogue import (
    ATTRIBUTES,
    EQUIPMENT,
    FOCUSES,
    FOCUSES_OF,
    HOME,
    LOST,
    MOST_ALIKE,
    POTENTIAL_BASE,
    SKILLS,
    TRAITS,
)
from rules.titas.items import stats_of
from rules.working import Term


class Profile(NamedTuple):
    """What a build adds up to. Profiles are cached and shared, so nothing may change one."""

    ranks: Counter[str]  # by name, over all choices and augments; for an Attribute, as bought
    attributes: dict[str, int]  # built (ruling B2)
    focuses: list[str]
    skills: dict[str, int]  # by `Craft (Medicine)`
    adding: list[Pick]  # the traits that add to a Threshold or a Difficulty
    gear: list[Item]
    tools: list[tuple[str, Term]]  # a Skill, squashed, and what an item adds to it

    def focus_of(self, attribute: str) -> str:
        """The character's Focus for an Attribute or, for an NPC that has none, the Attribute itself."""
        return next((focus for focus in FOCUSES_OF[attribute] if focus in self.focuses), attribute)

    def skill(self, name: str) -> int:
        """The ranks of a Skill, however its subset is spaced. One that was not bought has 0."""
        if name in self.skills or not name:
            return self.skills.get(name, 0)
        key = squashed(name)
        return next((ranks for skill, ranks in self.skills.items() if squashed(skill) == key), 0)

    @property
    def home(self) -> int | None:
        """The year that the character comes from, if the build gives one. Before the common era it is negative."""
        return self.ranks.get(HOME)

    @property
    def potential_base(self) -> int:
        if POTENTIAL_BASE in self.ranks:
            return self.ranks[POTENTIAL_BASE]
        return max(self.attributes["Reason"], self.attributes["Spirit"])

    @property
    def potential(self) -> int:
        """The character's Psychic Potential (ruling P1)."""
        ranks = self.ranks["Psychic Potential"]
        if self.ranks["Devoted Lobe"]:
            return 5 + 5 * ranks
        return self.potential_base + 5 * (ranks - 1) if ranks else 0


@lru_cache(maxsize=256)
def profile(build: Build) -> Profile:
    ranks: Counter[str] = Counter()
    for pick in build:
        ranks[pick.name] += pick.ranks
    attributes = {attribute: ranks[attribute] for attribute in ATTRIBUTES}
    attributes["Reason"] -= ranks["Devoted Lobe"]
    for pick in build:
        if pick.name == "Paradigm Shift":
            raised, lowered = pick.choice.split()
            attributes[raised[1:]] += pick.ranks
            attributes[lowered[1:]] -= pick.ranks
    gear = _gear(build)
    tools = [(squashed(skill), Term(item.name, bonus)) for item in gear for skill, bonus in stats_of(item).tools]
    return Profile(
        ranks,
        attributes,
        focuses=[focus for focus in FOCUSES if ranks[focus]],
        skills={pick.title: pick.ranks for pick in build if pick.name in SKILLS},
        adding=[pick for pick in build if pick.name in TRAITS and TRAITS[pick.name].effect],
        gear=gear,
        tools=tools,
    )


def _gear(build: Build) -> list[Item]:
    """What was bought and not lost since, and what was found."""
    lost = Counter(fold(pick.choice) for pick in build if pick.name == LOST)
    gear = []
    for pick in build:
        if pick.name in EQUIPMENT:
            item = Item(pick.choice or pick.name, pick.name, pick.augment)
            gone = 0 if pick.augment else min(pick.ranks, lost[fold(item.name)])
            lost[fold(item.name)] -= gone
            gear += [item] * min(pick.ranks - gone, MOST_ALIKE)  # an unjudged build may ask for a million
        elif pick.name == ITEM:
            gear.append(Item.read(pick.choice))
    return gear
