"""Prices and limits, worked out from the book and rulings B1 to B10."""

import pytest

from rules.core import Refusal
from rules.game import Plan
from rules.settings import Settings
from rules.sheet import Kind
from rules.text.buildtext import Pick
from rules.titas import builds, menus, points, reading
from rules.titas.catalogue import TRAITS
from rules.titas.profile import profile
from tests.builds import FOCUSES, GUARD, MAUD, SEER, SKRIT


def plan(written, kind="Companion", old=None):
    build, unread = reading.read(written)
    assert not unread
    return Plan(Kind(kind), build, Settings(), old)


def made(written, kind="Companion", old=None):
    assert builds.judge(plan(written, kind, old)).problems == []
    return builds.make(plan(written, kind, old))


@pytest.mark.parametrize(
    ("written", "kind", "spent"),
    [
        (MAUD, "Companion", "40 of 40 Character Points · 10 of 10 Equipment Points"),
        (SEER, "Traveller", "70 of 70 Character Points"),
        (GUARD, "NPC", "33 Character Points · 11 Equipment Points"),
        (SKRIT, "Companion", "38 of 40 Character Points (2 left) · 16 of 16 Xeno Points"),
    ],
)
def test_the_worked_examples(written, kind, spent):
    assert builds.judge(plan(written, kind)) == (spent, [], [])


@pytest.mark.parametrize(
    ("written", "character", "xeno"),
    [
        ("Cybernetic Augments (Laser Pistol)", 12, 0),
        ("Cybernetic Augments (Wings), Cybernetic Augments (Scaled Hide 2)", 8 + 4 + 4, 0),
        ("Sinew 13", 91, 0),
        ("Timesense", 1, 0),
        ("Timesense 2", 4, 0),
        ("Weapon Proficiency (Rapier), Weapon Proficiency (Axes), Weapon Proficiency (Energy Guns)", 1 + 3 + 6, 0),
        ("En Garde 3, Evasive 2", 6 + 6, 0),
        ("Favoured Environment (Sea), Favoured Environment (Swamp)", 8, 0),
        ("Xenobiology 4, Lesser Shapeshifting, Greater Shapeshifting, Limitless Shapeshifting", 8, 16),
        ("Xenobiology, Enhanced Sense (Smell), Enhanced Sense (Touch), Imprecise Vision", 2, 1),
        ("Xenobiology, Expanded Breathing (Methane), No Oxygen", 2, 0),
    ],
)
def test_prices(written, character, xeno):
    npc = plan(written, "NPC")
    assert builds.judge(npc).problems == []
    assert [purse.spent for purse in points.purses(npc).values()] == [character, xeno, 0]


@pytest.mark.parametrize(
    ("written", "kind", "reason"),
    [
        (f"{MAUD}, Insight 1", "Companion", "That costs 41 of 40 Character Points. Give up 1."),
        ("Legerity 14", "NPC", "Legerity can be at most 13"),
        ("Insight 8", "Companion", "Insight can be at most 7"),
        ("Strength, Stamina", "Companion", "Strength and Stamina are both Focuses of Sinew"),
        ("Tenacious Normality, Xenobiology", "Companion", "cannot go with Xenobiology"),
        ("Tenacious Normality", "Traveller", "is for Human Companions, and this is a Traveller"),
        ("Souvenir 2, Sniper Rifle", "Companion", "15 of 10 Equipment Points. Give up 5, or take 1 more rank of Souv"),
        ("Xenobiology 2, Greater Shapeshifting", "Companion", "needs Lesser Shapeshifting first"),
        ("Xenobiology 2, Scaled Hide 3", "Companion", "Scaled Hide can be at most 2"),
        ("Xenobiology, Closed Mind, Psychic Potential", "Companion", "Closed Mind and Psychic Potential cannot go"),
        ("Reason 0, Xenobiology, Devoted Lobe", "Companion", "Devoted Lobe would take Reason below 0"),
        ("Reason 1, Xenobiology 2, Closed Mind, Devoted Lobe", "Companion", "Closed Mind and Devoted Lobe cannot go"),
        ("Cybernetic Augments (Combination Respiration)", "Companion", "needs Gills first"),
        ("Xenobiology, Scaled Hide 2, Cybernetic Augments (Scaled Hide)", "Companion", "can be at most 2"),
        ("Xenobiology, No Oxygen", "Companion", "needs Expanded Breathing first"),
        ("Enhanced Sense (Smell), Imprecise Vision", "Companion", "needs a rank of Xenobiology"),
        ("Rough and Tumble 2", "Companion", "is taken only once"),
        ("Timesense 3", "Companion", "Timesense can be at most 2"),
        ("Favoured Environment (Sea) 2", "Companion", "is taken only once"),
        ("Xenobiology, Minor Venom (Sinew), Minor Venom (Spirit)", "NPC", "keeps its first Attribute"),
        ("Xenobiology, Hive Mind Access 3, Spirit 12", "NPC", "Spirit can be at most 11 with that much Hive Mind"),
        ("Xenobiology, Paradigm Shift (+Sinew -Reason)", "NPC", "would take Reason below 0"),
        ("Sinew 13, Reason 2, Xenobiology, Paradigm Shift (+Sinew -Reason) 2", "NPC", "cannot take Sinew past 14"),
        ("Reason 5, Xenobiology, Paradigm Shift (+Sinew -Reason) 5", "NPC", "can be at most 4"),
        ("Weapon Proficiency (Rapiers)", "Companion", "no weapon or group called “Rapiers”"),
        ("Awarded Points 9", "Companion", "Only the World can grant Awarded Points 9"),
    ],
)
def test_refusals(written, kind, reason):
    assert reason in " ".join(builds.judge(plan(written, kind)).problems)


