"""A topic for each entry of the books' catalogues, and the lists of them, from the rules' own data."""

from collections.abc import Callable, Iterator

from rules.reference.topic import TARGET_20, TITAS, Topic, ruled
from rules.target20 import items as target20_items
from rules.text.wording import counted, listed
from rules.titas import catalogue as book
from rules.titas import items, psychics

Entries = list[tuple[str, str]]

_EVERYDAY_NAMES = {
    "Athletics": ("Climbing", "Swimming", "Running"),
    "Acrobatics": ("Jumping", "Falling"),
    "Bluff": ("Lying", "Lies", "Deception"),
    "Craft": ("Lockpicking", "Repair", "Hacking"),
    "Drive": ("Piloting", "Riding", "Vehicles"),
    "Knowledge": ("Languages", "History", "Science"),
    "Legerdemain": ("Sleight of Hand", "Pickpocketing", "Stealing"),
    "Perception": ("Spot", "Notice", "Searching"),
    "En Garde": ("Parry",),
    "Dominate": ("Mind Control",),
    "Minor Venom": ("Poison",),
    "Active Camouflage": ("Invisibility",),
    "Wings": ("Flying", "Flight"),
}


def entries() -> list[Topic]:
    found = [*_skills(), *_traits(), *_weapons(), *_armours(), *_psychic_actions(), *_target20_items()]
    return [topic._replace(also=topic.also + _EVERYDAY_NAMES.get(topic.name, ())) for topic in found]


def _skills() -> Iterator[Topic]:
    for skill in book.SKILLS.values():
        answer = [skill.text, f"It costs 1 Character Point a rank, up to {book.HIGHEST_SKILL}."]
        if skill.subsets:
            answer.append(f"Each subset is bought by itself, such as {listed(skill.subsets, 'or')}.")
        rulings = (f"It usually goes with {skill.usual}.", *ruled("C5"))
        yield Topic(skill.name, TITAS, "Skill", tuple(answer), rulings, also=skill.subsets, see=("Skills",))


def _price(trait: book.Trait) -> str:
    """`3`, `1, 3 or 6`, or `item + 2`."""
    if trait.name == book.AUGMENTS:
        return f"item + {trait.cost}"
    return listed(map(str, trait.tiers), "or") if trait.tiers else str(trait.cost)


def _traits() -> Iterator[Topic]:
    for trait in book.TRAITS.values():
        is_advantage = trait.name in book.ADVANTAGES
        answer = [trait.text]
        if trait.cost > 0 and trait.name != book.AUGMENTS:
            points = f"{'Character' if is_advantage else 'Xeno'} Point{'' if _price(trait) == '1' else 's'}"
            answer.append(f"It costs {_price(trait)} {points}{_how_often(trait)}.")
        if trait.requires:
            answer.append(f"It needs {trait.requires}.")
        rulings = list(ruled(*trait.rulings))
        if trait.narrative:
            rulings += ruled("B9")
        if trait.name == book.PROFICIENCY:
            rulings += _weapon_families()
        kind, heading = ("Advantage", "Advantages") if is_advantage else ("aspect", "Xenobiology")
        printed = trait.name not in book.MARKS
        yield Topic(trait.name, TITAS, kind, tuple(answer), tuple(rulings), printed, see=(heading,))


def _how_often(trait: book.Trait) -> str:
    if trait.most == 1 or trait.tiers:
        return ""
    return f" a rank, for up to {trait.most} ranks" if trait.most else " each time that you take it"


def _weapon_families() -> Iterator[str]:
    for family in dict.fromkeys(book.FAMILY_OF.values()):
        groups = [group for group, its_family in book.FAMILY_OF.items() if its_family == family]
        yield f"The family of {family} holds {listed(groups)}."


def _explained(name: str) -> str:
    return items.explain(items.CATALOGUE[name])


def _weapons() -> Iterator[Topic]:
    for weapon in book.WEAPONS.values():
        answer = [
            f"{_explained(weapon.name).capitalize()}. It costs {counted(weapon.cost, 'Equipment Point')}.",
            "The target resists with one of these Focuses, in a Difficulty plus the attacker's Attribute:",
            *(f"{blow}: {line}" for blow, line in weapon.lines.items()),
        ]
        rulings = [f"For proficiency it is one of the {weapon.group}, among the {book.FAMILY_OF[weapon.group]}."]
        if weapon.name == "Knife":
            rulings += ruled("A3")
        if weapon.futuristic:
            rulings += ruled("A10")
        see = ("Weapons", "Attacks")
        yield Topic(weapon.name, TITAS, "weapon", tuple(answer), tuple(rulings), also=weapon.substitutes, see=see)


def _armours() -> Iterator[Topic]:
    for armour in book.ARMOURS.values():
        answer = (
            f"It changes the Difficulty of your Resistance checks: {_explained(armour.name)}.",
            f"It costs {counted(armour.cost, 'Equipment Point')}.",
        )
        yield Topic(armour.name, TITAS, "armour", answer, ruled("A4", "A3"), see=("Armour",))


def _psychic_actions() -> Iterator[Topic]:
    for action in book.PSYCHIC_ACTIONS.values():
        reach = f" It reaches {action.range} feet." if action.range else ""
        check = f"It needs Potential {action.value}, and a check in D{psychics.BASE_DIFFICULTY + action.value}.{reach}"
        rulings = ruled("P2", "P4" if action.range else "P3", "P6")
        yield Topic(action.name, TITAS, "psychic action", (action.text, check), rulings, see=("Psychics",))


def _target20_items() -> Iterator[Topic]:
    for name, what in LISTS["Target 20 items"]():
        yield Topic(name, TARGET_20, "item", (f"{what.capitalize()}.",), printed=False, see=("Equipment",))


def _list_of_skills() -> Entries:
    return [(skill.name, f"* {skill.text}" if skill.subsets else skill.text) for skill in book.SKILLS.values()]


def _list_of_traits(traits: dict[str, book.Trait]) -> Entries:
    return [(trait.name, f"({_price(trait)}) {trait.text}") for trait in traits.values()]


def _list_of_gear(gear: dict[str, book.Weapon] | dict[str, book.Armour]) -> Entries:
    return [(each.name, f"({each.cost}) {_explained(each.name)}") for each in gear.values()]


LISTS: dict[str, Callable[[], Entries]] = {
    "skills": _list_of_skills,
    "advantages": lambda: _list_of_traits(book.ADVANTAGES),
    "aspects": lambda: _list_of_traits(book.ASPECTS),
    "weapons": lambda: _list_of_gear(book.WEAPONS),
    "armour": lambda: _list_of_gear(book.ARMOURS),
    "equipment": lambda: [(each.name, f"({each.cost})") for each in book.EQUIPMENT.values()],
    "psychic actions": lambda: [(each.name, f"({each.value}) {each.text}") for each in book.PSYCHIC_ACTIONS.values()],
    "Target 20 items": lambda: [(name, target20_items.explain(it)) for name, it in target20_items.CATALOGUE.items()],
}
