"""/say, and the two sides of an NPC."""

from tests import builds, campaigns
from tests.photos import opened, photo


async def test_players_speak_and_mend_and_the_world_narrates(table, monkeypatch):
    campaigns.without_workers(monkeypatch)
    ada, ben, cleo, _ = await table.seat()
    await cleo("character edit", picture=("maud.jpg", photo()))
    said = await cleo("say", text="Stand bakc! @everyone")
    assert (said.private, said.text, table.pinged) == (False, "Maud\nStand bakc! @everyone\n[Edit]", [])
    assert opened(await said.file()).size == (128, 256)
    assert (await ben.press("Edit", on=said)).refuses("Only Cleo")
    count = len(table.public)
    await cleo.submit(await cleo.press("Edit", on=said), text="Stand back!")
    assert table.public[count - 1 :] == ["Maud\nStand back!\n[Edit]"]
    assert len(table.channel.history()[-1].attachments) == 1
    journal = await ben("journal")
    assert "Stand back!" in journal
    assert "bakc" not in journal

    assert (await ada("say", text="Rain falls.")).text == "Rain falls.\n[Edit]"
    assert (await ada("say", text="Halt.", character="gua")).text.startswith("Guard\n")
    assert (await ada("say", text="Fish!", character="A hawker")).text.startswith("A hawker\nFish!")
    assert (await ada("say", text="Hm.", character="Maud")).refuses("You do not play Maud")
    assert (await ben("say", text="Hm.", character="A hawker")).refuses("no character called")
    assert (await ben("say", text="Hm.", character="Narrator")).refuses("Only the World")
    assert (await ben.submit(await ben("say"), text="One.\nTwo.")).text.startswith("Seer\nOne.\nTwo.")

    await cleo("character edit", portrait="none")
    assert not (await cleo("say", text="Faceless.")).message.attachments


async def test_no_slip_reveals_an_npc_its_description_or_its_secret(table):
    ada, ben, cleo, _ = await table.seat()
    for name in ("The Duchess", "Valet"):
        await ada("character create", name=name, kind="NPC", build=builds.GUARD)
        await ada("character edit", character=name, description="Wears ermine.", secret="Poisoned the duke.")
    public = table.public
    assert "Poisoned the duke" in await ada("sheet")
    for typed in ("The Duchess", "Duchess", "the duchss", "The Duc"):
        slip = await ada("say", text="Who goes there?", character=typed)
        assert slip.refuses("The Duchess is unseen")
    preview = await ada("character reveal", character="The Duchess")
    assert preview.refuses("Wears ermine")
    assert "Poisoned" not in preview
    assert table.public == public

    await ada.press("Say it as “A voice”", on=await ada("say", text="Psst.", character="The Duchess"))
    assert table.public == [*public, "A voice\nPsst.\n[Edit]"]
    assert (await ada.press("Reveal", on=slip)).refuses("has been said already")
    await ada.press("Reveal", on=await ada("say", text="It is I.", character="The Duchess"))
    assert table.public[len(public) + 1 :] == ["The Duchess appears. Wears ermine.\nThe Duchess\nIt is I.\n[Edit]"]

    await ada("combat start")
    await ada("combat add", character="Valet")
    assert "ermine" not in await ben("sheet", character="Valet"), "nobody has previewed it"
    await ada.press("Reveal to the table", on=await ada("character reveal", character="Valet", level="open"))
    assert "ermine" in await ben("sheet", character="Valet")
    await ada.press("Share", on=await ada("sheet", character="Valet"))

    await ada("combat end")
    await ada("session seat", player=ben, role="World")
    await ben("character give", character="Valet", player=ben)
    await ben("sheet", character="Valet")
    assert (await ben("character edit", character="Valet", secret="Mine now.")).refuses("is for Ada")
    assert "Poisoned" not in ben.sees() + cleo.sees()
    await ada("character give", character="Valet", player=cleo)
    assert "Poisoned the duke" in await cleo.press("Secret", on=await cleo("sheet", character="Valet"))
