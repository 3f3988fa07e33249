"""The offer of a next persona, when one of The Traveller's has died."""

from bot.actions.characters.lifecycle import UseCharacter
from bot.engine.personas import NextPersona
from bot.present.characters.pregens import pregen_menu
from bot.present.messages import Button, Message, Select
from bot.present.text import bold, mentions


def offer(result: NextPersona) -> Message:
    player = [result.dead.owner]
    text = (
        f"{bold(result.dead.name)} is gone, but The Traveller goes on. "
        f"{mentions(player)} choose the next persona, or build one with `/character create`."
    )
    controls: list[Button | Select] = [
        Button(f"Become {each.name}", UseCharacter(each.id), "primary") for each in result.living[-5:]
    ]
    if result.pregens:
        controls.append(pregen_menu(result.pregens, "A ready-made persona…"))
    return Message(text, controls=controls, ping=player)
