"""No forged button id or autocomplete value reads or changes another server's or campaign's state."""

import re
from contextlib import suppress
from types import SimpleNamespace

import discord
import pytest

from bot.client import components
from bot.engine.buttons import PRESSES
from bot.engine.perform import perform
from bot.engine.table import Seat
from bot.present import replies
from bot.present.messages import Reply
from rules.core import Refusal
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


async def arguments_to_try(table):
    """Those of every real control, and each id in the campaign in every likely shape."""
    messages = [message for player in table.players for message in player.messages()]
    real = {tuple(item.custom_id.split("|")[2:]) for message in messages for item in controls_of(message)}
    ids = await rows(table, "SELECT id, data ->> 'revision' FROM entity WHERE campaign = 1 AND kind != 'ledger'")
    ids += await rows(table, "SELECT id, 0 FROM private_roll UNION SELECT max(number), 0 FROM undo WHERE campaign = 1")
    shapes = [shape for one, revision in ids for shape in ([one], [one, 1], [0, one], [one, revision, 0], [0, -1, one])]
    return sorted(real | {tuple(map(str, shape)) for shape in shapes})


class Undone(Exception):
    pass


class Presser:
    """Stands in for the client, so that thousands of presses are quick, and each is rolled back once it is judged."""

    def __init__(self, table, seat, before):
        self.database, self.dice, self.seat, self.before = table.database, table.dice, seat, before
        self.said, self.accepted = "", 0

    async def press(self, bot, custom_id):
        data = {"custom_id": custom_id}
        self.seat = self.seat._replace(campaign=components.campaign_of(data))
        await self.respond(None, lambda seat: self.perform(seat, components.pressed(data).act))

    async def respond(self, _interaction, work):
        try:
            done = await work(self.seat)
        except (Refusal, OverflowError) as why:
            self.said = str(why)
        else:
            reply = replies.reply_to(done)
            embed = reply.message.embed if isinstance(reply, Reply) else None
            self.said, self.accepted = repr([reply, embed and embed.to_dict(), done.news]), self.accepted + 1

    async def perform(self, seat, action):
        def judged(db):
            changes = db.total_changes
            done = perform(db, seat, self.dice, action)
            assert db.total_changes == changes or state_of(db) == self.before
            raise Undone(done)

        try:
            await self.database.transact(judged)
        except Undone as undone:
            return undone.args[0]


@pytest.mark.parametrize(
    ("same_server", "prefix"), [(False, VICTIM), (False, ""), (True, VICTIM + 1), (True, VICTIM)], ids=str
)
async def test_no_forged_press_reaches_another_campaign(table, same_server, prefix):
    await busy_campaign(table)
    server, bot = table.guild if same_server else table.new_server(), table.env.bot
    mal, den = await forger(table, server)
    arguments, before = await arguments_to_try(table), await table.database.transact(state_of)
    presser = Presser(table, Seat(mal.id, "Mal", server.id, den.id, 0, manager=not same_server), before)
    # Anyone in a server may join its campaigns, and so may read what is public in them.
    open_to_them = same_server and prefix == VICTIM
    names = set(PRESSES) - {"erase me", "again"} - ({"join", "pregen"} if open_to_them else set())
    for name in sorted(names):
        for given in arguments:
            custom_id = "|".join([str(prefix), name, *given])
            await presser.press(bot, custom_id)
            leaked = (SECRETS if open_to_them else THEIRS).findall(presser.said)
            assert all(word in custom_id for word in leaked), (custom_id, presser.said)
    assert presser.accepted

    await mal("privacy erase", den)
    await mal.press("Erase", on=SimpleNamespace(message=mal.messages(den)[-1]))
    assert await table.database.transact(state_of) == before


async def test_a_forged_press_is_refused_through_discord_too(table):
    await busy_campaign(table)
    mal, den = await forger(table, table.new_server())
    before = await table.database.transact(state_of)
    for campaign in (VICTIM, "9" * 30, "²", "-1"):
        for press in ("sheet|" + "9" * 30, "delete campaign|1|1", "journal|0|-1|1", "no such button"):
            view = discord.ui.View().add_item(discord.ui.Button(label="Forged", custom_id=f"{campaign}|{press}"))
            view.stop()
            message = await table.env.bot.get_partial_messageable(den.id).send(view=view)
            answer = await mal.press("Forged", on=SimpleNamespace(message=message))
            assert answer.private
            assert not THEIRS.search(answer.text)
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
