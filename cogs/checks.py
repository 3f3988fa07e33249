"""/check and /call, for either ruleset."""

from discord import app_commands
from discord.ext import commands

from bot.actions.characters.suggestions import suggest_own_character
from bot.actions.checks import calls, checks
from bot.actions.checks.suggestions import suggest_using
from bot.actions.dice.secrets import Visibility
from bot.actions.titas.suggestions import suggest_skill, suggest_topic
from bot.client.bot import Interaction
from cogs.common import WHO, Bonus, Difficulty, Name, play, suggesting
from cogs.dice import VISIBILITY
from rules.play import Ask

Penalty = app_commands.Range[int, 0, 99]

_SHARED = {
    "using": "An Attribute or Focus; in Target 20, a Virtue or save",
    "skill": "A Skill, such as Insight or Craft (Medicine)",
    "difficulty": "The die's sides (default: 20)",
    "bonus": "Added for the circumstances",
    "topic": "What it is about, for anyone unfamiliar with that",
    "barrier": "The penalty of a species barrier",
}


class Checks(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        **_SHARED,
        character=WHO,
        visibility=VISIBILITY,
        reduce="Out of their depth: take this much off the Skill bonus",
        withhold="Wholly out of their depth: no Skill bonus",
        aware="The target knows of the character's pheromones",
        hive_mind="Spend a use of Hive Mind Access on this Knowledge check",
    )
    @suggesting(using=suggest_using, skill=suggest_skill, character=suggest_own_character, topic=suggest_topic)
    async def check(
        self,
        interaction: Interaction,
        using: Name,
        skill: Name = "",
        difficulty: Difficulty | None = None,
        bonus: Bonus = 0,
        character: Name = "",
        visibility: Visibility = "public",
        reduce: Penalty = 0,
        withhold: bool = False,
        topic: Name = "",
        barrier: Penalty = 0,
        aware: bool = False,
        hive_mind: bool = False,
    ) -> None:
        """Make a check, with its working and its chance."""
        ask = Ask(using=using, skill=skill, difficulty=difficulty, bonus=bonus, topic=topic, barrier=barrier)
        ask = ask.but(reduce=reduce, withhold=withhold, aware=aware, hive_mind=hive_mind)
        await play(interaction, checks.check, ask, character, visibility)

    @app_commands.command()
    @app_commands.describe(**_SHARED)
    @suggesting(using=suggest_using, skill=suggest_skill)
    async def call(
        self,
        interaction: Interaction,
        using: Name,
        skill: Name = "",
        difficulty: Difficulty | None = None,
        bonus: Bonus = 0,
        topic: Name = "",
        barrier: Penalty = 0,
    ) -> None:
        """World: ask everyone for a check. Each answers with one press."""
        ask = Ask(using=using, skill=skill, difficulty=difficulty, bonus=bonus, topic=topic, barrier=barrier)
        await play(interaction, calls.call, ask)


COGS = [Checks]