def test_a_skill_with_subsets_needs_one():
    build, (problem,) = reading.read("Craft 3")
    assert (build, problem.why) == ((), "Craft needs a subset in parentheses, as in Craft (Medicine).")


def test_four_focuses_finish_a_character():
    assert builds.judge(plan("Stamina, Grace, Smarts")).missing == [
        "Choose a Focus for Spirit (Intuition or Charisma), on the Skills page."
    ]


def test_built_attributes_and_potential():
    lobed = made("Reason 4, Spirit 6, Xenobiology, Devoted Lobe, Psychic Potential 2").profile
    assert (lobed.attributes["Reason"], lobed.potential) == (3, 15)
    assert made(SEER, "Traveller").profile.potential == 31
    shifted = made("Sinew 13, Reason 1, Xenobiology, Paradigm Shift (+Sinew -Reason)", "NPC").profile
    assert (shifted.attributes["Sinew"], shifted.attributes["Reason"]) == (14, 0)


def test_an_augment_leaves_a_character_human():
    assert not made("Tenacious Normality, Cybernetic Augments (Wings)").alien


def test_later_attributes_raise_potential_only_in_a_rebuild():
    played = made("Spirit 3, Psychic Potential 2").but(played=True)
    grown = made("Spirit 5, Psychic Potential 2", old=played)
    assert grown.profile.potential == 8
    rebuilt = made("Spirit 6, Psychic Potential 2, Potential Base 3", old=grown.but(played=False))
    assert rebuilt.profile.potential == 11


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (f"{FOCUSES}, Insight 3, Weapon Proficiency (Revolver), Cybernetic Augments (Gills)", ""),
        (f"{FOCUSES}, Insight 2, Weapon Proficiency (Ballistic Handguns)", ""),
        (f"{FOCUSES}, Insight 2, Weapon Proficiency (Ballistic Guns)", ""),
        (f"{FOCUSES}, Insight 2, Weapon Proficiency (Swords)", "Weapon Proficiency (Revolver) is kept"),
        (f"{FOCUSES}, Insight 1, Weapon Proficiency (Revolver)", "Insight 2 is kept"),
        (f"{FOCUSES}, Insight 2, Weapon Proficiency (Revolver), Xenobiology", "Xenobiology and its aspects are fixed"),
        ("Strength, Grace, Smarts, Charisma, Insight 2, Weapon Proficiency (Revolver)", "Focuses are fixed"),
    ],
)
def test_a_character_who_has_played_only_grows(edit, reason):
    played = made(f"{FOCUSES}, Insight 2, Weapon Proficiency (Revolver)").but(played=True)
    problems = " ".join(builds.judge(plan(edit, old=played)).problems)
    assert reason in problems if reason else not problems


def test_an_absurd_number_of_weapons_is_refused_without_being_listed():
    hoard = plan(", ".join(f"Knife (Number {letter}) 999999" for letter in "ABCDEFGH"), "NPC")
    assert "Knife (Number A) can be at most 10. Lower it." in builds.judge(hoard).problems
    assert len(profile(hoard.build).gear) == 80


def test_the_builder_takes_a_step_that_lessens_overspending_but_not_one_that_adds_to_it():
    overspent = plan("Bulletproof Vest, Duraleather Armour")  # 12 Equipment Points, and a rank of Souvenir gives 5
    assert Pick("Souvenir") in menus.choose(overspent, [Pick("Souvenir")])
    with pytest.raises(Refusal, match="That costs 13 of 0 Equipment Points"):
        menus.choose(overspent, [Pick("Knife")])


@pytest.mark.parametrize("played", [False, True])
def test_the_builder_marks_just_those_traits_that_it_would_refuse(played):
    written = f"Reason 13, {FOCUSES}, Xenobiology 6, Hive Mind Access, Gills, Cybernetic Augments (Scaled Hide 2)"
    draft = plan(written)._replace(settings=Settings(companion_points=200))
    draft = draft._replace(old=builds.make(draft).but(played=played))
    for page in ("Advantages", "Aspects"):
        for option in menus.menus(draft, page, None)[0].options:
            if not TRAITS[option.pick.name].choice and option.pick not in draft.build:
                try:
                    is_taken = bool(menus.choose(draft, [option.pick]))
                except Refusal:
                    is_taken = False
                assert is_taken != option.note.startswith("✗"), option
