"""/check and /call, for either ruleset."""

from discord import app_commands
from discord.ext import commands

from bot.actions.checks import calls, checks
from bot.actions.checks.rolling import LONGEST_REASON
from bot.actions.checks.suggestions import (
    suggest_called,
    suggest_check,
    suggest_opposing,
    suggest_party_skill,
    suggest_skill,
)
from bot.actions.combat.suggestions import suggest_roller, suggest_target
from bot.actions.dice.secrets import Visibility
from bot.actions.titas.options import Attribute, Damage, Level
from bot.actions.titas.suggestions import suggest_topic
from bot.client.bot import Interaction
from cogs.common import VISIBILITY, WHO, Bonus, Difficulty, Name, Several, complete_difficulty, play, suggesting
from rules.play import Ask

Penalty = app_commands.Range[int, 0, 99]
Reason = app_commands.Range[str, 1, LONGEST_REASON]

_SHARED = {
    "using": "A Skill, an Attribute or a Focus; in Target 20, a Virtue or save",
    "skill": "A Skill to go with that Attribute or Focus, such as Craft (Medicine)",
    "reason": "What it is for",
    "difficulty": "The die's sides (default: 20)",
    "bonus": "Added for the circumstances",
    "reduce": "Out of their depth: take this much off the Skill bonus",
    "withhold": "Wholly out of their depth: no Skill bonus",
    "topic": "What it is about, for anyone unfamiliar with that",
    "barrier": "The penalty of a species barrier",
}


class Checks(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        **_SHARED,
        against="Another character, who rolls too",
        opposing="What they roll (default: the same)",
        character=WHO,
        visibility=VISIBILITY,
        aware="The target knows of the character's pheromones",
        hive_mind="Spend a use of Hive Mind Access on this Knowledge check",
    )
    @app_commands.autocomplete(difficulty=complete_difficulty)
    @suggesting(
        using=suggest_check,
        skill=suggest_skill,
        against=suggest_target,
        opposing=suggest_opposing,
        character=suggest_roller,
        topic=suggest_topic,
    )
    async def check(
        self,
        interaction: Interaction,
        using: Name,
        skill: Name = "",
        difficulty: Difficulty | None = None,
        reason: Reason = "",
        against: Name = "",
        opposing: Name = "",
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
        """Make a check, alone or against someone, with its working and its chance."""
        ask = Ask(using=using, skill=skill, difficulty=difficulty, bonus=bonus, topic=topic, barrier=barrier)
        ask = ask.but(reason=reason, reduce=reduce, withhold=withhold, aware=aware, hive_mind=hive_mind)
        await play(interaction, checks.check, ask, character, visibility, against, opposing)

    @app_commands.command()
    @app_commands.describe(
        **_SHARED,
        who="Characters, NPCs too, with commas between (default: those who are here)",
        visibility="private is the same as world: each roller and you see it. blind: you roll, and nobody is told",
        wound="Make it a hazard: what a failure brings",
        attribute="For a hazard: the Attribute to wound (default: the one that resists)",
        damage="For a hazard: its type, so that armour and hides apply",
        alien="For a hazard: it is alien or from the future",
    )
    @app_commands.autocomplete(difficulty=complete_difficulty)
    @suggesting(using=suggest_called, skill=suggest_party_skill, who=suggest_target)
    async def call(
        self,
        interaction: Interaction,
        using: Name,
        skill: Name = "",
        difficulty: Difficulty | None = None,
        who: Several = "",
        reason: Reason = "",
        visibility: Visibility = "public",
        wound: Level | None = None,
        bonus: Bonus = 0,
        reduce: Penalty = 0,
        withhold: bool = False,
        topic: Name = "",
        barrier: Penalty = 0,
        attribute: Attribute | None = None,
        damage: Damage | None = None,
        alien: bool = False,
    ) -> None:
        """World: ask for a check, or set a hazard. Each player answers with one press."""
        ask = Ask(using=using, skill=skill, difficulty=difficulty, bonus=bonus, topic=topic, barrier=barrier)
        ask = ask.but(reason=reason, reduce=reduce, withhold=withhold)
        ask = ask.but(wound=wound or "", attribute=attribute or "", damage=damage or "", alien=alien)
        await play(interaction, calls.call, ask.but(resisting=any((wound, attribute, damage, alien))), who, visibility)


COGS = [Checks]
