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
from rules.text.names import one_line, tidy_lines

MOST_ADDITIONS, MOST_ADDITIONS_EACH = 50, 20  # to one page, by all its readers and by each
LONGEST_ADDITION = 1000


class AdditionForm(NamedTuple):
    page: LorePage
    old: Addition | None = None


def addition_form(table: Table, page: int, addition: int = 0) -> AdditionForm:
    old = _own_addition(table, page, addition)
    return AdditionForm(pages.find(table, page) if old else _open_to_additions(table, page), old)


def add_to(table: Table, page: int, text: str, addition: int = 0) -> PageView:
    """Write under a page, for all who can read it. Given one of the player's additions, replace or remove that."""
    old = _own_addition(table, page, addition)
    found = pages.find(table, page) if old else _open_to_additions(table, page)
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
    return pages.view(table, saved, table.user)._replace(news=news, replaces=True)


def _own_addition(table: Table, page: int, addition: int) -> Addition | None:
    own = (each for each in pages.find(table, page).additions if each.author == table.me.id)
    return next((each for each in own if addition and each.id == addition), None)


def _open_to_additions(table: Table, page: int) -> LorePage:
    found = pages.find(table, page)
    if sum(each.author == table.me.id for each in found.additions) >= MOST_ADDITIONS_EACH:
        raise Refusal(f"You can add to one page at most {MOST_ADDITIONS_EACH} times. Start another with /lore add.")
    if len(found.additions) >= MOST_ADDITIONS:
        raise Refusal(f"A page can have at most {MOST_ADDITIONS} additions. Start another with /lore add.")
    return found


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
