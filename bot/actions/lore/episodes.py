"""Taking the first episode: its pages, NPCs and items become the player's own, all unseen."""

from bot.actions.characters import creation
from bot.actions.lore import pages, writing
from bot.actions.lore.pages import LINK, PageView
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.state import Brief, Character, Invention, LorePage, Secrecy
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.core import Refusal
from rules.episodes.episode import Piece, first_episode
from rules.game import Plan
from rules.sheet import Kind
from rules.text.wording import counted


def take(table: Table) -> PageView:
    """Give the player the first episode, and show its guide. If they have it already, only show the guide."""
    episode = first_episode(table.campaign.ruleset)
    if episode is None:
        raise Refusal(f"The first episode has no numbers for {table.game.name}.")
    title = episode.pages[0].name
    same_title = (each for _, each in table.entities.names(LorePage, table.me.id, starting=title, most=25))
    if own := [each for each in table.entities.among(LorePage, same_title) if each.owner == table.user]:
        return pages.show(table, own[0].id)
    writing.check_room(table, len(episode.pages))
    creation.check_room(table, len(episode.npcs))
    names = {each.name: writing.free_name(table, each.name) for each in episode.pages}
    for each in episode.npcs:
        names[each.name] = lookup.free_name(table, each.name)
    guide, *_ = [table.save(_page(table, _renamed(each, names))) for each in episode.pages]
    for each in episode.npcs:
        table.save(_npc(table, _renamed(each, names)))
    for each in episode.items:
        if not table.entities.called(Invention, table.user, each.name):
            table.save(Invention(id=new_id(), name=each.name, stats="", author=table.user, description=each.text))
    for aspect in episode.aspects:
        table.save(Brief(id=new_id(), name=names[aspect.name], owner=table.user, pitch=aspect.text, text=aspect.secret))
    news = (
        f"You take {title}: {counted(len(episode.pages), 'page')} and {counted(len(episode.npcs), 'NPC')}, all unseen."
    )
    table.whisper(news)
    return pages.after(table, guide, news)


def _renamed(piece: Piece, names: dict[str, str]) -> Piece:
    """A piece under the name that was free for it, and with its links to match."""
    secret = LINK.sub(lambda link: f"[[{names[link[1]]}]]", piece.secret)
    return piece._replace(name=names[piece.name], secret=secret)


def _page(table: Table, piece: Piece) -> LorePage:
    return LorePage(
        id=new_id(), name=piece.name, owner=table.user, text=piece.text, secret=piece.secret, year=piece.year
    )


def _npc(table: Table, piece: Piece) -> Character:
    return Character(
        id=new_id(),
        name=piece.name,
        owner=table.user,
        secrecy=Secrecy.UNSEEN,
        description=piece.text,
        secret=piece.secret,
        sheet=table.game.builds.make(Plan(Kind.NPC, piece.picks, table.settings, granted=True)),
    )


class TakeEpisode(Press, name="take episode"):
    def act(self, table: Table) -> object:
        return take(table)
