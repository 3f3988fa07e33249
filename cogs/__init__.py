"""Slash commands and buttons. Each names one action; the type of its result picks the presenter."""

from bot.client import Bot
from cogs import campaign, characters, checks, combat, departures, journal, privacy, rolls, rotation, target20, titas


async def setup(bot: Bot) -> None:
    for module in (rolls, campaign, characters, checks, combat, titas, target20, rotation, journal, privacy):
        bot.presses |= module.PRESSES
        for cog in module.COGS:
            await bot.add_cog(cog())
    await bot.add_cog(departures.Departures(bot))
