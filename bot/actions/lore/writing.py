"""Writing lore: new pages, edits, pictures and deleting."""

from itertools import count
from typing import NamedTuple

from bot.actions.lore import pages, pictures
from bot.actions.lore.pages import PageView
from bot.engine import references
from bot.engine.buttons import Press
from bot.engine.permissions import holds
from bot.engine.results import Confirm, Confirmed
from bot.engine.state import LONGEST_SIDE, LorePage
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.core import Refusal
from rules.text.cleaning import LONGEST_NAME, one_line, tidy, tidy_lines

MOST_PAGES = 10_000  # for each player, so that a refusal says nothing of anyone else's


class PageForm(NamedTuple):
    page: LorePage | None
    name: str = ""


class PictureForm(NamedTuple):
    page: LorePage


def side(text: str, what: str) -> str:
    """One side of a page or a character, which may be empty."""
    return tidy_lines(text, what, LONGEST_SIDE, optional=True)


def add(table: Table, name: str, text: str = "", secret: str = "", picture: bytes | None = None) -> PageView | PageForm:
    """Write a page, or open the form for one.

    With no words, the name of a page that the player holds means that page: to edit it, or to give it a picture.
    """
    name = tidy(name)
    if not (text or secret):
        same = table.entities.get(LorePage, pages.called(table, name) or 0)
        if same and holds(table.user, same):
            return set_picture(table, same.id, picture) if picture else form(table, same.id)
        if not picture:
            return form(table, name=name)
    return _create(table, name, text, secret, picture)


def form(table: Table, page: int = 0, name: str = "") -> PageForm:
    if page:
        return PageForm(pages.held(table, page))
    check_room(table, 1)
    return PageForm(None, name)


def submit(table: Table, page: int, name: str, text: str, secret: str) -> PageView:
    """Save a form. If its page has gone or changed hands meanwhile, the words become a new page."""
    old = table.entities.get(LorePage, page)
    if old is None or not holds(table.me.id, old):
        return _create(table, one_line(name) or "Untitled", text, secret)
    wanted = tidy(one_line(name) or old.name)
    name = wanted if wanted == old.name else free_name(table, wanted, but=old.id)
    saved = table.save(old.but(name=name, text=side(text, "text"), secret=side(secret, "secret")))
    table.whisper(f"You edit the page {name}.")
    return pages.after(table, saved, f"Saved.{_renamed(wanted, name)}", replaces=True)


def _create(table: Table, wanted: str, text: str, secret: str, picture: bytes | None = None) -> PageView:
    check_room(table, 1)
    name = free_name(table, tidy(wanted))
    sides = {"text": side(text, "text"), "secret": side(secret, "secret")}
    page = table.save(LorePage(id=new_id(), name=name, owner=table.user, **sides))
    if picture:
        pictures.keep(table, page.id, picture)
    table.whisper(f"You write the page {name}.")
    return pages.after(table, page, f"Saved. Only you can see it, until you reveal it.{_renamed(wanted, name)}")


def check_room(table: Table, more: int) -> None:
    if table.entities.count(LorePage, table.me.id) + more > MOST_PAGES:
        raise Refusal(f"A player can hold at most {MOST_PAGES:,} pages in a campaign. Delete some first.")


def free_name(table: Table, name: str, but: int = 0) -> str:
    """The name, numbered if another page that the player can read has it. Pages that they cannot read do not count."""
    if pages.called(table, name) in (None, but):
        return name
    stem = name[: LONGEST_NAME - 6].strip()
    taken = {other for other, page in table.entities.names(LorePage, table.user, starting=stem) if page != but}
    untaken = (numbered for number in count(2) if (numbered := f"{stem} {number}") not in taken)
    return next(each for each in untaken if pages.called(table, each) in (None, but))  # in any spelling


def _renamed(wanted: str, name: str) -> str:
    return "" if name == wanted else f" There is a page called {wanted} already, so this one is {name}."


def set_picture(table: Table, page: int, picture: bytes | None) -> PageView:
    """Give a page a picture or, with none, remove the one that it has."""
    saved = table.save(pages.held(table, page))  # a new revision, so that an earlier preview no longer counts
    if picture:
        pictures.keep(table, saved.id, picture)
    else:
        pictures.remove(table, saved.id)
    news = f"The page {saved.name} has {'a new' if picture else 'no'} picture."
    table.whisper(news)
    return pages.after(table, saved, news, replaces=True)


def delete(table: Table, page: int, sure: bool = False) -> Confirm | Confirmed:
    found = pages.owned(table, page)
    if not sure:
        also = ", with what others have added to it" if found.additions else ""
        return Confirm(f"Delete the page {found.name}{also}?", "Delete it", DeletePage(found.id, sure=True))
    references.delete(table.entities, found)
    table.whisper(f"You delete the page {found.name}.")
    return Confirmed()


class OpenPageForm(Press, name="page form"):
    page: int = 0
    name: str = ""  # for a new page

    def act(self, table: Table) -> object:
        return form(table, self.page, self.name)


class SavePage(Press, name="save page"):
    page: int = 0
    name: str = ""
    text: str = ""
    secret: str = ""

    def act(self, table: Table) -> object:
        return submit(table, self.page, self.name, self.text, self.secret)


class OpenPictureForm(Press, name="picture form"):
    page: int

    def act(self, table: Table) -> object:
        return PictureForm(pages.held(table, self.page))


class SavePicture(Press, name="save picture"):
    """Handled in `cogs/lore.py`, as the upload is fetched and shrunk first."""

    page: int


class DeletePage(Press, name="delete page"):
    page: int
    sure: bool = False

    def act(self, table: Table) -> object:
        return delete(table, self.page, self.sure)
