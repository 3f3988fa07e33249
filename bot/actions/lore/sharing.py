"""Revealing a page after a preview, giving one to another World, and taking over an abandoned one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.lore import pages
from bot.actions.lore.pages import PageView, unlinked
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.state import Beat, LorePage, Player
from bot.engine.table import Table
from bot.engine.undo_terms import UndoBy
from bot.engine.visibility import EVERYONE, knows_page
from bot.store.entities import new_id
from rules.core import Refusal
from rules.text.cleaning import opening
from rules.text.wording import listed

RECALLED = 160  # characters of a revealed page that the chronicle keeps


class PagePreview(NamedTuple):
    """What the table would see, and the players who cannot read it yet."""

    view: PageView
    players: list[Player]
    changed: bool = False
    sets_scene: bool = False  # a scene has just been set from it


class PageRevealed(NamedTuple):
    """A page that the whole table can now read."""

    view: PageView  # the table's
    by: Player
    own: PageView  # the holder's, who still needs the secret
    is_the_scene: bool  # this channel's scene was set from it, so that card has its text


class PageHanded(NamedTuple):
    """A page that some players can now read. The table is told no more than that."""

    page: LorePage
    by: Player
    to: list[Player]
    own: PageView | None  # None if it was given away


class Recipients(NamedTuple):
    """Asks whom to give a page to."""

    page: LorePage
    players: list[Player]


def preview(table: Table, page: int, part: int = 0) -> PagePreview:
    found = pages.held(table, page)
    players = [each for each in table.players if not knows_page(found, each.id)]
    return PagePreview(pages.view(table, found, EVERYONE)._replace(part=part), players)


def reveal(
    table: Table, page: int, revision: int, users: Sequence[int] = ()
) -> PageRevealed | PageHanded | PagePreview:
    """Reveal a page to these players, or else to the table, if it is still as it was previewed."""
    found = pages.held(table, page)
    if knows_page(found, EVERYONE):
        raise Refusal(f"The table can read {found.name} already.")
    if found.revision != revision:
        return preview(table, page)._replace(changed=True)
    table.final("A reveal is final, as nobody can forget what they have read.")
    if not users:
        shown = table.save(found.but(shown_to=None))
        table.announce(f"{table.me} reveals the page {found.name}.")
        _learned(table, shown.name, shown, EVERYONE)
        scene = table.scene_in(table.seat.channel)
        public, own = pages.view(table, shown, EVERYONE), pages.view(table, shown, table.user)
        return PageRevealed(public, table.me, own, is_the_scene=scene is not None and scene.page == shown.id)
    chosen = [table.player(user) for user in dict.fromkeys(users)]
    shown = table.save(found.but(shown_to=tuple(dict.fromkeys((*(found.shown_to or ()), *users)))))
    readers, names = [table.user, *users], listed(map(str, chosen))
    table.record(f"{table.me} reveals the page {found.name} to {names}.", readers)
    _learned(table, f"{shown.name}, shown only to {names}", shown, readers)
    return PageHanded(shown, table.me, chosen, own=pages.view(table, shown, table.user))


def _learned(table: Table, what: str, page: LorePage, readers: list[int] | None) -> None:
    """Put a reveal in the story. It quotes the page, so it is erased with the player who holds that."""
    quoted = opening(unlinked(page.text), RECALLED)
    sentence = f"{what}: {quoted}" if quoted else what
    table.chronicle(Beat.LEARNED, sentence, readers, author=page.owner)


def give(table: Table, page: int, user: int = 0) -> PageHanded | Recipients:
    """Hand a page over, secret and all. With nobody named, ask to whom."""
    found = pages.owned(table, page)
    others = [each for each in table.players if each.id != table.user]
    if not others:
        raise Refusal("Nobody else has joined yet. They can, with /campaign join.")
    if not user:
        return Recipients(found, others)
    if user == table.user:
        raise Refusal(f"You hold {found.name} already.")
    recipient = table.player(user)
    table.undo.by = UndoBy.ACTOR
    given = table.save(found.but(owner=user))
    table.record(f"{table.me} gives the page {found.name} to {recipient}.", [table.user, user])
    return PageHanded(given, table.me, [recipient], own=None)


def take_over(table: Table, page: int) -> PageView:
    """Hold the page of a player who has left. Its secret stays theirs, as an unseen page that waits for them."""
    require(table, Permission.TAKE_OVER_PAGE)
    found = pages.find(table, page)
    if not pages.is_abandoned(table, found):
        raise Refusal(f"{found.name} is held by {table.tag(found.owner)}, who has not left.")
    if found.secret:
        table.save(LorePage(id=new_id(), name=found.name, owner=found.owner, secret=found.secret))
    shown_to = None if knows_page(found, EVERYONE) else tuple(dict.fromkeys((*(found.shown_to or ()), found.owner)))
    taken = table.save(found.but(owner=table.me.id, secret="", shown_to=shown_to))
    readers = EVERYONE if knows_page(found, EVERYONE) else [table.user, found.owner]
    table.record(f"{table.me} takes over the page {found.name} from {table.tag(found.owner)}.", readers)
    news = "You hold this page now. Any secret that it had stays with the player who left."
    return pages.after(table, taken, news, replaces=True)


class TakeOverPage(Press, name="take over page"):
    page: int

    def act(self, table: Table) -> object:
        return take_over(table, self.page)


class PreviewPage(Press, name="preview page"):
    page: int
    part: int = 0

    def act(self, table: Table) -> object:
        return preview(table, self.page, self.part)


class RevealPage(Press, name="reveal page"):
    page: int
    revision: int

    def act(self, table: Table) -> object:
        return reveal(table, self.page, self.revision)


class RevealPageTo(Press, name="reveal page to", menu="players"):
    page: int
    revision: int
    players: tuple[int, ...] = ()

    def act(self, table: Table) -> object:
        if not self.players:
            raise Refusal("Choose at least one player.")
        return reveal(table, self.page, self.revision, self.players)


class GivePage(Press, name="give page", menu="player"):
    page: int
    player: int = 0

    def act(self, table: Table) -> object:
        return give(table, self.page, self.player)
