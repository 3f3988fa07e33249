"""Items that have a description, so that a clue can be an item. The words stay with the invention of that name."""

from bot.engine.state import Beat, Character, Invention
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.game import Section
from rules.sheet import Item
from rules.text.names import fold

LONGEST_ITEM_DESCRIPTION = 1000


def _invention(table: Table, name: str, user: int = 0) -> Invention | None:
    """The invented item of this name, if this player, or else the actor, knows of one."""
    found = table.entities.called(Invention, user or table.user, name)
    return table.entities.get(Invention, found) if found else None


def carried_by(table: Table, character: Character) -> list[Section]:
    """The descriptions of what a character carries."""
    names = dict.fromkeys(item.name for item in table.game.gear.carried(character.sheet))
    found = (_invention(table, name) for name in names)
    lines = [f"{each.name}: {each.description}" for each in found if each and each.description]
    return [Section("Items", lines)] if lines else []


def copy_as(table: Table, invention: Invention, name: str) -> None:
    """Keep the description for an item that is handed out under another name."""
    if not _invention(table, name) and fold(name) not in map(fold, table.game.gear.catalogue):
        table.save(invention.but(id=new_id(), name=name, author=table.user))


def disclose(table: Table, item: Item, source: Character | None = None) -> None:
    """Tell the table an item's description, if it has one, and let everyone look it up from then on.

    What an NPC carries may be the invention of its owner, while a later World or an Aspect hands it over.
    """
    planted = _invention(table, item.name, source.owner) if source and source.is_npc else None
    invention = planted if planted and planted.stats == item.stats else _invention(table, item.name)
    if invention and invention.description:
        table.announce(f"{item.name}: {invention.description}", Beat.LEARNED if invention.author else None)
        if invention.author:
            table.save(invention.but(author=None))
