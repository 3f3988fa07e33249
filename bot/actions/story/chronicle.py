"""The chronicle: a campaign's story without its dice and bids, to page through, search or download."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.actions.paging import Paged, paged
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.state import Character, Happening, Journey, LorePage
from bot.engine.table import Table
from bot.engine.visibility import as_seen, page_as_seen
from rules.core import Refusal
from rules.text.cleaning import one_line
from rules.text.names import fold

PAGE = 12
LONGEST_SEARCH = 40  # it travels in the id of the button for the next page


class StoryPage(NamedTuple):
    page: Paged[Happening]  # newest first
    asked: "ReadStory"
    last_ended: int  # the game session that Previously would tell
    has_time_machine: bool


class WholeStory(NamedTuple):
    """All that the episode guide is written from."""

    campaign: str
    happenings: list[Happening]
    journeys: list[Journey]
    npcs: list[Character]  # those that the reader knows, and that have words for them to read
    pages: list[LorePage]  # the reader's own first, and then the others that they know


def read(table: Table, page: int = 0, session: int = -1, named: Named = "", words: str = "") -> StoryPage:
    """A page of what the actor may read, counted back from the latest. A session of -1 stands for all."""
    if session > table.episode:
        raise Refusal(f"The latest game session is number {table.session.number}.")
    character = lookup.find(table, named).id if named else 0
    words, entities = one_line(words)[:LONGEST_SEARCH], table.entities
    if words or character:
        filters = [Happening.word_for_character(character)] if character else []
        filters += [Happening.word_for_session(session)] if session >= 0 else []
        found = paged(page, PAGE, partial(entities.search, Happening, table.user, " ".join([*filters, words])))
    else:
        owner = session if session >= 0 else None
        found = paged(page, PAGE, partial(entities.latest, Happening, table.user, owner=owner))
    asked = ReadStory(found.number, session, character, words=words)
    return StoryPage(found, asked, table.episode - 1, table.game.has_traveller)


def whole(table: Table) -> WholeStory:
    """All that the actor may read, oldest first."""
    happenings = table.entities.latest(Happening, table.user, most=-1)[::-1]
    pages = [page_as_seen(each, table.user) for each in table.entities.latest(LorePage, table.user, most=-1)]
    pages.sort(key=lambda each: (each.owner != table.user, fold(each.name)))
    known = [as_seen(each, table.user) for each in table.entities.latest(Character, table.user, most=-1)]
    npcs = [npc for npc in known if npc.is_npc and (npc.description or npc.secret)]
    npcs.sort(key=lambda each: fold(each.name))
    return WholeStory(table.campaign.name, happenings, table.entities.all(Journey), npcs, pages)


class ReadStory(Press, name="story"):
    page: int = 0
    session: int = -1
    character: int = 0
    part: int = 0  # a page of long sentences takes several messages, which are also counted back
    words: str = ""

    def act(self, table: Table) -> object:
        shown = read(table, self.page, self.session, self.character, self.words)
        return shown._replace(asked=replace(shown.asked, part=self.part))


class DownloadGuide(Press, name="episode guide"):
    """Handled in `cogs/story.py`, as the guide is written in a worker process."""
