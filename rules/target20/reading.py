"""Target 20 builds as text: reading picks from it, and writing them back."""

import re

from rules.core import Refusal, Unclear
from rules.dice.notation import highest_roll, parse
from rules.game import Section
from rules.sheet import ITEM, Item, checked_item
from rules.target20.items import CATALOGUE, DEFENSE_SPELLINGS, DEFENSES, HIGHEST_STAT, stats_of
from rules.target20.sheet import SAVES, VIRTUES
from rules.text.buildtext import (
    MOST_PICKS,
    TOO_MANY_PICKS,
    Build,
    Pick,
    Problem,
    Written,
    amended,
    choice_text,
    tags_of,
    write,
)
from rules.text.names import Names, fold
from rules.text.vocabulary import Vocabulary

HUMAN = "Human"
BOUNDS = (
    dict.fromkeys((*VIRTUES, *SAVES, "Combat Bonus"), (-20, 30))
    | dict.fromkeys(DEFENSES, (0, HIGHEST_STAT))
    | {"Level": (0, 30), "Vulnerability": (-20, 30), "Hitpoints": (1, HIGHEST_STAT), "Scale": (-10, 10)}
    | {"Hands": (0, 100), "Movement": (0, 1000), "Rest Hours": (0, 168)}
)
_DICE, _TAGS = ("Hit Dice", "Healing"), ("Needs", "Hazards")
WORDS = Vocabulary(
    {name: name for name in (*BOUNDS, *_DICE, *_TAGS, "Species", ITEM, HUMAN, *CATALOGUE)}
    | DEFENSE_SPELLINGS
    | {f"Save vs {save}": save for save in SAVES}
    | {"HP": "Hitpoints", "Hit Points": "Hitpoints", "Max HP": "Hitpoints", "Healing Rate": "Healing"}
    | {"Hit Die": "Hit Dice", "HD": "Hit Dice", "Lvl": "Level", "Weapon": ITEM, "Hazard": "Hazards", "Need": "Needs"},
    choosing=(*_TAGS, "Species", ITEM),
    lists=_TAGS,
    priced=True,  # nothing has a price, but this keeps a number in parentheses apart from a choice
)
_STOCK = Names("item", CATALOGUE)
_SECTIONS = {
    "Character": ("Species", "Level", *VIRTUES),
    "Contest": ("Combat Bonus", "Vulnerability", "Hit Dice", "Hitpoints", "Healing", *DEFENSES),
    "Saves": SAVES,
    "Body": ("Scale", "Hands", "Movement", "Rest Hours", *_TAGS),
    "Gear": (ITEM,),
}


def read(text: str) -> tuple[Build, list[Problem]]:
    """The picks that were understood, and a problem for each that was not. An item of 0 ranks is one to give up."""
    written, problems = WORDS.read(text.replace("vs.", "vs"))
    picks: list[Pick] = []
    for given in written:
        entry = given if given.value else given._replace(value=given.price, price="")
        try:
            pick = pick_of(entry)
            if pick.name == ITEM:
                count = min(entry.number(1), MOST_PICKS + 1)
                picks += [pick] * count if count > 0 else [pick._replace(ranks=0)]
            elif earlier := next((other for other in picks if other.name == pick.name), None):
                raise Unclear(f"{pick.name} is listed twice. Keep one.", map(label, (earlier, pick)))
            else:
                picks.append(pick)
        except Refusal as refusal:
            problems.append(Problem.of(refusal, entry.typed))
        if len(picks) > MOST_PICKS:
            raise Refusal(TOO_MANY_PICKS)
    return tuple(picks), problems


