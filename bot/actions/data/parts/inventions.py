"""The items and species in an export that Worlds have invented."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from bot.actions.data.parts.common import Json, Source, at, each_once
from bot.actions.items.clues import LONGEST_ITEM_DESCRIPTION
from bot.engine.state import Invention, Species
from bot.engine.table import Table
from bot.engine.visibility import knows_item
from bot.store.entities import new_id
from rules.core import Refusal
from rules.exported import ExportPart, Name, Text
from rules.sheet import LONGEST_STATS, Item
from rules.text.buildtext import LONGEST_BUILD, choice_text
from rules.text.names import fold


class ItemPart(ExportPart, frozen=True):
    name: Name
    stats: Text = Field("", max_length=LONGEST_STATS)
    private: bool = False
    description: Text = Field("", max_length=LONGEST_ITEM_DESCRIPTION)


class SpeciesPart(ExportPart, frozen=True):
    name: Name
    defaults: Text = Field("", max_length=LONGEST_BUILD)


def write_items(table: Table) -> list[Json]:
    made = [each for each in table.entities.all(Invention) if not each.readings]
    return [write_item(each) for each in made if knows_item(each, table.user)]


def write_item(invention: Invention) -> Json:
    written = {"name": invention.name, "stats": invention.stats, "private": invention.author is not None}
    return written | {"description": invention.description} if invention.description else written


def write_species(table: Table) -> list[Json]:
    return [{"name": each.name, "defaults": each.defaults} for each in table.entities.all(Species)]


def read_items(given: Sequence[ItemPart], source: Source) -> Iterator[Invention]:
    for each in given:
        with at(f"the item {each.name}"):
            item = Item.read(f"{choice_text(each.name, 'name')}: {each.stats}")
            source.game.gear.explain(item)
            if fold(item.name) in map(fold, source.game.gear.catalogue):
                raise Refusal("the book has an item of that name")
        author = source.exporter if each.private else None
        yield Invention(id=new_id(), name=item.name, stats=item.stats, author=author, description=each.description)


def read_species(given: Sequence[SpeciesPart], source: Source) -> Iterator[Species]:
    with at("species"):
        each_once([fold(each.name) for each in given], "species")
    for each in given:
        with at(f"the species {each.name}"):
            name, defaults = source.game.species(each.name, each.defaults)
        yield Species(id=new_id(), name=name, defaults=defaults)
