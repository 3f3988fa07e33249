"""A Target 20 sheet in words, with the roll that each check needs."""

from collections import Counter
from functools import lru_cache

from rules.game import Remedy, Section, SmallPrint
from rules.play import Ask, Situation
from rules.target20 import gear, hitpoints, items, places, reading, rolls
from rules.target20.sheet import SAVES, VIRTUES, Sheet
from rules.text.wording import counted, stressed

BODY = "Body and equipment"


@lru_cache(maxsize=128)  # a sheet is looked at more often than it changes
def describe(sheet: Sheet, situation: Situation) -> list[Section]:
    """The sheet's sections, with what play seldom needs in small print. `copied.py` reads it back as build text."""
    numbers, words = sheet.body.numbers, sheet.body.words
    defenses = [
        f"{name} {sheet.left(name)} of {most}" if name in ("Shields", "Armour") else f"{name} {most}"
        for name, most in sheet.defenses.items()
    ]
    attacks = [
        f"{_marked(weapon.name, 'wielded', weapon.name == sheet.wielded)}: {weapon.kind.lower()}, {weapon.damage}"
        + _uses(sheet, weapon.name)
        for weapon in gear.weapons(sheet).values()
    ]
    carried = Counter(item.name for item in gear.carried(sheet) if not items.stats_of(item).weapon)
    health = [stressed(status(sheet, True)), f"Hit dice {words['Hit Dice']} · heals {words['Healing']} a rest"]
    exposed = places.exposure(sheet, situation.place).removeprefix("is ").capitalize()
    contest = f"Combat Bonus {numbers['Combat Bonus']:+} · Vulnerability {numbers['Vulnerability']}"
    sections = [
        Section(f"Level {numbers['Level']} {words['Species']}", [*health, exposed] if exposed else health),
        Section("Virtues (d20 needed)", _in_pairs(sheet, VIRTUES)),
        Section("Saves", _in_pairs(sheet, SAVES)),
        Section("Contest", [contest, ", ".join(defenses), *attacks] if defenses else [contest, *attacks]),
        Section("Gear", [_carried(sheet, name, count) for name, count in carried.items()]),
        SmallPrint(BODY, _body(sheet)),
    ]
    return [section for section in sections if section.lines]


def _body(sheet: Sheet) -> list[str]:
    """The rest of the build, as build text."""
    numbers, words = sheet.body.numbers, sheet.body.words
    own = [f"{name} {numbers[name]}" for name in ("Rest Hours", "Hitpoints", *items.DEFENSES) if name in numbers]
    carried = [it.name if it in items.CATALOGUE.values() else reading.label(it.pick) for it in sheet.body.gear]
    size = f"Scale {numbers['Scale']} · Hands {numbers['Hands']} · Movement {numbers['Movement']} m"
    return [
        " · ".join(filter(None, [size, *own, ", ".join(carried)])) + ".",
        f"Needs ({words['Needs']})",
        f"Hazards ({words['Hazards']})",
    ]


def _carried(sheet: Sheet, name: str, count: int) -> str:
    return _marked(f"{name} ×{count}" if count > 1 else name, "stowed", name in sheet.stowed) + _uses(sheet, name)


def _uses(sheet: Sheet, name: str) -> str:
    """`, 2 uses left` for an item that runs out. Several of one name count together."""
    item = next((each for each in gear.carried(sheet) if each.name == name and items.stats_of(each).uses), None)
    return f", {counted(gear.uses_left(sheet, item), 'use')} left" if item else ""


def _marked(name: str, mark: str, applies: bool) -> str:
    return f"{name} ({mark})" if applies else name


def explain(sheet: Sheet) -> list[Section]:
    lines = [f"{item.name}: {items.explain(item) or 'no numbers'}" for item in gear.carried(sheet)]
    return [Section("Gear", lines)] if lines else []


def status(sheet: Sheet, numbers: bool) -> str:
    if sheet.dead:
        return "dead"
    parts = [hitpoints.in_words(sheet)] if numbers else []
    if not sheet.can_act:
        parts.append("stabilised" if sheet.stabilised else "casualty")
    return ", ".join(parts)


def remedies(sheet: Sheet, _situation: Situation) -> list[Remedy]:
    return [Remedy.AID] if sheet.dying else []


def best_checks(sheet: Sheet) -> list[tuple[str, Ask]]:
    return [(virtue, Ask(using=virtue)) for virtue in VIRTUES if sheet.can_act]


def _in_pairs(sheet: Sheet, usings: tuple[str, ...]) -> list[str]:
    """Four Virtues or saves on two lines, as two fit across a phone."""
    return [", ".join(_needs(sheet, using) for using in pair) for pair in (usings[:2], usings[2:])]


def _needs(sheet: Sheet, using: str) -> str:
    face = rolls.face_needed(sheet, using)
    needed = "always" if face <= 1 else "never" if face > 20 else f"{face}+"
    return f"{using} {sheet.body.numbers[using]:+} ({stressed(needed)})"
