"""/privacy export and erase, and servers that remove the bot."""

import json
from contextlib import closing

import pytest

from bot.actions.data import erasure
from bot.client.responder import Responder
from bot.long_tasks import erasing
from bot.store import campaigns as stored
from bot.store import departures, erasures, privacy
from bot.store.database import StorageError, connect
from rules.core import Refusal
from tests import campaigns
from tests.builds import GUARD, MAUD
from tests.campaigns import exported, rows

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    campaigns.without_workers(monkeypatch)


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.glob("titas.db*"))


def dump(db):
    tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'search_*'").fetchall()
    return [str(row) for (name,) in tables for row in db.execute(f"SELECT * FROM {name}")]


async def erase(player):
    await player("privacy erase")
    assert "is erased" in await player.press("Erase it all")


async def test_words_that_others_have_repeated_go_too_and_a_stand_in_inherits_no_secret(table, tmp_path):
    ada, ben, cleo, dev = await table.seat()
    await cleo("check", using="Grace", reason="zzreason")
    await cleo("say", text="zzspeech")
    await ada("undo")
    await ada.press("Undo")
    await ada("session seat", player=cleo, role="World")
    for name in ("Fleeting", "Lent"):
        await cleo("character create", name=name, kind="NPC", build=f"{GUARD}\nDescription: {name} looks")
        await cleo("character edit", character=name, secret="zzsecret")
        await cleo("character reveal", character=name)
        await cleo.press("Reveal to the table")
    await cleo("character delete", character="Fleeting")
    await cleo.press("Delete for good")
    await ada("session seat", player=ada, role="World")
    await ada("character give", character="Lent", player=dev, how="lend")
    await ada("session end")
    await cleo.submit(await cleo.press("Title"), ends="zzloose")
    await ben.choose("zzloose")
    assert "Ben ties up a loose end: zzloose (noted by Cleo)" in await ben("journal")
    await erase(cleo)
    traces = (b"zzreason", b"zzspeech", b"zzsecret", b"zzloose", b"Fleeting")
    assert [trace for trace in traces if trace in on_disk(tmp_path)] == []
    assert "Lent looks" in await dev("sheet", character="Lent")


async def test_a_player_gets_their_own_data_and_no_secret(table):
    ada, _, cleo, _ = await campaigns.titas(table)
    await cleo("roll", dice="1d1 + 7654", visibility="blind")
    mine = await exported(cleo, "privacy export")
    assert mine["macros"] == {"hushbow": "1d8 + 2"}
    assert "(hush)" in mine["private_rolls"][0]["result"][0]
    (campaign,) = mine["campaigns"]
    assert (campaign["player"]["bank"], campaign["player"]["prefers"]) == (3, ["World"])
    assert [each["name"] for each in campaign["characters"]] == ["Maud", "Skrit"]
    text = json.dumps(mine)
    assert "Cleo notes: We owe the ferryman" in text
    assert not any(secret in text for secret in ("Hushling", "it is the ferryman", "I suspect", "7655"))
    assert "hush" not in json.dumps(await exported(ada, "privacy export")).lower()


