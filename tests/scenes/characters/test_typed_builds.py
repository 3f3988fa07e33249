"""Build text through the commands: one tap mends it, an edit changes what it names, and a sheet reads back."""

import re

import pytest

from tests.builds import FOCUSES, MAUD
from tests.campaigns import FIXTURES
from tests.table import controls_of


async def exported(player, name):
    """A character's file, as the set of what it lists."""
    lines = (await (await player("character export", character=name)).file()).decode().splitlines()[1:]
    return {each for line in lines for each in line.partition(": ")[2].split(", ")}


async def test_a_slip_is_mended_in_one_tap_or_in_the_menus_and_never_dropped_unasked(table):
    (ada,) = await table.gather(1)
    opened = await ada("character create", name="Pip", build=f"My spy\n{FOCUSES}, Persuation 5")
    assert "Ready to save" not in opened
    assert "is saved" not in await ada.press("Save")
    saved = await ada.press("Persuasion 5")
    assert "Pip is saved.\nTaken as a heading: “My spy”." in saved
    assert "Persuasion 5" in saved

    await ada("character create", name="Pop", build=f"{FOCUSES}, Persuation 5, Zork 3")
    await ada.press("Skills")
    await ada.choose("Persuasion")
    page = await ada.choose("Persuasion 4")
    assert ("Persuation" in page, "Zork" in page) == (False, True)
    assert "Persuasion 4\\nZork 3" in str((await ada.press("Type")).form)
    await ada.press("Save")
    assert "Pop is saved" in await ada.press("Leave it out")

    await ada("character create", name="Five", build=f"{FOCUSES}, Strength")
    focuses = controls_of((await ada.press("Skills")).message)[0]
    assert sum(option.default for option in focuses.options) <= focuses.max_values
    assert focuses.options[0].description == "Sinew, for lifting, breaking and hitting hard."


async def test_an_old_form_does_not_overwrite_a_newer_draft_unasked(table):
    (ada,) = await table.gather(1)
    opened = await ada("character create", name="Pip")
    assert "Weapons and armour come through the Souvenir" in opened
    form = await ada.press("Type")
    await ada.choose("Sinew 3")
    asked = await ada.submit(form, text="Reason 2")
    assert "has changed since" in asked
    assert "Attributes Sinew 3" in await ada.press("Skills", on=opened)
    assert "Attributes Reason 2" in await ada.press("Replace it", on=asked)


async def test_an_edit_changes_only_what_it_names_and_an_award_can_be_corrected(table):
    ada, ben = await table.gather(2)
    await ben("character create", name="Maud", build=MAUD)
    before = await exported(ben, "Maud")
    await ada("character award", character="Maud", points=50)
    assert "Maud is saved" in await ben("character edit", build="Persuasion 5")
    assert "Maud is saved" in await ben("character edit", build="Strength, Grace, Smarts, Charisma, Bluff 2")
    assert "spent 2 too many" in await ada("character award", character="Maud", points=-45)
    assert (await ada("character award", character="Maud", points=-6)).refuses("has been awarded 5")
    assert "45 of 45" in await ben("character edit", build="Bluff 0")
    assert await exported(ben, "Maud") == before - {"Stamina"} | {"Strength", "Persuasion 5", "Awarded Points 5"}

    draft = await ben("character edit")
    await ben.choose("Spirit 1")
    await ben("character edit", build="Persuasion 4")
    assert "Spirit 1 · Charisma 2" in (saved := await ben.press("Save", on=draft))
    assert "Persuasion 4" in saved

    download = await ben("character export")
    assert "/character create" not in download
    assert "is saved" in await ben("character edit", file=("maud.txt", await download.file()))


async def test_a_change_that_could_raise_or_set_is_asked_about(table):
    (ada,) = await table.gather(1)
    await ada("character create", name="Pip", build=f"{FOCUSES}, Bluff 5, Evasive 2")
    assert "[Bluff 6] [Bluff 1] [Leave it out]" in await ada("character edit", build="Bluff +1, Insight +2")
    assert "This edit: gains Bluff 6 and Insight 2; gives up Bluff 5." in await ada.press("Bluff 6")
    assert "[Bluff 5] [Leave it out]" in await ada("character edit", build="Bluff -1")
    assert "[Evasive 3] [Evasive 2] [Evasive 1]" in await ada("character edit", build="Evasive")
    await ada("character edit", build="remove Evasive")
    assert "gives up Evasive 2" in await ada.press("Evasive 0")


async def test_an_npc_takes_one_line_or_is_like_another(table):
    ada, ben = await table.gather(2)
    assert "Spirit 5\nSkills\nBluff 6" in await ada(
        "character create", name="Spy", kind="NPC", build="Spirit 5, Bluff 6"
    )
    assert "Wolf is saved" in await ada("character create", name="Wolf", kind="NPC", build="Tooth and Claw")
    await ada("character create", name="Mole", like="Spy", build="Bluff 2, Knife")
    assert await exported(ada, "Mole") == {"Spirit 5", "Bluff 2", "Knife"}
    await ada("character reveal", character="Spy")
    assert (await ben("character create", name="Copy", like="Spy")).refuses("are secret")
    assert await ben.suggestions("character create", "like", "sp") == []
    assert "Craft (Thievery) 6" in await ben("character create", name="Dolly", like="dot")


