"""Attack checks and Resistance checks, with figures worked out from the book and the rulings."""

from fractions import Fraction

import pytest

from rules.core import Refusal
from rules.play import Aim, Ask
from rules.titas import checks, gear, harm
from rules.titas.attacks import attack
from tests.rules.figures import playing, said
from tests.rules.titas.fighters import fighter, numbers

DUELLIST = "Rapier, Weapon Proficiency (Rapier)"


def strike(attacker, defender, *faces, **aim):
    play = playing(*faces)
    return play, attack(play, attacker, [defender], Aim(**aim))


@pytest.mark.parametrize(("roll", "passed", "degree"), [(12, True, 1), (13, False, 0), (1, True, 12)])
def test_maud_practises_medicine(roll, passed, degree):
    play = playing(roll)
    checks.check(play, fighter("Maud"), Ask(using="Smarts", skill="Craft (Medicine)"))
    check = play.steps[0].check
    assert numbers(play.steps[0]) == (12, 20)
    assert (check.chance, check.passed, check.degree) == (Fraction(3, 5), passed, degree)


def test_the_other_focus_and_an_unbought_subset_add_nothing():
    play = playing(20)
    checks.check(play, fighter("Maud"), Ask(using="Brilliance", skill="Craft (Thievery)"))
    assert numbers(play.steps[0]) == (3, 20)


@pytest.mark.parametrize(
    ("attacker", "weapon", "defender", "expected"),
    [
        ("Maud", "", "Guard", (9, 20)),
        ("Maud", "", "Skrit", (9, 22)),
        ("Guard", "", "Maud", (9, 20)),
        ("Guard", "Longsword", "Maud", (10, 40)),
        ("Skrit", "", "Maud", (12, 20)),
        ("Skrit", "Bite", "Guard", (12, 20)),
        ("Guard", "Unarmed", "Skrit", (10, 20)),
    ],
)
def test_attack_checks(attacker, weapon, defender, expected):
    play, question = strike(fighter(attacker), fighter(defender), 20, weapon=weapon)
    assert numbers(play.steps[0]) == expected
    assert "misses" in said(play)
    assert question is None


@pytest.mark.parametrize(
    ("attacker", "weapon", "defender", "wound", "expected", "shown"),
    [
        ("Guard", "", "Maud", "Grievous", (6, 18), 67),
        ("Guard", "", "Maud", "Cosmetic", (6, 4), 0),
        ("Guard", "Longsword", "Maud", "Major", (6, 17), 65),
        ("Guard", "Longsword", "Maud", "Grievous", (6, 16), 63),
        ("Guard", "Longsword", "Skrit", "Minor", (12, 19), 37),
        ("Skrit", "Claws", "Maud", "Major", (8, 22), 64),
        ("Skrit", "Claws", "Guard", "Fatal", (4, 6), 33),
        ("Guard", "Unarmed", "Maud", "Grievous", (3, 13 - 5 + 3 - 2), 67),
    ],
)
def test_resistance_checks(attacker, weapon, defender, wound, expected, shown):
    attacker, defender = fighter(attacker), fighter(defender)
    play, question = strike(attacker, defender, 1, 1, weapon=weapon)
    assert dict(question.choices)[wound] == shown
    assert harm.answer(play, question, wound, attacker, defender) is None
    assert numbers(play.steps[1]) == expected
    assert not defender.sheet.wounds


def test_skrit_bites_the_guard():
    guard = fighter("Guard")
    play, question = strike(fighter("Skrit"), guard, 12, 4, weapon="Bite")
    assert numbers(play.steps[1]) == (3, 40)
    assert question is None
    assert list(map(str, guard.sheet.wounds)) == ["Minor (Sinew)"]


@pytest.mark.parametrize(
    ("venom", "difficulty", "wound"),
    [
        ("Minor Venom (Reason)", 30, "Minor (Reason)"),
        ("Major Venom (Spirit) 3", 50, "Major (Spirit)"),
        ("Deadly Venom", 15, "Fatal"),
        ("Deadly Venom 2", 25, "Fatal"),
    ],
)
def test_venom_passes_armour_and_hides(venom, difficulty, wound):
    victim = fighter("Victim", "Personal Force Field Generator, Tough Hide 3, Scaled Hide 2")
    play, _ = strike(fighter("Snake", venom), victim, 1, 7, weapon="Bite")
    assert numbers(play.steps[1]) == (6, difficulty)
    assert list(map(str, victim.sheet.wounds)) == [wound]


def test_one_venom_a_bite():
    with pytest.raises(Refusal, match="Type more of the name"):
        strike(fighter("Snake", "Minor Venom (Sinew), Deadly Venom"), fighter("Maud"), weapon="Bite")


@pytest.mark.parametrize(
    ("carried", "trained", "difficulty"),
    [
        ("Ballistic Handgun (Revolver)", "Revolver", 20),
        ("Ballistic Handgun", "Revolver", 40),
        ("Ballistic Handgun (Revolver)", "Ballistic Handguns", 20),
        ("Ballistic Handgun (Revolver)", "Ballistic Guns", 20),
        ("Sniper Rifle", "Ballistic Handguns", 40),
        ("Laser Pistol", "Ballistic Guns", 40),
    ],
)
def test_proficiency_tiers(carried, trained, difficulty):
    play, _ = strike(fighter("Shooter", f"{carried}, Weapon Proficiency ({trained})"), fighter("Maud"), 20)
    assert play.steps[0].check.sides == difficulty


