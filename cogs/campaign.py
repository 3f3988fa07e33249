"""/campaign and /undo."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.campaign import campaigns, players, undo
from bot.actions.campaign.players import PlayerChange
from bot.actions.campaign.suggestions import suggest_campaign, suggest_player
from bot.client.bot import Interaction
from bot.long_tasks import transfers
from bot.store import campaigns as stored
from bot.store.database import StorageError
from cogs.common import Name, id_of, play, suggesting
from rules.games import DEFAULT_RULESET, Ruleset
from rules.settings import Settings

Points = app_commands.Range[int, 0, 1000]


class Campaign(commands.GroupCog, name="campaign", description="Create, join and look after a campaign"):
    @app_commands.command()
    @app_commands.describe(name="What to call it", ruleset="Which game it plays (default: TITAS)")
    async def create(self, interaction: Interaction, name: Name, ruleset: Ruleset = DEFAULT_RULESET) -> None:
        """Start a campaign in this channel, with you as its organiser."""
        await play(interaction, campaigns.create, name, ruleset)

    @app_commands.command()
    async def join(self, interaction: Interaction) -> None:
        """Join this channel's campaign, or come back to it."""
        await play(interaction, players.join)

    @app_commands.command()
    async def leave(self, interaction: Interaction) -> None:
        """Leave the campaign. Your bank and characters are kept."""
        await play(interaction, players.leave)

    @app_commands.command()
    @app_commands.describe(
        change="What becomes of them",
        player="Whom, for the organiser (default: you)",
        name="Or whom by name, if they have left the server",
    )
    @suggesting(name=suggest_player)
    async def player(
        self, interaction: Interaction, change: PlayerChange, player: discord.User | None = None, name: Name = ""
    ) -> None:
        """Mark a player away or back, remove one, or name an organiser."""
        await play(interaction, players.change_by_name, change, id_of(player), name)

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Whose move it is, and who has held which role."""
        await play(interaction, campaigns.status)

    @app_commands.command()
    @app_commands.describe(
        change="Points to add, or below 0 to take",
        reason="Shown to everyone",
        player="Whose bank",
        name="Or whose by name, if they have left the server",
    )
    @suggesting(name=suggest_player)
    async def bank(
        self,
        interaction: Interaction,
        change: app_commands.Range[int, -9999, 9999],
        reason: Name,
        player: discord.User | None = None,
        name: Name = "",
    ) -> None:
        """Organiser: correct a Spotlight bank, in public."""
        await play(interaction, players.correct_bank, id_of(player), name, change, reason)

    @app_commands.command()
    @app_commands.describe(**{name: str(field.description) for name, field in Settings.model_fields.items()})
    async def settings(
        self,
        interaction: Interaction,
        rotation: bool | None = None,
        world_pay: Points | None = None,
        traveller_pay: Points | None = None,
        companion_pay: Points | None = None,
        least_wage: Points | None = None,
        deadline_hours: app_commands.Range[int, 1, 720] | None = None,
        reminders: bool | None = None,
        traveller_points: Points | None = None,
        companion_points: Points | None = None,
        degree_plus_one: bool | None = None,
        energy_is_physical: bool | None = None,
        defender_rolls: bool | None = None,
        wounds_clear: bool | None = None,
        damage_for_each_hazard: bool | None = None,
    ) -> None:
        """Show the settings or, as the organiser, change them."""
        await play(interaction, campaigns.settings, dict(iter(interaction.namespace)))

    @app_commands.command()
    @app_commands.describe(name="Which campaign")
    @suggesting(name=suggest_campaign)
    async def use(self, interaction: Interaction, name: Name) -> None:
        """Choose the campaign that this channel or thread plays."""
        await play(interaction, campaigns.use, name)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List this server's campaigns."""
        await play(interaction, campaigns.list_all)

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Organiser: get the campaign as a file, with only what you may see."""
        await interaction.client.respond(interaction, lambda seat: transfers.export_campaign(interaction.client, seat))

    @app_commands.command(name="import")
    @app_commands.describe(file="As /campaign export made it", name="What to call it (default: its name in the file)")
    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: Name = "") -> None:
        """Make a new campaign in this channel from an export, with you as its organiser."""
        bot = interaction.client
        await bot.respond(interaction, lambda seat: transfers.import_campaign(bot, seat, file, name))

    @app_commands.command()
    async def delete(self, interaction: Interaction) -> None:
        """Organiser: delete the campaign for good. It asks first."""
        await play(interaction, campaigns.delete)


async def delete_campaign(interaction: Interaction, press: campaigns.DeleteCampaign) -> None:
    done = await interaction.client.press(interaction, press)
    if done and isinstance(done.result, campaigns.Deleted):
        with suppress(StorageError):  # the next start finishes it
            await stored.discard(interaction.client.database, done.result.campaign)
        interaction.client.dispatch("data_erased")


class Undo(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back an action. It shows which before it does."""
        await play(interaction, undo.preview)


COGS = [Campaign, Undo]
