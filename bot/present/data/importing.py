"""The Join card of a campaign that has been imported."""

from bot.actions.campaign.campaigns import Imported
from bot.present.campaign.campaigns import JOIN
from bot.present.help.button import HELP
from bot.present.messages import Colour, Message, Reply, embed
from bot.present.text import bold, plain
from rules.text.wording import counted


def imported(result: Imported) -> Reply:
    """A private answer, with the Join card posted apart: the command would show its file, secrets and all."""
    seats = f", with seats kept for {counted(result.waiting, 'more player')}" if result.waiting else ""
    text = (
        f"A {result.campaign.ruleset} campaign, imported from a file{seats}.\n"
        "Press **Join** to take back your bank and characters, or to join as a newcomer."
    )
    card = Message(embed=embed(Colour.CAMPAIGN, plain(result.campaign.name), text), controls=[JOIN, HELP])
    return Reply(Message(f"{bold(result.campaign.name)} is imported. Only you can see the file."), notices=[card])
