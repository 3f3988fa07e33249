"""The Join card of a campaign that has been imported."""

from bot.actions.data.importing import Imported
from bot.present.campaign.campaigns import JOIN
from bot.present.messages import Colour, Message, Reply, embed
from bot.present.text import plain
from rules.text.names import counted


def imported(result: Imported) -> Reply:
    seats = f", with seats kept for {counted(result.waiting, 'more player')}" if result.waiting else ""
    text = (
        f"A {result.campaign.ruleset} campaign, imported from a file{seats}.\n"
        "Press **Join** to take back your bank and characters, or to join as a newcomer."
    )
    return Reply(Message(embed=embed(Colour.CAMPAIGN, plain(result.campaign.name), text), controls=[JOIN]), False)
