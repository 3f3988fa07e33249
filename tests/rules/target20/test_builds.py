"""Target 20 build text, species and ready-made characters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.game import Plan
from rules.settings import Settings
from rules.sheet import Kind
from rules.target20 import builds, menus, reading
from rules.target20.game import TARGET_20
from rules.target20.items import CATALOGUE

PREGENS = TARGET_20.builds.pregens()
SPECIES = {"Selkie": builds.read_species("Hit Dice 1d8, Needs (water), Rest Hours 4, Item (Teeth: Aimed 1d4)")}


def planned(text, old=None):
    build, problems = reading.read(text)
    assert not problems
    return Plan(Kind.COMPANION, build, Settings(), old, species=lambda: SPECIES)


def problems_of(text):
    build, problems = reading.read(text)
    return " ".join([each.why for each in problems] + builds.judge(Plan(Kind.COMPANION, build, Settings())).problems)


def exported(sheet):
    return "\n".join(f"{title}: {', '.join(items)}" for title, items in reading.sections(sheet.build))


def test_nothing_at_all_is_a_level_1_human():
    sheet = builds.make(planned(""))
    expected = {"Level": 1, "Vulnerability": 9, "Scale": 0, "Hands": 2, "Movement": 12, "Combat Bonus": 0}
    assert expected.items() <= sheet.body.numbers.items()
    assert (sheet.hp, sheet.body.words["Hit Dice"], sheet.body.words["Healing"]) == (6, "1d6", "1d3")
    assert sheet.body.tags("Needs") == ("atmosphere", "mild temperature", "oxygen", "water")
    assert sheet.body.tags("Hazards") == ("vacuum",)


def test_a_build_as_people_write_one():
    sheet = builds.make(
        planned("Virtues:\n- toughness: +2\n- Grace -1\nSave vs. Zone 5; Armor 2, HP 9, Movement 9 m, Hit Dice: 2d8")
    )
    expected = {"Toughness": 2, "Grace": -1, "Zone": 5, "Armour": 2, "Movement": 9}
    assert expected.items() <= sheet.body.numbers.items()
    assert (sheet.hp, sheet.body.hit_dice_most) == (9, 16)


def test_a_species_stands_between_the_build_and_the_human():
    sheet = builds.make(planned("Species (selkie), Rest Hours 6"))
    assert (sheet.hp, sheet.body.tags("Needs"), sheet.wielded) == (8, ("water",), "Teeth")
    assert (sheet.body.numbers["Rest Hours"], sheet.body.numbers["Hands"]) == (6, 2)
    assert not problems_of(exported(sheet))  # in a campaign that has no Selkies


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Level 31", "Level goes from 0 to 30"),
        ("Hitpoints 0", "Hitpoints goes from 1"),
        ("Will 1, Will 2", "listed twice"),
        ("Will", "needs a whole number"),
        ("Hit Dice", "Hit Dice needs dice"),
        ("Healing lots", "Healing needs dice"),
        ("Hit Dice 900d6", "highest roll"),
        ("Species (Dragon)", "/scene species"),
        ("Toughnes 2, Grase 1", "Did you mean Grace"),
        ("Item (Gun: Aimed)", "one kind and one damage"),
        ("Item (Gun: Aimed 1d6, Zone 1d4)", "one kind and one damage"),
    ],
)
def test_refusals_give_their_reason(text, reason):
    assert reason in problems_of(text)


def test_levelling_brings_hitpoints_but_does_not_raise_a_casualty():
    old = builds.make(planned(""))
    assert builds.make(planned("Level 2, Hit Dice 2d6", old.but(hp=4))).hp == 10
    assert builds.make(planned("Level 2, Hit Dice 2d6", old.but(hp=-1))).hp == -1


def test_there_are_four_ready_made_characters():
    assert sum(pregen.kind is Kind.COMPANION for pregen in PREGENS.values()) == 4


@pytest.mark.parametrize("name", PREGENS)
def test_ready_made_characters_are_legal_and_armed(name):
    assert not problems_of(PREGENS[name].build)
    assert builds.make(planned(PREGENS[name].build)).wielded != "Unarmed"


_NUMBERS = st.fixed_dictionaries({}, optional={name: st.integers(*limits) for name, limits in reading.BOUNDS.items()})
_DICE = st.sampled_from(["1d6", "2d8+1", "3d4 - 2", "d10", "7", "(1d6 + 1d4)", "(2 + 1d6)"])
_ITEMS = st.lists(st.sampled_from([*CATALOGUE, "Item (Rope)", "Item (O'Neil's Mine: Zone (2d6kh1 + 3))"]), max_size=4)


@settings(max_examples=40)
@given(_NUMBERS, _DICE, _DICE, _ITEMS)
def test_an_export_reads_back_whole(numbers, hit_dice, healing, items):
    parts = [*(f"{name} {value}" for name, value in numbers.items()), f"Hit Dice {hit_dice}", f"Healing {healing}"]
    sheet = builds.make(planned(", ".join(parts + items)))
    assert numbers.items() <= sheet.body.numbers.items()
    again = builds.make(planned(exported(sheet)))
    assert (again.body, again.hp, again.wielded) == (sheet.body, sheet.hp, sheet.wielded)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*reading.BOUNDS, "Hit Dice", "Healing", "Needs", "Item", "Species", *"(),:-0", "1d6"]))
)
def test_any_text_gives_problems_or_a_sheet(words):
    try:
        build, problems = reading.read(" ".join(words))
    except Refusal:
        return
    plan = Plan(Kind.NPC, build, Settings())
    assert problems or builds.judge(plan).problems or builds.make(plan).can_act


def test_every_option_of_the_builder_can_be_chosen():
    plan = planned("Grenade")
    for page in menus.pages(plan):
        for menu in menus.menus(plan, page, None):
            assert 1 <= len(menu.options) <= 25
            for option in menu.options:
                chosen = plan._replace(build=menus.choose(plan, [option.pick]))
                assert chosen.build != plan.build
                assert not builds.judge(chosen).problems
