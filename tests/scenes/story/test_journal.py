"""The journal, calls for a check, /rules and /help."""


async def test_the_journal_pages_and_filters(table):
    ada, _, cleo, dev = await table.seat()
    await cleo("check", using="Smarts")
    await dev("check", using="Grace")
    table.script(*range(1, 13))
    for _ in range(12):
        await ada("roll", dice="1d20")
    await ada("session end")
    await ada("session start", world=cleo, traveller=dev)
    await ada("journal", note="We left the kettle on")
    latest = await dev("journal")
    assert "Ada notes: We left the kettle on" in latest
    assert "1d20 → 12" in latest
    assert "1d20 → 5" not in latest
    assert "1d20 → 5" in await dev.press("Earlier")
    maud = await dev("journal", character="Maud")
    assert "at Smarts" in maud
    assert "Skrit" not in maud
    assert "rolls" not in await dev("journal", session=2)
    assert "kettle" not in await dev("journal", session=1)
    assert (await dev("journal", session=3)).refuses("latest game session is number 2")


async def test_the_recap_and_the_download_hold_only_what_the_reader_may_see(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("character create", name="Lurker", kind="NPC", build="Stamina, Grace, Smarts, Charisma")
    await ben("journal", note="Found the <b>key")
    await ben("journal", note="I trust nobody", private=True)
    await ada("wound give", character="Maud", level="Major", attribute="Sinew")
    recap = await ada("session end")
    assert "Maud is hurt: Major (Sinew).\nNotes\nBen notes: Found the <b>key\n[" in recap
    for reader, secrets in ((ada, ["Lurker"]), (ben, ["trust nobody"]), (cleo, [])):
        text = (await (await reader.press("Download the journal")).file()).decode()
        assert text.startswith("# Voyage: game session 1\n")
        assert r"**Ben** notes: Found the \<b>key" in text
        assert [each for each in ("Lurker", "trust nobody") if each in text] == secrets


async def test_a_call_collects_one_press_from_each_player_on_one_card(table):
    ada, ben, cleo, dev = await table.seat()
    assert (await ben("call", using="Intuition")).refuses("Only the World")
    assert (await ada("call", using="Intuition", skill="Perceptoin")).refuses("Did you mean Perception")
    await ada("call", using="Intuition", skill="Perception", difficulty=15)
    assert table.pinged == ["Ben", "Cleo", "Dev"]
    count = len(table.public)
    table.script(14, 3, 2)
    await ben.press("Roll")
    assert (await ben.press("Roll")).refuses("answered this call already")
    await table.restart()
    assert "⏳ Skrit" in await cleo.press("Roll")
    card = await dev.press("Roll")
    assert "Seer succeeds.\n🎲 14 in D15 against Threshold 14" in card  # 6 + 3 + 5
    assert "Maud fails" in card
    assert "Skrit succeeds" in card
    assert "[Roll]" not in card
    assert len(table.public) == count
