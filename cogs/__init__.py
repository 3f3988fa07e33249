"""Slash commands. Each names one action; the type of its result picks the presenter."""

from bot.actions.campaign.campaigns import DeleteCampaign
from bot.actions.data.erasure import EraseMe
from bot.actions.dice.rolls import ChooseReading, RollAgain
from bot.actions.help.presses import RollDice
from bot.actions.lore.writing import SavePicture
from bot.actions.story.chronicle import DownloadGuide
from bot.actions.story.journals import DownloadJournal
from bot.client.bot import Bot
from bot.client.open_forms import ReopenForm
from bot.engine.asking import Clarify
from bot.long_tasks import departures, erasing, wiping
from cogs import (
    campaign,
    characters,
    checks,
    combat,
    data,
    dice,
    items,
    lore,
    reference,
    rotation,
    story,
    target20,
    titas,
    whispers,
)
from cogs import help as help_cog


async def setup(bot: Bot) -> None:
    for module in (
        help_cog,
        dice,
        reference,
        campaign,
        characters,
        items,
        checks,
        combat,
        titas,
        target20,
        rotation,
        story,
        lore,
        whispers,
        data,
    ):
        for cog in module.COGS:
            await bot.add_cog(cog())
    await bot.add_cog(departures.Departures(bot))
    await bot.add_cog(erasing.Retrying(bot))
    await bot.add_cog(wiping.Wiping(bot))
    bot.handlers = {
        Clarify: bot.clarify,
        ReopenForm: bot.reopen_form,
        RollDice: dice.roll_from_form,
        RollAgain: dice.roll_again,
        ChooseReading: dice.choose_reading,
        DeleteCampaign: campaign.delete_campaign,
        EraseMe: erasing.erase,
        SavePicture: lore.save_picture,
        DownloadGuide: story.download_guide,
        DownloadJournal: story.download_journal,
    }
