"""The time machine: its stores, which belong to no persona and so outlast them all, and its travel log."""

from functools import partial
from typing import NamedTuple

from bot.actions.paging import Paged, paged
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.state import Journey, Stores
from bot.engine.table import Table
from rules.core import Refusal
from rules.sheet import Item
from rules.text.names import Names, fold, without_the

NAME = "Time machine"  # as /item and /sheet take it, in place of a character's
MOST_STORED = 100
LOG_PAGE = 10


class TimeMachine(NamedTuple):
    items: tuple[Item, ...]
    log: Paged[Journey]  # newest first


def is_meant(table: Table, named: Named) -> bool:
    """Whether a name stands for the time machine. A character who has that very name comes first."""
    spelt_so = isinstance(named, str) and without_the(named) == fold(NAME)
    return spelt_so and table.game.has_traveller and not lookup.taken(table, str(named))


def show(table: Table, page: int = 0) -> TimeMachine:
    return TimeMachine(_stores(table).items, paged(page, LOG_PAGE, partial(table.entities.latest, Journey, table.user)))


def stored(table: Table) -> Names[Item]:
    """What the time machine holds, by name."""
    return Names("item in the time machine", {item.name: item for item in _stores(table).items})


def stow(table: Table, item: Item) -> None:
    stores = _stores(table)
    if len(stores.items) >= MOST_STORED:
        raise Refusal(f"The time machine's stores are full, at {MOST_STORED} items. Take something out first.")
    if any(fold(each.name) == fold(item.name) and each != item for each in stores.items):
        raise Refusal(f"The time machine holds a different item called {item.name}. Take that one out first.")
    table.save(stores.but(items=(*stores.items, item)))


def take_out(table: Table, name: str) -> Item:
    stores, item = _stores(table), stored(table).find(name)
    left = list(stores.items)
    left.remove(item)
    table.save(stores.but(items=tuple(left)))
    return item


def _stores(table: Table) -> Stores:
    return table.entities.get(Stores) or Stores()


class ShowTimeMachine(Press, name="time machine"):
    page: int = 0

    def act(self, table: Table) -> object:
        return show(table, self.page)
