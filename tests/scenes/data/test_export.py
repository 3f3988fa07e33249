"""/campaign export and /campaign import."""

import json
import re
from types import SimpleNamespace

import discord
import pytest

from tests import campaigns
from tests.builds import GUARD
from tests.campaigns import FIXTURES, as_file, exported, rows
from tests.table import Player, text_of


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    campaigns.without_workers(monkeypatch)


def fixture():
    return json.loads((FIXTURES / "export-1-titas.json").read_bytes())


async def open_sheets(player, channel):
    """Build text groups Advantages before aspects, so their order can change."""
    sheets = [await player("sheet", channel, character=name) for name in ("Maud", "Skrit", "Seer", "Guard")]
    return [sorted(re.split(r", |equipment: |\.?\n", sheet.text)) for sheet in sheets]


async def test_a_campaign_moves_house_without_the_secrets_of_others(table):
    ada, ben, cleo, dev = await campaigns.titas(table)
    assert (await cleo("campaign export")).refuses("Only the organiser")
    sheets = await open_sheets(ada, table.channel)
    file = await exported(ada)
    text = json.dumps(file).lower()
    assert "hush" not in text
    assert "prefer." not in text
    assert [each["name"] for each in file["characters"]] == ["Seer", "Maud", "Skrit", "Guard", "Priya Raman"]
    assert file["players"][0]["id"] == str(ada.id)

    hall = table.guild.create_text_channel("hall")
    assert (await ada("campaign import", hall, file=as_file(file))).private, "the command shows its file"
    (card,) = hall.history()
    assert "Voyage 2" in text_of(card)
    assert "seats kept for 3 more players" in text_of(card)
    assert table.pings(card) == []
    status = await ada("campaign status", hall)
    assert "Ada · organiser · has been World ×1" in status
    assert "Cleo" not in status
    assert "The lagoon" in status
    for player in (ben, cleo, dev):
        await player.press("Join", on=SimpleNamespace(message=card))
    assert "Ada 15\nBen 0\nCleo 3\nDev 3" in await ada("spotlight", hall)
    assert await open_sheets(ada, hall) == sheets
    assert "Major (Sinew)" in await cleo("sheet", hall, character="Maud")
    assert "I suspect the Doge" in await ada("journal", hall)
    assert "I suspect the Doge" not in await ben("journal", hall)
    assert "Maud gains the Sabre" in await ben("journal", hall, character="Maud")
    assert "Auction for first pick" in await ada("rotation start", hall)
    ids = await rows(table, "SELECT id FROM entity WHERE kind = 'character'")
    assert len(set(ids)) == len(ids)


async def test_target_20_travels_whole_through_real_workers(table, monkeypatch):
    monkeypatch.undo()
    ada, ben = table.players[:2]
    await campaigns.target_20(table, table.channel)
    sheet = (await ben("sheet")).text
    assert "9 of 12 HP" in sheet
    assert "Shields 0 of 2" in sheet
    await ada("campaign import", file=as_file(await exported(ada)), name="Second orbit")
    assert "Ben joins Second orbit" in await ben("campaign join")
    assert (await ben("sheet")).text == sheet
    assert "Gorn" in await ben("character create", name="Vek", kind="Companion", build="Species (Gorn), Level 2")


async def test_an_export_is_the_same_whatever_secrets_others_keep(table):
    ada, ben, cleo, _ = await table.seat()
    await ada("session seat", player=cleo, role="World")
    before = await ada("campaign export")
    await cleo("character create", name="Lurker", kind="NPC", build=GUARD)
    await cleo("item create", name="Orb")
    await ben("rotation prefer", first="Traveller")
    await ben("roll", dice="d6", visibility="private")
    table.script(1)
    assert "succeeds" in await ben("psychic", action="Occlument")
    after = await ada("campaign export")
    assert after.text == before.text
    assert await after.file() == await before.file()