async def test_nothing_of_an_erased_player_is_left_in_the_files(table, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.actions.data.erasure.CHARACTERS_AT_ONCE", 1)
    ada, ben, _, _ = await table.seat()
    zed, hall = table.new_player("Zebedee"), table.guild.create_text_channel("hall")
    await zed("campaign join")
    await zed("character create", name="zzdeleted", kind="Companion", build=MAUD)
    await ada("wound give", character="zzdeleted", level="Minor", attribute="Sinew")
    await zed("character delete", character="zzdeleted")
    await zed.press("Delete for good")
    await zed("character create", name="zznpc", kind="NPC", build=GUARD)
    await zed("character create", name="Quixote", kind="Companion", build=f"{MAUD}\nDescription: zzdescription")
    await zed("character create", name="zzdraft", kind="Companion")
    await zed("journal", note="zznote")
    await zed("journal", note="zzprivate", private=True)
    await zed("macro save", name="zzmacro", dice="1d6")
    for visibility in ("public", "private", "world"):
        await zed("roll", dice=f"1d6 # zz{visibility}", visibility=visibility)
    await ada("campaign bank", player=zed, change=5, reason="a gift")
    await ada("wound give", character="Quixote", level="Minor", attribute="Sinew")
    await ben("psychic", action="Message", target="Quixote", text="hello", willing=True)
    await ada("call", using="Grace")
    await zed.press("Roll")
    await ada("combat start")
    table.script(1)
    await ada("attack", target="Quixote")
    await zed("campaign create", hall, name="Other")
    await ben("campaign join", hall)
    traces = [str(zed.id).encode(), zed.id.to_bytes(8), b"ebedee", b"uixote", b"zzdelet"]
    traces += [b"zz" + each for each in (b"desc", b"npc", b"draft", b"note", b"priv", b"macro", b"public", b"world")]
    assert all(trace in on_disk(tmp_path) for trace in traces)

    await erase(zed)
    left = on_disk(tmp_path)
    assert [trace for trace in traces if trace in left] == []
    assert "Ben · organiser" in await ben("campaign status", hall)
    assert "Quixote" not in await ada("combat show")
    assert "A player has had their data erased" in await ada("journal")
    assert "the bank of an erased player" in (await (await ada.press("Download")).file()).decode()
    for command in ("combat next", "undo", "character list", "session end", "rotation start"):
        await ada(command)
    assert "Auction for first pick" in table.card
    assert "Zebedee joins" in await zed("campaign join")


@pytest.mark.parametrize("large", [False, True])
async def test_old_copies_of_rows_go_too_at_once_or_after_a_quiet_minute(table, tmp_path, monkeypatch, large):
    ada, ben = await table.gather(2)
    await table.database.execute_fetchall("PRAGMA secure_delete = OFF")  # as when a row moves to another page
    await rows(table, "INSERT INTO macro VALUES (?, 'a', 'a', ?)", ada.id, "zzcopy" * 3000)
    await rows(table, "DELETE FROM macro")
    if large:
        monkeypatch.setattr("bot.long_tasks.wiping.REBUILT_AT_ONCE", 0)
    await erase(ada)
    for _ in range(3):  # a large one is not rebuilt while anyone plays
        await ben("campaign status")
        await table.env.advance_time(50)
        assert (b"zzcopy" in on_disk(tmp_path)) is large
    await table.env.advance_time(120)
    assert b"zzcopy" not in on_disk(tmp_path)


@pytest.mark.parametrize("by", ["another", "the next start"])
async def test_an_erasure_that_is_cut_short_is_finished(table, tmp_path, monkeypatch, by):
    ada, _, cleo, _ = await table.seat()
    await ada("wound give", character="Maud", level="Minor", attribute="Sinew")

    def fail(*_):
        raise Refusal("Stopped.")

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "SLICE_SECONDS", -1)
        patch.setattr("bot.actions.data.erasure_traces.clear_some", fail)
        await cleo("privacy erase")
        assert (await cleo.press("Erase it all")).refuses("Stopped")
    assert "Cleo" not in await ada("campaign status")
    assert (await ada("campaign export")).refuses("being erased")
    for size in ("ROWS_REWRITTEN", "ROWS_SEARCHED", "ENTRIES_SEARCHED", "TEXT_SEARCHED"):
        monkeypatch.setattr(f"bot.store.privacy.{size}", 2)
    if by == "another":
        await erase(cleo)
    else:
        await erasing.pick_up(table.env.bot)
        await table.restart()
    assert not any(name in on_disk(tmp_path) for name in (b"Cleo", b"Maud", str(cleo.id).encode()))
    assert [len(erasures.read(each)) for each in table.database.erasure_lists] == [1, 1]
    assert "imported" in await ada("campaign import", file=campaigns.as_file(await exported(ada)))


