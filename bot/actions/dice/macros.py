"""Saving, listing and deleting macros. They belong to a user, and work everywhere."""

from typing import NamedTuple

from bot.actions.dice.rolls import saved_macros
from bot.actions.paging import Paged, paged
from bot.engine.buttons import Press
from bot.engine.results import Confirm, Confirmed
from bot.engine.table import Table
from bot.store import personal
from rules.core import Refusal
from rules.dice.notation import Expression, NotationError, parse
from rules.text.cleaning import one_line, tidy
from rules.text.names import fold, just_names

MOST_MACROS = 100
PAGE = 10


class Macros(NamedTuple):
    page: Paged[tuple[str, str]]  # names and their dice


def save_macro(table: Table, name: str, wanted: Expression) -> None:
    """Save a roll under a name, in which any other macros are already written out."""
    name, saved = tidy(name, "macro's name"), saved_macros(table)
    earlier = next((text for other, text in saved.items() if fold(other) == fold(name)), None)
    if earlier is None:
        _check_name(name)
        if len(saved) >= MOST_MACROS:
            raise Refusal(f"You can keep at most {MOST_MACROS} macros. Delete one first.")
    text = one_line(wanted.for_keeping())
    personal.save_macro(table.db, table.user, name, text)
    table.whisper(f"Saved {name} as {text}." + (f" It was {earlier}." if earlier else ""))


def _check_name(name: str) -> None:
    try:
        parse(name)
    except NotationError:
        if not name[0].isalpha() or not name[-1].isalnum():
            raise Refusal("A macro's name starts with a letter and ends with a letter or a digit.") from None
    else:
        raise Refusal(f"{name} is a roll already. Choose a name that is not dice notation.")


def list_macros(table: Table, page: int = 0) -> Macros:
    saved = list(saved_macros(table).items())
    return Macros(paged(page, PAGE, lambda most, skip: saved[skip : skip + most]))


def delete_macro(table: Table, typed: str) -> Confirm | None:
    """Delete a macro by its whole name. Given only the start of one, ask first."""
    saved = saved_macros(table)
    name = just_names("macro", saved).find(typed)
    if fold(name) != fold(typed):
        question = f"You have no macro called {one_line(typed)}. Delete {name}, which is {saved[name]}?"
        return Confirm(question, f"Delete {name}", DeleteMacro(name))
    personal.delete_macro(table.db, table.user, name)
    table.whisper(f"Deleted {name}. It was {saved[name]}")
    return None


class ListMacros(Press, name="macros"):
    page: int = 0

    def act(self, table: Table) -> object:
        return list_macros(table, self.page)


class DeleteMacro(Press, name="delete macro"):
    macro: str

    def act(self, table: Table) -> object:
        if self.macro not in saved_macros(table):
            raise Refusal(f"{self.macro} has been deleted already.")
        return delete_macro(table, self.macro) or Confirmed()
