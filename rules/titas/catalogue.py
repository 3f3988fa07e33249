"""Everything that the book lists, loaded from `data/`."""

from typing import Literal, NamedTuple, get_args

from pydantic import TypeAdapter

from rules.core import Frozen
from rules.data import load

Attribute = Literal["Sinew", "Legerity", "Reason", "Spirit"]
FOCUSES_OF = {
    "Sinew": ("Strength", "Stamina"),
    "Legerity": ("Grace", "Dexterity"),
    "Reason": ("Brilliance", "Smarts"),
    "Spirit": ("Intuition", "Charisma"),
}
ATTRIBUTES = tuple(FOCUSES_OF)
FOCUSES = tuple(focus for pair in FOCUSES_OF.values() for focus in pair)
FOCUS_USES = {
    "Strength": "lifting, breaking and hitting hard",
    "Stamina": "withstanding blows, and keeping going",
    "Grace": "dodging hazards, and getting away",
    "Dexterity": "aiming, and fine work with the hands",
    "Brilliance": "quick sums, and seeing how things connect",
    "Smarts": "knowing things, and learning more",
    "Intuition": "noticing small signs, and what they mean",
    "Charisma": "impressing people, and swaying them",
}
ATTRIBUTE_OF = {using: attribute for attribute, pair in FOCUSES_OF.items() for using in (attribute, *pair)}
HIGHEST_ATTRIBUTE, HIGHEST_SHIFTED, HIGHEST_SKILL, MOST_RANKS = 13, 14, 7, 99
MOST_ALIKE = 10  # of one weapon or armour, as bought

Level = Literal["Cosmetic", "Minor", "Major", "Grievous", "Fatal"]
Blow = Literal[Level, "Disarm", "Sunder"]
LEVELS: tuple[Level, ...] = get_args(Level)
BLOWS: tuple[str, ...] = get_args(Blow)
DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning", "ballistic", "tearing", "burning", "energy")


class Skill(NamedTuple):
    name: str
    usual: str
    text: str
    subsets: tuple[str, ...] = ()


class TraitEffect(Frozen, frozen=True):
    """What each rank of a trait adds to the rolls that it applies to."""

    threshold: int = 0
    difficulty: int = 0
    when: frozenset[str]
    any: frozenset[str] = frozenset()


class Trait(Frozen, frozen=True):
    """An Advantage or an aspect. `data/traits.toml` explains the fields."""

    name: str
    text: str
    cost: int
    most: int = 1
    tiers: tuple[int, ...] = ()
    choice: str = ""
    choices: tuple[str, ...] = ()
    typed: bool = False
    distinct: bool = False
    requires: str = ""
    excludes: tuple[str, ...] = ()
    venom: tuple[Level, int] | None = None
    effect: TraitEffect | None = None
    rule: str = ""
    narrative: bool = False
    rulings: tuple[str, ...] = ()


class WoundLine(NamedTuple):
    """How one blow is resisted: with one of the defender's Focuses, in a Difficulty plus an attacker's Attribute."""

    usings: tuple[str, ...]
    difficulty: int
    attributes: tuple[str, ...] = ()

    def __str__(self) -> str:
        added = f" + {' or '.join(self.attributes)}" if self.attributes else ""
        return f"{' or '.join(self.usings)}, D{self.difficulty}{added}"


class Weapon(NamedTuple):
    name: str
    damage: tuple[str, ...]
    lines: dict[str, WoundLine]
    cost: int = 0
    group: str = ""
    range: int | None = None
    futuristic: bool = False
    substitutes: tuple[str, ...] = ()


class Armour(NamedTuple):
    name: str
    against: dict[str, int]
    cost: int = 0
    penalty: int = 0


class PsychicAction(NamedTuple):
    name: str
    value: int
    text: str
    does: str = ""
    asks: str = ""
    aimed: bool = True
    each: int = 1
    range: int | None = None
    harm: tuple[Level, int] | None = None


_traits = {
    section: {row["name"]: Trait(**row) for row in rows} for section, rows in load(__package__, "traits").items()
}
_weapons = load(__package__, "weapons")

SKILLS = {row.name: row for row in TypeAdapter(list[Skill]).validate_python(load(__package__, "skills")["skills"])}
ADVANTAGES, ASPECTS, DRAWBACKS, MARKS = (_traits[key] for key in ("advantages", "aspects", "drawbacks", "marks"))
TRAITS = ADVANTAGES | ASPECTS | DRAWBACKS | MARKS
WEAPONS = {row.name: row for row in TypeAdapter(list[Weapon]).validate_python(_weapons["weapons"])}
ARMOURS = {row["name"]: Armour(**row) for row in load(__package__, "armour")["armour"]}
EQUIPMENT: dict[str, Weapon | Armour] = {**WEAPONS, **ARMOURS}
PSYCHIC_ACTIONS = {
    row.name: row for row in TypeAdapter(list[PsychicAction]).validate_python(load(__package__, "psychics")["actions"])
}

FAMILY_OF: dict[str, str] = {group: family for family, groups in _weapons["groups"].items() for group in groups}
SUBSTITUTES = {name: weapon.name for weapon in WEAPONS.values() for name in weapon.substitutes}

# What a build can hold that was not bought.
AWARDED, LOST, POTENTIAL_BASE = "Awarded Points", "Lost", "Potential Base"
HOME, FARTHEST_YEAR = "Home", 999_999  # the year that a character comes from, for Timesense
AUGMENTS, PROFICIENCY = "Cybernetic Augments", "Weapon Proficiency"


def spellings(names: list[str]) -> dict[str, str]:
    """Each name under its own spelling and its American one."""
    american = {"Armour": "Armor", "Favoured": "Favored", "Traveller": "Traveler", "Duelling": "Dueling"}
    other = {name.replace(ours, theirs): name for name in names for ours, theirs in american.items()}
    return {name: name for name in names} | other
