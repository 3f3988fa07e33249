"""Unseen, named and open NPCs."""

import re

from tests.builds import GUARD, MAUD, SKRIT
from tests.table import Table


async def everything_seen(table, with_npcs):
    """What the organiser, who is also the World, and a player can find out, with or without Cleo's NPCs."""
    ada, ben, cleo, dev = await table.gather(4)
    if with_npcs:
        await cleo("character create", name="Guard", kind="NPC", build=GUARD)
        await cleo("character create", name="Gargoyle", kind="NPC", build=GUARD)
        await cleo("character edit", description="Stone.")
        await cleo("item equip", item="Longsword")
        await cleo("check", using="Sinew", visibility="private")
        await cleo("character give", character="Gargoyle", player=dev)
    for name, build in (("Maud", MAUD), ("Skrit", SKRIT)):
        await ben("character create", name=name, kind="Companion", build=build)
        await ben("character give", character=name, player=cleo, how="for good")
    await ada("session start", world=ada, traveller=ben)
    await cleo("character retire", character="Maud")
    await ada("combat start")
    found = []
    for viewer in (ada, ben):
        for name in ("Gargoyle", "Gargoil", "G"):
            await viewer("sheet", character=name)
            await viewer("character export", character=name)
        await viewer("character award", character="Gargoyle", points=1)
        await viewer("item give", item="Knife", character="Gargoyle")
        await viewer("sheet", player=cleo)
        await viewer("sheet", player=dev)
        await viewer("character list")
        await viewer("campaign status")
        await viewer("journal")
        for command, option in (("sheet", "character"), ("attack", "target"), ("combat add", "character")):
            found += [await viewer.suggestions(command, option, typed) for typed in ("", "gar")]
    await ben("character create", name="Gargoyle", kind="Companion", build=MAUD)
    await ada("combat add", character="Guard")
    await ada("call", using="Sinew")
    return found, [re.sub(r"<[^>]+>", "", viewer.sees()) for viewer in (ada, ben)]


async def test_an_unseen_npc_leaves_no_trace(table):
    table.script(*[1] * 100)
    without = await everything_seen(table, with_npcs=False)
    assert await everything_seen(Table(table.env), with_npcs=True) == without


async def test_an_npc_is_drafted_by_a_player_and_brought_in_by_the_world(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("character create", name="Ogre", kind="NPC", build=GUARD)
    assert "Maud" in await cleo("check", using="Sinew")
    assert (await cleo("character reveal", character="Ogre")).refuses("Only the World")
    given = await cleo("character give", character="Ogre", player=ada, how="for good")
    assert given.refuses("Ada will find them in /character list")
    assert "Guard" in await ada("check", using="Sinew")
    assert "Ogre" not in ben.sees()
    await ada("character reveal", character="Ogre")
    named = await ben("sheet", character="Ogre")
    assert named.text == "Ogre\nnamed NPC · Ada\nUnhurt"
    assert (await ben("character export", character="Ogre")).refuses("secret")
    assert await ben.suggestions("item take", "item", character="Ogre") == []
    await ada("character unfamiliar", character="Ogre", topic="Doors", penalty=2)
    await ada("character create", name="Imp", kind="NPC", build=GUARD)
    await ada("character reveal", character="Imp")
    await ada("item give", item="Chainmail", character="Imp", giver="Ogre")
    await ben("journal")
    assert not re.search("Doors|Chainmail", ben.sees())
    await ada("character reveal", character="Ogre", level="open")
    assert "Longsword" in await ben("sheet", character="Ogre")
    assert (await ada("character reveal", character="Ogre")).refuses("cannot be taken back")


async def test_an_unseen_npc_whose_name_was_taken_gets_a_number(table):
    ada, ben = await table.gather(2)
    await ada("character create", name="Maud", kind="NPC", build=GUARD)
    await ben("character create", name="Maud", kind="Companion", build=MAUD)
    assert await ada.suggestions("character award", "character") == ["Maud", "Maud (2)"]
    assert "Maud 2 appears" in await ada("character reveal", character="Maud (2)")


async def test_an_aspect_plays_the_npc_that_is_handed_to_them(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("aspect ask", name="The Ogres", wage=4)
    await ada.press("Accept")
    await ada("character create", name="Ogre", kind="NPC", build=GUARD)
    await ada("character give", character="Ogre", player=cleo)
    assert (await cleo("check", using="Strength")).refuses("Ogre is unseen")
    assert "Sinew 3 + Strength 2" in await cleo("check", using="Strength", character="Ogre")
    assert "Ogre" in table.public[-1]
    assert "Threshold" not in ben.sees().rpartition("Ogre")[2]


async def test_the_world_puts_away_any_npc_in_play(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("character create", name="Guard Dog", kind="NPC", build=GUARD)
    await cleo("character give", character="Guard Dog", player=ada)
    await ada("character reveal", character="Guard Dog")
    await ada("wound give", character="Guard Dog", level="Fatal")
    assert (await ben("character retire", character="Guard Dog")).refuses("belongs to Cleo")
    assert "Guard Dog is put away" in await ada("character retire", character="Guard Dog")
    assert "Guard Dog" not in await ada("scene time", minutes=5)
    assert await ada.suggestions("attack", "target", "gu") == ["Guard"]
    assert "open NPC" in await ben("sheet", character="Gua")
    assert "Guard Dog" not in (listing := await ben("character list"))
    assert "Guard Dog · named NPC, put away" in await ben.press("Put away", on=listing)
    assert await ada.suggestions("character use", "character", "gu") == ["Guard", "Guard Dog"]
    await ada("character use", character="Guard Dog")
    assert "Guard Dog" in await ben("character list")


async def test_a_template_rolls_without_being_made_first(table):
    ada, ben, *_ = await table.seat()
    assert "Knight (template)" in await ada.suggestions("check", "character", "kn")
    assert await ben.suggestions("check", "character", "kn") == []
    assert (await ben("check", using="Sinew", character="Knight")).refuses("no character called")
    assert "Sinew 5 + Strength 3" in await ada("check", using="Strength", character="Knight")
    assert "Knight" in await ada("call", using="Grace", who="Knight (template), Maud")
    await ada("check", using="Bluff", character="Knight", against="Seer")
    assert "Knight" in await ben.press("Roll")
    assert "Knight" not in await ada("character list"), "a check leaves nobody behind"
    await ada("resist", using="Stamina", difficulty=20, wound="Cosmetic", character="Knight")
    await ada("attack", target="Maud", character="Cutthroat (template)")
    await ada("check", using="Bluff", character="Mind Thief", visibility="private")
    assert await ben.suggestions("sheet", "character") == ["Seer", "Cutthroat", "Guard", "Knight", "Maud", "Skrit"]
