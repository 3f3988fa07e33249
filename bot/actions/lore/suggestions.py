"""Autocomplete for lore pages."""

from bot.actions.lore import pages
from bot.engine import lookup
from bot.engine.suggestions import Filled, Suggestions
from bot.engine.table import Table


def suggest_page(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return list(lookup.labelled(pages.matching(table, typed)))
