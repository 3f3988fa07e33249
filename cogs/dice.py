"""/roll, /odds and /macro, which work anywhere and need no campaign."""

import logging

from discord import app_commands
from discord.ext import commands

from bot.actions.dice import macros, rolls
from bot.actions.dice.rolls import PublicRoll, Purpose
from bot.actions.dice.secrets import Visibility
from bot.actions.dice.suggestions import suggest_dice, suggest_macro
from bot.actions.help.presses import RollDice
from bot.client.bot import Interaction, seat_of
from bot.client.turns import in_turn
from bot.engine.perform import Done
from bot.engine.table import Seat
from bot.jobs.odds import work_out
from bot.present.dice.faults import reading_of
from bot.store.database import StorageError
from bot.store.journal import Repeated
from cogs.common import VISIBILITY, Name, anywhere, play, suggesting
from rules.dice.macros import may_name_a_macro
from rules.dice.notation import Expression
from rules.dice.rolling import roll

log = logging.getLogger(__name__)


async def _expression(
    interaction: Interaction, seat: Seat, text: str, purpose: Purpose, option: str = ""
) -> Expression:
    """The rolls that were typed. Only a text that may name a macro waits for the store."""
    needs_macros = await in_turn(seat, lambda: may_name_a_macro(text))
    saved = await interaction.client.read(interaction, rolls.saved_macros) if needs_macros else {}
    return await in_turn(seat, lambda: rolls.understood(text, saved, purpose, option))


async def _roll(interaction: Interaction, text: str, visibility: Visibility, again: bool = False) -> None:
    bot = interaction.client

    async def work(seat: Seat) -> Done:
        wanted = await _expression(interaction, seat, text, visibility)
        if visibility == "public":
            rolled = await in_turn(seat, lambda: roll(wanted, bot.dice))
            return Done(PublicRoll(rolled, seat.name if interaction.message else "", again))
        rolled, kept = await in_turn(seat, lambda: rolls.roll_and_keep(wanted, bot.dice))
        return await bot.perform(seat, lambda table: rolls.hide(table, rolled, kept, visibility))

    done = await bot.respond(interaction, work)
    if done and isinstance(result := done.result, PublicRoll) and interaction.guild_id in bot.hosting:
        try:
            await bot.perform(seat_of(interaction), lambda table: rolls.record(table, result.roll))
        except (Repeated, StorageError) as error:
            log.warning("A public roll was shown but not journalled: %r", error)


async def _odds(interaction: Interaction, text: str, target: int | None) -> None:
    option = "" if target is None else str(target)

    async def work(seat: Seat) -> Done:
        wanted = rolls.one_for_odds(await _expression(interaction, seat, text, "odds", option), option)
        return Done(await interaction.client.calculators.run(seat.user, work_out, str(wanted), target))

    await interaction.client.respond(interaction, work)


async def _save_macro(interaction: Interaction, name: str, text: str) -> None:
    async def work(seat: Seat) -> Done:
        wanted = await _expression(interaction, seat, text, "macro", name)
        return await interaction.client.perform(seat, lambda table: macros.save_macro(table, name, wanted))

    await interaction.client.respond(interaction, work)


async def roll_again(interaction: Interaction, press: rolls.RollAgain) -> None:
    await _roll(interaction, press.dice, "public", again=True)


async def roll_from_form(interaction: Interaction, press: RollDice) -> None:
    await _roll(interaction, press.dice, press.visibility)


async def choose_reading(interaction: Interaction, press: rolls.ChooseReading) -> None:
    text = reading_of(press, interaction.message)
    if press.purpose == "odds":
        await _odds(interaction, text, int(press.option) if press.option.removeprefix("-").isdecimal() else None)
    elif press.purpose == "macro":
        await _save_macro(interaction, press.option, text)
    else:
        await _roll(interaction, text, press.purpose)


class Rolls(commands.Cog):
    @app_commands.command()
    @anywhere
    @app_commands.describe(dice="Such as 2d6+3, 4d6kh3, 1d20 adv # stealth, or a macro", visibility=VISIBILITY)
    @suggesting(dice=suggest_dice)
    async def roll(self, interaction: Interaction, dice: str, visibility: Visibility = "public") -> None:
        """Roll dice."""
        await _roll(interaction, dice, visibility)

    @app_commands.command()
    @anywhere
    @app_commands.describe(dice="Dice notation, or a macro", target="Show the chances of at most and at least this")
    @suggesting(dice=suggest_dice)
    async def odds(self, interaction: Interaction, dice: str, target: int | None = None) -> None:
        """The exact chances of a roll, with a chart."""
        await _odds(interaction, dice, target)


@anywhere
class Macro(commands.GroupCog, name="macro", description="Your saved rolls, which work everywhere"):
    @app_commands.command()
    @app_commands.describe(name="What you will type in /roll", dice="The roll that it stands for")
    async def save(self, interaction: Interaction, name: Name, dice: str) -> None:
        """Keep a roll under a name."""
        await _save_macro(interaction, name, dice)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List your macros."""
        await play(interaction, macros.list_macros)

    @app_commands.command()
    @app_commands.describe(name="Which macro")
    @suggesting(name=suggest_macro)
    async def delete(self, interaction: Interaction, name: Name) -> None:
        """Delete a macro. The reply shows what it was."""
        await play(interaction, macros.delete_macro, name)


COGS = [Rolls, Macro]
