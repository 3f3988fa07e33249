"""The Discord client: it loads the cogs, routes presses, and gives every interaction one way to an action."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands
from discord.utils import utcnow

from bot.actions.help.overview import overview
from bot.client import components
from bot.client.cleaning import CleaningTree, clean
from bot.client.deadlines import Deadlines
from bot.client.delivery import Delivery
from bot.client.live_cards import LiveCards
from bot.client.messenger import Messenger
from bot.client.old_messages import OldMessages
from bot.client.open_forms import OpenForms, ReopenForm
from bot.client.rate_limit import USUAL_RATE, RateLimit
from bot.client.recent import Recent
from bot.client.responder import Responder
from bot.engine.asking import Clarify, Unsure
from bot.engine.buttons import UNREADABLE, Press
from bot.engine.perform import Done, perform
from bot.engine.results import Spent
from bot.engine.table import Seat, Table
from bot.jobs.workers import Workers
from bot.store import campaigns
from bot.store.database import Database, recall, remember
from bot.store.journal import Repeated
from rules.core import Dice, Refusal
from rules.text.cleaning import LONGEST_NAME, one_line

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[Seat], Awaitable[Done]]


class Bot(commands.AutoShardedBot):
    """discord.py's client, with the database, the dice and all that delivers replies."""

    def __init__(self, database: Database, dice: Dice, rate: int = USUAL_RATE) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=CleaningTree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database, self.dice = database, dice
        self.calculators = Workers("working out odds", seconds=4, mebibytes=512, advice="Try fewer or smaller dice.")
        self.transfers = Workers(
            "exporting or importing", seconds=120, mebibytes=1024, advice="If it is a file, check that it is an export."
        )
        self.shrinkers = Workers("sending pictures", seconds=20, mebibytes=1024, advice="Send a smaller copy.")
        # For the few presses that are more than one action.
        self.handlers: dict[type[Press], Callable[[Interaction, Any], Awaitable[object]]] = {}
        self.hosting: set[int] = set()  # servers that may have a campaign; a roll elsewhere never touches the store
        self.rate_limit = RateLimit(rate)
        # The journal catches a repeated interaction for good. This catches one that writes nothing, such as a roll.
        self._seen = Recent[int, None](most=4096)
        self._unsure = Recent[tuple[int, int], Work](most=256)  # what waits for a `Clarify`, by user and interaction
        self.forms = OpenForms()
        self.messenger = Messenger(self)
        self.cards = LiveCards(self.messenger, database)
        self._old_messages = OldMessages(self.messenger, database)
        self._delivery = Delivery(self.messenger, self.cards, self._old_messages)
        self.deadlines = Deadlines(database, self._delivery, self.perform)

    async def setup_hook(self) -> None:
        await self.deadlines.resume()
        await self.pick_up()
        await self.load_extension("cogs")
        self.tree.error(self._command_failed)
        for unfinished in await self.database.transact(campaigns.of_server, campaigns.NOWHERE):
            await campaigns.discard(self.database, unfinished)
        self.hosting = await self.database.transact(campaigns.servers)
        await self._sync()
        self.deadlines.expect(0)

    async def pick_up(self) -> None:
        """For a subclass to finish interrupted work, after the deadlines are postponed and before any fires."""

    async def _sync(self) -> None:
        """Register the commands if they have changed. Discord caps how many can be created in a day."""
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        key, digest = f"commands {self.application_id}", hashlib.sha256(json.dumps(payload).encode()).hexdigest()
        if await self.database.transact(recall, key) == digest:
            registered = {command.name for command in await self.tree.fetch_commands()}
            if registered == {command["name"] for command in payload}:
                return
        try:
            await self.tree.sync()
        except app_commands.CommandSyncFailure as refusal:
            if self.application and self.application.user_integration_config:
                raise
            # Discord refuses the whole tree if it names a way of installing that the application has switched off.
            for command in self.tree.get_commands():
                command.allowed_installs = command.allowed_contexts = None
            await self.tree.sync()
            log.warning(
                "Discord took the commands only without User Install (it said: %s), so dice work only where the bot is"
                " invited. Switch it on in the Developer Portal",
                " ".join(refusal.text.split()),
            )
            return
        await self.database.transact(remember, key, digest)
        log.info("Synced %d commands", len(payload))

    async def close(self) -> None:
        await self.deadlines.close()
        await self._old_messages.save()
        self.calculators.let_go()
        self.transfers.let_go()
        self.shrinkers.let_go()
        await super().close()

    async def perform(self, seat: Seat, action: Callable[[Table], object]) -> Done:
        """Run an action in one transaction, and show nothing."""
        await self.deadlines.catch_up()
        asker = seat.server or seat.user
        done = await self.database.transact_in_turn(asker, lambda db: perform(db, seat, self.dice, action))
        if done.campaign and seat.server:
            self.hosting.add(seat.server)
        if done.due:
            self.deadlines.expect(done.due)
        return done

    async def read(self, interaction: "Interaction", question: Callable[[Table], T]) -> T:
        """Ask something of the player's table, with no reply to them."""
        return cast("T", (await self.perform(seat_of(interaction), question)).result)

    def responder(self, interaction: "Interaction") -> Responder:
        """The one responder of an interaction."""
        if "responder" not in interaction.extras:
            interaction.extras["responder"] = Responder(interaction, self.messenger, self.forms)
        return cast("Responder", interaction.extras["responder"])

    async def respond(self, interaction: "Interaction", work: Work) -> Done | None:
        """Do an interaction's work, and show its result or its refusal. Returns what was done, if anything was."""
        if interaction.id in self._seen:
            return None
        self._seen[interaction.id] = None
        responder = self.responder(interaction)
        try:
            seat = seat_of(interaction)
            self.rate_limit.count(seat.user, seat.now)
            done = await responder.wait_for(work(seat))
        except Repeated:
            return None
        except Exception as error:
            if isinstance(error, Unsure):
                self._unsure[interaction.user.id, interaction.id] = work
                interaction.extras["campaign"] = error.campaign
            await self._delivery.refuse(responder, error)
            return None
        await self._delivery.deliver(responder, done)
        return done

    async def on_interaction(self, interaction: "Interaction") -> None:
        """Route a pressed button, a menu's choice or a filled form. The tree routes commands."""
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data = cast("dict[str, Any]", interaction.data)
        clean(data)
        interaction.extras["campaign"] = components.campaign_of(data)
        try:
            press = components.pressed(data)
        except Refusal as why:
            await self.responder(interaction).fail(why)
        else:
            await self.handlers.get(type(press), self.press)(interaction, press)

    async def press(self, interaction: "Interaction", press: Press) -> Done | None:
        """Run a press's action in one transaction, and show what came of it."""

        async def work(seat: Seat) -> Done:
            try:
                return await self.perform(seat, press.act)
            except OverflowError:  # a forged number that SQLite cannot hold
                raise Refusal(UNREADABLE) from None
            except Refusal as why:
                if type(why) not in (Refusal, Spent) or not components.is_on_a_help_panel(interaction):
                    raise
                # The panel is likely out of date, so the refusal comes on a fresh one.
                return await self.perform(seat, partial(overview, refused=str(why)))

        return await self.respond(interaction, work)

    async def clarify(self, interaction: "Interaction", press: Clarify) -> None:
        """Run the action that asked a question again, with the answer. Of two presses, only one finds it."""
        asked = self._unsure.pop((interaction.user.id, press.interaction), None)

        async def work(seat: Seat) -> Done:
            if asked is None:
                raise Spent("That has been answered already, or I have restarted since. Run the command again.")
            return await asked(seat._replace(answers=(*seat.answers, (press.question, press.answer))))

        await self.respond(interaction, work)

    async def reopen_form(self, interaction: "Interaction", press: ReopenForm) -> None:
        async def work(seat: Seat) -> Done:
            return Done(self.forms.refused(seat.user, press), seat.user, seat.campaign or 0)

        await self.respond(interaction, work)

    async def _command_failed(self, interaction: "Interaction", error: app_commands.AppCommandError) -> None:
        """Answer a command that raised. Of discord.py's errors only the type is logged: they can quote an option."""
        cause: Exception = Refusal(
            "I could not read that command. It may be out of date: reload Discord and try again."
        )
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        else:
            log.warning("A command was not run: %s", type(error).__name__)
        await self.responder(interaction).fail(cause)


Interaction = discord.Interaction[Bot]


def seat_of(interaction: Interaction) -> Seat:
    """Who is acting, where and when."""
    # Where only a user has installed the app, the bot is not in the server and can hold no campaign there.
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    user = interaction.user
    return Seat(
        user=user.id,
        name=one_line(user.display_name)[:LONGEST_NAME] or user.name,
        server=None if visiting else interaction.guild_id,
        channel=interaction.channel_id or 0,
        now=utcnow().timestamp(),
        interaction=interaction.id,
        parent=getattr(interaction.channel, "parent_id", None),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        campaign=interaction.extras.get("campaign"),
    )
