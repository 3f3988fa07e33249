"""/attack and the /combat tracker, for either ruleset."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions.combat import attacks, rounds, tracker
from bot.actions.combat.suggestions import (
    suggest_combatant,
    suggest_combatant_or_template,
    suggest_roller,
    suggest_target,
)
from bot.actions.items.suggestions import suggest_weapon
from bot.actions.titas.options import Attribute, Blow
from bot.client.bot import Interaction
from bot.engine.state import Secrecy
from cogs.common import WHO, Bonus, Feet, Name, play, suggesting
from rules.play import Aim
from rules.turns import MOST_COMBATANTS


class Attacks(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        target="Whom; for a zone weapon, several with commas between",
        weapon="With what (default: what is wielded)",
        wound="TITAS: the wound to try for, if it hits",
        attribute="TITAS: the Attribute to wound, if it lands",
        character=WHO,
        bonus="Added to the attack for the circumstances",
        distance="TITAS: feet to the target, to be checked against Range",
    )
    @suggesting(target=suggest_target, weapon=suggest_weapon, character=suggest_roller)
    async def attack(
        self,
        interaction: Interaction,
        target: app_commands.Range[str, 1, 500],
        weapon: Name = "",
        wound: Blow | None = None,
        attribute: Attribute | None = None,
        character: Name = "",
        bonus: Bonus = 0,
        distance: Feet | None = None,
    ) -> None:
        """Attack someone. Weapons, armour and Advantages apply by themselves."""
        await play(
            interaction, attacks.attack, target, Aim(weapon, wound or "", attribute or "", bonus, distance), character
        )


class Combat(commands.GroupCog, name="combat", description="The turn tracker of this channel or thread"):
    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """World: start a combat, with the party in it."""
        await play(interaction, tracker.start)

    @app_commands.command()
    @app_commands.describe(
        character="A character, or a template such as Guard",
        count="Add this many fresh copies of an NPC or template",
        secrecy="Default: copies are named, and one NPC stays as it is",
    )
    @suggesting(character=suggest_combatant_or_template)
    async def add(
        self,
        interaction: Interaction,
        character: Name,
        count: app_commands.Range[int, 1, MOST_COMBATANTS] | None = None,
        secrecy: Literal["unseen", "named", "open"] | None = None,
    ) -> None:
        """World: bring someone into the combat."""
        await play(interaction, tracker.add, character, count, Secrecy(secrecy) if secrecy else None)

    @app_commands.command()
    @app_commands.describe(character="Which combatant")
    @suggesting(character=suggest_combatant)
    async def remove(self, interaction: Interaction, character: Name) -> None:
        """World: take someone out of the combat."""
        await play(interaction, tracker.remove, character)

    @app_commands.command()
    @app_commands.describe(character="Which combatant", before="Ahead of whom (default: last)")
    @suggesting(character=suggest_combatant, before=suggest_combatant)
    async def move(self, interaction: Interaction, character: Name, before: Name = "") -> None:
        """World: change the turn order."""
        await play(interaction, tracker.move, character, before)

    @app_commands.command(name="next")
    async def next_turn(self, interaction: Interaction) -> None:
        """End your turn or, as the World, anyone's."""
        await play(interaction, rounds.next_turn)

    @app_commands.command()
    async def back(self, interaction: Interaction) -> None:
        """World: go back one turn."""
        await play(interaction, rounds.back)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring the tracker to the bottom of the channel."""
        await play(interaction, tracker.show)

    @app_commands.command()
    @app_commands.describe(everywhere="End every combat of the campaign, even one whose thread is gone")
    async def end(self, interaction: Interaction, everywhere: bool = False) -> None:
        """World: end the combat."""
        await play(interaction, tracker.end, everywhere)


COGS = [Attacks, Combat]
