"""The choice in a pick, such as the Medicine of `Craft (Medicine)`: which picks take one, and its proper spelling."""

import re

from rules.core import MOST_READINGS, Refusal, Unclear
from rules.sheet import ITEM, checked_item
from rules.text.buildtext import choice_text
from rules.text.cleaning import LONGEST_NAME
from rules.text.names import Names, fold, just_names, nearest
from rules.text.wording import listed
from rules.titas import items
from rules.titas.catalogue import (
    ATTRIBUTES,
    EQUIPMENT,
    FAMILY_OF,
    LOST,
    PROFICIENCY,
    SKILLS,
    SUBSTITUTES,
    TRAITS,
    WEAPONS,
    spellings,
)

PROFICIENCIES = Names("weapon or group", spellings([*WEAPONS, *SUBSTITUTES, *FAMILY_OF, *FAMILY_OF.values()]))

CHOOSING = {name: "a subset" for name, skill in SKILLS.items() if skill.subsets}
CHOOSING |= {name: trait.choice for name, trait in TRAITS.items() if trait.choice} | {ITEM: "a name", LOST: "a name"}
ONE_AT_A_TIME = {*SKILLS, *(name for name, trait in TRAITS.items() if trait.distinct)}
_CHOICES = {
    name: just_names(f"choice for {name}", known)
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
    named = [word.title() for word in re.findall("|".join(ATTRIBUTES), choice, re.IGNORECASE | re.ASCII)]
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
