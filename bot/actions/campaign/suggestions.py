"""Autocomplete for campaigns and their players."""

from bot.actions.campaign import campaigns, players
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table


def suggest_campaign(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return matching(typed, [each.name for each in campaigns.of_server(table).values()])


def suggest_player(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return players.names(table).suggest(typed)
