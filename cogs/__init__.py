"""Slash commands and buttons. Each names one action; the type of its result picks the presenter."""

from bot.client.bot import Bot
from bot.long_tasks import departures
from cogs import campaign, characters, checks, combat, data, dice, rotation, story, target20, titas


async def setup(bot: Bot) -> None:
    for module in (dice, campaign, characters, checks, combat, titas, target20, rotation, story, data):
        bot.presses |= module.PRESSES
        for cog in module.COGS:
            await bot.add_cog(cog())
    await bot.add_cog(departures.Departures(bot))
