"""Gear that is given, found, equipped and invented (rulings B7 and B8)."""

from collections.abc import Callable, Iterator

from bot.actions.characters.sheets import build_lines
from bot.actions.items import clues
from bot.actions.story import time_machine
from bot.engine import lookup
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may, require, require_for
from bot.engine.state import Beat, Character, Invention
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, change_readers, sees_numbers
from rules.core import Refusal
from rules.sheet import Item, Sheet
from rules.text.buildtext import MOST_PICKS, choice_text
from rules.text.details import is_too_long
from rules.text.names import Names, fold
from rules.text.wording import the


def carried(table: Table, character: Character) -> Names[Item]:
    """What a character carries, by name."""
    # Reversed, so that of two with one name the first is found.
    return Names("item carried", {item.name: item for item in table.game.gear.carried(character.sheet)[::-1]})


def fit_for(table: Table, sheet: Sheet, deed: Callable[[Sheet, Item], object]) -> Iterator[Item]:
    """The carried items that a deed of the ruleset's, such as `gear.equip`, does not refuse."""
    for item in table.game.gear.carried(sheet):
        try:
            deed(sheet, item)
        except Refusal:
            continue
        yield item


def in_stock(table: Table) -> Names[str | int]:
    """What the World can hand out, by name: inventions as ids, the newest first, then the book's items as names."""
    invented = sorted(table.entities.names(Invention, table.user), key=lambda row: -row[1])
    return Names("item", dict(invented) | {name: name for name in table.game.gear.catalogue})


def give(table: Table, name: str, to: Named, giver: Named = "", called: str = "") -> None:
    """Move an item from a character or the time machine to another. The World can also hand out a new one."""
    is_new = not giver and may(table, Permission.ITEMS)
    if called and not is_new:
        raise Refusal("Only a new item from the World can be given another name. Leave out called.")
    if time_machine.is_meant(table, to):
        _stow(table, name, None if is_new else _giver(table, giver), called)
    elif time_machine.is_meant(table, giver):
        _fetch(table, name, lookup.alive(_giver(table, to)))
    elif is_new:
        recipient = lookup.alive(lookup.find(table, to))
        item = _from_stock(table, name, called, in_the_open=not recipient.is_npc)
        beat = None if recipient.is_npc else Beat.GAINED
        table.record(f"{recipient} gains {the(item.name)}.", change_readers(table, recipient), beat)
        _receive(table, recipient, item)
    else:
        _hand_over(table, name, _giver(table, giver), lookup.alive(lookup.find(table, to)))


def _giver(table: Table, named: Named) -> Character:
    """A character whose gear the actor may handle: their own or, for the World, anyone."""
    find = lookup.chosen if may(table, Permission.ITEMS) else lookup.own
    return lookup.surely(table, find(table, named))


def _hand_over(table: Table, name: str, source: Character, recipient: Character) -> None:
    if source.id == recipient.id:
        raise Refusal("Only the World can hand out new items. Name someone else, to give them one of yours.")
    item = _part_with(table, source, name)
    readers = [change_readers(table, each) for each in (source, recipient)]
    # It shows on an open sheet anyway; between two NPCs it is among their numbers.
    told = EVERYONE if EVERYONE in readers else set().union(*filter(None, readers))
    beat: Beat | None = Beat.GAINED
    if recipient.is_npc:
        beat = None if source.is_npc else Beat.LOST
    table.record(f"{source} gives {recipient} {the(item.name)}.", told, beat)
    _receive(table, recipient, item, source)


def _stow(table: Table, name: str, source: Character | None, called: str) -> None:
    if source:
        item = _part_with(table, source, name)
        table.announce(f"{source} puts {the(item.name)} in the time machine.", Beat.GAINED)
    else:
        item = _from_stock(table, name, called, in_the_open=True)
        table.announce(f"The time machine's stores gain {the(item.name)}.", Beat.GAINED)
    clues.disclose(table, item, source)
    time_machine.stow(table, item)


