"""Autocomplete for topics, wounds and psychic actions."""

from bot.actions.characters.suggestions import readable
from bot.actions.titas import psychics
from bot.engine import lookup
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table
from rules.titas.sheet import Sheet as TitasSheet


def suggest_topic(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = readable(table, filled, "character").sheet
    return matching(typed, [each.topic for each in sheet.unfamiliar] if isinstance(sheet, TitasSheet) else [])


def suggest_wound(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = lookup.chosen(table, filled.get("character", "")).sheet
    return matching(typed, list(map(str, sheet.wounds)) if isinstance(sheet, TitasSheet) else [])


def suggest_psychic_action(table: Table, typed: str, filled: Filled) -> Suggestions:
    return matching(typed, psychics.open_to(readable(table, filled, "character")))
