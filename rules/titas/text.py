"""TITAS builds as text, and back."""

import re

from rules.core import Refusal
from rules.game import Section
from rules.sheet import IN_PLAY, ITEM, Item
from rules.text.buildtext import MOST_PICKS, Build, Pick, Vocabulary, Written, choice_text, write
from rules.text.names import Names, fold, listed
from rules.text.tokens import PRICE
from rules.titas import items
from rules.titas.catalogue import (
    ADVANTAGES,
    ASPECTS,
    ATTRIBUTE_OF,
    ATTRIBUTES,
    AUGMENTS,
    AWARDED,
    DRAWBACKS,
    EQUIPMENT,
    FAMILY_OF,
    FOCUSES,
    FOCUSES_OF,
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

_RATED = {*ATTRIBUTES, *SKILLS, AWARDED, POTENTIAL_BASE, HOME}
_CHOOSING = {name: "a subset" for name, skill in SKILLS.items() if skill.subsets}
_CHOOSING |= {name: trait.choice for name, trait in TRAITS.items() if trait.choice} | {ITEM: "a name", LOST: "a name"}
_CHOSEN_ONE_AT_A_TIME = {*SKILLS, *(name for name, trait in TRAITS.items() if trait.distinct)}
_WORDS = Vocabulary(
    spellings([*ATTRIBUTES, *FOCUSES, *SKILLS, *TRAITS, *EQUIPMENT, *SUBSTITUTES, *GRANTED, HOME])
    | {"Cybernetic Augment": AUGMENTS, "Proficiency": PROFICIENCY, "Found": ITEM, "Souvenirs": "Souvenir"}
    | {"Weapon Proficiencies": PROFICIENCY, "Knives": "Knife"},
    choosing=_CHOOSING,
    hints={subset: f"{name} ({subset})" for name, skill in SKILLS.items() for subset in skill.subsets},
)
_STOCK = Names("item", items.CATALOGUE)
_SECTIONS = {
    "Attributes": {*ATTRIBUTES, *FOCUSES},
    "Skills": set(SKILLS),
    "Advantages": {*ADVANTAGES, *MARKS, HOME},
    "Aspects": {*ASPECTS, *DRAWBACKS},
    "Equipment": set(EQUIPMENT),
    IN_PLAY: set(GRANTED),
}


def read(text: str) -> tuple[Build, list[str]]:
    written, problems = _WORDS.read(text)
    picks: dict[object, tuple[Pick, bool]] = {}
    for item in written:
        try:
            for pick, numbered in _picks(item):
                key = (pick.name, fold(pick.choice), pick.augment, len(picks) if pick.name in (ITEM, LOST) else 0)
                picks[key] = _merged(picks[key], pick, numbered) if key in picks else (pick, numbered)
        except Refusal as problem:
            problems.append(str(problem))
    # An Attribute of 0 is worth writing down; no ranks of anything else is the same as not having it.
    return tuple(pick for pick, _ in picks.values() if pick.ranks or pick.name in _RATED - set(SKILLS)), problems


def _merged(earlier: tuple[Pick, bool], pick: Pick, numbered: bool) -> tuple[Pick, bool]:
    """`Scaled Hide, Scaled Hide` is two ranks. With a number it could mean either one, or their sum."""
    if pick.name in FOCUSES:
        return earlier
    if numbered or earlier[1]:
        raise Refusal(f"{write(pick, numbered=False)} is listed twice. Keep one, with the number that you mean.")
    return earlier[0]._replace(ranks=earlier[0].ranks + 1), False


def _picks(item: Written) -> list[tuple[Pick, bool]]:
    item = _unbracketed(item)
    if item.name in FOCUSES and item.value:
        raise Refusal(f"{item.name} is a Focus, and takes no number. Give the number to {ATTRIBUTE_OF[item.name]}.")
    if item.name in ATTRIBUTES and item.choice:
        focuses = Names(f"Focus of {item.name}", {focus: focus for focus in FOCUSES_OF[item.name]})
        focus = focuses.find(re.sub(r"\W*focus\W*", "", fold(item.choice)))
        return [*_picks(item._replace(choice="")), (Pick(focus), False)]
    if "," in item.choice and item.name in _CHOSEN_ONE_AT_A_TIME:
        parts = [part.strip() for part in item.choice.split(",") if part.strip()] or [""]
        return [pick for part in parts for pick in _picks(item._replace(choice=part))]
    if item.name == AUGMENTS:
        return [_augment(item)]
    if item.name in SUBSTITUTES:
        item = Written(SUBSTITUTES[item.name], item.choice or item.name, item.value)
    pick = Pick(item.name, chosen(item.name, item.choice), item.number(None if item.name in _RATED else 1))
    if pick.ranks < 0 and pick.name != HOME:
        raise Refusal(f"{pick.name} cannot be negative. Write it as {pick.name} {-pick.ranks}.")
    if pick.name in (ITEM, LOST):
        return [(pick._replace(ranks=1), False)] * min(pick.ranks, MOST_PICKS + 1)
    if pick.name == PROFICIENCY and pick.ranks == tier(pick.choice):
        pick = pick._replace(ranks=1)  # the number only repeated the tier
    return [(pick, bool(item.value))]


def _unbracketed(item: Written) -> Written:
    """A number in parentheses is a rating in `Sinew (2)` and `Craft (Medicine 7)`, and the price in `Wings (6)`."""
    if item.value:
        return item
    if item.name in _RATED and (rated := re.fullmatch(r"(?:(.*?)[ :,]+)?([0-9]{1,4})", item.choice)):
        return Written(item.name, rated[1] or "", rated[2])
    if not (priced := PRICE.fullmatch(item.choice)):
        return item
    entry = TRAITS.get(item.name) or EQUIPMENT.get(SUBSTITUTES.get(item.name, item.name))
    number, ranked = int(priced[1]), item.name in TRAITS and TRAITS[item.name].most != 1
    if entry and number == entry.cost and (priced[2] or number == 1 or not ranked):
        return Written(item.name)
    raise Refusal(f"In {item.name} ({item.choice}), leave out a price, and write ranks as in {item.name} 2.")


def _augment(item: Written) -> tuple[Pick, bool]:
    inner, problems = _WORDS.read(item.choice)
    if problems or len(inner) != 1 or inner[0].name not in (*EQUIPMENT, *SUBSTITUTES, *ASPECTS):
        raise Refusal(problems[0] if problems else f"{AUGMENTS} takes one item or aspect, as in {AUGMENTS} (Wings).")
    pick, numbered = _picks(inner[0]._replace(value=inner[0].value or item.value))[0]
    return pick._replace(augment=True), numbered


def chosen(name: str, choice: str) -> str:
    """A choice in its proper spelling."""
    if name in EQUIPMENT:
        return choice_text(choice, "name") if choice and fold(choice) != fold(name) else ""
    if name not in _CHOOSING:
        if choice:
            raise Refusal(f"{name} takes no choice. Leave out ({choice[:40]}).")
        return ""
    known = SKILLS[name].subsets if name in SKILLS else TRAITS[name].choices if name in TRAITS else ()
    if not choice:
        raise Refusal(f"{name} needs {_CHOOSING[name]} in parentheses, as in {name} ({(*known, 'Rapier')[0]}).")
    if name == ITEM:
        item = Item.read(choice)
        item = item if item.stats else _STOCK.get(item.name) or item
        items.stats_of(item)
        return item.pick.choice
    if "," in choice and name in _CHOSEN_ONE_AT_A_TIME:
        raise Refusal(f"{name} takes one choice at a time. Leave out the comma.")
    if name == "Paradigm Shift":
        return _shift(choice)
    names = PROFICIENCIES if name == PROFICIENCY else Names(f"choice for {name}", {each: each for each in known})
    if name in TRAITS and not TRAITS[name].typed:
        return names.find(re.sub(r" (vision|field of view)$", "", fold(choice).replace("infrared", "infra-red")))
    return names.get(choice) or choice_text(choice)


def _shift(choice: str) -> str:
    """`+Sinew -Reason`, `Reason to Sinew`, or the raised Attribute and then the lowered one."""
    named = [word.title() for word in re.findall("|".join(ATTRIBUTES), choice, re.IGNORECASE)]
    if len(set(named)) != 2 or len(named) != 2:
        raise Refusal(f"Paradigm Shift takes two of {listed(ATTRIBUTES)}, as in Paradigm Shift (+Sinew -Reason).")
    # The first mark of direction belongs to the first Attribute.
    mark = re.search(r"(\b(?:to|down|lower|less|minus|decrease)|->|→|-(?=\S))|\+|\b(?:up|raise|more)", fold(choice))
    lowered_first = mark and mark[1]
    return "+{} -{}".format(*(named[::-1] if lowered_first else named))


def tier(proficiency: str) -> int:
    return 3 if proficiency in FAMILY_OF.values() else 2 if proficiency in FAMILY_OF else 1


def label(pick: Pick) -> str:
    text = write(pick, numbered=pick.ranks != 1 or pick.name in _RATED)
    return f"{AUGMENTS} ({text})" if pick.augment else text


def section_of(pick: Pick) -> str:
    return "Advantages" if pick.augment else next(title for title, names in _SECTIONS.items() if pick.name in names)


def sections(build: Build) -> list[Section]:
    found: dict[str, list[str]] = {title: [] for title in _SECTIONS}
    for pick in build:
        # Built-in gear stays among the rest: the first weapon and armour are the ones in use.
        found["Equipment" if pick.name in EQUIPMENT else section_of(pick)].append(label(pick))
    return [Section(title, lines) for title, lines in found.items() if lines]
