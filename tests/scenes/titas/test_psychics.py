"""Psychic actions at the table: who is told what."""

from tests.builds import FOCUSES

MASTER = f"Reason 4, Spirit 4, {FOCUSES}, Psychic Potential 13"  # Threshold 68


async def journal_of(player):
    await player("journal")
    return player.sees()


async def test_a_message_reaches_only_its_recipient(table):
    ada, ben, cleo, dev = await table.seat()
    assert (await ben("psychic", action="Message", target="Maud")).refuses("needs its text")
    table.script(37)
    sent = await ben("psychic", action="Message", target="Maud", text="Duck now")
    assert sent.private
    assert "37 in D51 against Threshold 37" in sent
    assert table.pinged == ["Cleo"]
    await table.restart()
    assert (await ada.press("Read")).refuses("not for you")
    assert "Seer speaks in the mind of Maud.\nDuck now" in await cleo.press("Read")

    offered = await ben("psychic", action="Message", target="Maud", text="Behind you", willing=True)
    assert "🎲" not in offered
    assert "Behind you" not in await cleo.press("Read")
    assert "Behind you" in await cleo.press("Let it in")

    world, bystander = await journal_of(ada), await journal_of(dev)
    assert "Seer succeeds at Message on Maud" in world
    assert "Message" not in bystander
    assert not any(words in seen for words in ("Duck now", "Behind you") for seen in (world, bystander))


async def test_a_mind_is_read_searched_and_sensed(table):
    ada, ben, cleo, dev = await table.seat()
    table.script(35)
    searched = await ben("psychic", action="Search Mind", target="Maud", text="The key")
    assert "last 3 days" in searched
    assert "You will be pinged" in searched
    assert "in the last 3 days?\nThe key" in await cleo.press("Read")
    await cleo.submit(await cleo.press("Answer"), text="Under the mat")
    assert (await cleo.press("Answer")).refuses("answered already")
    assert "Under the mat" in await ben.press("Read")
    assert "Under the mat" not in await journal_of(ada) + await journal_of(dev)

    table.script(38)
    before = table.public
    assert "Seer fails at Read Mind" in await ben("psychic", action="Read Mind", target="Maud")
    assert table.public == before

    table.script(30)
    assert "within 240 feet" in await ben("psychic", action="Sense")
    assert "Seer senses minds within 240 feet" in await ada.press("Read")


async def test_occlument_and_domination_run_on_the_game_clock(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("character create", name="Master", kind="NPC", build=MASTER)
    await ada("combat start")
    table.script(30)
    await ben("psychic", action="Occlument")
    assert "Seer · Occlument 8, " in await ben.press("Details")
    assert "Occlument" not in await cleo.press("Details")
    table.script(68, 68)
    assert "in D68" in await ada("psychic", action="Read Mind", target="Seer", character="Master")
    dominated = await ada("psychic", action="Dominate", target="Maud", character="Master", text="Kneel")
    assert "Maud must obey for 1 hour." in dominated
    assert "An unknown mind uses Dominate" in await cleo.press("Read")
    table.script(3)
    assert (await cleo.press("Break Free")).text == "Maud must obey.\n🎲 3 in D19 against Threshold 2 · 11%\nSpirit 2"
    await ada("scene time", hours=1)
    assert (await cleo.press("Break Free")).refuses("not dominated any more")
    assert "Occlument" not in await ben.press("Details")

    table.script(1, 2)
    await ada("psychic", action="Dominate", target="Maud", character="Master")
    await cleo("sheet")
    assert "Maud breaks free" in await cleo.press("Break Free")
    assert "2 in D19 against Threshold 2" in await ada.press("Read")
    assert not any("Master" in seen for seen in [await journal_of(each) for each in (ben, cleo, dev)])
    assert "Dominate" not in dev.sees()


async def test_the_world_ends_a_penetration_and_is_not_sent_notes_by_itself(table):
    ada, ben, cleo, _ = await table.seat()
    table.script(28)
    assert "10 easier" in await ben("psychic", action="Penetrate Mind", target="Guard")
    assert "Penetrated" not in await cleo("sheet", character="Guard")
    assert (await ben("scene lift", character="Guard", effect="Penetrated")).refuses("Only the World")
    await ada("sheet", character="Guard")
    assert (await ada.press("End Penetrated")).private
    assert "in D60" in await ben("psychic", action="Read Mind", target="Guard")

    await ada("character create", name="Master", kind="NPC", build=MASTER)
    before = table.public
    table.script(1, 1)
    assert "feet" in await ada("psychic", action="Sense", character="Master")
    assert "lie open" in await ada("psychic", action="Read Mind", target="Guard", character="Master")
    assert table.public == before


async def test_a_ward_cannot_be_put_on_another(table):
    _, ben, *_ = await table.seat()
    assert (await ben("psychic", action="Occlument", target="Maud")).refuses("not aimed at anyone else")
