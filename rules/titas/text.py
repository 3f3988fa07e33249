"""TITAS builds as text, and choices in their proper spelling. `reading.py` goes the other way."""

import re

from rules.core import Refusal
from rules.game import Section
from rules.sheet import IN_PLAY, ITEM, checked_item
from rules.text.buildtext import MOST_READINGS, Build, Pick, Unclear, choice_text, write
from rules.text.names import LONGEST_NAME, Names, fold, nearest
from rules.text.wording import listed
from rules.titas import items
from rules.titas.catalogue import (
    ADVANTAGES,
    ASPECTS,
    ATTRIBUTES,
    AUGMENTS,
    AWARDED,
    DRAWBACKS,
    EQUIPMENT,
    FAMILY_OF,
    FOCUSES,
    HOME,
    LOST,
    MARKS,
    POTENTIAL_BASE,
    PROFICIENCY,
    SKILLS,
    SUBSTITUTES,
    TRAITS,
    WEAPONS,
    spellings,
)

GRANTED = (AWARDED, ITEM, LOST, POTENTIAL_BASE)
PROFICIENCIES = Names("weapon or group", spellings([*WEAPONS, *SUBSTITUTES, *FAMILY_OF, *FAMILY_OF.values()]))

RATED = {*ATTRIBUTES, *SKILLS, AWARDED, POTENTIAL_BASE, HOME}
CHOOSING = {name: "a subset" for name, skill in SKILLS.items() if skill.subsets}
CHOOSING |= {name: trait.choice for name, trait in TRAITS.items() if trait.choice} | {ITEM: "a name", LOST: "a name"}
ONE_AT_A_TIME = {*SKILLS, *(name for name, trait in TRAITS.items() if trait.distinct)}
_CHOICES = {
    name: Names(f"choice for {name}", {each: each for each in known})
    for name, known in (
        *((name, skill.subsets) for name, skill in SKILLS.items()),
        *((name, trait.choices) for name, trait in TRAITS.items()),
        (LOST, ()),
    )
}
# The words that the choice of a Paradigm Shift may be written in.
_SHIFTING = {
    *map(fold, ATTRIBUTES),
    "1", "and", "by", "decrease", "down", "from", "increase", "less", "lower", "minus", "more", "plus", "raise", "to",
    "up",
}  # fmt: skip
_STOCK = Names("item", items.CATALOGUE)
_SECTIONS = {
    "Attributes": {*ATTRIBUTES, *FOCUSES},
    "Skills": set(SKILLS),
    "Advantages": {*ADVANTAGES, *MARKS, HOME},
    "Aspects": {*ASPECTS, *DRAWBACKS},
    "Equipment": set(EQUIPMENT),
    IN_PLAY: set(GRANTED),
}


def chosen(name: str, choice: str) -> str:
    """A choice in its proper spelling. If it is unclear, the refusal's readings are other choices."""
    if name in EQUIPMENT:
        return choice_text(choice, "name") if choice and fold(choice) != fold(name) else ""
    if name not in CHOOSING:
        if choice:
            raise Unclear(f"{name} takes no choice. Leave out ({choice[:LONGEST_NAME]}).", [""])
        return ""
    known = SKILLS[name].subsets if name in SKILLS else TRAITS[name].choices if name in TRAITS else ()
    if not choice:
        why = f"{name} needs {CHOOSING[name]} in parentheses, as in {name} ({(*known, 'Rapier')[0]})."
        raise Unclear(why, known if len(known) <= MOST_READINGS else ())
    if name == ITEM:
        return checked_item(choice, _STOCK, items.stats_of).pick.choice
    if "," in choice and name in ONE_AT_A_TIME:
        raise Refusal(f"{name} takes one choice at a time. Leave out the comma.")
    if name == "Paradigm Shift":
        return _shift(choice)
    names = PROFICIENCIES if name == PROFICIENCY else _CHOICES[name]
    if name not in TRAITS or TRAITS[name].typed:
        return names.get(choice) or choice_text(choice)
    try:
        typed = fold(choice[:LONGEST_NAME]).replace("infrared", "infra-red")
        return names.find(typed.removesuffix(" vision").removesuffix(" field of view"))
    except Refusal as unknown:
        raise Unclear(str(unknown), nearest(choice[:LONGEST_NAME], known) or known) from None


def _shift(choice: str) -> str:
    """`+Sinew -Reason`, `Reason to Sinew`, or the raised Attribute and then the lowered one."""
    named = [word.title() for word in re.findall("|".join(ATTRIBUTES), choice, re.IGNORECASE)]
    others = set(re.findall(r"\w+", fold(choice))) - _SHIFTING
    if len(set(named)) != 2 or len(named) != 2 or others:
        raise Refusal(f"Paradigm Shift takes two of {listed(ATTRIBUTES)}, as in Paradigm Shift (+Sinew -Reason).")
    # The first mark of direction belongs to the first Attribute.
    mark = re.search(
        r"(\b(?:to|down|lower|less|minus|decrease)|->|→|-(?=\S))|\+|\b(?:up|raise|more|plus|increase)", fold(choice)
    )
    lowered_first = mark and mark[1]
    return "+{} -{}".format(*(named[::-1] if lowered_first else named))


def tier(proficiency: str) -> int:
    """1 for a weapon, 2 for a group and 3 for a family."""
    return 3 if proficiency in FAMILY_OF.values() else 2 if proficiency in FAMILY_OF else 1


def label(pick: Pick) -> str:
    """A pick as build text."""
    text = write(pick, numbered=pick.ranks != 1 or pick.name in RATED)
    return f"{AUGMENTS} ({text})" if pick.augment else text


def section_of(pick: Pick) -> str:
    return "Advantages" if pick.augment else next(title for title, names in _SECTIONS.items() if pick.name in names)


def sections(build: Build) -> list[Section]:
    found: dict[str, list[str]] = {title: [] for title in _SECTIONS}
    for pick in build:
        # Built-in gear stays among the rest: the first weapon and armour are the ones in use.
        found["Equipment" if pick.name in EQUIPMENT else section_of(pick)].append(label(pick))
    return [Section(title, lines) for title, lines in found.items() if lines]
