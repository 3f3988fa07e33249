"""Wounds, dying and treatment at the table."""

from tests.builds import FOCUSES


async def test_a_whole_fight_with_a_restart_through_to_the_end_of_the_game_session(table):
    ada, ben, cleo, dev = await table.seat()
    table.script(5, 1, 15, 1, 10, 1, 12, 1)  # d20 and a lot each for Seer, Maud, Skrit and the Guard
    await ada("combat start")
    await ada("combat add", character="Guard")
    assert "Combat, round 1\n1. ▶ Maud\n2. Guard\n3. Skrit\n4. Seer" in table.card

    table.script(9, 18)
    assert "Maud hits Guard with the Ballistic Handgun" in await cleo.press("Attack")
    await cleo.press("Major")
    await cleo.press("Sinew")
    assert "2. Guard · Major (Sinew)" in table.card
    await cleo.press("Next")
    assert table.pinged == ["Ada"]

    table.script(9, 8)
    assert "Whom does Guard attack?\nWeapon: Ballistic Handgun\n[Maud] [Skrit] [Seer]" in await ada.press("Attack")
    await ada.press("Maud")
    await table.restart()
    shot = await ada.press("Fatal")
    assert "8 in D8 against Threshold 6" in shot
    assert "Maud takes a Fatal Wound and is dying" in shot
    assert "1. Maud · dying" in table.card
    await ada.press("Next")

    table.script(12, 6)
    assert "Guard takes a Fatal Wound" in await dev("attack", target="Guard", wound="Fatal")
    await dev.press("Next")
    table.script(37, 21)
    await ben("psychic", action="Mind Blast", target="Guard")
    assert "Major Wound to Spirit" in await ben.press("Spirit")
    assert "Round 2: Maud is up" in await ben.press("Next")  # a dying Companion still acts
    assert "Round 2: Skrit is up" in await cleo.press("Next")  # and a dying NPC does not
    assert "The combat ends in round 2" in await ada("combat end")

    stopped = await ada("session end")
    assert "cannot end while Maud is dying.\n[Treat] [Intensive care] [Die]" in stopped
    table.script(13)
    failed = await cleo.press("Treat", on=stopped)
    assert "Maud fails to treat their own Fatal Wound.\n🎲 13 in D30 against Threshold 12" in failed
    assert (await cleo.press("Treat", on=stopped)).refuses("has just failed")
    assert "Maud is dying, with 1 minute left" in await ada("scene time", minutes=59)
    assert "too late to treat Maud" in await ada("scene time", minutes=2)
    assert (await ben.press("Treat", on=stopped)).refuses("The hour has passed")
    assert (await cleo.press("Intensive care", on=stopped)).refuses("can decide that intensive care")
    assert "Maud is in intensive care" in await ada.press("Intensive care", on=stopped)
    assert "Game session 1 is over" in await ada.press("End the game session")


async def test_only_their_player_lets_a_character_die(table):
    ada, _, cleo, _ = await table.seat()
    assert (await cleo("wound die")).refuses("not dying")
    await ada("wound give", character="Maud", level="Fatal")
    assert (await ada.press("Die")).refuses("Only the player of Maud")
    assert (await cleo.press("Die")).refuses("Let Maud die?")
    await cleo.press("Let them die")
    assert table.public[-1] == "Maud dies."
    assert (await cleo("check", using="Grace")).refuses("Maud is dead")
    assert "They live" in await ada("wound remove", character="Maud")


async def test_the_world_gives_and_removes_wounds_and_they_outlast_the_game_session(table):
    ada, ben, cleo, _ = await table.seat()
    assert (await ben("wound give", character="Maud", level="Fatal")).refuses("Only the World")
    assert (await ada("wound give", character="Seer", level="Major")).refuses("needs an attribute")
    for level in ("Grievous", "Major", "Minor"):
        await ada("wound give", character="Seer", level=level, attribute="Spirit")
    assert (await ben("wound remove", character="Seer")).refuses("Only the World")
    assert "Minor (Spirit)" in await ada("wound remove", character="Seer", wound="minor")
    assert (await cleo("wound treat", character="Seer", difficulty=1)).refuses("Only the World")
    table.script(12)
    treated = await ada("wound treat", character="Seer", healer="Maud", difficulty=40)
    assert "Maud treats Seer’s Grievous Wound to Spirit.\n🎲 12 in D40" in treated
    await ada("session end")
    assert "Spirit 5 (of 6)" in await ben("sheet")
    await ada("campaign settings", wounds_clear=True)
    await ada("session start", world=ada, traveller=ben)
    await ada("session end")
    assert "Major" not in await ben("sheet")


async def test_redundant_organs_work_once_a_combat(table):
    ada, _, _, dev = await table.seat()
    await dev("character create", name="Ox", kind="Companion", build=f"{FOCUSES}, Xenobiology, Redundant Organs")

    async def shrugs():
        return "shrugs off" in await ada("wound give", character="Ox", level="Major", attribute="Sinew")

    assert [await shrugs(), await shrugs()] == [True, False]
    await ada("scene time", minutes=1)
    assert await shrugs()
    await ada("combat start")
    assert await shrugs()
    await ada("scene time", minutes=1)
    assert not await shrugs()
    await ada("combat end")
    assert await shrugs()


async def test_the_dying_stay_dying_and_hold_up_the_rotation(table):
    ada, ben, *_ = await table.seat()
    await ada("campaign settings", wounds_clear=True)
    await ada("wound give", character="Guard", level="Fatal")
    await ada("session end")
    assert "dying" in await ada("sheet", character="Guard")
    await ada("wound give", character="Skrit", level="Fatal")
    refused = await ben("rotation start")
    assert refused.refuses("Skrit is dying")
    await ada.press("Intensive care", on=await ada.press("Open the sheet", on=await ada("rotation start")))
    assert "opens the auction" in await ben("rotation start")
