"""Autocomplete for macros."""

from bot.actions.dice.rolls import saved_macros
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table


def suggest_macro(table: Table, typed: str, _filled: Filled) -> dict[str, str]:
    saved = saved_macros(table)
    return {f"{name}: {saved[name]}": name for name in matching(typed, list(saved))}


def suggest_dice(table: Table, typed: str, filled: Filled) -> Suggestions:
    """What was typed, and then the player's macros. It comes first because Enter takes the top suggestion."""
    return ({typed: typed} if typed.strip() else {}) | suggest_macro(table, typed, filled)
