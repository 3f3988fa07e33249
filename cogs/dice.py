"""What works anywhere, with no campaign: /roll, /odds, /macro and /rules."""

import logging
from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from bot.actions.dice import rolls
from bot.actions.dice.rolls import PublicRoll
from bot.actions.dice.secrets import Visibility
from bot.actions.dice.suggestions import suggest_dice, suggest_macro
from bot.client.bot import Interaction, seat_of
from bot.engine.perform import Done
from bot.engine.table import Seat
from bot.jobs.odds import work_out
from bot.store.database import StorageError
from bot.store.journal import Repeated
from cogs.common import Name, choices, play, suggesting
from rules.dice.notation import Expression, NotationError, parse
from rules.dice.rolling import roll
from rules.reference import topics

log = logging.getLogger(__name__)

T = TypeVar("T")

VISIBILITY = "public; private, with Reveal; world, for you and the World; or blind, for the World alone"


def anywhere(command: T) -> T:
    """Also for someone who has installed the app for themselves, in any server or private conversation."""
    app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


async def _expression(interaction: Interaction, seat: Seat, text: str) -> Expression:
    """Only what is not notation can be a macro, so only that waits for the store."""
    try:
        return parse(text)
    except NotationError:
        found = (await interaction.client.perform(seat, lambda table: rolls.expression(table, text))).result
        assert isinstance(found, Expression)
        return found


async def _roll_in_public(interaction: Interaction, text: str, again: bool = False) -> None:
    bot = interaction.client

    async def work(seat: Seat) -> Done:
        return Done(PublicRoll(roll(await _expression(interaction, seat, text), bot.dice), seat.name if again else ""))

    done = await bot.respond(interaction, work)
    if done and isinstance(result := done.result, PublicRoll) and interaction.guild_id in bot.hosting:
        try:
            await bot.perform(seat_of(interaction), lambda table: rolls.record(table, result.roll))
        except (Repeated, StorageError) as error:
            log.warning("A public roll was shown but not journalled: %r", error)


async def roll_again(interaction: Interaction, press: rolls.RollAgain) -> None:
    await _roll_in_public(interaction, press.dice, again=True)


async def _topics(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(topics.names().suggest(typed))


class Rolls(commands.Cog):
    @app_commands.command()
    @anywhere
    @app_commands.describe(dice="Such as 2d6+3, 4d6kh3, 1d20 adv # stealth, or a macro", visibility=VISIBILITY)
    @suggesting(dice=suggest_dice)
    async def roll(self, interaction: Interaction, dice: str, visibility: Visibility = "public") -> None:
        """Roll dice."""
        if visibility == "public":
            await _roll_in_public(interaction, dice)
        else:
            await play(interaction, rolls.roll_secretly, dice, visibility)

    @app_commands.command()
    @anywhere
    @app_commands.describe(dice="Dice notation, or a macro", target="Show the chance of this total or more")
    @suggesting(dice=suggest_dice)
    async def odds(self, interaction: Interaction, dice: str, target: int | None = None) -> None:
        """The exact chances of a roll, with a chart."""

        async def work(seat: Seat) -> Done:
            notation = str(await _expression(interaction, seat, dice))
            return Done(await interaction.client.calculators.run(seat.user, work_out, notation, target))

        await interaction.client.respond(interaction, work)

    @app_commands.command()
    @anywhere
    @app_commands.describe(topic="A Skill, Advantage, weapon, armour, aspect, psychic action, wound or procedure")
    @app_commands.autocomplete(topic=_topics)
    async def rules(self, interaction: Interaction, topic: Name) -> None:
        """Look up a rule."""

        async def work(_seat: Seat) -> Done:
            return Done(topics.find(topic))

        await interaction.client.respond(interaction, work)


@anywhere
class Macro(commands.GroupCog, name="macro", description="Your saved rolls, which work everywhere"):
    @app_commands.command()
    @app_commands.describe(name="What you will type in /roll", dice="The roll that it stands for")
    async def save(self, interaction: Interaction, name: Name, dice: str) -> None:
        """Keep a roll under a name."""
        await play(interaction, rolls.save_macro, name, dice)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List your macros."""
        await play(interaction, rolls.list_macros)

    @app_commands.command()
    @app_commands.describe(name="Which macro")
    @suggesting(name=suggest_macro)
    async def delete(self, interaction: Interaction, name: Name) -> None:
        """Delete a macro. The reply shows what it was."""
        await play(interaction, rolls.delete_macro, name)


COGS = [Rolls, Macro]
