"""A roll that was not understood: where the fault is, and a button for each likely reading."""

import unicodedata
from dataclasses import replace

import discord

from bot.actions.dice.rolls import ChooseReading, UnclearRoll
from bot.engine.buttons import Press, encode
from bot.present.messages import Button, Colour, Message, embed
from bot.present.text import plain
from rules.dice.notation import NotationError
from rules.dice.readings import readings

_PHONE_COLUMNS = 30
_LONGEST_PRESS = 78  # a button's id holds 100 characters, with its campaign's


def unclear(why: UnclearRoll) -> Message:
    """The fault and a button for each reading. Readings too long for a button's id are kept in the footer."""
    text = plain(str(why)) + (f"\n{_caret(why.fault)}" if why.fault else "")
    if not why.readings:
        return Message(text)
    text += "\nDid you mean:"
    if all(map(_fits_a_button, why.readings.values())):
        return Message(text, controls=[Button(dice, press) for dice, press in why.readings.items()])
    listing = embed(Colour.REFERENCE, "").set_footer(text="\n".join(why.readings))
    buttons = [
        Button(dice, replace(press, line=line, dice=""))
        for line, (dice, press) in enumerate(why.readings.items(), 1)
        if isinstance(press, ChooseReading)
    ]
    return Message(text, listing, [each for each in buttons if _fits_a_button(each.press)])


def _fits_a_button(press: Press) -> bool:
    return len(encode(press).encode("utf-16-le")) <= 2 * _LONGEST_PRESS


def reading_of(press: ChooseReading, message: discord.Message | None) -> str:
    """The dice that a pressed button stands for: those in its id, or else its line of the footer."""
    footer = message.embeds[0].footer.text if message and message.embeds else ""
    return press.dice or dict(enumerate((footer or "").split("\n"), 1)).get(press.line, "")


def point_at(fault: NotationError) -> str:
    """A fault in dice that were typed for some other command, with the likely readings to copy."""
    why, texts = readings(fault)
    short = [f"`{text}`" for text in texts if len(text) <= 100 and "`" not in text]
    return f"{plain(why)}\n{_caret(fault)}" + (f"\nDid you mean {' or '.join(short)}?" if short else "")


def _caret(fault: NotationError) -> str:
    """The part of the input that is at fault, over a caret."""
    start = max(0, min(fault.position - _PHONE_COLUMNS // 2, len(fault.text) + 1 - _PHONE_COLUMNS))
    end = start + _PHONE_COLUMNS
    before, after = "…" if start else "", "…" if end < len(fault.text) else ""
    line = before + "".join(map(_one_column, fault.text[start:end])) + after
    caret = " " * (len(before) + fault.position - start) + "^"
    return f"```\n{line}\n{caret}\n```"


def _one_column(character: str) -> str:
    """Something one column wide that cannot close a code block, so that the caret stays under its place."""
    if character == "`":
        return "'"
    if character.isspace():
        return " "
    narrow = (
        character.isprintable()
        and character < "\u2300"  # emoji, and most wide scripts, come later
        and unicodedata.east_asian_width(character) != "W"
        and unicodedata.bidirectional(character) not in ("R", "AL", "AN", "NSM")
    )
    return character if narrow else "?"
