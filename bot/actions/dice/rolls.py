"""Rolling dice, and the macros that stand for them. None of it needs a campaign."""

import re
from typing import NamedTuple

from bot.actions.dice import secrets
from bot.actions.dice.secrets import Kept, Secret, Visibility
from bot.engine.buttons import Press
from bot.engine.state import KeptRoll, Player
from bot.engine.table import Table, Undo
from bot.store import personal
from rules.core import Recorded, Refusal
from rules.dice.notation import Expression, NotationError, parse
from rules.dice.rolling import Roll, roll
from rules.text.names import Names, fold, one_line, tidy

MOST_MACROS = 100
PAGE = 10


class PublicRoll(NamedTuple):
    roll: Roll
    player: str = ""  # Discord names whoever typed a command, but not whoever pressed a button


class Macros(NamedTuple):
    macros: list[tuple[str, str]]
    page: int
    more: bool


def expression(table: Table, text: str) -> Expression:
    """Notation, or a macro with anything added: `bow + 2`. No macro's name is notation, so the two never compete."""
    try:
        return parse(text)
    except NotationError as fault:
        repeat, typed = re.fullmatch(r"\s*([0-9]+(?:[x×] |#))?\s*(.*)", text, re.DOTALL).groups("")  # type: ignore[union-attr]
        saved = personal.macros(table.db, table.user)
        ends = [match.start() for match in re.finditer(r"(?!\w)", typed[:80])]
        names = Names("macro", {name: name for name in saved})
        end = next((end for end in reversed(ends) if names.starting(typed[:end])), None)
        if end is None and saved and re.fullmatch(r"[^\W\d][^\d]*", typed):
            return parse(repeat + _expanded(names.find(typed), saved, ""))
        if end is None:
            raise fault from None
        return parse(repeat + _expanded(names.find(typed[:end]), saved, typed[end:]))


def _expanded(name: str, saved: dict[str, str], added: str) -> str:
    macro, added = parse(saved[name]), added.strip()
    repeat, root = f"{macro.repeat}x " if macro.repeat > 1 else "", str(macro.root)
    # What is added acts on the whole macro: `bow * 2` doubles all of it.
    loose = re.match(r"[*/%x×](?![^\W\d])", added) or (added and re.search(r"[=<>] ", root))
    text = f"{repeat}{f'({root})' if loose else root} {added}"
    return text if parse(text).comment else f"{text} # {macro.comment or name}"


def record(table: Table, rolled: Roll) -> None:
    """A public roll is journalled after its reply, and only for a player of a campaign."""
    if table.has_campaign and (me := table.entities.get(Player, table.user)) and not me.gone:
        table.undo = Undo.FINAL
        table.announce(f"{me} rolls {secrets.totals(rolled)}")


def roll_secretly(table: Table, text: str, visibility: Visibility) -> Secret:
    wanted, dice = expression(table, text), Recorded(table)
    rolled = roll(wanted, dice)
    secret = secrets.hide(table, visibility, Kept(roll=KeptRoll(as_typed(wanted), tuple(dice.faces))), "a roll")
    if table.opened:
        table.record(f"{table.actor} rolls {secrets.totals(rolled)}", secrets.readers_of(table, visibility))
    return secret


def as_typed(wanted: Expression) -> str:
    """Text that parses back to this expression, comment and all."""
    text = f"{wanted} # {wanted.comment}" if wanted.comment else str(wanted)
    try:
        return text if parse(text).root == wanted.root else str(wanted)
    except NotationError:  # too long once it is written out
        return str(wanted)


def save_macro(table: Table, name: str, dice: str) -> None:
    name, saved = tidy(name, "macro's name"), personal.macros(table.db, table.user)
    try:
        parse(name)
    except NotationError:
        if not name[0].isalpha() or not name[-1].isalnum():
            raise Refusal("A macro's name starts with a letter and ends with a letter or a digit.") from None
    else:
        raise Refusal(f"{name} is a roll already. Choose a name that is not dice notation.")
    earlier = next((text for other, text in saved.items() if fold(other) == fold(name)), None)
    if earlier is None and len(saved) >= MOST_MACROS:
        raise Refusal(f"You can keep at most {MOST_MACROS} macros. Delete one first.")
    text = one_line(as_typed(expression(table, dice)))
    personal.save_macro(table.db, table.user, name, text)
    table.whisper(f"Saved {name} as {text}." + (f" It was {earlier}." if earlier else ""))


def list_macros(table: Table, page: int = 0) -> Macros:
    saved, start = list(personal.macros(table.db, table.user).items()), max(0, page) * PAGE
    return Macros(saved[start : start + PAGE], max(0, page), len(saved) > start + PAGE)


def delete_macro(table: Table, name: str) -> None:
    saved = personal.macros(table.db, table.user)
    name = Names("macro", {each: each for each in saved}).find(name)
    personal.delete_macro(table.db, table.user, name)
    table.whisper(f"Deleted {name}. It was {saved[name]}")


class RollAgain(Press, name="again"):
    """Handled in `cogs/dice.py`, as a public roll does not wait for the store."""

    dice: str


class ListMacros(Press, name="macros"):
    page: int = 0

    def act(self, table: Table) -> object:
        return list_macros(table, self.page)
