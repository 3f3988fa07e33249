"""Autocomplete for macros."""

from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table
from bot.store import personal


def suggest_macro(table: Table, typed: str, _filled: Filled) -> Suggestions:
    saved = personal.macros(table.db, table.user)
    return {f"{name}: {saved[name]}": name for name in matching(typed, list(saved))}


def suggest_dice(table: Table, typed: str, filled: Filled) -> Suggestions:
    """What was typed, and then the player's macros. It comes first because Enter takes the top suggestion."""
    macros = suggest_macro(table, typed, filled)
    assert isinstance(macros, dict)
    return ({typed: typed} if typed.strip() else {}) | macros
