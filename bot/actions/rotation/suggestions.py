"""Autocomplete for roles."""

from bot.actions.rotation import roles
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table
from rules.rotation.stages import Stage


def suggest_role(table: Table, typed: str, _filled: Filled) -> Suggestions:
    if not table.settings.rotation:
        return matching(typed, list(table.cast.vacant) if table.cast else [])
    cast, live = table.cast, table.rotation
    if cast is None:
        return []
    if live and live.rotation.stage in (Stage.AUCTION, Stage.WORLD):
        return matching(typed, ["World", roles.PASS])
    companion = ["Companion"] if live else []  # in a game session, whoever can pick is one already
    return matching(typed, [*cast.vacant, *companion, *(offer.name for offer in cast.offers)])
