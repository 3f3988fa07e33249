"""What readers write under a revealed page, and their edits to that."""

from typing import NamedTuple

from bot.actions.lore import pages
from bot.actions.lore.pages import PageView
from bot.engine.buttons import Press
from bot.engine.state import Addition, LorePage
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, knows_page
from bot.store.entities import new_id
from rules.core import Refusal
from rules.text.cleaning import one_line, tidy_lines

MOST_ADDITIONS, MOST_ADDITIONS_EACH = 50, 20  # to one page, by all its readers and by each
LONGEST_ADDITION = 1000


class AdditionForm(NamedTuple):
    page: LorePage
    old: Addition | None = None


def addition_form(table: Table, page: int, addition: int = 0) -> AdditionForm:
    """A page, with the player's addition of this id if there is one. If not, the page must have room for another."""
    found, me = pages.find(table, page), table.me
    own = [each for each in found.additions if each.author == me.id]
    old = next((each for each in own if addition and each.id == addition), None)
    if not old and len(own) >= MOST_ADDITIONS_EACH:
        raise Refusal(f"You can add to one page at most {MOST_ADDITIONS_EACH} times. Start another with /lore add.")
    if not old and len(found.additions) >= MOST_ADDITIONS:
        raise Refusal(f"A page can have at most {MOST_ADDITIONS} additions. Start another with /lore add.")
    return AdditionForm(found, old)


def add_to(table: Table, page: int, text: str, addition: int = 0) -> PageView:
    """Write under a page, for all who can read it. Given one of the player's additions, replace or remove that."""
    found, old = addition_form(table, page, addition)
    if old and not text.strip():
        additions = tuple(each for each in found.additions if each != old)
        line, news = f"removes an addition from the page {found.name}.", "Removed."
    else:
        new = Addition(table.user, tidy_lines(text, "addition", LONGEST_ADDITION), old.id if old else new_id())
        additions = tuple(new if each == old else each for each in found.additions) if old else (*found.additions, new)
        line = f"{'edits an addition' if old else 'adds'} to the page {found.name}: {one_line(text)}"
        news = f"{'Saved' if old else 'Added'}, for all who can read this page."
    saved = table.save(found.but(additions=additions))
    table.record(f"{table.me} {line}", EVERYONE if knows_page(found, EVERYONE) else {table.user, *found.holders})
    return pages.after(table, saved, news, replaces=True)


class OpenAdditionForm(Press, name="addition form"):
    page: int

    def act(self, table: Table) -> object:
        return addition_form(table, self.page)


class EditAddition(Press, name="edit addition", menu="addition"):
    page: int
    addition: int = 0

    def act(self, table: Table) -> object:
        return addition_form(table, self.page, self.addition)


class AddToPage(Press, name="add to page"):
    page: int
    addition: int = 0
    text: str = ""

    def act(self, table: Table) -> object:
        return add_to(table, self.page, self.text, self.addition)
