"""Autocomplete for places and effects."""

from bot.actions.characters.suggestions import suggest_own_character
from bot.actions.story.voices import NARRATOR
from bot.engine import lookup
from bot.engine.permissions import Permission, may
from bot.engine.state import LorePage
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions, matching
from bot.engine.table import Table
from bot.engine.visibility import seen_effects

MOST_PAGES = 12  # among the places


def suggest_effect(table: Table, typed: str, filled: Filled) -> Suggestions:
    character = lookup.chosen(table, filled.get("character", ""))
    return matching(typed, [each.name for each in seen_effects(table, character, table.user)])


def suggest_place(table: Table, typed: str, _filled: Filled) -> Suggestions:
    """What has been typed, and the player's lore pages and the ruleset's places that go on from it."""
    own = table.entities.names(LorePage, table.user, starting=typed, most=MOST_PAGES)
    places = {name: name for name in [*matching(typed, list(table.game.places)), *filter(None, [typed.strip()])]}
    return {f"{name} (page)": name for name, _ in own} | places


def suggest_speaker(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Characters and, for the World, the narrator and the name as it is typed, for someone who has no sheet."""
    names = list(suggest_own_character(table, typed, filled))
    if may(table, Permission.NARRATE):
        names = [*matching(typed, [NARRATOR]), *names]
    return [*names[: MOST_SUGGESTIONS - 1], typed.strip()] if typed.strip() and may(table, Permission.VOICE) else names
