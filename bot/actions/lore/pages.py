"""Finding and reading lore pages."""

import re
from functools import partial
from typing import NamedTuple

from bot.actions.lore import pictures
from bot.actions.paging import Paged, paged
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, holds, may
from bot.engine.state import Character, LorePage, Player
from bot.engine.suggestions import MOST_SUGGESTIONS
from bot.engine.table import Table
from bot.engine.tags import untagged
from bot.engine.visibility import Viewer, knows_page, page_as_seen
from rules.core import Refusal
from rules.episodes.episode import first_episode
from rules.text.cleaning import LONGEST_NAME, one_line
from rules.text.names import Names, fold

LISTED = 10
LONGEST_SEARCH = 60  # it travels in the id of the button for the next page
MOST_LINKS = 25
LINK = re.compile(rf"\[\[([^\[\]\n]{{1,{LONGEST_NAME}}})\]\]")  # [[The Causeway]]


class Link(NamedTuple):
    name: str
    id: int
    is_character: bool


class PageView(NamedTuple):
    """A page, holding only what its viewer may read."""

    page: LorePage
    viewer: Viewer
    names: dict[int, str]  # of the players that it mentions
    picture: bytes | None
    links: list[Link]
    can_set_scene: bool
    can_take_over: bool
    part: int = 0  # a long page takes several messages
    news: str = ""
    replaces: bool = False


class Contents(NamedTuple):
    """One screen of /lore list."""

    listed: Paged[LorePage]
    search: str
    offers_episode: bool


def find(table: Table, named: Named) -> LorePage:
    """A page that the player may read: by its id, its name, the start of its name, or words that only it has."""
    page = table.entities.get(LorePage, _id_of(table, named) if isinstance(named, str) else named)
    if page is None or not knows_page(page, table.user):
        raise Refusal("That page has been deleted, or is not for you. /lore list shows those that you can read.")
    return page


def _id_of(table: Table, typed: str) -> int:
    stem = lookup.unlabelled(typed)
    labels = lookup.labelled(starting(table, stem) or holding(table, stem))
    names = Names("page", labels)
    if labels and not names.starting(stem):
        named = [page for name, page in labels.items() if fold(stem) in fold(name)] or list(labels.values())
        if len(named) > 1:
            raise Refusal(f"Several pages have “{one_line(typed)[:LONGEST_NAME]}”. /lore list with search shows them.")
        return named[0]
    if not labels:  # perhaps a typo: compare it with the names that begin alike
        alike = table.entities.names(LorePage, table.user, starting=stem[:2], most=200)
        if not alike:
            raise Refusal(f"There is no page called “{one_line(typed)[:LONGEST_NAME]}”. /lore list shows them all.")
        names = Names("page", lookup.labelled(alike))
    return names.find(typed)


def starting(table: Table, typed: str) -> list[tuple[str, int]]:
    """The names and ids of the first few pages whose names start so."""
    return table.entities.names(LorePage, table.user, starting=typed, most=MOST_SUGGESTIONS)


def holding(table: Table, words: str) -> list[tuple[str, int]]:
    """The names and ids of the latest few pages that have these words."""
    return table.entities.names_with(LorePage, table.user, words, most=MOST_SUGGESTIONS)


def called(table: Table, name: str) -> int | None:
    """The id of the page of just this name, if the player knows of one."""
    return table.entities.called(LorePage, table.user, name)


def held(table: Table, named: Named) -> LorePage:
    """`find`, refusing a page that the player does not hold."""
    page = find(table, named)
    if not holds(table.me.id, page):
        raise Refusal(f"{page.name} is held by {table.tag(page.owner)}. You can add to it, with its Add button.")
    return page


def owned(table: Table, named: Named) -> LorePage:
    """`held`, refusing a page that the player has only through an Aspect."""
    page = held(table, named)
    if page.owner != table.user:
        raise Refusal(f"{page.name} is yours only while you play its Aspect. Ask {table.tag(page.owner)}.")
    return page


def show(table: Table, named: Named, part: int = 0) -> PageView:
    return view(table, find(table, named), table.user)._replace(part=part)


def after(table: Table, page: LorePage, news: str, replaces: bool = False) -> PageView:
    """The actor's view of a page that they have just changed, under the news of that."""
    return view(table, page, table.user)._replace(news=news, replaces=replaces)


def view(table: Table, page: LorePage, viewer: Viewer) -> PageView:
    """A page as this viewer may see it. Only the actor's own view has links."""
    page = page_as_seen(page, viewer)
    mentioned = {page.owner, *(page.shown_to or ()), *(each.author for each in page.additions)}
    names = {user: untagged(table.tag(user)) for user in mentioned}
    own_view = viewer == table.user
    linked = links(table, page) if own_view else []
    can_set_scene = own_view and may(table, Permission.SCENE)
    can_take_over = own_view and is_abandoned(table, page) and may(table, Permission.TAKE_OVER_PAGE)
    return PageView(page, viewer, names, pictures.of(table, page.id), linked, can_set_scene, can_take_over)


def is_abandoned(table: Table, page: LorePage) -> bool:
    """Whether the player who holds a page has left the campaign."""
    owner = table.entities.get(Player, page.owner)
    return owner is None or owner.gone


def unlinked(text: str) -> str:
    """A text with its [[links]] as plain names."""
    return LINK.sub(r"\1", text)


def links(table: Table, page: LorePage) -> list[Link]:
    """The pages and characters that a page names in double brackets, as far as the player knows of them."""
    found = []
    for name in _names_in(page):
        if character := table.entities.called(Character, table.user, name):
            found.append(Link(name, character, is_character=True))
        elif other := called(table, name):
            found.append(Link(name, other, is_character=False))
    return found


def unwritten(view: PageView) -> list[str]:
    """The names in a page's double brackets that lead nowhere yet."""
    linked = {fold(each.name) for each in view.links}
    return [name for name in _names_in(view.page) if fold(name) not in linked and name.strip()]


def _names_in(page: LorePage) -> list[str]:
    names = {fold(name): name for name in LINK.findall(f"{page.text}\n{page.secret}")}
    return list(names.values())[:MOST_LINKS]


def contents(table: Table, search: str = "", number: int = 0) -> Contents:
    """All pages in alphabetical order or, for a search, the latest first."""
    entities, search = table.entities, one_line(search)[:LONGEST_SEARCH]
    if search:
        listed = paged(number, LISTED, partial(entities.search, LorePage, table.user, search))
    else:
        listed = paged(number, LISTED, partial(entities.alphabetical, LorePage, table.user))
    listed = listed._replace(items=[page_as_seen(each, table.user) for each in listed.items])
    episode = None if search or listed.number else first_episode(table.campaign.ruleset)
    return Contents(listed, search, offers_episode=episode is not None and not called(table, episode.pages[0].name))


class OpenPage(Press, name="lore page", menu="page"):
    page: int = 0

    def act(self, table: Table) -> object:
        return show(table, self.page)


class ReadOn(Press, name="read on"):
    page: int
    part: int

    def act(self, table: Table) -> object:
        return show(table, self.page, self.part)._replace(replaces=True)


class ListLore(Press, name="lore list"):
    number: int = 0
    search: str = ""

    def act(self, table: Table) -> object:
        return contents(table, self.search, self.number)
