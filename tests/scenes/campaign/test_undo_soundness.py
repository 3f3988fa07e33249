"""An undo leaves the game sound: what depends on an action goes with it, and what does not is left alone."""

import json

from tests import builds


async def test_what_depends_on_an_action_is_named_and_goes_with_it(table):
    ada, _, cleo, _ = await table.seat()
    await ada("scene time", days=1)
    await ada("wound give", character="Skrit", level="Minor", attribute="Sinew")
    await ada("wound give", character="Maud", level="Fatal")
    await ada("undo")
    offer = await ada.choose("Time passes")
    assert "must go too:\n> Maud takes a Fatal Wound" in offer
    assert "Skrit" not in offer
    undone = await ada.press("Undo both")
    assert "dying" not in await cleo("sheet")
    assert "Minor (Sinew)" in await cleo("sheet", character="Skrit")
    await ada("wound give", character="Maud", level="Minor", attribute="Spirit")
    assert (await ada.press("Put it back", on=undone)).refuses("while this stands: Maud takes a Minor Wound")
    await ada.press("Undo", on=await ada("undo"))
    await ada.press("Put it back", on=undone)
    assert "60 minutes" in await cleo("sheet")


async def test_a_newcomers_pick_is_undone_without_their_joining_and_leaves_a_sound_tracker(table):
    eve = table.players[4]
    ada, *_ = await table.seat()
    await eve("character pregen", name="Dot Fenwick")
    await eve("roll", dice="1d20")
    after_a_roll = await eve("undo")
    assert after_a_roll.text.startswith("The last thing that you did cannot be undone")
    assert "Eve rolls 1d20" in after_a_roll
    stale = await eve.choose("Eve creates Dot Fenwick")
    assert "joins" not in stale
    await ada("combat start")
    assert "must go too:\n> Combat begins." in await eve.press("Undo", on=stale)
    await eve.press("Ask to undo both")
    await ada("combat next")
    assert (await ada.press("Approve")).refuses("has changed since this was asked")
    assert not any("[Approve]" in text for text in table.public)
    await eve("undo")
    await eve.choose("Eve creates Dot Fenwick")
    await eve.press("Ask to undo all 3")
    await ada.press("Approve")
    assert (await ada("combat show")).refuses("no combat")
    assert "Dot Fenwick" not in await ada("character list")
    assert (await eve("campaign join")).refuses("already")


async def test_a_bank_that_an_auction_rests_on_stays_as_it_is(table):
    ada, ben, cleo = await table.gather(3)
    await ada("campaign bank", player=ben, change=5, reason="a slip")
    await ada("campaign bank", player=cleo, change=5, reason="fair")
    await ada("undo")
    stale = await ada.choose("Ada corrects the bank of Ben")
    assert "[Undo]" in stale
    await cleo("rotation start")
    refused = await ada.press("Undo", on=stale)
    assert "Cleo opens the auction" in refused
    assert "[Undo" not in refused
    assert "Ben 5" in await ben("spotlight")


async def test_a_secret_neither_stands_in_the_way_nor_is_lost(table):
    ada, ben, cleo, _ = await table.seat()
    await cleo("character pregen", name="Dot Fenwick")
    await ada("wound give", character="Seer", level="Minor", attribute="Sinew")
    before = (await ada("undo")).text, (await ada.choose("Cleo creates Dot")).text
    await cleo("character create", name="Lurker", kind="NPC", build=builds.GUARD)
    table.script(1)
    await ben("psychic", action="Occlument")
    await ada("undo")
    assert (await ada.choose("Seer takes a Minor")).text == before[0]
    await ada.press("Undo")
    await ada("undo")
    assert (await ada.choose("Cleo creates Dot")).text.startswith(before[1])
    await ada.press("Undo")
    seer = await ben("sheet")
    assert "Occlument" in seer
    assert "Minor" not in seer
    assert "Maud" in await cleo("sheet")
    assert "Lurker" in await cleo("character list")
    assert not any(word in text for text in table.public for word in ("Lurker", "Occlument"))


async def test_undoing_the_end_of_a_game_session_brings_back_what_was_open(table):
    ada, _, cleo, dev = await table.seat()
    await ada("call", using="Grace")
    table.script(1)
    await cleo("attack", target="Guard")
    await ada("session end")
    assert not any(button in text for text in table.public for button in ("[Roll]", "[Major"))
    await ada.press("Undo", on=await ada("undo"))
    assert "Skrit" in await dev.press("Roll")
    table.script(1)
    assert "Guard resists a Major Wound" in await cleo.press("Major")


async def test_another_players_unseen_casualty_changes_nothing_about_the_worlds_undo(table):
    ada, ben = await table.gather(2, "Target 20")
    await ada("session start", world=ada)
    await ben("character create", name="Lurker", kind="NPC", build="Hitpoints 1")
    await ben("damage", amount="1", character="Lurker")
    table.script(1)
    await ada("scene time", minutes=10)
    assert (await ada("undo")).text == "This will be taken back:\n> Time passes: 10 minutes.\n[Undo]"
    await ada.press("Undo")
    assert table.public[-1] == "Ada undoes this:\n↩ Time passes: 10 minutes."
    assert "0 of 1 HP" in await ben("sheet", character="Lurker")


async def test_format_1_images_are_undone_as_soundly(table):
    def as_format_1(db):
        for number, data in db.execute("SELECT number, data FROM undo").fetchall():
            own, dice, images, _, final, *_ = json.loads(data)
            old = json.dumps([own, dice, [image[:4] for image in images]])
            db.execute("UPDATE undo SET data = ? WHERE number = ?", (old, number))
            db.execute("DELETE FROM undo WHERE number = ? AND ?", (number, bool(final)))

    ada, _, cleo, _ = await table.seat()
    await ada("scene time", days=1)
    await ada("wound give", character="Maud", level="Fatal")
    await table.database.transact(as_format_1)
    await ada("undo")
    assert "This cannot be undone" in await ada.choose("Ada creates Guard"), "it has been revealed since"
    assert "must go too:\n> Maud takes a Fatal Wound" in await ada.choose("Time passes")
    await ada.press("Undo both")
    assert "dying" not in await cleo("sheet")


async def test_nobody_is_left_dying_by_an_undo_after_their_game_session_has_ended(table):
    ada, _, cleo, _ = await table.seat()
    await ada("wound give", character="Maud", level="Fatal")
    await ada("wound care", character="Maud")
    await ada("session end")
    assert "ends game session 1" in await ada.choose("Maud is in intensive care", on=await ada("undo"))

    await ada("rotation start")
    assert "[Undo" not in await ada.choose("Maud is in intensive care", on=await ada("undo"))
    assert "dying" not in await cleo("sheet")


async def test_a_combat_comes_back_only_with_its_game_session(table):
    ada, *_ = await table.seat()
    await ada("combat start")
    await ada("combat end")
    await ada("session end")
    assert "must go too:\n> Ada ends game session 1" in await ada.choose("The combat ends", on=await ada("undo"))
    await ada.press("Undo both")
    status = await ada("campaign status")
    assert "Game session 1 is running" in status
    assert "In this channel's combat" in status
