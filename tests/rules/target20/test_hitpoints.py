"""Saves, attacks, damage, casualties and places, with figures worked out from the book and the rulings."""

from collections import Counter
from fractions import Fraction

import pytest

from rules.core import Refusal
from rules.play import Aim, Ask, Figure
from rules.target20 import gear, hitpoints, places, rolls, rounds
from rules.target20.game import TARGET_20
from rules.target20.hitpoints import Amount
from tests.rules.figures import figure, playing, said

VACUUM = places.place("vacuum", "", "")


def human(build="", **state):
    made = figure(TARGET_20, "Pell", build)
    made.sheet = made.sheet.but(**state)
    return made


def hurt(character, points, kind="plain"):
    hitpoints.damage(playing(), character, Amount(points), kind)
    return character.sheet


@pytest.mark.parametrize(("save", "least"), [("Instadeath", 15), ("Control", 16), ("Seeking", 17), ("Zone", 18)])
def test_default_saves(save, least):
    assert [face for face in range(1, 21) if rolls.save(playing(face), human(), save)] == list(range(least, 21))


def test_a_virtue_check_adds_the_level_and_has_no_criticals():
    play = playing(14, 13, 20, 1)
    for build in ("Level 3, Will 3", "Level 3, Will 3", "Will -2", "Will 18"):
        rolls.check(play, human(build), Ask(using="Will"))
    assert [step.check.passed for step in play.steps] == [True, False, False, True]


@pytest.mark.parametrize(("faces", "hp"), [((9, 4), 2), ((8,), 6)])
def test_combat_bonus_2_hits_vulnerability_9_on_9(faces, hp):
    target = human()
    rolls.attack(playing(*faces), human("Combat Bonus 2, Slug Pistol"), [target], Aim())
    assert target.sheet.hp == hp


def test_a_zone_has_one_damage_roll_for_all():
    hit, grazed, saved = targets = [human("Hitpoints 20") for _ in range(3)]
    rolls.attack(playing(11, 3, 4, 10, 17, 10, 18), human("Grenade"), targets, Aim())
    assert (hit.sheet.hp, grazed.sheet.hp, saved.sheet.hp) == (20 - 7, 20 - 3, 20)


def test_a_zone_is_halved_before_defenses():
    target = human("Reduction 2")
    rolls.check(playing(17), target, Ask(using="Zone", damage="7"))
    assert target.sheet.hp == 5


def test_only_a_zone_catches_several():
    with pytest.raises(Refusal, match="Only a zone weapon"):
        rolls.attack(playing(), human("Slug Pistol"), [human(), human()], Aim())


@pytest.mark.parametrize(
    ("weapon", "faces", "hp"), [("Homing Laser", (17,), 6), ("Homing Laser", (16, 5), 3), ("Slug Pistol", (20, 5), 1)]
)
def test_a_seeking_weapon_meets_a_save_and_point_defense(weapon, faces, hp):
    target = human("Point Defense Drone")
    rolls.attack(playing(*faces), human(weapon), [target], Aim())
    assert target.sheet.hp == hp


@pytest.mark.parametrize(
    ("points", "kind", "left"),
    [(9, "plain", (0, 0, 3)), (1, "plain", (3, 2, 6)), (5, "plain", (0, 1, 6)), (4, "direct", (3, 2, 2))],
)
def test_defenses_are_met_in_order(points, kind, left):
    sheet = hurt(human("Reduction 1, Shields 3, Armour 2"), points, kind)
    assert (sheet.left("Shields"), sheet.left("Armour"), sheet.hp) == left


def test_new_armour_is_whole():
    sheet = hurt(human("Flak Jacket"), 3)
    (jacket,) = gear.carried(sheet)
    assert gear.give(gear.take(sheet, jacket), jacket).left("Armour") == 3


@pytest.mark.parametrize(
    ("dice", "points", "state"),
    [
        ("1d6", 8, (-6, True)),
        ("1d6", 7, (-5, False)),
        ("1d6", 2, (0, False)),
        ("2d6", 13, (-11, False)),
        ("2d6", 14, (-12, True)),
    ],
)
def test_death_comes_at_minus_the_hit_dice(dice, points, state):
    sheet = hurt(human(f"Hit Dice {dice}", hp=2), points)
    assert (sheet.hp, sheet.dead) == state
    assert sheet.dying is not sheet.dead


@pytest.mark.parametrize("passing", [rounds.end_round, lambda play, casualty: rounds.pass_time(play, casualty, 10)])
def test_the_exact_chance_that_a_casualty_left_alone_dies(passing):
    waiting, ended = Counter({human(hp=0).sheet: Fraction(1)}), Counter()
    while waiting:
        sheet, chance = waiting.popitem()
        for face in range(1, 21):
            casualty = Figure(1, "Pell", sheet)
            passing(playing(face, clock=10), casualty)
            (waiting if casualty.sheet.dying else ended)[casualty.sheet] += chance / 20
    assert sum(ended.values()) == 1
    assert sum(chance for sheet, chance in ended.items() if sheet.dead) == Fraction(117_649, 1_000_000)


