"""Autocomplete for campaigns."""

from bot.actions.campaign import campaigns
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table


def suggest_campaign(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return matching(typed, [each.name for each in campaigns.of_server(table).values()])
