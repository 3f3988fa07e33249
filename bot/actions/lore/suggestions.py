"""Autocomplete for lore pages."""

from bot.actions.lore import pages
from bot.engine import lookup
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions
from bot.engine.table import Table


def suggest_page(table: Table, typed: str, _filled: Filled) -> Suggestions:
    """Pages whose names start with what was typed, and then those that have its words."""
    rows = pages.starting(table, typed)
    if len(rows) < MOST_SUGGESTIONS:
        rows += [row for row in pages.holding(table, typed) if row not in rows]
    return list(lookup.labelled(rows))
