"""Game sessions, the auction, roles and Spotlight Points."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.rotation import aspects as aspect_actions
from bot.actions.rotation import bidding, cancelling, ending, progress, roles, sessions, spotlight
from bot.actions.rotation.suggestions import suggest_role
from bot.actions.story.previously import LONGEST_SUMMARY, LONGEST_TITLE
from bot.client.bot import Interaction
from cogs.common import Name, id_of, play, suggesting
from rules.rotation.cast import Role

AnyRole = Literal["World", "Traveller", "Companion", "Aspect"]
LaterRole = Literal["Traveller", "Companion", "Aspect"]


class Session(commands.GroupCog, name="session", description="Start and end game sessions"):
    @app_commands.command()
    @app_commands.describe(world="Organiser: who is The World", traveller="Organiser: who is The Traveller")
    async def start(
        self, interaction: Interaction, world: discord.User | None = None, traveller: discord.User | None = None
    ) -> None:
        """Start a game session with the picked roles, or with those named and the others as Companions."""
        await play(interaction, sessions.start, id_of(world), id_of(traveller))

    @app_commands.command()
    @app_commands.describe(player="Who takes the role", role="Which role")
    async def seat(
        self, interaction: Interaction, player: discord.User, role: Literal["World", "Traveller", "Companion"]
    ) -> None:
        """Hand your role over or, as the organiser, reseat anyone."""
        await play(interaction, sessions.seat, player.id, Role(role))

    @app_commands.command()
    @app_commands.describe(title="What to call this episode", summary="What happened, for the next World")
    async def end(
        self,
        interaction: Interaction,
        title: app_commands.Range[str, 1, LONGEST_TITLE] = "",
        summary: app_commands.Range[str, 1, LONGEST_SUMMARY] = "",
    ) -> None:
        """End the game session, with any pay, and tell its story."""
        await play(interaction, ending.end, title, summary)


class Rotation(commands.GroupCog, name="rotation", description="Bid for next time's roles"):
    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """Open the auction, or show its card again."""
        await play(interaction, progress.start)

    @app_commands.command()
    async def close(self, interaction: Interaction) -> None:
        """Organiser: shorten this step's deadline to five minutes."""
        await play(interaction, progress.close)

    @app_commands.command()
    async def cancel(self, interaction: Interaction) -> None:
        """Organiser: cancel the rotation and refund every price."""
        await play(interaction, cancelling.cancel)

    @app_commands.command()
    @app_commands.describe(
        first="The role to take when your turn comes",
        second="If that is gone",
        third="If that is gone too",
        standing="A standing bid, for a running auction",
    )
    async def prefer(
        self,
        interaction: Interaction,
        first: AnyRole | None = None,
        second: LaterRole | None = None,
        third: LaterRole | None = None,
        standing: int | None = None,
    ) -> None:
        """Have your role picked for you. With no options, it opens a form."""
        await play(interaction, bidding.prefer, [Role(each) for each in (first, second, third) if each], standing)


class Aspect(commands.GroupCog, name="aspect", description="Aspects of the World, and their wages"):
    @app_commands.command()
    @app_commands.describe(
        aspects="Names with wages, such as: The Duke 5, The Rebels 4. Leave it out for none",
        pitch="Why someone should play it; for several, with semicolons between",
    )
    async def advertise(
        self, interaction: Interaction, aspects: app_commands.Range[str, 1, 600] = "", pitch: str = ""
    ) -> None:
        """World: say which Aspects are on offer."""
        await play(interaction, aspect_actions.advertise, 0, aspects, pitch)

    @app_commands.command()
    @app_commands.describe(name="Who or what you would play", wage="Spotlight Points, out of the World's pay")
    async def ask(self, interaction: Interaction, name: Name, wage: app_commands.Range[int, 0, 1000]) -> None:
        """Ask the World for an Aspect, at any wage."""
        await play(interaction, aspect_actions.ask, 0, name, str(wage))

    @app_commands.command()
    @app_commands.describe(accept="Whether they get it")
    async def answer(self, interaction: Interaction, accept: bool) -> None:
        """World: accept or decline the earliest request for an Aspect."""
        await play(interaction, aspect_actions.answer, 0, 0, 0, accept)


class Bidding(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        amount="Spotlight Points; shown only if it wins", standing="Repeat it each round until it wins"
    )
    async def bid(self, interaction: Interaction, amount: int, standing: bool = False) -> None:
        """Place or change your sealed bid."""
        await play(interaction, bidding.bid, amount, standing)

    @app_commands.command()
    @app_commands.describe(role="World, Pass, Traveller, Companion, or an Aspect on offer")
    @suggesting(role=suggest_role)
    async def role(self, interaction: Interaction, role: Name) -> None:
        """Pick your role."""
        await play(interaction, roles.pick, 0, role)

    @app_commands.command()
    @app_commands.describe(player="Show this player's pay, prices and corrections")
    async def spotlight(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Everyone's Spotlight Points."""
        await play(interaction, spotlight.banks, 0, id_of(player))


COGS = [Session, Rotation, Aspect, Bidding]