def test_range():
    assert "misses" in said(strike(fighter("Maud"), fighter("Guard"), 20, distance=60)[0])
    with pytest.raises(Refusal, match="reaches 60 feet"):
        strike(fighter("Maud"), fighter("Guard"), distance=61)


def test_en_garde_needs_the_weapon_in_hand():
    fencer, guard = fighter("Fencer", f"{DUELLIST}, En Garde 2"), fighter("Guard")
    assert strike(guard, fencer, 20, weapon="Unarmed")[0].steps[0].check.sides == 24
    strike(fencer, guard, 20, weapon="Unarmed")
    assert strike(guard, fencer, 20, weapon="Unarmed")[0].steps[0].check.sides == 20


def test_a_disarmed_weapon_must_be_picked_up():
    fencer, skrit = fighter("Fencer", DUELLIST), fighter("Skrit", "Knife, Duraleather Armour")
    play, _ = strike(fencer, skrit, 1, 4, wound="Disarm")
    assert numbers(play.steps[1]) == (3, 14)  # no armour, hide or Rough and Tumble
    assert "Skrit drops the Knife" in said(play)
    with pytest.raises(Refusal, match="Pick it up"):
        strike(skrit, fencer, weapon="Knife")
    with pytest.raises(Refusal, match="holds nothing to disarm"):
        strike(fencer, skrit, wound="Disarm")
    skrit.sheet, _ = gear.equip(skrit.sheet, skrit.sheet.item("Knife"))
    assert "with the Knife" in said(strike(skrit, fencer, 40)[0])


def test_a_weapon_that_is_dropped_while_the_attack_waits():
    fencer, guard = fighter("Fencer", DUELLIST), fighter("Guard")
    play, question = strike(fencer, guard, 1, 14)
    strike(fencer, guard, 1, 14, wound="Disarm")
    harm.answer(play, question, "Disarm", fencer, guard)
    assert "no longer holds anything to disarm" in said(play)


@pytest.mark.parametrize("item", ["Ballistic Handgun", "Bulletproof Vest"])
def test_sunder_destroys_what_the_attacker_chooses(item):
    cutter, maud = fighter("Cutter", "Chainblade"), fighter("Maud")
    play, question = strike(cutter, maud, 1, 29, wound="Sunder")
    assert numbers(play.steps[1]) == (4 + 5, 25 + 4)  # a Chainblade is from the future
    assert [choice.value for choice in question.choices] == ["Ballistic Handgun", "Bulletproof Vest"]
    harm.answer(play, question, item, cutter, maud)
    assert {each.name for each in gear.carried(maud.sheet)} == {"Ballistic Handgun", "Bulletproof Vest"} - {item}
    assert not maud.sheet.wounds


def test_an_augment_is_neither_disarmed_nor_sundered():
    cyborg = fighter("Cyborg", "Cybernetic Augments (Knife), Cybernetic Augments (Leather Armour)")
    _, question = strike(fighter("Fencer", f"{DUELLIST}, Improvised Sunder"), cyborg, 1)
    assert [choice.value for choice in question.choices] == ["Cosmetic", "Minor", "Major", "Grievous", "Fatal"]


@pytest.mark.parametrize(
    ("weapon", "blow", "expected"),
    [
        ("Knife", "Disarm", (4, 25 + 4)),  # Cosmetic: the Guard has no Grace, and resists Minor with Dexterity
        ("Longsword", "Disarm", (6, 20 + 4)),  # Minor
        ("Knife", "Sunder", (3, 20 + 4)),  # Major
        ("Rapier", "Sunder", (6, 30 + 4)),  # Minor
    ],
)
def test_improvising_takes_the_better_line(weapon, blow, expected):
    trained = fighter("Brawler", f"{weapon}, Weapon Proficiency (Swords), Improvised {blow}")
    assert numbers(strike(trained, fighter("Guard"), 1, 1, wound=blow)[0].steps[1]) == expected
    with pytest.raises(Refusal, match=f"{blow} is not possible with the {weapon}"):
        strike(fighter("Novice", f"{weapon}, Improvised {blow}"), fighter("Guard"), wound=blow)


@pytest.mark.parametrize(("choice", "difficulty"), [(0, 9), (1, 14), (2, 19)])
def test_a_performance_combatant_is_asked(choice, difficulty):
    guard, showman = fighter("Guard"), fighter("Showman", "Performance Combatant")
    play, question = strike(guard, showman, 1, 1, weapon="Longsword", wound="Cosmetic")
    assert question.figure == showman.id
    harm.answer(play, question, question.choices[choice].value, guard, showman)
    assert numbers(play.steps[1]) == (6, difficulty)


@pytest.mark.parametrize(
    ("extra", "damage", "alien", "expected"),
    [
        ("", "", False, (3, 20)),
        ("", "", True, (8, 20)),
        ("", "piercing", False, (3, 14)),
        ("Tough Hide", "acid", False, (3, 20)),
        ("Corrosive Fluids", "acid", False, (3, 15)),
    ],
)
def test_hazards(extra, damage, alien, expected):
    play = playing(1)
    harm.proceed(play, harm.hazard("Stamina", 20, "Major", "", damage, alien), None, fighter("Maud", extra))
    assert numbers(play.steps[0]) == expected