def _fetch(table: Table, name: str, recipient: Character) -> None:
    item = time_machine.take_out(table, name)
    table.announce(f"{recipient} takes {the(item.name)} from the time machine.", Beat.GAINED)
    _receive(table, recipient, item)


def _part_with(table: Table, character: Character, name: str) -> Item:
    item = _handled_by(table, character, name)
    table.save(character.but(sheet=table.game.gear.take(character.sheet, item)))
    return item


def _receive(table: Table, recipient: Character, item: Item, source: Character | None = None) -> None:
    gear = table.game.gear
    if not recipient.is_npc:
        clues.disclose(table, item, source)
    if len(recipient.sheet.build) >= MOST_PICKS:
        raise Refusal(f"The sheet of {recipient} is full, at {MOST_PICKS} entries. Take something away first.")
    if any(fold(each.name) == fold(item.name) and each.stats != item.stats for each in gear.carried(recipient.sheet)):
        raise Refusal(f"{recipient} has a different item called {item.name}. Take that one away first.")
    sheet = gear.give(recipient.sheet, item, source and source.sheet)
    if is_too_long("\n".join(build_lines(table, sheet))):
        raise Refusal(f"The sheet of {recipient} has no room for so many more stats. Take something away first.")
    table.save(recipient.but(sheet=sheet))


def _from_stock(table: Table, name: str, called: str, in_the_open: bool) -> Item:
    """A new item, from the book or the World's inventions. One that is handed out openly is no longer a secret."""
    found = in_stock(table).find(name)
    if isinstance(found, str):
        item = table.game.gear.catalogue[found]
    else:
        invention = table.entities.get(Invention, found)
        assert invention
        if invention.description and called:
            clues.copy_as(table, invention, choice_text(called, "name"))
        elif invention.author and in_the_open and not invention.description:
            table.save(invention.but(author=None))
        item = Item(invention.name, invention.stats)
    return item._replace(name=choice_text(called, "name")) if called else item


def take(table: Table, name: str, named: Named = "") -> None:
    """Remove an item from a character, or from the time machine."""
    if time_machine.is_meant(table, named):
        require(table, Permission.ITEMS)
        table.announce(f"The time machine's stores lose {the(time_machine.take_out(table, name).name)}.", Beat.LOST)
        return
    character = lookup.chosen(table, named)
    require_for(table, character, Permission.ITEMS)
    item, beat = _part_with(table, character, name), None if character.is_npc else Beat.LOST
    table.record(f"{character} no longer has {the(item.name)}.", change_readers(table, character), beat)


def equip(table: Table, name: str, named: Named = "") -> None:
    character = lookup.alive(lookup.chosen(table, named))
    if table.game.gear.can_handle(character.sheet) or not may(table, Permission.ITEMS):
        lookup.own(table, character.id)
    item = _handled_by(table, character, name)
    sheet, verb = table.game.gear.equip(character.sheet, item)
    table.save(character.but(sheet=sheet))
    table.record(f"{character} {verb} {the(item.name)}.", change_readers(table, character))


def use(table: Table, name: str, named: Named = "") -> None:
    """Spend one use of an item that runs out."""
    character = lookup.surely(table, lookup.alive(lookup.own(table, named)))
    item = _handled_by(table, character, name)
    sheet, left = table.game.gear.use(character.sheet, item)
    table.save(character.but(sheet=sheet))
    table.record(f"{character} uses {the(item.name)}: {left}.", change_readers(table, character))


def _handled_by(table: Table, character: Character, name: str) -> Item:
    """An item that a character carries, and is in a state to handle. The World can handle anyone's."""
    if not sees_numbers(table, character, table.user):
        raise Refusal(f"What {character} carries is secret.")
    if not table.game.gear.can_handle(character.sheet) and not may(table, Permission.ITEMS):
        raise Refusal(f"{character} is in no state to handle gear. The World can do it for them.")
    return carried(table, character).find(name)