async def test_an_erasure_that_a_full_disk_cuts_short_goes_on_once_there_is_room(table, tmp_path, monkeypatch, caplog):
    ada, _, cleo, _ = await table.seat()

    def fail(*_):
        raise StorageError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "SLICE_SECONDS", -1)
        patch.setattr("bot.actions.data.erasure_traces.clear_some", fail)
        await cleo("privacy erase")
        assert (await cleo.press("Erase it all")).refuses("disk is full")
        caplog.clear()
        await table.env.advance_time(61)
        await erasing.pick_up(table.env.bot)  # nor does it keep the bot from starting
    await table.env.advance_time(61)
    assert "Cleo" not in str(await exported(ada))
    assert b"Cleo" not in on_disk(tmp_path)
    assert [len(erasures.read(each)) for each in table.database.erasure_lists] == [1, 1]


async def test_an_undo_in_the_middle_of_an_erasure_brings_nothing_back(table, monkeypatch):
    ada, ben, cleo = await table.gather(3)
    page = await ada("lore add", name="The Map", text="North is up.")
    await ada.press("Reveal to the table", on=await ada.press("Reveal", on=page))
    await cleo.submit(await cleo.press("Add"), text="zzadded")
    monkeypatch.setattr(erasure, "SLICE_SECONDS", -1)

    async def step(progress):
        return (await table.database.transact(erasure.erase_some, cleo.id, 0, table.dice, (), progress))[1]

    progress = await step(None)
    await ben.submit(await ben.press("Add"), text="It is torn.")  # undo keeps the page as it was, with her words
    while "zzadded" in await ada("lore show", name="The Map"):
        progress = await step(progress)
    assert progress
    assert "torn" not in await ben("undo")
    assert await rows(table, "SELECT * FROM undo WHERE instr(data, 'zzadded')") == []


async def test_the_answer_comes_once_the_player_is_gone_and_listed_and_takes_one_commit(table, monkeypatch):
    _, _, cleo, _ = await table.seat()
    await cleo("privacy erase")
    monkeypatch.setattr(erasure, "SLICE_SECONDS", 60)
    before, send, found = table.database.transactions, Responder.send, []

    async def look_and_send(*arguments):
        found.append(table.database.transactions - before)
        found.append([len(erasures.read(each)) for each in table.database.erasure_lists])
        found.append([line for line in await table.database.transact(dump) if str(cleo.id) in line or "Maud" in line])
        return await send(*arguments)

    monkeypatch.setattr(Responder, "send", look_and_send)
    await cleo.press("Erase it all")
    assert found == [1, [1, 1], []]


async def test_an_erasure_finishes_though_one_of_its_campaigns_is_deleted_meanwhile(table, tmp_path, monkeypatch):
    ada, ben = await table.gather(2)
    hall = table.guild.create_text_channel("hall")
    await ada("campaign create", hall, name="Other")
    await ben("campaign join", hall)
    await ben("macro save", name="zzmacro", dice="1d6")

    def listed_and_then_deleted(db, user, listed=privacy.campaigns_of):
        found = listed(db, user)
        stored.withdraw(db, min(found))
        return found

    monkeypatch.setattr(privacy, "campaigns_of", listed_and_then_deleted)
    await erase(ben)
    assert "Ben" not in await ada("campaign status", hall)
    assert b"zzmacro" not in on_disk(tmp_path)


async def test_what_others_play_stays_when_the_world_is_erased(table):
    ada, ben, cleo, dev = await campaigns.titas(table)
    await erase(ben)
    await erase(dev)
    assert "Skrit" in await cleo("check", using="Grace", character="Skrit")
    await ada("session seat", player=cleo, role="World")
    assert "Knowledge (Hush) 7" in await cleo("sheet", character="Doge")
    assert (await ada("sheet", character="Hushling")).refuses("no character called")
    assert "imported" in await ada("campaign import", file=campaigns.as_file(await exported(ada)))