async def test_a_running_rotation_is_refunded_in_the_file_and_no_bid_is_there(table):
    ada, _, cleo, dev = await table.seat()
    await ada("session end")
    await ada("campaign bank", player=cleo, change=897, reason="a gift")
    await ada("campaign settings", companion_points=10)  # Maud was built with 40
    await ada("rotation start")
    for player, amount in ((cleo, 20), (dev, 1), (ada, 2), (dev, 2)):
        await player("bid", amount=amount)
    file = await exported(ada)
    assert {each["name"]: each["bank"] for each in file["players"]} == {"Ada": 15, "Ben": 0, "Cleo": 900, "Dev": 3}
    assert [row["amount"] for row in file["players"][2]["ledger"]] == [3, 897, -20, 20]
    assert "Cleo 880" in await ada("spotlight")
    await dev("bid", amount=3)
    assert await exported(ada) == file
    assert "is imported" in await ada("campaign import", file=as_file(file))


async def test_a_stranger_imports_and_a_bad_file_changes_nothing(table):
    eve, file = table.players[4], fixture()
    for seat in file["players"]:
        seat["name"] = "@everyone"
    file["players"][0]["bank"] += 1
    assert (await eve("campaign import", file=as_file(file))).refuses("the bank is 16, but the ledger sums to 15")
    assert (await eve("campaign import", file=("big.json", b" " * (10 * 2**20 + 1)))).refuses("the limit is")
    assert await rows(table, "SELECT * FROM campaign") == []
    file["players"][0]["bank"] -= 1
    await eve("campaign import", file=as_file(file))
    assert "Eve · organiser" in await eve("campaign status")
    assert (await eve("campaign import", file=as_file(file), name="voyage")).refuses("called voyage already")
    assert (await table.players[0]("campaign import", file=as_file(file))).refuses("This channel plays Voyage")


async def test_an_import_that_was_cut_short_is_cleared_away(table):
    await rows(table, "INSERT INTO campaign (server) VALUES (0)")
    await table.restart()
    assert await rows(table, "SELECT * FROM campaign") == []


async def test_an_export_after_an_undone_start_can_be_imported(table):
    ada, ben = await table.gather(2)
    await ada("session start", world=ada, traveller=ben)
    await ada.press("Undo", on=await ada("undo"))
    file = "voyage.json", await (await ada("campaign export")).file()
    assert "Voyage 2" in await ada("campaign import", table.guild.create_text_channel("hall"), file=file)


async def test_play_cannot_take_a_campaign_past_the_bounds_of_an_export(table):
    ada, ben, _, _ = await table.seat()
    file = await exported(ada)
    file["session"], file["scene"]["clock"] = 99_999, 10**12 - 1
    file["players"][0] |= {"bank": 10**9 - 1, "ledger": [{"amount": 10**9 - 1, "reason": "thrift"}]}
    hall, attic = map(table.guild.create_text_channel, ("hall", "attic"))
    await ada("campaign import", hall, file=as_file(file))
    await ben("campaign join", hall)
    await ada("session start", hall, world=ada, traveller=ben)
    assert "Time passes" in await ada("scene time", hall, minutes=1)
    assert (await ada("scene time", hall, minutes=1)).refuses("clock stops")
    await ada("session end", hall)
    await ada("journal", hall, note="The end.")
    assert (await ada("session start", hall, world=ada, traveller=ben)).refuses("at most 100,000")
    assert "imported" in await ada("campaign import", attic, file=as_file(await exported(ada, channel=hall)))


@pytest.mark.parametrize("exporter", ["a borrower", "a manager who does not play"])
async def test_an_npc_whose_owner_was_erased_moves_house_with_no_owner(table, exporter):
    ada, ben, cleo, _ = await table.seat()
    await ada("campaign player", player=ben, change="organiser")
    await ada("privacy erase")
    await ada.press("Erase it all")
    await ben("session seat", player=cleo, role="World")
    await cleo("character give", character="Guard", player=ben, how="lend")
    if exporter != "a borrower":
        managers = table.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        roles = [managers, table.guild.roles["players"]]
        ben = Player(table, table.guild.add_member(table.env.create_user("Flo"), roles=roles))
    assert "is imported" in await ben("campaign import", file=as_file(await exported(ben)))
    assert await rows(table, "SELECT owner FROM entity WHERE name = 'Guard'") == [(0,), (0,)]
