"""The card that ends a game session, with its pay and its story."""

from bot.actions.rotation.ending import EndSession, SessionEnded, StillDying
from bot.actions.rotation.progress import StartRotation
from bot.actions.story.journals import DownloadJournal
from bot.engine.state import Beat
from bot.present.help.button import with_help
from bot.present.messages import DESCRIPTION, Button, Colour, Message, Reply, Select, embed
from bot.present.resolution import remedy_buttons
from bot.present.story import previously
from bot.present.text import bold, fit, plain
from rules.text.wording import listed


def open_auction(after: int) -> Button:
    return Button("Open the auction", StartRotation(after), "primary")


def ended(result: SessionEnded) -> Reply:
    pay = [
        f"{bold(player.name)} +{amount} as {part.role.phrase} · bank {player.bank}"
        for player, part, amount in result.paid or ()
    ]
    title = plain(result.recap.text_of(Beat.TITLE)) or "What happened"
    recap = previously.sections(result.recap, title, quoting=False)
    made = embed(Colour.SPOTLIGHT, f"Game session {result.number} is over", fit(pay, DESCRIPTION), recap)
    download = Button("Download the journal", DownloadJournal(result.number))
    buttons: list[Button | Select] = [*previously.buttons(result.recap), download, *previously.tying_up(result.recap)]
    if result.paid is not None:
        buttons.insert(0, open_auction(result.number))
    return Reply(with_help(Message(embed=made, controls=buttons)), private=False)


def still_dying(result: StillDying) -> Reply:
    names = listed(bold(character.name) for character, _ in result.characters[:10])
    text = f"The game session cannot end while {names} {'is' if len(result.characters) == 1 else 'are'} dying."
    offered = [(character, remedy) for character, remedies in result.characters[:4] for remedy in remedies]
    again = Button("End the game session", EndSession(result.number), new_row=True)
    return Reply(Message(text, controls=[*remedy_buttons(offered), again]), private=False)
