"""Target 20 at the table, from a sheet to death and recovery."""

import pytest

from tests.builds import MAUD


async def crew(table):
    """Ada is The World. Ben has Pell, in a Vacuum Suit, and Cleo has Ash, who is only a name."""
    ada, ben, cleo = await table.gather(3, "Target 20")
    await ada("session start", world=ada)
    await ben("character pregen", name="Pell")
    assert "Ash is saved" in await cleo("character create", name="Ash", kind="Companion")
    return ada, ben, cleo


async def test_a_fight_in_vacuum_through_to_a_rest(table):
    ada, ben, cleo = await crew(table)
    table.script(15, 1, 10, 1, 1, 1)
    await ada("combat start")
    await ada("combat add", character="Sentry Drone", secrecy="open")
    scene = await ada("scene set", environment="vacuum")
    assert "Ash is exposed: vacuum, no atmosphere, no mild temperature, no oxygen, no water" in scene
    assert scene.text.count("is exposed") == 1
    assert "round 1 · Vacuum\n1. ▶ Pell Okonkwo · 6 of 6 HP\n2. Ash · 6 of 6 HP\n3. Sentry Drone" in table.card

    table.script(11)
    assert "misses Sentry Drone with the Cutting Torch.\n🎲 11 on d20, total 19 against 20 · 45%" in await ben.press(
        "Attack"
    )
    await ben.press("Next")
    await cleo.press("Next")
    table.script(16, 5)
    await ada.press("Attack")
    assert "Ash fails the Save vs. Seeking" in await ada.press("Ash")

    table.script(2, 14)
    await ada.press("Next")
    assert "Ash takes 2 damage from the environment and is a casualty" in table.card
    assert "2. Ash · -2 of 6 HP, casualty" in table.card
    await table.restart()
    await ada.press("Back")
    assert "2. Ash · 1 of 6 HP\n3. ▶ Sentry Drone" in table.card
    table.script(1, 20)
    await ada.press("Next")
    assert "2. Ash · -2 of 6 HP, casualty" in table.card, "the round ends on the same dice"

    assert (await cleo("attack", target="Sentry")).refuses("casualty")
    table.script(12, 8)
    assert "Sentry Drone takes 8 damage and is dead" in await ben.press("Attack")
    await ada("combat end")
    assert (await ada("rest")).refuses("needs a safe place")
    assert "Nobody in the party is exposed" in await ada("scene set", environment="Habitable")
    assert (await ada("rest")).refuses("Ash cannot rest until stabilised")
    table.script(14)
    assert "Ash loses 1 HP.\n-3 of 6 HP" in await ada("scene time", minutes=10)
    assert "cannot end while Ash" in await ada("session end")
    assert (await cleo.press("Aid")).refuses("no state to give aid")
    assert "Ash is stabilised" in await ben.press("Aid")
    table.script(3, 2)
    rested = await ada("rest")
    assert "Ash rests, and can act again.\n1d3 → 2 · 1 → 3 of 6 HP" in rested
    assert "Game session 1 is over" in await ada("session end")


async def test_saves_are_made_alone_or_called_for(table):
    ada, ben, cleo = await crew(table)
    table.script(15)
    held = await cleo("save", against="Control", effect="pinned")
    assert "🎲 15 on d20, total 19 against 20 · 25%\n15 + level 1 + Control 3\nAsh is pinned until" in held
    assert "[End pinned]" not in await cleo("sheet")
    await ada("sheet", character="Ash")
    assert "ends pinned on Ash" in await ada.press("End pinned")
    assert (await ben("save", against="Zone", party=True)).refuses("Only the World")
    await ada("save", against="Zone", party=True, damage="7")
    assert table.pinged == ["Ben", "Cleo"]
    table.script(18, 17)
    await ben.press("Roll")
    called = await cleo.press("Roll")
    assert "Pell Okonkwo makes the Save vs. Zone" in called
    assert "Ash takes 3 damage.\n*half of 7 · 3 of 6 HP*" in called
    table.script(1, 1, 1, 1, 6, 6)  # one roll of 2 for the whole zone, and two failed saves
    await ada("save", against="Zone", party=True, damage="2d6")
    await cleo.press("Roll")
    assert (await ben.press("Roll")).text.count("takes 1 damage") == 2
    table.script(14)
    assert "Ash is killed by the airlock" in await ada(
        "save", against="Instadeath", character="Ash", effect="the airlock"
    )


async def test_damage_healing_zones_and_defenses(table):
    ada, ben, cleo = await crew(table)
    for item in ("Shield Belt", "Flak Jacket", "Grenade"):
        await ada("item give", item=item, character="Ash")
    await ada("combat start")
    await ada("combat add", character="Guard", count=2, secrecy="open")
    assert (await ben("damage", amount="1", character="Ash")).refuses("Only the World")
    assert (await ada("damage", amount="-1", character="Ash")).refuses("cannot be negative")
    table.script(4, 3, 1)
    hurt = await ada("damage", amount="2d6+1", character="Ash")
    assert "Ash takes 8 damage.\n2d6 + 1 → 8 · 3 stopped by Shields · 3 stopped by Armour · 4 of 6 HP" in hurt
    assert "4 → 5 of 6 HP" in await ben("heal", amount="1d4", character="Ash")

    table.script(11, 3, 4, 10, 17)
    blast = await cleo("attack", target="Guard 1, Guard 2")
    assert "Guard 1 takes 7 damage" in blast
    assert "Guard 2 takes 3 damage" in blast
    await ada("combat remove", character="Ash")
    assert "Shields 3 of 3, Armour 0 of 3" in await cleo("sheet")
    await cleo("rest")
    assert "Armour 3 of 3" in await cleo("sheet")


