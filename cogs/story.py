"""/scene, /say and /journal."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.actions.characters.suggestions import suggest_character
from bot.actions.story import chronicle, clock, effects, journals, scenes, voices
from bot.actions.story.suggestions import suggest_effect, suggest_place, suggest_speaker
from bot.actions.target20 import species
from bot.client.bot import Interaction
from bot.long_tasks import transfers
from bot.present.story import guide
from bot.present.story.journals import download
from cogs.common import Name, play, suggesting
from rules.play import FARTHEST_SCENE

Span = app_commands.Range[int, 0, 100_000]
Year = app_commands.Range[int, -FARTHEST_SCENE, FARTHEST_SCENE]
Tags = app_commands.Range[str, 1, 400]


class Scene(commands.GroupCog, name="scene", description="Where and when the game is"):
    @app_commands.command(name="set")
    @app_commands.describe(
        environment="The place, such as: Dark forest; or a lore page; or in Target 20: Vacuum",
        year="When it is, for the travel log and Timesense: 1881, or -44 for 44 BCE",
        supplies="Target 20: the Needs that it meets, with commas between, or: nothing",
        threats="Target 20: its Hazards, with commas between",
    )
    @suggesting(environment=suggest_place)
    async def set_scene(
        self,
        interaction: Interaction,
        environment: Name,
        year: Year | None = None,
        supplies: Tags = "",
        threats: Tags = "",
    ) -> None:
        """World: set this channel's or thread's scene, and see whom it helps or harms."""
        await play(interaction, scenes.set_scene, environment, supplies, threats, year)

    @app_commands.command()
    @app_commands.describe(
        minutes="Minutes to pass; an exploration turn is 10", hours="Hours to pass", days="Days to pass"
    )
    async def time(self, interaction: Interaction, minutes: Span = 0, hours: Span = 0, days: Span = 0) -> None:
        """World: pass game time."""
        await play(interaction, clock.pass_time, minutes + 60 * hours + 1440 * days)

    @app_commands.command()
    @app_commands.describe(character="Which character", effect="Which effect or condition")
    @suggesting(character=suggest_character, effect=suggest_effect)
    async def lift(self, interaction: Interaction, character: Name, effect: Name) -> None:
        """World: end an effect or a condition."""
        await play(interaction, effects.end_effect, character, effect)

    @app_commands.command(name="species")
    @app_commands.describe(
        name="The species", defaults="How it differs from the Human, such as: Hit Dice 1d8, Needs (water)"
    )
    async def add_species(
        self, interaction: Interaction, name: Name, defaults: app_commands.Range[str, 1, 1000]
    ) -> None:
        """World, in Target 20: add a species."""
        await play(interaction, species.define, name, defaults)


class Voices(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        text="The words (leave it out for a form)",
        character="Who says it (default: yours; the World narrates, or can give any name)",
    )
    @suggesting(character=suggest_speaker)
    async def say(
        self,
        interaction: Interaction,
        text: app_commands.Range[str, 1, voices.LONGEST_SPEECH] = "",
        character: Name = "",
    ) -> None:
        """Speak as a character, under their name and portrait."""
        await play(interaction, voices.say, text, character)


class Journal(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        session="Only this game session",
        character="Only what names this character; with a note, whom it is about",
        note="Write this in the journal instead",
        private="Keep the note to yourself",
        story="Only the story, without dice or bids",
        search="Words to find in the story",
    )
    @suggesting(character=suggest_character)
    async def journal(
        self,
        interaction: Interaction,
        session: app_commands.Range[int, 0, 1_000_000] | None = None,
        character: Name = "",
        note: str = "",
        private: bool = False,
        story: bool = False,
        search: app_commands.Range[str, 1, chronicle.LONGEST_SEARCH] = "",
    ) -> None:
        """Read or search what has happened, or add a note."""
        number = -1 if session is None else session
        if note:
            await play(interaction, journals.note, note, private, character)
        elif story or search:
            await play(interaction, chronicle.read, 0, number, character, search)
        else:
            await play(interaction, journals.read, 0, number, character)


async def download_guide(interaction: Interaction, _press: chronicle.DownloadGuide) -> None:
    bot = interaction.client
    await bot.respond(interaction, lambda seat: transfers.export(bot, seat, guide.download))


async def download_journal(interaction: Interaction, press: journals.DownloadJournal) -> None:
    bot = interaction.client
    await bot.respond(interaction, lambda seat: transfers.export(bot, seat, partial(download, session=press.session)))


COGS = [Scene, Voices, Journal]
