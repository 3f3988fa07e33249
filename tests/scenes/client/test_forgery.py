"""No forged button id or autocomplete value reads or changes another server's or campaign's state."""

import re
from contextlib import suppress
from dataclasses import fields
from types import SimpleNamespace

import discord
import pytest

from bot.engine.buttons import PRESSES
from tests import campaigns
from tests.builds import MAUD
from tests.campaigns import rows
from tests.table import controls_of

VICTIM = 1
THEIRS = re.compile(r"Voyage|Maud|Seer|Skrit|Doge|Sabre|ferryman|lagoon|Venice|Cleo|Ben\b|[Hh]ush")
SECRETS = re.compile("[Hh]ush|I suspect")


def state_of(db):
    tables = db.execute("SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'campaign'")
    held = [f"SELECT * FROM {name} WHERE campaign = {VICTIM}" for (name,) in tables.fetchall()]
    return [db.execute(query).fetchall() for query in [*held, "SELECT * FROM macro"]]


async def busy_campaign(table):
    """With something of every kind that a button can name."""
    ada, ben, cleo, _ = await campaigns.titas(table)
    await campaigns.leave_things_open(table)
    for player, command in ((ben, "undo"), (cleo, "sheet"), (ada, "campaign delete"), (ada, "spotlight")):
        await player(command)


async def forger(table, server):
    """Mal organises a campaign of their own, and is its World."""
    mal, den = table.new_player("Mal", server), server.create_text_channel("den")
    await mal("campaign create", den, name="Den")
    await mal("character create", den, name="Rogue", kind="Companion", build=MAUD)
    return mal, den


async def forged_ids(table):
    """One for each kind of press: that of a real control if there is one, else with Maud's id in every number."""
    ((maud,),) = await rows(table, "SELECT id FROM entity WHERE name = 'Maud'")
    posted = [item.custom_id for player in table.players for each in player.messages() for item in controls_of(each)]
    real = {each.split("|")[1]: each.partition("|")[2] for each in posted}
    for name, kind in PRESSES.items():
        made_up = [str(maud) if field.type is int else "" for field in fields(kind)]
        yield real.get(name) or "|".join([name, *made_up])[:90]


async def press_forged(table, player, channel, ids):
    """Post buttons with these ids as the bot, press each through Discord, and return the answers."""
    answers = {}
    for forged in ids:
        view = discord.ui.View().add_item(discord.ui.Button(label="Forged", custom_id=forged))
        view.stop()
        message = await table.env.bot.get_partial_messageable(channel.id).send(view=view)
        answers[forged] = await player.press("Forged", on=SimpleNamespace(message=message))
    return answers


def said(answer):
    return repr([answer.text, answer.form, answer.message and [each.to_dict() for each in answer.message.components]])


async def test_no_forged_press_reaches_another_campaign(table):
    """Mal presses every kind of button, for things of Voyage, from a campaign of their own in the same server."""
    await busy_campaign(table)
    table.let_in()
    mal, den = await forger(table, table.guild)
    before = await table.database.transact(state_of)
    # A server's campaigns are listed to everyone in it, and any of them can be chosen for a channel.
    ids = [each async for each in forged_ids(table) if not each.startswith("use campaign")]
    ids.sort(key=lambda each: each.startswith(("leave", "delete", "erase")))  # Mal's own campaign lasts to the end

    as_mals = await press_forged(table, mal, den, (f"{VICTIM + 1}|{each}" for each in ids))
    for forged, answer in as_mals.items():
        assert all(word in forged for word in THEIRS.findall(said(answer))), (forged, answer)
    assert sum("not here any more" in answer for answer in as_mals.values()) < len(ids) / 2, "most reached an action"

    # Anyone in a server may join its campaigns, and so may read what is public in them.
    ids = [each for each in ids if not each.startswith(("join", "pregen", "again", "erase"))]
    for forged, answer in (await press_forged(table, mal, den, (f"{VICTIM}|{each}" for each in ids))).items():
        assert all(word in forged for word in SECRETS.findall(said(answer))), (forged, answer)
    assert await table.database.transact(state_of) == before


async def test_another_server_and_a_malformed_id_are_refused(table):
    await busy_campaign(table)
    table.let_in()
    mal, den = await forger(table, table.new_server())
    before = await table.database.transact(state_of)
    real = [each async for each in forged_ids(table) if each.startswith(("sheet", "reveal", "join", "delete campaign"))]
    odd = ["sheet|" + "9" * 30, "journal|0|-1|1", "no such button"]
    ids = [f"{VICTIM}|{each}" for each in real + odd] + [f"|{each}" for each in real]
    ids += [f"{campaign}|{each}" for campaign in ("9" * 30, "²", "-1") for each in odd]
    for forged, answer in (await press_forged(table, mal, den, ids)).items():
        assert answer.private, forged
        assert not THEIRS.search(said(answer)), forged
    assert await table.database.transact(state_of) == before


@pytest.mark.parametrize("same_server", [False, True])
async def test_no_suggestion_or_typed_value_reaches_another_campaign(table, same_server):
    await busy_campaign(table)
    mal, den = await forger(table, table.guild if same_server else table.new_server())
    before = await table.database.transact(state_of)
    ((maud,),) = await rows(table, "SELECT id FROM entity WHERE name = 'Maud'")
    commands = [each for each in table.env.bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command)]
    asked = [(each, option.name) for each in commands for option in each.parameters if option.autocomplete]
    assert len(asked) > 40
    for command, option in asked:
        others = [each.name for each in command.parameters if each.name in ("character", "giver")]
        for named in ("Maud", str(maud)) if set(others) - {option} else ("",):
            filled = {name: named for name in others if name != option}
            found = await mal.member.autocomplete(den, command.qualified_name, option, "", **filled)
            with suppress(ValueError):  # a server's campaigns are listed to everyone in it
                found.remove({"name": "Voyage", "value": "Voyage"} if same_server else None)
            assert not THEIRS.search(repr(found)), (command.qualified_name, option)
    for named in ("Maud", str(maud), "%", "' OR 1 --"):
        assert (await mal("sheet", den, character=named)).refuses("no character called")
        assert (await mal("character delete", den, character=named)).refuses("no character called")
    assert await table.database.transact(state_of) == before
