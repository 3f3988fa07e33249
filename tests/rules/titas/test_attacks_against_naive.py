"""Every weapon line against every armour, compared with a calculation that shares no code with the rules."""

import random

import pytest

from rules.play import Aim, Place
from rules.titas import attacks, harm, wounds
from rules.titas.game import TITAS
from tests.rules.figures import figure, playing
from tests.rules.titas import naive
from tests.rules.titas.fighters import numbers

PAIRS = 4  # for each weapon and armour
MOST_RANKS = {
    "En Garde": 3,
    "Evasive": 3,
    "Rough and Tumble": 1,
    "Tenacious Normality": 1,
    "Xenobiology": 1,
    "From the Future": 1,
    "Scaled Hide": 2,
    "Tough Hide": 3,
}


def someone(chance, weapon, armour):
    group = naive.WEAPONS[weapon]["group"]
    family = next(name for name, groups in naive.GROUPS.items() if group in groups)
    return naive.Person(
        attributes={name: chance.randint(0, 13) for name in naive.FOCUSES},
        focuses=[chance.choice(pair) for pair in naive.FOCUSES.values()],
        skills={name: chance.randint(0, 7) for name in ("Close Combat", "Ranged Combat")},
        ranks={name: chance.randint(1, most) for name, most in MOST_RANKS.items() if chance.random() < 0.35},
        proficiency=chance.choice(["", weapon, group, family, chance.choice(list(naive.GROUPS))]),
        weapon=weapon,
        armour=armour,
        wounds=[
            (chance.choice(["Minor", "Major", "Grievous"]), chance.choice(["Sinew", "Legerity"]))
            for _ in range(chance.randint(0, 4))
        ],
        at_home=chance.random() < 0.25,
    )


def in_the_rules(person):
    items = [f"{name} {ranks}" for name, ranks in (person.attributes | person.skills | person.ranks).items() if ranks]
    items += [*person.focuses, person.weapon, person.armour]
    items += [f"Weapon Proficiency ({person.proficiency})"] if person.proficiency else []
    items += ["Favoured Environment (Forest)"] if person.at_home else []
    made = figure(TITAS, "Someone", ", ".join(items))
    for level, attribute in person.wounds:
        wounds.inflict(playing(), made, level, attribute)
    return made


def test_the_book_has_93_weapon_lines_and_8_armours():
    assert sum(len(weapon["lines"]) for weapon in naive.WEAPONS.values()) == 93
    assert len(naive.ARMOUR) == 8


@pytest.mark.parametrize("weapon", naive.WEAPONS)
def test_threshold_difficulty_and_chance_agree(weapon):
    chance = random.Random(weapon)
    for armour in [*naive.ARMOUR, ""] * PAIRS:
        one = someone(chance, weapon, chance.choice([*naive.ARMOUR, ""]))
        other = someone(chance, chance.choice(list(naive.WEAPONS)), armour)
        attacker, defender, physical = in_the_rules(one), in_the_rules(other), chance.random() < 0.7
        situation = {"place": Place("Forest"), "settings": {"energy_is_physical": physical}}

        play = playing(1, **situation)
        attacks.attack(play, attacker, [defender], Aim())
        assert numbers(play.steps[0]) == naive.attack(one, other), (one, other)
        assert play.steps[0].check.chance == naive.chance(*naive.attack(one, other))

        question = attacks.attack(playing(1, **situation), attacker, [defender], Aim(bonus=1))  # a certain hit
        expected = {line: naive.resistance(one, other, line, physical) for line in naive.WEAPONS[weapon]["lines"]}
        assert dict(question.choices) == {
            line: naive.percent(1 - naive.chance(*check)) for line, check in expected.items()
        }
        unhurt = defender.sheet
        for line, check in expected.items():
            play, defender.sheet = playing(1, **situation), unhurt
            harm.answer(play, question, line, attacker, defender)
            assert numbers(play.steps[0]) == check, (line, one, other)
