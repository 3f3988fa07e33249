"""One whole evening for five players, with the bot restarted in an attack and in the auction."""

import re

import pytest

from tests.builds import GUARD, MAUD, SEER


@pytest.mark.parametrize("shut_out", [False, True])
async def test_an_evening(table, shut_out):
    if shut_out:
        table.shut_out()
    ada, ben, cleo, dev, eve = table.players
    await ada("campaign create", name="Voyage")
    for player in (ben, cleo, dev):
        assert "joins Voyage" in await player.press("Join")
    assert "Priya Raman is saved" in await eve.choose("Priya Raman")
    assert "The World: Ada" in await ada("session start", world=ada, traveller=ben)

    table.script(2, 6, 3, 5)
    assert "**14**" in (await dev("roll", dice="4d6kh3")).markdown
    await ben("character create", name="Seer", kind="Traveller", build=SEER)
    assert "40 of 40 Character Points" in await cleo("character create", name="Maud", kind="Companion", build=MAUD)
    await ada("character create", name="Guard", kind="NPC", build=GUARD)
    await ada("character reveal", character="Guard", level="open")

    table.script(12)
    check = await cleo("check", using="Smarts", skill="Craft (Medicine)")
    assert not check.private
    assert "Maud succeeds at Smarts + Craft (Medicine)." in check
    assert "12 in D20 against Threshold 12 · 60% · degree 1\nReason 3 + Smarts 2 + Craft (Medicine) 7" in check

    table.script(9)
    attack = await ada("attack", target="Maud")
    assert "Guard hits Maud with the Ballistic Handgun.\n🎲 9 in D20 against Threshold 9" in attack
    assert "[Cosmetic 0%]" in attack
    assert "[Grievous 67%]" in attack
    await table.restart()
    assert (await cleo.press("Grievous")).refuses("That choice is for Ada")
    table.script(7)
    assert "7 in D18 against Threshold 6" in await ada.press("Grievous")
    assert "Maud takes a Grievous Wound to Legerity" in await ada.press("Legerity")
    sheet = await cleo("sheet")
    assert sheet.private
    assert "Grievous (Legerity)" in sheet
    assert "Legerity 2 (of 4) · Grace 3" in sheet

    await ada("session end")
    for player, more in ((ada, 885), (cleo, 797), (dev, 697), (eve, 597)):  # so that each bid is a telltale number
        await ada("campaign bank", player=player, change=more, reason="for the test")
    await ada("rotation start")
    assert table.pinged == ["Ada", "Cleo", "Dev", "Eve"]
    assert (await ada("bid", amount=901)).refuses("Your bank holds 900")
    rounds = [{ada: 471, cleo: 313, dev: 227, eve: 139}, {cleo: 151, dev: 263, eve: 173}, {cleo: 181, eve: 191}]
    for bids in rounds:
        await table.env.advance_time(20)
        for player, amount in bids.items():
            assert (await player("bid", amount=amount)).private
            if player is cleo:
                await table.restart()
    await table.env.advance_time(20)
    await cleo("bid", amount=0)
    assert "1. Ada · paid 471 · bank 429\n2. Dev · paid 263 · bank 437\n3. Eve · paid 191 · bank 409" in table.card
    assert "4. Cleo · paid 0 · bank 800\n5. Ben · paid 0 · bank 0" in table.card

    losing = {(player, amount) for bids in rounds for player, amount in bids.items() if amount < max(bids.values())}
    for viewer in table.players:
        await viewer("journal")
        await viewer("campaign status")
        for player in table.players:
            await viewer("spotlight", player=player)
        numbers = set(map(int, re.findall(r"\b\d+\b", viewer.sees())))
        assert {amount for _, amount in losing} & numbers == {amount for who, amount in losing if who is viewer}