@pytest.mark.parametrize("moves", range(7))
async def test_a_rotation_goes_on_from_any_stage(table, moves):
    ada, ben, cleo, dev = await table.seat()
    await ada("session end")
    await ada("rotation start")
    script = [
        (cleo, "bid", {"amount": 3}),
        (dev, "bid", {"amount": 2, "standing": True}),
        (ada, "bid", {"amount": 1, "standing": True}),
        (cleo, "role", {"role": "World"}),
        (cleo, "aspect advertise", {"aspects": "none"}),
        (dev, "role", {"role": "Traveller"}),
    ]
    for player, command, options in script[:moves]:
        await player(command, **options)
    await erase(cleo)
    assert "Cleo" not in table.card
    assert await rows(table, "SELECT * FROM bid WHERE player = ?", cleo.id) == []
    assert await rows(table, "SELECT kind FROM entity WHERE instr(data, ?)", cleo.id) == []
    await cleo("campaign join")  # coming back brings neither her bank nor her place
    for player, command, options in script[max(1, moves) : 3]:
        await player(command, **options)
    assert f"{1 if moves < 3 else 2}. Dev · paid 2 · bank 1" in table.card  # a place that she had won stays taken
    assert "Cleo · paid 0 · bank 0" in table.card
    for player in (dev, ada, ben, cleo):
        await player("rotation prefer", first="World" if player is dev else "Companion")
    await dev("aspect advertise", aspects="none")
    assert "The World: Dev" in await dev("session start")


async def test_erasure_does_not_let_one_player_cancel_a_rotation_alone(table):
    ada, _, cleo, dev = await table.seat()
    await ada("session end")
    await ada("rotation start")
    for player, amount in ((cleo, 3), (dev, 0), (ada, 0)):
        await player("bid", amount=amount)
    await erase(cleo)
    assert "another player must agree" in await ada("rotation cancel")


async def test_deleting_a_campaign_warns_of_what_an_export_lacks_whether_or_not_there_is_any(table):
    ada, ben = await table.gather(2)
    warning = await ada("campaign delete")
    assert "NPCs, items, lore and notes that others keep secret are not in it" in warning
    await ben("character create", name="Hushling", kind="NPC", build=GUARD)
    assert (await ada("campaign delete")).text == warning.text


async def campaigns_kept(table):
    return len(await rows(table, "SELECT * FROM campaign"))


async def test_a_server_is_erased_30_days_after_it_removes_the_bot(table, tmp_path):
    await table.gather(2)
    elsewhere = table.new_server()
    await table.new_player("Flo", elsewhere)("campaign create", elsewhere.create_text_channel("x"), name="Stays")
    await table.env.advance_time(DAY / 3)
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    await table.env.advance_time(15 * DAY)
    await table.restart()
    await table.env.advance_time(15 * DAY - 60)
    assert await campaigns_kept(table) == 2
    await table.env.advance_time(120)
    assert await campaigns_kept(table) == 1
    assert b"Voyage" not in on_disk(tmp_path)


@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize("returns", [True, False])
async def test_a_removal_that_gave_no_event_is_noticed_and_a_return_forgiven(table, restart, returns):
    await table.gather(2)
    servers = table.env.backend.guilds
    server = servers.pop(table.guild.id)
    await (table.restart() if restart else table.env.advance_time(DAY))
    await table.env.advance_time(28 * DAY)
    assert await campaigns_kept(table) == 1
    if returns:
        servers[table.guild.id] = server
    await table.env.advance_time(2 * DAY + 60)
    assert await campaigns_kept(table) == int(returns)


def test_only_days_that_were_counted_erase_a_server_that_this_bot_was_in(tmp_path):
    """Server 1 removes the bot, 2 never had a bot user, and 3 has another application's."""
    with closing(connect(tmp_path / "titas.db")) as db:
        for server in (1, 2, 3):
            stored.create(db, server)
        departures.mark_present(db, 7, [1])
        departures.mark_present(db, 8, [3])
        clocks = [0, 3650 * DAY, 0, DAY / 2]
        assert [departures.count(db, 7, [], now, DAY) for now in clocks] == [{1: 0}, {1: DAY}, {1: DAY}, {1: 1.5 * DAY}]


async def test_a_server_that_plays_on_without_the_bot_user_is_never_erased(table):
    ada, _ = await table.gather(2)
    table.env.bot.dispatch("guild_remove", table.env.bot.get_guild(table.guild.id))
    await table.env.settle()
    assert await rows(table, "SELECT * FROM departure")
    await ada("campaign status")
    table.env.backend.guilds.pop(table.guild.id)
    await table.env.advance_time(32 * DAY)
    assert await campaigns_kept(table) == 1