async def test_a_sheet_a_species_the_builder_and_an_export(table):
    ada, ben, cleo = await crew(table)
    sheet = await cleo("sheet")
    for words in (
        "Level 1 Human\n6 of 6 HP\nHit dice 1d6 · heals 1d3",
        "Toughness +0 (19+)",
        "Instadeath +4 (15+), Control +3 (16+)\nSeeking +2 (17+), Zone +1 (18+)",
        "Combat Bonus +0 · Vulnerability 9",
        "Scale 0 · Hands 2 · Movement 12 m · Rest Hours 8",
        "Needs (atmosphere, mild temperature, oxygen, water)\nHazards (vacuum)",
    ):
        assert words in sheet
    table.script(19)
    assert "Ash succeeds at Will" in await cleo.press("Will")

    await cleo.press("Edit")
    await cleo.choose("Grace 3")
    await cleo.press("Contest")
    await cleo.choose("Hit Dice 2d6")
    await cleo.press("Species and gear")
    await cleo.choose("Vacuum Suit")
    edited = await cleo.press("Save")
    assert "12 of 12 HP" in edited
    assert "Grace +3" in edited

    exported = (await (await cleo("character export")).file()).decode()
    twin = await ben("character create", name="Twin", kind="Companion", build=exported)
    assert twin.text.partition("Level")[2] == edited.text.partition("Level")[2]

    assert (await ben("scene species", name="Selkie", defaults="Hands 0")).refuses("Only the World")
    await ada("scene species", name="Selkie", defaults="Hit Dice 1d8, Needs (water)")
    assert "Level 1 Selkie\n8 of 8 HP" in await ben(
        "character create", name="Ron", kind="Companion", build="Species (selkie)"
    )
    dive = await ada("scene set", environment="Underwater")
    assert "Nobody in the party is exposed" in dive


ONLY_TITAS = [
    ("resist", {"using": "Grace", "difficulty": 20}, "/save"),
    ("psychic", {"action": "Sense"}, "/check"),
    ("wound give", {"character": "Ash", "level": "Fatal"}, "/damage"),
    ("wound remove", {"character": "Ash"}, "/heal"),
    ("wound treat", {}, "/heal"),
    ("wound care", {"character": "Ash"}, "/heal"),
    ("wound die", {}, "/damage"),
    ("character award", {"character": "Ash", "points": 1}, "/character edit"),
    ("character reopen", {"character": "Ash"}, "/character edit"),
    ("character unfamiliar", {"character": "Ash", "topic": "locks", "penalty": 1}, "bonus"),
    ("check", {"using": "Will", "difficulty": 30}, "bonus"),
    ("attack", {"target": "Ash", "wound": "Minor"}, "damage"),
]
ONLY_TARGET_20 = [
    ("save", {"against": "Zone"}, "/resist"),
    ("damage", {"amount": "1", "character": "Ash"}, "/wound give"),
    ("heal", {"amount": "1"}, "/wound treat"),
    ("rest", {}, "/scene time"),
    ("scene species", {"name": "Selkie", "defaults": "Hands 0"}, "/character create"),
    ("scene set", {"environment": "Moon", "threats": "vacuum"}, "/resist"),
]


@pytest.mark.parametrize(
    ("playing", "other", "commands"), [("Target 20", "TITAS", ONLY_TITAS), ("TITAS", "Target 20", ONLY_TARGET_20)]
)
async def test_a_command_of_the_other_game_says_so_and_names_the_right_one(table, playing, other, commands):
    (ada,) = await table.gather(1, playing)
    for name in ("Ash", "Pell"):
        await ada("character create", name=name, kind="Companion", build="Level 1" if playing == "Target 20" else MAUD)
    for command, options, instead in commands:
        answer = await ada(command, **options)
        assert answer.refuses(f"to {other}")
        assert instead in answer, command


async def test_a_new_species_replaces_what_came_with_the_old_one(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("scene species", name="Selkie", defaults="Hit Dice 1d8, Hands 0")
    await ben("character create", name="Ro", kind="Companion", build="Grace 2, Hands 1")
    await ben("character edit")
    for page in ("Contest", "Species"):
        await ben.press(page)
    await ben.choose("Selkie")
    sheet = await ben.press("Save")
    assert all(words in sheet for words in ("Level 1 Selkie", "8 of 8 HP", "Grace +2", "Hands 1"))


async def test_unclear_damage_and_healing_are_one_tap_from_done_and_done_once(table):
    (ada,) = await table.gather(1, "Target 20")
    await ada("character create", name="Pip", build="Hitpoints 20")
    asked = await ada("damage", amount="1d6 1d4", character="Pip")
    assert asked.refuses("Did you mean:\n[1d6 + 1d4]")
    table.script(5, 4)
    assert not (await ada.press("1d6 + 1d4", on=asked)).private
    assert (await ada.press("1d6 + 1d4", on=asked)).refuses("has been rolled")
    await ada("heal", amount="1d4r1")
    table.script(1, 2)
    await ada.press("1d4ro1")
    await ada("save", against="Seeking", damage="2d6-L")
    table.script(3, 3, 3)
    await ada.press("2d6dl1")
    assert "10 of 20 HP" in await ada("sheet")
