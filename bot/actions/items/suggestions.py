"""Autocomplete for items, and for whoever can hold one."""

from bot.actions.characters.suggestions import readable, suggest_any_character, suggest_own_or_overseen
from bot.actions.items import items
from bot.actions.story import time_machine
from bot.engine import lookup
from bot.engine.permissions import Permission, may
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions, matching
from bot.engine.table import Table
from rules.sheet import Item
from rules.text.names import Names


def suggest_keeper(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Whose items the player can handle."""
    return _and_the_machine(table, typed, suggest_own_or_overseen(table, typed, filled))


def _and_the_machine(table: Table, typed: str, characters: Suggestions) -> list[str]:
    machine = matching(typed, [time_machine.NAME]) if table.game.has_traveller else []
    return [*list(characters)[: MOST_SUGGESTIONS - len(machine)], *machine]


def suggest_recipient(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Whoever or whatever can hold an item, other than its giver."""
    giver = filled.get("giver")
    if not giver and not may(table, Permission.ITEMS):
        giver = lookup.chosen(table).name
    keepers = _and_the_machine(table, typed, suggest_any_character(table, typed, filled))
    return [name for name in keepers if name != giver]


def suggest_weapon(table: Table, typed: str, filled: Filled) -> Suggestions:
    return matching(typed, list(table.game.gear.weapons(readable(table, filled, "character").sheet)))


def suggest_item_carried(table: Table, typed: str, filled: Filled) -> Suggestions:
    return _held(table, filled, "character").suggest(typed)


def suggest_item_to_equip(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = readable(table, filled, "character").sheet
    return matching(typed, [item.name for item in items.fit_for(table, sheet, table.game.gear.equip)])


def suggest_item_to_use(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = readable(table, filled, "character").sheet
    return matching(typed, [item.name for item in items.fit_for(table, sheet, table.game.gear.use)])


def _held(table: Table, filled: Filled, option: str) -> Names[Item]:
    if time_machine.is_meant(table, filled.get(option, "")):
        return time_machine.stored(table)
    return items.carried(table, readable(table, filled, option))


def suggest_item_to_give(table: Table, typed: str, filled: Filled) -> Suggestions:
    if may(table, Permission.ITEMS) and not filled.get("giver"):
        return items.in_stock(table).suggest(typed)
    return _held(table, filled, "giver").suggest(typed)
