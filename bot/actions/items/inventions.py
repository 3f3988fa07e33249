"""Inventing an item, and questioning stats that are unclear (ruling B8)."""

from typing import NamedTuple

from bot.actions.items import items
from bot.actions.items.clues import LONGEST_ITEM_DESCRIPTION
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.results import Confirmed
from bot.engine.state import Invention
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.core import Refusal, Unclear
from rules.sheet import ITEM, Item
from rules.text.buildtext import Pick, choice_text
from rules.text.cleaning import one_line, tidy
from rules.text.names import fold, nearest
from rules.text.wording import listed, the

MOST_INVENTIONS = 500


class UnclearStats(NamedTuple):
    """No item is invented yet: the World is asked which stats were meant."""

    why: str
    waiting: Invention


def create(table: Table, name: str, stats: str = "", description: str = "", to: str = "") -> UnclearStats | None:
    """Invent an item, or redefine one of the same name. Given someone `to` have it, hand it out as well."""
    require(table, Permission.INVENT)
    gear = table.game.gear
    words = tidy(description, "description", LONGEST_ITEM_DESCRIPTION, optional=True)
    item = Item.read(f"{choice_text(name, 'name')}: {one_line(stats)}")
    if any(fold(item.name) == fold(each) for each in gear.catalogue):
        raise Refusal(f"There is an item called {item.name} already. Choose another name.")
    for earlier in table.entities.owned_by(Invention, table.user):  # only those that wait have an owner
        table.entities.delete(earlier)
    invention = Invention(id=new_id(), name=item.name, stats=item.stats, author=table.user, description=words)
    try:
        gear.check_stats(item)
        explained = gear.explain(item)
    except Unclear as unclear:
        if not unclear.readings:
            raise
        return UnclearStats(str(unclear), table.save(invention.but(readings=unclear.readings)))
    known = dict(table.entities.names(Invention, table.user))
    same = next((each for other, each in known.items() if fold(other) == fold(item.name)), None)
    if same is None and len(known) >= MOST_INVENTIONS:
        raise Refusal(f"A campaign can have at most {MOST_INVENTIONS} invented items. Redefine an old one.")
    table.save(invention.but(id=same or invention.id))
    invented = f"You invent {the(item.name)}: {explained or 'no numbers'}."
    table.whisper(invented if to else f"{invented} Hand it out with /item give.")
    if to:
        items.give(table, item.name, to)
    return None


def take_reading(table: Table, invention: int, reading: int) -> UnclearStats | Confirmed:
    """Invent the item that was waiting, with the stats that its author has chosen."""
    waiting = table.entities.get(Invention, invention)
    if waiting is None or waiting.author != table.user or not 0 <= reading < len(waiting.readings):
        raise Refusal("That has been answered, or another item invented since. Use /item create again.")
    return create(table, waiting.name, waiting.readings[reading], waiting.description) or Confirmed()


def check_typed(table: Table, pick: Pick) -> None:
    """Question an item in build text whose stats would not all count, or that has none and is nearly a known one."""
    gear, item = table.game.gear, Item.read(pick.choice)
    if gear.catalogue.get(item.name) == item:
        return
    if item.stats:
        try:
            gear.check_stats(item)
        except Unclear as unclear:
            raise unclear.rewritten(lambda stats: f"{ITEM} ({item.name}: {stats})") from None
        return
    close = nearest(item.name, list(gear.catalogue))
    readings = [f"{ITEM} ({each})" for each in close]
    for name, found in table.entities.names(Invention, table.user, starting=item.name, most=1):
        if (invention := table.entities.get(Invention, found)) and invention.stats:
            close, readings = [name, *close], [f"{ITEM} ({name}: {invention.stats})", *readings]
    if close:
        why = f"{ITEM} ({item.name}) would have no numbers. Did you mean the {listed(close, 'or')}?"
        raise Unclear(why, [*readings[:2], f"{ITEM} ({item.name})"])


class TakeStats(Press, name="take stats"):
    invention: int
    reading: int

    def act(self, table: Table) -> object:
        return take_reading(table, self.invention, self.reading)
