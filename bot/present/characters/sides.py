"""A character's portrait and description, the preview before a reveal, and its secret."""

from functools import partial

from bot.actions.characters.lifecycle import NpcPreview, RevealNpc
from bot.actions.characters.sides import (
    DescriptionView,
    OpenSidesForm,
    ReadDescription,
    ReadSecret,
    SaveSides,
    SecretView,
    SidesForm,
)
from bot.engine.noticing import Undescribed
from bot.engine.state import Character, Secrecy
from bot.present.long_text import PICTURE, SECRET, marked_up, one_part
from bot.present.lore.forms import secret_field
from bot.present.messages import DESCRIPTION, ROW, Button, Colour, Field, Form, Message, embed
from bot.present.text import bold, clip, plain
from rules.text.details import LONGEST_DESCRIPTION, LONGEST_NPC_DESCRIPTION
from rules.text.wording import listed


def with_portrait(message: Message, character: Character, picture: bytes | None) -> Message:
    """Put a character's portrait, uploaded or linked, in the corner of a message's embed."""
    assert message.embed
    if picture:
        message.embed.set_thumbnail(url=f"attachment://{PICTURE}")
        return message._replace(file=(PICTURE, picture))
    if character.portrait:
        message.embed.set_thumbnail(url=character.portrait)
    return message


def looks(character: Character, picture: bytes | None) -> Message:
    """What the table learns when an NPC is revealed."""
    words = marked_up(character.description)
    made = embed(Colour.CHARACTER, plain(character.name), clip(words, DESCRIPTION))
    return with_portrait(Message(embed=made), character, picture)


def preview(result: NpcPreview) -> Message:
    npc = result.npc
    numbers = ", with the whole sheet" if result.level is Secrecy.OPEN else ""
    buttons = [
        Button("Reveal to the table", RevealNpc(npc.id, result.level, npc.revision), "danger"),
        Button("Edit first", OpenSidesForm(npc.id)),
    ]
    text = f"The table will see this{numbers}, and no secret. A reveal is final."
    return looks(npc, result.picture)._replace(text=text, controls=buttons)


def undescribed(result: Undescribed) -> Message:
    npcs = result.npcs[:ROW]
    text = f"The table has yet to see the description of {listed(bold(each.name) for each in npcs)}."
    buttons = [Button(f"Describe {each.name}", RevealNpc(each.id)) for each in npcs]
    return Message(text, controls=buttons)


def description(result: DescriptionView) -> Message:
    character = result.character
    words = character.description or "None."
    text, buttons, _ = one_part([("", words)], result.part, partial(ReadDescription, character.id))
    return Message(embed=embed(Colour.CHARACTER, plain(character.name), text), controls=buttons)


def secret(result: SecretView) -> Message:
    character = result.character
    text, buttons, _ = one_part(
        [(SECRET, character.secret or "None yet.")], result.part, partial(ReadSecret, character.id)
    )
    buttons.append(Button("Edit", OpenSidesForm(character.id)))
    return Message(embed=embed(Colour.CHARACTER, plain(character.name), text), controls=buttons)


def form(result: SidesForm) -> Form:
    character = result.character
    longest = max(LONGEST_NPC_DESCRIPTION if character.is_npc else LONGEST_DESCRIPTION, len(character.description))
    words = Field("description", "What the table may learn", character.description, longest=longest)
    return Form(f"Edit {character.name}", SaveSides(character.id), [words, secret_field(character.secret)])
