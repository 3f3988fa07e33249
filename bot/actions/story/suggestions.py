"""Autocomplete for places and effects."""

from bot.engine import lookup
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table
from bot.engine.visibility import seen_effects


def suggest_effect(table: Table, typed: str, filled: Filled) -> Suggestions:
    character = lookup.chosen(table, filled.get("character", ""))
    return matching(typed, [each.name for each in seen_effects(table, character, table.user)])


def suggest_place(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return [*matching(typed, list(table.game.places)), *filter(None, [typed.strip()])]
