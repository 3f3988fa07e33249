"""/attack, the /combat tracker and the /scene, for either ruleset."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions import attacks, combat, hitpoints, rounds, scenes, suggest
from bot.client import Interaction
from bot.state import Secrecy
from cogs.common import WHO, Attribute, Bonus, Feet, Name, play, pressing, suggesting
from rules.play import Aim
from rules.turns import MOST_COMBATANTS

Blow = Literal["Cosmetic", "Minor", "Major", "Grievous", "Fatal", "Disarm", "Sunder"]
Span = app_commands.Range[int, 0, 100_000]
Tags = app_commands.Range[str, 1, 400]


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
    @suggesting(target=suggest.target, weapon=suggest.weapon, character=suggest.own_character)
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
        await play(interaction, combat.start)

    @app_commands.command()
    @app_commands.describe(
        character="A character, or a template such as Guard",
        count="Add this many fresh copies of an NPC or template",
        secrecy="Default: copies are named, and one NPC stays as it is",
    )
    @suggesting(character=suggest.combatant_or_template)
    async def add(
        self,
        interaction: Interaction,
        character: Name,
        count: app_commands.Range[int, 1, MOST_COMBATANTS] | None = None,
        secrecy: Literal["unseen", "named", "open"] | None = None,
    ) -> None:
        """World: bring someone into the combat."""
        await play(interaction, combat.add, character, count, Secrecy(secrecy) if secrecy else None)

    @app_commands.command()
    @app_commands.describe(character="Which combatant")
    @suggesting(character=suggest.target)
    async def remove(self, interaction: Interaction, character: Name) -> None:
        """World: take someone out of the combat."""
        await play(interaction, combat.remove, character)

    @app_commands.command()
    @app_commands.describe(character="Which combatant", before="Ahead of whom (default: last)")
    @suggesting(character=suggest.target, before=suggest.target)
    async def move(self, interaction: Interaction, character: Name, before: Name = "") -> None:
        """World: change the turn order."""
        await play(interaction, combat.move, character, before)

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
        await play(interaction, combat.show)

    @app_commands.command()
    @app_commands.describe(everywhere="End every combat of the campaign, even one whose thread is gone")
    async def end(self, interaction: Interaction, everywhere: bool = False) -> None:
        """World: end the combat."""
        await play(interaction, combat.end, everywhere)


class Scene(commands.GroupCog, name="scene", description="Where and when the game is"):
    @app_commands.command(name="set")
    @app_commands.describe(
        environment="The place, such as: Dark forest; or in Target 20: Vacuum",
        supplies="Target 20: the Needs that it meets, with commas between, or: nothing",
        threats="Target 20: its Hazards, with commas between",
    )
    @suggesting(environment=suggest.place)
    async def set_scene(
        self, interaction: Interaction, environment: Name, supplies: Tags = "", threats: Tags = ""
    ) -> None:
        """World: set the environment, and see whom it helps or harms."""
        await play(interaction, scenes.set_scene, environment, supplies, threats)

    @app_commands.command()
    @app_commands.describe(
        minutes="Minutes to pass; an exploration turn is 10", hours="Hours to pass", days="Days to pass"
    )
    async def time(self, interaction: Interaction, minutes: Span = 0, hours: Span = 0, days: Span = 0) -> None:
        """World: pass game time."""
        await play(interaction, scenes.pass_time, minutes + 60 * hours + 1440 * days)

    @app_commands.command()
    @app_commands.describe(character="Which character", effect="Which effect or condition")
    @suggesting(character=suggest.character, effect=suggest.effect)
    async def lift(self, interaction: Interaction, character: Name, effect: Name) -> None:
        """World: end an effect or a condition."""
        await play(interaction, scenes.end_effect, character, effect)

    @app_commands.command()
    @app_commands.describe(
        name="The species", defaults="How it differs from the Human, such as: Hit Dice 1d8, Needs (water)"
    )
    async def species(self, interaction: Interaction, name: Name, defaults: app_commands.Range[str, 1, 1000]) -> None:
        """World, in Target 20: add a species."""
        await play(interaction, hitpoints.species, name, defaults)


COGS = [Attacks, Combat, Scene]
PRESSES = {
    "answer": pressing(attacks.answer),
    "working": pressing(attacks.working),
    "choose target": pressing(attacks.choose_target),
    "attack": pressing(attacks.attack_chosen),
    "next": pressing(rounds.next_turn),
    "back": pressing(rounds.back),
    "combat details": pressing(combat.details),
    "end effect": pressing(scenes.end_effect),
}