@pytest.mark.parametrize(
    ("ruleset", "build", "harm"),
    [
        (
            "TITAS",
            f"Sinew 2, Legerity 4, Reason 3, Spirit 5, {FOCUSES}, Art (Jazz_age) 2, Close Combat 3, Wings, Home 1881, "
            "Paradigm Shift (+Sinew -Reason), Psychic Potential, Plate Armour, Knife (Scalpel) 2, "
            "Cybernetic Augments (Laser Pistol), Item (Lens: Insight 2), Item (Rope)",
            ("wound give", {"level": "Minor", "attribute": "Legerity"}),
        ),
        (
            "Target 20",
            "Level 3, Grace -1, Zone 19, Hit Dice 2d6+1, HP 9, Armour 2, Needs: oxygen, iron, Flak Jacket, Grenade 2, "
            "Item (Arc Welder: Aimed 1d8+1)",
            ("damage", {"amount": "20", "kind": "direct"}),
        ),
    ],
)
async def test_a_sheet_copied_from_discord_is_that_character(table, ruleset, build, harm):
    (ada,) = await table.gather(1, ruleset)
    await ada("character create", name="Zed", kind="NPC", build=build)
    await ada("character edit", description="Level 2 clerk. Skills: few, “he says”.")
    await ada("character edit", secret="He is “the Mole”.")
    await ada(harm[0], character="Zed", **harm[1])
    sheet, original = await ada("sheet"), await exported(ada, "Zed")
    for number, copy in enumerate((sheet.text, " ".join(sheet.markdown.split()), re.sub(r"[\[\]]", "", sheet.text))):
        assert "is saved.\nThis was read from a sheet" in await ada(
            "character create", name=f"Copy {number}", kind="NPC", build=copy
        )
        assert await exported(ada, f"Copy {number}") == original
    all_but_the_foot = sheet.text.partition(sheet.message.embeds[0].footer.text)[0]
    assert (await ada("character create", name="Half", build=all_but_the_foot)).refuses("lacks the small print")


@pytest.mark.parametrize(("game", "name"), [("TITAS", "The Duellist"), ("Target 20", "Marshal Iyer")])
async def test_a_sheet_that_the_second_release_posted_is_still_that_character(table, game, name):
    (ada,) = await table.gather(1, game)
    await ada("character pregen", name=name)
    posted = (FIXTURES / f"sheet-2-{game.lower().replace(' ', '')}.txt").read_text()
    assert "is saved" in await ada("character create", name="Copy", kind="NPC", build=posted)
    assert await exported(ada, "Copy") == await exported(ada, name)


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("TITAS", "3 of 40 Character Points\nAttributes\nSinew 2 · Stamina 3\nAttacks\nUnarmed: Threshold 3, D20"),
        ("Target 20", "Hit dice 1d6 · heals 1d3 a rest\nBody\nScale 0 · Hands 2 · Movement 12 m\nNeeds: oxygen"),
    ],
)
async def test_a_sheet_of_the_first_release_is_refused_as_it_lacks_part_of_the_build(table, game, sheet):
    (ada,) = await table.gather(1, game)
    assert (await ada("character create", name="Pip", build=sheet)).refuses("Copy a new /sheet")


async def test_an_item_that_would_do_nothing_is_questioned(table):
    (ada,) = await table.gather(1, "Target 20")
    asked = await ada("character create", name="Pip", build="Item (Vac Suit), Item (Rope), Item (grenade)")
    assert "Did you mean the Vacuum Suit?" in asked
    assert "[Item (Vacuum Suit)] [Item (Vac Suit)]" in asked
    saved = await ada.press("Item (Vacuum Suit)")
    assert "Rope), Grenade, Vacuum Suit" in saved


async def test_unclear_stats_are_one_tap_from_an_item(table):
    (ada,) = await table.gather(1)
    asked = await ada("item create", name="Sunblade", stats="Longswrd, Burning, Rapier", description="It hums.")
    assert "Sunblade" not in await ada.suggestions("item give", "item", "sun")
    assert "Only one of Longsword and Rapier" in await ada.press("Longsword, Burning, Rapier", on=asked)
    assert "You invent the Sunblade: burning" in await ada.press("Burning, Rapier")
    asked = await ada("character create", name="Pip", kind="NPC", build="Item (sunblade), Proficiency (Rapiers)")
    assert "[Item (Sunblade: Burning, Rapier)] [Item (sunblade)] [Weapon Proficiency (Rapier)]" in asked


async def test_a_full_sheet_with_an_award_and_a_loss_exports_and_imports(table):
    (ada,) = await table.gather(1)
    await ada("character create", name="Pip", build=f"{FOCUSES}, Souvenir, Knife 2, Item (Rope) 114")
    assert (await ada("item give", item="Rapier", character="Pip")).refuses("is full")
    await ada("character award", character="Pip", points=3)
    await ada("item take", item="Knife")
    assert "Pip is saved" in await ada("character edit", file=("a.txt", await (await ada("character export")).file()))
    before, campaign = await exported(ada, "Pip"), await (await ada("campaign export")).file()
    assert {"Awarded Points 3", "Lost (Knife)"} <= before
    await ada("campaign import", file=("a.json", campaign), channel=(elsewhere := table.guild.create_text_channel("b")))
    assert "43 Character Points" in await ada("sheet", character="Pip", channel=elsewhere)


async def test_a_dash_before_a_range_is_questioned(table):
    ada, *_ = await table.seat()
    await ada.press("Rapier, Range 30", on=await ada("item create", name="Dart", stats="Rapier, Range-30"))
    assert "30 feet" in ada.sees()


async def test_a_turkish_i_in_a_word_that_is_looked_up_is_no_fault(table):
    ada, *_ = await table.seat()
    assert "Duke fıve" in await ada("aspect advertise", aspects="Duke fıve")
    build = "Sinew 1\nPORTRAİT: https://example.com/a.png"
    assert "is saved" not in await ada("character create", name="Ghost", kind="NPC", build=build)
