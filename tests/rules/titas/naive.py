"""TITAS attacks worked out the slow way, from the book and the rulings. It imports nothing from the rules."""

import math
import tomllib
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

DATA = Path(__file__).parents[3] / "rules" / "titas" / "data"
_WEAPONS = tomllib.loads((DATA / "weapons.toml").read_text(encoding="utf-8"))
WEAPONS = {weapon["name"]: weapon for weapon in _WEAPONS["weapons"]}
GROUPS = _WEAPONS["groups"]
ARMOUR = {each["name"]: each for each in tomllib.loads((DATA / "armour.toml").read_text(encoding="utf-8"))["armour"]}
FOCUSES = {
    "Sinew": ["Strength", "Stamina"],
    "Legerity": ["Grace", "Dexterity"],
    "Reason": ["Brilliance", "Smarts"],
    "Spirit": ["Intuition", "Charisma"],
}


@dataclass
class Person:
    attributes: dict
    focuses: list
    skills: dict
    ranks: dict  # of Advantages and aspects
    proficiency: str  # a weapon, a group, or nothing
    weapon: str
    armour: str
    wounds: list  # level and Attribute, oldest first
    at_home: bool  # in their Favoured Environment


def value(person, attribute, resisting=False):
    levels = [level for level, wounded in person.wounds if wounded == attribute]
    number = person.attributes[attribute]
    majors = 0
    for level in levels:
        if level == "Major":
            majors += 1
        if level == "Grievous":
            number = math.ceil(number / 2)
            majors = 0
    number -= majors
    if attribute == "Legerity" and person.armour:
        number -= ARMOUR[person.armour].get("penalty", 0)
    if resisting:
        number -= levels.count("Minor")
    return max(number, 0)


def threshold(person, focus, resisting=False):
    attribute = next(name for name, pair in FOCUSES.items() if focus in pair)
    number = value(person, attribute, resisting)
    if focus in person.focuses:
        number += math.ceil(number / 2)
    return number + (2 if person.at_home else 0)


def chance(threshold, difficulty):
    return Fraction(len([face for face in range(1, difficulty + 1) if face <= threshold]), difficulty)


def percent(fraction):
    if fraction in (0, 1):
        return int(fraction * 100)
    return min(99, max(1, math.floor(fraction * 100 + Fraction(1, 2))))


def proficient(person):
    group = WEAPONS[person.weapon]["group"]
    return person.proficiency in (person.weapon, group) or group in GROUPS.get(person.proficiency, [])


def attack(attacker, defender):
    """The Threshold and Difficulty of the attack check."""
    difficulty = 20 if proficient(attacker) else 40
    if "range" in WEAPONS[attacker.weapon]:
        difficulty += 2 * defender.ranks.get("Evasive", 0)
        return threshold(attacker, "Dexterity") + attacker.skills["Ranged Combat"], difficulty
    if "range" not in WEAPONS[defender.weapon] and proficient(defender):
        difficulty += 2 * defender.ranks.get("En Garde", 0)
    better = max(threshold(attacker, "Strength"), threshold(attacker, "Dexterity"))
    return better + attacker.skills["Close Combat"], difficulty


def one_resistance(attacker, defender, level, focus, added, damage, energy_is_physical):
    weapon = WEAPONS[attacker.weapon]
    number = threshold(defender, focus, resisting=True)
    difficulty = weapon["lines"][level][1] + value(attacker, added)
    alien = "Xenobiology" in attacker.ranks or "From the Future" in attacker.ranks
    if "Tenacious Normality" in defender.ranks and (
        alien or "Laser" in attacker.weapon or weapon["name"] == "Chainblade"
    ):
        number += 5
    if level not in ("Disarm", "Sunder"):
        physical = energy_is_physical or damage not in ("energy", "burning")
        if defender.armour:
            against = ARMOUR[defender.armour]["against"]
            if damage in against:
                difficulty -= against[damage]
            elif physical:
                difficulty -= against.get("physical", 0)
        if damage in ("slashing", "piercing"):
            number += 3 * defender.ranks.get("Scaled Hide", 0)
        if physical:
            number += defender.ranks.get("Tough Hide", 0)
        if "Rough and Tumble" in defender.ranks and level in ("Minor", "Major") and focus in FOCUSES["Legerity"]:
            difficulty -= 5
    return number, max(difficulty, 1)


def resistance(attacker, defender, level, energy_is_physical=True):
    """The Threshold and Difficulty of the Resistance check, when both sides choose their best."""
    weapon = WEAPONS[attacker.weapon]
    focuses, _, attributes = weapon["lines"][level]
    worst = None
    for added in attributes:
        for damage in weapon["damage"]:
            best = None
            for focus in focuses:
                check = one_resistance(attacker, defender, level, focus, added, damage, energy_is_physical)
                if best is None or chance(*check) > chance(*best):
                    best = check
            if worst is None or chance(*best) < chance(*worst):
                worst = best
    return worst
