"""Target 20's own commands: /save, /damage, /heal and /rest."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions.characters.suggestions import suggest_own_or_overseen
from bot.actions.combat.suggestions import suggest_endangered, suggest_target
from bot.actions.target20 import hitpoints, rests
from bot.client.bot import Interaction
from cogs.common import WHO, Bonus, Name, Several, play, suggesting
from rules.play import Ask

AMOUNT = "A number, or dice such as 2d6+1"


class Hitpoints(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        against="Which save",
        character="Who saves (default: yours; the World can name anyone)",
        bonus="Added for the circumstances",
        effect="What a failure brings: for Instadeath what kills, for Control the condition left",
        damage="For Seeking or Zone: the damage that threatens",
        party="World: call for it from those who are here",
    )
    @suggesting(character=suggest_endangered)
    async def save(
        self,
        interaction: Interaction,
        against: Literal["Instadeath", "Control", "Seeking", "Zone"],
        character: Name = "",
        bonus: Bonus = 0,
        effect: Name = "",
        damage: Name = "",
        party: bool = False,
    ) -> None:
        """Target 20: make a saving throw."""
        await play(
            interaction, hitpoints.save, Ask(using=against, bonus=bonus, effect=effect, damage=damage), character, party
        )

    @app_commands.command()
    @app_commands.describe(
        amount=AMOUNT,
        character="Who takes it, with commas between several",
        kind="seeking meets point defense; direct ignores every Defense",
    )
    @suggesting(character=suggest_target)
    async def damage(
        self,
        interaction: Interaction,
        amount: Name,
        character: Several,
        kind: Literal["seeking", "direct"] | None = None,
    ) -> None:
        """Target 20: deal damage, through Defenses."""
        await play(interaction, hitpoints.damage, amount, character, kind or "plain")

    @app_commands.command()
    @app_commands.describe(amount=AMOUNT, character=WHO)
    @suggesting(character=suggest_target)
    async def heal(self, interaction: Interaction, amount: Name, character: Name = "") -> None:
        """Target 20: restore hitpoints, or stabilise a casualty."""
        await play(interaction, hitpoints.heal, amount, character)

    @app_commands.command()
    @app_commands.describe(
        character="Who rests (default: yours; for the World, those who are here)", hours="How long (default: 8)"
    )
    @suggesting(character=suggest_own_or_overseen)
    async def rest(
        self, interaction: Interaction, character: Name = "", hours: app_commands.Range[int, 1, rests.LONGEST_REST] = 8
    ) -> None:
        """Target 20: take a long rest, which moves the clock."""
        await play(interaction, rests.rest, character, hours)


COGS = [Hitpoints]