def test_a_casualty_stabilises_and_rests():
    pell = human(hp=-3)
    with pytest.raises(Refusal, match="cannot rest"):
        hitpoints.rest(playing(), pell, 8)
    rounds.end_round(playing(15), pell)
    assert (pell.sheet.hp, pell.sheet.can_act) == (1, False)
    with pytest.raises(Refusal, match="cannot act"):
        rolls.attack(playing(), pell, [human()], Aim())
    hitpoints.rest(playing(), pell, 7)
    assert not pell.sheet.can_act
    hitpoints.rest(playing(2), pell, 8)
    assert (pell.sheet.hp, pell.sheet.can_act) == (3, True)


def test_healing_stabilises_first_and_stops_at_the_maximum():
    pell = human(hp=-2)
    hitpoints.heal(playing(), pell, Amount(50), "heals")
    assert (pell.sheet.hp, pell.sheet.can_act) == (1, False)
    assert hurt(pell, 1).dying
    hitpoints.aid(playing(), pell)
    hitpoints.heal(playing(), pell, Amount(50), "heals")
    assert (pell.sheet.hp, pell.sheet.can_act) == (6, True)


@pytest.mark.parametrize(
    ("build", "place", "each", "faces", "hp"),
    [
        ("", VACUUM, False, (2,), 4),
        ("Combat Plating, Shield Belt", VACUUM, False, (2,), 4),
        ("Vacuum Suit", VACUUM, False, (), 6),
        ("", VACUUM, True, (1, 1, 1, 1, 1), 1),
        ("Air Tank", VACUUM, True, (1, 1, 1), 3),
        ("", places.place("Underwater", "", ""), False, (1,), 5),
        ("Air Tank", places.place("Underwater", "", ""), False, (), 6),
        ("", places.place("The bar", "", ""), False, (), 6),
        ("", places.place("Reactor", "", "Radiation"), False, (), 6),
        ("Hazards (radiation)", places.place("Reactor", "", "Radiation"), False, (1,), 5),
    ],
)
def test_places(build, place, each, faces, hp):
    pell = human(build)
    rounds.end_round(playing(*faces, place=place, settings={"damage_for_each_hazard": each}), pell)
    assert pell.sheet.hp == hp


def test_the_environment_comes_before_the_save_and_may_leave_no_time_for_it():
    pell, play = human(hp=1), playing(2, 14, place=VACUUM)
    rounds.end_round(play, pell)
    assert pell.sheet.hp == -2
    assert said(play).endswith("and is a casualty, then fails the save and loses 1 HP.")
    pell = human(hp=-4)
    rounds.end_round(playing(2, place=VACUUM), pell)
    assert pell.sheet.dead


def test_an_exploration_turn_has_only_the_casualtys_step():
    pell = human(hp=0)
    rounds.pass_time(playing(1, 1, 1, place=VACUUM, clock=35), pell, 30)
    assert pell.sheet.hp == -3


def test_going_back_keeps_what_has_happened_since():
    sheet = human().sheet
    assert rounds.rewind(sheet.but(hp=1), sheet, sheet.but(hp=4)).hp == 3
    assert rounds.rewind(sheet.but(hp=3), sheet.but(hp=-3), sheet.but(hp=1, stabilised=True)).hp == 3
    casualty, aided = sheet.but(hp=-3), sheet.but(hp=1, stabilised=True)
    assert rounds.rewind(aided, casualty, sheet.but(hp=-4)) == aided, "failed the save, and was aided"
    assert rounds.rewind(sheet.but(hp=-1), casualty, aided).hp == -5, "passed it, and took 2 damage"
    assert rounds.rewind(sheet.but(hp=-5), casualty, sheet.but(hp=-4)).hp == -4, "failed it, and took 1"
    assert rounds.rewind(aided, sheet.but(hp=2), sheet.but(hp=0)) == sheet.but(hp=2), "fell to the place, and was aided"


def test_only_an_instant_death_effect_kills():
    pell = human()
    rolls.check(playing(14), pell, Ask(using="Instadeath"))
    rolls.check(playing(15), pell, Ask(using="Instadeath", effect="the airlock"))
    assert not pell.sheet.dead
    rolls.check(playing(14), pell, Ask(using="Instadeath", effect="the airlock"))
    assert pell.sheet.dead


@pytest.mark.parametrize(
    "ask",
    [
        Ask(using="Control", effect="x" * 41),
        Ask(using="Zone", damage="-3"),
        Ask(using="Zone", damage="lots"),
        Ask(using="Zone", effect="stuck"),
        Ask(using="Will", damage="3"),
    ],
)
def test_a_save_that_nobody_could_make_is_refused_before_it_is_called(ask):
    with pytest.raises(Refusal):
        rolls.spell_out(ask)


@pytest.mark.parametrize("exposed", [False, True])
def test_many_turns_summed_up_end_as_they_do_one_by_one(exposed):
    for seed in range(60):
        build, hp, turns = f"Hit Dice 2d6, Instadeath {seed % 5 * 6 - 8}", seed % 4 - 2 + 5 * exposed, 2 + seed % 19
        at_once, slowly = human(build, hp=min(hp, 0) if not exposed else hp), human(build)
        slowly.sheet = at_once.sheet
        place = VACUUM if exposed else places.place("Habitable", "", "")
        passing = rounds.endure if exposed else rounds.pass_time
        passing(playing(seed=seed, place=place, clock=10 * turns), at_once, 10 * turns)
        play = playing(seed=seed, place=place)
        for _ in range(turns):
            if not slowly.sheet.dead:
                rounds.end_round(play, slowly)
        assert at_once.sheet == slowly.sheet, seed
