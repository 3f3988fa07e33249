"""/character list: the characters that a player knows of, and their drafts."""

from functools import partial
from typing import NamedTuple

from bot.actions.paging import Paged, paged
from bot.engine.buttons import Press
from bot.engine.state import Character, Draft
from bot.engine.table import Table
from bot.engine.tags import untagged

PAGE = 20


class Roster(NamedTuple):
    """A page of /character list."""

    page: Paged[Character]
    owners: dict[int, str]  # their players' names
    drafts: list[Draft]
    put_away: bool  # this is the list of NPCs that are put away
    any_put_away: bool


def roster(table: Table, number: int = 0, put_away: bool = False) -> Roster:
    page = paged(number, PAGE, partial(table.entities.alphabetical, Character, table.user, put_away=put_away))
    owners = {each.owner: untagged(table.tag(each.owner)) for each in page.items}
    any_put_away = bool(table.entities.names(Character, table.user, most=1, put_away=True))
    return Roster(page, owners, table.entities.owned_by(Draft, table.user), put_away, any_put_away)


class ListCharacters(Press, name="roster"):
    page: int = 0
    put_away: bool = False

    def act(self, table: Table) -> object:
        return roster(table, self.page, self.put_away)