def pick_of(entry: Written) -> Pick:
    """The pick that an entry of build text stands for."""
    if entry.price:
        raise Unclear(f"“{entry.typed[:100]}” has two numbers.", [str(entry), str(entry._replace(value=entry.price))])
    if entry.name in (ITEM, *CATALOGUE):
        return _item(entry).pick
    if entry.choice and entry.value:
        takes_words = entry.name in (*_TAGS, "Species")
        meant = entry._replace(value="") if takes_words else entry._replace(choice="")
        raise Unclear(f"In “{entry.typed[:100]}”, only {meant} would count.", [str(meant)])
    if entry.name in BOUNDS:
        return _number(entry._replace(value=entry.value or entry.choice, choice=""))
    if entry.name in _DICE:
        return _dice(entry.name, entry.value.removeprefix("-" if entry.dashed else "") or entry.choice)
    if entry.value or (entry.name == HUMAN and entry.choice):
        raise Unclear(f"{entry.name} takes no {'number' if entry.value else 'choice'}.", [entry.name])
    if entry.name in _TAGS:
        return Pick(entry.name, ", ".join(tags_of(entry.choice)) or "none")
    return Pick("Species", choice_text(entry.choice or HUMAN, "species"))


def _number(entry: Written) -> Pick:
    """The pick of an entry with a number. In `Level-3` the minus can only be a dash; in `Grace-1` it is unclear."""
    pick = Pick(entry.name, "", entry.number())
    if pick.name == "Movement" and entry.typed.lower().endswith(("ft", "feet")):
        raise Unclear("Movement is in metres.", map(label, (pick._replace(ranks=round(pick.ranks * 0.3)), pick)))
    if not (entry.dashed and pick.ranks):
        return pick
    positive = pick._replace(ranks=-pick.ranks)
    if BOUNDS[pick.name][0] >= 0:
        return positive
    raise Unclear(f"“{entry.typed}” could be {label(positive)} or {label(pick)}.", map(label, (positive, pick)))


def _dice(name: str, notation: str) -> Pick:
    if not notation:
        raise Refusal(f"{name} needs dice. Write it as {name} 1d6.")
    expression, least = parse(notation), int(name == "Hit Dice")
    if not least <= highest_roll(expression) <= HIGHEST_STAT:
        raise Refusal(f"The highest roll of {name} must be from {least} to {HIGHEST_STAT}.")
    return Pick(name, str(expression))


def _item(entry: Written) -> Item:
    """`Grenade`, `Slug Pistol (Old Bess)` for one with a name of its own, or `Item (Lance: Aimed 1d8)`."""
    if entry.name in CATALOGUE and re.search(r"\dd\d", f"{entry.choice} {entry.value}"):
        raise Unclear(f"The {entry.name} has its own stats: {CATALOGUE[entry.name].stats}.", [entry.name])
    if entry.name in CATALOGUE:
        return CATALOGUE[entry.name]._replace(name=choice_text(entry.choice or entry.name, "name"))
    try:
        return checked_item(entry.choice, _STOCK, stats_of)
    except Unclear as unclear:
        raise unclear.rewritten(lambda choice: entry._replace(choice=choice)) from None


def is_whole(typed: Build, _old: Build) -> bool:
    """Whether text is a whole build: it names a species. Otherwise it lists changes, such as `Level 3`."""
    return any(pick.name == "Species" for pick in typed)


def amend(build: Build, changes: Build) -> Build:
    return tuple(pick for pick in amended(build, changes, _subject) if pick.ranks or pick.name != ITEM)


def _subject(pick: Pick) -> tuple[str, str]:
    return pick.name, fold(Item.read(pick.choice).name) if pick.name == ITEM else ""


def label(pick: Pick) -> str:
    if pick.name in _DICE and pick.choice.isalnum():  # a longer sum reads back only from parentheses
        return f"{pick.name} {pick.choice}"
    return write(pick, numbered=not pick.choice)


def sections(build: Build) -> list[Section]:
    found = [
        Section(title, [label(pick) for name in names for pick in build if pick.name == name])
        for title, names in _SECTIONS.items()
    ]
    return [section for section in found if section.lines]
