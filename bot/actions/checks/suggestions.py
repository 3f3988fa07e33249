"""Autocomplete for what a check uses."""

from bot.engine.suggestions import Filled, Suggestions
from bot.engine.table import Table


def suggest_using(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return table.game.usings.suggest(typed)
