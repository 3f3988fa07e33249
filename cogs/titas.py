"""TITAS's own commands: /resist, /psychic and /wound."""

from discord import app_commands
from discord.ext import commands

from bot.actions.characters.suggestions import suggest_own_character, suggest_own_or_overseen
from bot.actions.checks.suggestions import suggest_using
from bot.actions.combat.suggestions import suggest_endangered, suggest_target
from bot.actions.titas import hazards, psychics, wounds
from bot.actions.titas.options import Attribute, Damage, Level
from bot.actions.titas.suggestions import suggest_psychic_action, suggest_wound
from bot.client.bot import Interaction
from cogs.common import WHO, Difficulty, Feet, Name, complete_difficulty, play, suggesting
from rules.play import Ask


class Hazards(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        using="The Attribute or Focus that resists",
        difficulty="The die's sides",
        wound="What a failure brings",
        character="Who resists (default: yours; the World can name anyone)",
        attribute="The Attribute to wound",
        damage="Its type, so that armour and hides apply",
        alien="It is alien or from the future, so Tenacious Normality applies",
    )
    @app_commands.autocomplete(difficulty=complete_difficulty)
    @suggesting(using=suggest_using, character=suggest_endangered)
    async def resist(
        self,
        interaction: Interaction,
        using: Name,
        difficulty: Difficulty,
        wound: Level | None = None,
        character: Name = "",
        attribute: Attribute | None = None,
        damage: Damage | None = None,
        alien: bool = False,
    ) -> None:
        """TITAS: make a Resistance check against a hazard."""
        ask = Ask(using=using, difficulty=difficulty, wound=wound or "", attribute=attribute or "", damage=damage or "")
        await play(interaction, hazards.resist, ask.but(alien=alien), character)

    @app_commands.command()
    @app_commands.describe(
        action="Which psychic action",
        target="Whose mind",
        text="A Message's words, or what Search Mind looks for",
        character=WHO,
        willing="For a Message: skip the check, and let the recipient choose to hear it",
        distance="Feet to the target",
    )
    @suggesting(action=suggest_psychic_action, target=suggest_target, character=suggest_own_character)
    async def psychic(
        self,
        interaction: Interaction,
        action: Name,
        target: Name = "",
        text: str = "",
        character: Name = "",
        willing: bool = False,
        distance: Feet | None = None,
    ) -> None:
        """TITAS: use a psychic action. All but Mind Blast and Mind Crush are private."""
        await play(interaction, psychics.perform, action, target, text, character, willing, distance)


class Wound(commands.GroupCog, name="wound", description="TITAS: wounds, treatment and dying"):
    @app_commands.command()
    @app_commands.describe(
        character="Who is wounded", level="How badly", attribute="Where: for Minor, Major or Grievous"
    )
    @suggesting(character=suggest_target)
    async def give(
        self, interaction: Interaction, character: Name, level: Level, attribute: Attribute | None = None
    ) -> None:
        """World: give a wound, with no roll."""
        await play(interaction, wounds.give, character, level, attribute or "")

    @app_commands.command()
    @app_commands.describe(character="Whose wound", wound="Which one (default: the worst)")
    @suggesting(character=suggest_target, wound=suggest_wound)
    async def remove(self, interaction: Interaction, character: Name, wound: Name = "") -> None:
        """World: remove a wound outright."""
        await play(interaction, wounds.remove, character, wound)

    @app_commands.command()
    @app_commands.describe(
        character="Whose wound (default: yours)",
        wound="Which one (default: the worst)",
        healer="Who treats it (default: yours)",
        difficulty="World: in place of the usual one",
    )
    @suggesting(character=suggest_target, wound=suggest_wound, healer=suggest_own_or_overseen)
    async def treat(
        self,
        interaction: Interaction,
        character: Name = "",
        wound: Name = "",
        healer: Name = "",
        difficulty: Difficulty | None = None,
    ) -> None:
        """Treat one wound, with Smarts + Craft (Medicine)."""
        await play(interaction, wounds.treat, character, wound, healer, difficulty)

    @app_commands.command()
    @app_commands.describe(character="Who is dying")
    @suggesting(character=suggest_target)
    async def care(self, interaction: Interaction, character: Name) -> None:
        """World: grant intensive care, which removes a Fatal Wound."""
        await play(interaction, wounds.care, character)

    @app_commands.command()
    @app_commands.describe(character=WHO)
    @suggesting(character=suggest_own_or_overseen)
    async def die(self, interaction: Interaction, character: Name = "") -> None:
        """Let your dying character die. It asks first."""
        await play(interaction, wounds.die, character)


COGS = [Hazards, Wound]
