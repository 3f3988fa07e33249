"""An evening of Coins. `test_seam.py` runs it in a process of its own, so that no other test meets the ruleset."""

from tests import campaigns


async def test_sheets_checks_a_fight_undo_and_export(table, monkeypatch):
    campaigns.without_workers(monkeypatch)
    ada, ben = await table.gather(2, "Coins")
    await ada("session start", world=ada)
    await ben("character create", name="Pip", kind="Companion", build="Pluck 4")
    await ada("character create", name="Bully", kind="NPC", build="Pluck 2")
    assert "Pluck 4" in await ben("sheet")

    table.script(4)
    assert "Pip succeeds" in await ben("check", using="pluck")
    await ada("call", using="Pluck")
    table.script(5)
    assert "Pip fails" in await ben.press("Roll")

    await ada("combat start")
    await ada("combat add", character="Bully", secrecy="open")
    asked = await ada("attack", target="Pip", character="Bully")
    table.script(2)
    assert "Pip is bruised" in await ben.press("Heads", on=asked)
    assert "bruised ×1" in table.card
    document = await campaigns.exported(ada)

    await ada.press("Undo", on=await ada("undo"))
    assert "Bruises 0" in await ben("sheet")

    elsewhere = table.guild.create_text_channel("elsewhere")
    await ada("campaign import", elsewhere, file=campaigns.as_file(document))
    assert "Bruises 1" in await ada("sheet", elsewhere, character="Pip")
