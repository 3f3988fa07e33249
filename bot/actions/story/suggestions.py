"""Autocomplete for places and effects."""

from bot.engine import lookup
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table


def suggest_effect(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = lookup.chosen(table, filled.get("character", "")).sheet
    knows = table.user == table.seated_world
    return matching(typed, [each.name for each in sheet.effects_at(table.scene.clock) if knows or not each.secret])


def suggest_place(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return [*matching(typed, list(table.game.places)), *filter(None, [typed.strip()])]
