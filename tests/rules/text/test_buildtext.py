"""Build text as people type it: read as they meant it, or with a problem named. Never guessed."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.game import Plan
from rules.settings import Settings
from rules.sheet import Item, Kind
from rules.target20 import reading as target20
from rules.text import details
from rules.titas import builds, gear, items, menus, reading, writing
from rules.titas.catalogue import EQUIPMENT, TRAITS
from tests.builds import FOCUSES


def understood(written):
    build, problems = reading.read(details.read(written, "Pip", reading.WORDS).build)
    return ", ".join(map(writing.label, build)), " ".join(each.why for each in problems)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("sinew:2; REASON = 3 | Grace", "Sinew 2, Reason 3, Grace"),
        ("Sinew 2 Reason 3 Grace Short Sword", "Sinew 2, Reason 3, Grace, Shortsword"),
        ("Grace, 2 Sinew 4 Legerity", "Grace, Sinew 2, Legerity 4"),
        ("Evasive, 2x Knife, 2 x Rapier", "Evasive, Knife 2, Rapier 2"),
        (
            "Sinew 2 (Focus: Stamina), Legerity (3), Spirit (Charisma) 1",
            "Sinew 2, Stamina, Legerity 3, Spirit 1, Charisma",
        ),
        ("Craft: Medicine 7, Art (Jazz 2), Drive 1 [horse]", "Craft (Medicine) 7, Art (Jazz) 2, Drive (Horse) 1"),
        ("Knowledge: हिंदी 3, Art (书法) 1", "Knowledge (हिंदी) 3, Art (书法) 1"),
        ("Sinew 2\n| Skill | Rank |\n| Bluff | 3 |", "Sinew 2, Bluff 3"),
        ("Knowledge - Xenobiology 3", "Knowledge (Xenobiology) 3"),
        ("Favored Environment: forest Evasive 2", "Favoured Environment (Forest), Evasive 2"),
        ("Proficiency in Dueling Swords", "Weapon Proficiency (Duelling Swords)"),
        ("Weapon Proficiency (Rapier, Knife)", "Weapon Proficiency (Rapier), Weapon Proficiency (Knife)"),
        ("Cybernetic Augments - Wings", "Cybernetic Augments (Wings)"),
        ("Evasive (x2), Timesense tier 2, En Garde 3 ranks", "Evasive 2, Timesense 2, En Garde 3"),
        ("Wings (6), Evasive (3 pts), Craft (Medicine) 7 (7 points)", "Wings, Evasive, Craft (Medicine) 7"),
        ("Tough Hide, Tough Hide, Tooth & Claw", "Tough Hide 2, Tooth and Claw"),
        ("a revolver and chain mail armor", "Ballistic Handgun (Revolver), Chainmail Armour"),
        ("Dex, leather, Ranged 2", "Dexterity, Leather Armour, Ranged Combat 2"),
        ("Paradigm Shift (Reason down, Sinew up)", "Paradigm Shift (+Sinew -Reason)"),
        ("Paradigm Shift (Reason to Sinew)", "Paradigm Shift (+Sinew -Reason)"),
        ("Paradigm Shift (Sinew +1, Reason -1)", "Paradigm Shift (+Sinew -Reason)"),
        ("Xenobiology\nXenobiology: Wings", "Xenobiology, Wings"),
        ("Weapons (Knife, Rapier), Skills (12 points), Total: 40/40", "Knife, Rapier"),
        ("Grace O'Malley, 1916\n\n## Her stuff\n1. **Sinew**: 2\n- Knife (Da’s)", "Sinew 2, Knife (Da's)"),
        ("Bluff four Evasive II, Insight 3 (edited)", "Bluff 4, Evasive 2, Insight 3"),
        ("Sinew 3 (Stamina 5), Reason 3 (Smarts +2)", "Sinew 3, Stamina, Reason 3, Smarts"),
        ("Sinew 2\n==Sinew Focuses:\nStamina\nNotes: bad at Bluff", "Sinew 2, Stamina"),
        ("☐ Evasive\n- [ ] Wings", "Evasive, Wings"),
        ("Sinew:\n2\nReason,3.0\n| Insight | 4 |\n|---|---|", "Sinew 2, Reason 3, Insight 4"),
        *(
            (f"Knowledge {each}", "Knowledge (History) 5, Knowledge (Linguistics) 3")
            for each in (
                "(History 5, Linguistics 3)",
                "(History: 5; Linguistics: 3)",
                "(History 5 Linguistics 3)",
                "(History +5, Linguistics x3)",
                "(5 History, 3 Linguistics)",
                "(History (5) and Linguistics (3))",
                "[History-5 / Linguistics-3]",
                "(History 5, Linguistics) 3",
                "(History) (5), Knowledge\nLinguistics 3",
            )
        ),
        ("Knowledge (World War 2) 5, Art (3D Printing 4)", "Knowledge (World War 2) 5, Art (3D Printing) 4"),
        ("**Seasoned Traveller:**\n### Evasive\nSkills:\nBluff 1", "Seasoned Traveller, Evasive, Bluff 1"),
        ("Sinew-2, Bluff–3, Craft (Medicine)-7, Home 44 BC", "Sinew 2, Bluff 3, Craft (Medicine) 7, Home -44"),
        (
            "Evasive (3) x2, Timesense (4), Souvenir (2), En Garde 6 points",
            "Evasive 2, Timesense 2, Souvenir 2, En Garde 3",
        ),
        ("# Evasive\n2,Sinew", "Evasive, Sinew 2"),
        ("Weapon Proficiency: Rapier (1)", "Weapon Proficiency (Rapier)"),
        ("Weapon Proficiency (1, 3, 6) (Axes)", "Weapon Proficiency (Axes)"),
        ("Proficiency (Knife (1), Axes (3))", "Weapon Proficiency (Knife), Weapon Proficiency (Axes)"),
        ("Favoured Environment (4): Sea", "Favoured Environment (Sea)"),
        ("Combination Respiration (2) (Requires Gills)", "Combination Respiration"),
        ("1. Sinew 2 2. Reason 3 3. Evasive ٢", "Sinew 2, Reason 3, Evasive 2"),
        ("Item (Rope) 2, Item (rapier)", "Item (Rope), Item (Rope), Item (Rapier: Rapier)"),
    ],
)
def test_what_is_understood(written, meant):
    assert understood(written) == (meant, "")


@pytest.mark.parametrize(
    ("written", "kept", "problem"),
    [
        ("Persuation 3, Grace", "Grace", "Did you mean Persuasion?"),
        ("Wingz\nSinew 2", "Sinew 2", "Did you mean Wings?"),
        ("Medicine 7\nSinew 2", "Sinew 2", "Did you mean Craft (Medicine)?"),
        ("Grace, Lightsaber\nSinew 2", "Grace, Sinew 2", "There is nothing called “Lightsaber”"),
        ("Leg 4", "", "Did you mean Legerity or Legerdemain?"),
        ("Sinew 2 # tough", "Sinew 2", "Did you mean Tough Hide?"),
        ("Sinew 2, Sinew 3", "Sinew 2", "Sinew is listed twice"),
        ("Strength 3", "", "Give the number to Sinew"),
        ("Description: Fussy. Persuation 4", "", "Did you mean Persuasion?"),
        ("Paradigm Shift (+Sinew -Reason and Wings)", "", "takes two of"),
        ("Insight 2.5", "", "needs a whole number, not 2.5"),
        ("Insight -2", "", "cannot be negative"),
        ("Armour 3", "", "“3” belongs to no name"),
        ("Knife (Old", "Knife", "A parenthesis has no partner"),
    ],
)
def test_what_is_a_problem(written, kept, problem):
    build, problems = understood(written)
    assert build == kept
    assert problem in problems


@pytest.mark.parametrize("written", ["~~Evasive, Bluff 2~~, Wings", "☐ Evasive\n☑ Wings", "Wings, no Evasive"])
def test_what_is_crossed_out_is_asked_about_and_not_bought(written):
    kept, problem = understood(written)
    assert (kept, "Evasive" in problem) == ("Wings", True)


def test_stats_as_the_book_prints_them_or_in_other_words():
    printed = "Knife, Major Wound – Grace or Stamina Resistance, D21 + Legerity or Sinew"
    written = "Knife, Major (Grace or Stamina, D21 + Legerity or Sinew)"
    assert items.stats_of(Item("Kris", printed)) == items.stats_of(Item("Kris", written))
    stats = target20.stats_of(Item("Lance", "Aimed 2W6! + 1d4, Supplies air and water"))
    assert (stats.weapon.damage, stats.supplies) == ("2d6e6 + 1d4", ("air", "water"))


@pytest.mark.parametrize(
    ("stats", "first"),
    [
        ("Knife, Range 30m", "Knife, Range 100"),
        ("Physical 3, Legerity +1", "Physical 3, Legerity -1"),
        ("Slashing and Piercing 4", "Slashing 4, Piercing 4"),
    ],
)
def test_a_stat_that_would_mean_something_else_is_asked_about(stats, first):
    with pytest.raises(Refusal) as caught:
        items.check_stats(Item("Thing", stats))
    assert caught.value.readings[0] == first


def test_every_price_as_the_book_prints_it_buys_one_rank():
    for name, entry in (TRAITS | EQUIPMENT).items():
        if entry.cost > 0 and not getattr(entry, "choice", ""):
            assert understood(f"{name} ({entry.cost})") == (name, "")


@pytest.mark.parametrize(
    ("read", "written", "readings"),
    [
        (reading.read, "Persuation: 5", ["Persuasion 5"]),
        (reading.read, "Knowlege: History 5", ["Knowledge (History) 5"]),
        (reading.read, "Knowledge: Botany 5, Heraldry 3", ["Knowledge (Heraldry) 3"]),
        (reading.read, "Evasive (6)", ["Evasive 2", "Evasive 6", "Evasive"]),
        (reading.read, "Wings (5)", ["Wings"]),
        (reading.read, "Timesense (1, 4)", ["Timesense", "Timesense 2"]),
        (reading.read, "Strength 3", ["Sinew 3, Strength", "Strength"]),
        (reading.read, "Sinew 2, Sinew 3", ["Sinew 2", "Sinew 3"]),
        (reading.read, "Minor Venom (Sinw) 2", ["Minor Venom (Sinew) 2"]),
        (reading.read, "Cybernetic Augments (Wingz)", ["Cybernetic Augments (Wings)"]),
        (reading.read, "Item (Sabre: Rapeir, Burning)", ["Item (Sabre: Rapier, Burning)"]),
        (target20.read, "Grace-1", ["Grace 1", "Grace -1"]),
        (target20.read, "Tuffness +2", ["Toughness +2"]),
        (target20.read, "Level 3 (veteran)", ["Level 3"]),
    ],
)
def test_what_is_unclear_has_readings_that_are_clear(read, written, readings):
    _, problems = read(written)
    assert [list(each.readings) for each in problems] == [readings]
    assert not any(read(each)[1] for each in readings)


@pytest.mark.parametrize(
    ("written", "description", "build"),
    [
        ("Description: A fussy librarian. Skills: Bluff 4", "A fussy librarian.", "Bluff 4"),
        ("Sinew 1 Description: A fussy librarian Bluff 4 Evasive", "A fussy librarian", "Sinew 1, Bluff 4, Evasive"),
        ("**Description:** Fussy, **Skills:** Bluff 4", "Fussy", "Bluff 4"),
        ("description: fussy; grace, bluff 4", "fussy", "Grace, Bluff 4"),
        ("Description: Fussy. Evasive, Wings", "Fussy.", "Evasive, Wings"),
        (
            "Description: Her skills: lying, with a knife 3 inches long.",
            "Her skills: lying, with a knife 3 inches long.",
            "",
        ),
        ("## Description\nSister of Grace, born 1900\nBluff 4", "Sister of Grace, born 1900", "Bluff 4"),
        ("description - a librarian bluff 4 insight 3", "a librarian", "Bluff 4, Insight 3"),
        ("Description: A librarian Attributes Sinew 2", "A librarian", "Sinew 2"),
        ("Description: Keeper of the Knife 3", "Keeper of the Knife 3", ""),
        ("Name: Old Tom Sinew 2", None, "Sinew 2"),
        ("# Pip Attributes: Sinew 2", None, "Sinew 2"),
        ("Name: Pip, Sinew 2\nBluff 1", None, "Sinew 2, Bluff 1"),
    ],
)
def test_a_description_ends_where_the_build_goes_on(written, description, build):
    assert details.read(written, "Pip", reading.WORDS).description == description
    assert understood(written) == (build, "")


@settings(max_examples=100)
@given(
    st.lists(
        st.sampled_from(["Tall.", "Skills:", "Bluff 4", "Portrait: https://a.bc/d", "{", "}", "(", ","]),
        min_size=1,
        max_size=8,
    )
)
def test_any_description_comes_back_from_a_file(words):
    description = " ".join(words)
    file = details.write("Pip", ["Skills: Insight 2"], description, "", reading.WORDS)
    assert details.read(file, "Pip", reading.WORDS) == details.Details("Skills: Insight 2", description)


@pytest.mark.parametrize("written", ["Item (Rope) 121", "Knife " * 5000, "(a" * 30_000, "x" * 64_001], ids=len)
def test_too_much_is_refused(written):
    with pytest.raises(Refusal, match="at most"):
        reading.read(written)


PIECES = [
    *"():,;#-+&x 27\n",
    "Craft",
    "Item",
    "Sinew",
    "Knife",
    "Skills",
    "Cybernetic Augments",
    "Paradigm Shift",
    "pts",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12), st.sampled_from(["", " "]))
def test_whatever_is_understood_can_be_judged_written_and_read_again(pieces, between):
    with suppress(Refusal):
        build, _ = reading.read(between.join(pieces))
        builds.judge(Plan(Kind.NPC, build, Settings()))
        assert reread(build) == (Counter(build), [])


def reread(build):
    again, problems = reading.read(
        "\n".join(f"{title}: {', '.join(lines)}" for title, lines in writing.sections(build))
    )
    return Counter(again), problems


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.sampled_from(Kind), st.text(min_size=1, max_size=40))
def test_a_random_legal_character_comes_back_whole(random, kind, words):
    plan = Plan(kind, reading.read(f"{FOCUSES}, Xenobiology 3, Souvenir 3")[0], Settings(), granted=True)
    for _ in range(12):
        page, option = random.choice(menus.pages(plan)), None
        while option is None or option.does == "open":
            offered = [menu for menu in menus.menus(plan, page, option and option.pick) if menu.most == 1]
            option = random.choice(random.choice(offered).options)
        with suppress(Refusal):
            pick = option.pick._replace(choice=words) if option.does == "type" else option.pick
            changed = plan._replace(build=menus.choose(plan, [pick]))
            plan = plan if builds.judge(changed).problems else changed
    sheet = builds.award(builds.make(plan), 3)
    sheet = gear.give(sheet, Item("Ray Gun", "Laser Pistol, Major (Grace, D20 + Sinew), Craft (Medicine) 2"))
    sheet = gear.give(sheet, random.choice(list(items.CATALOGUE.values())))
    sheet = gear.take(sheet, next(item for item in gear.carried(sheet) if not item.augment))
    assert reread(sheet.build) == (Counter(sheet.build), [])
