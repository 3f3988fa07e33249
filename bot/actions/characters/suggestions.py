"""Autocomplete for characters."""

from collections.abc import Callable
from functools import partial

from bot.engine import lookup
from bot.engine.permissions import Permission, controls, may
from bot.engine.state import Character
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions
from bot.engine.table import Table
from bot.engine.visibility import sees_numbers
from rules.text.names import Names

_MOST_MODELS = 6  # of the campaign's own characters, which leaves room for the ready-made ones


def suggest_character(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Everyone in play that the player knows of. The dead come last, and only once something is typed."""
    living = suggest_living_character(table, typed, filled)
    return [*living, *_names(table, typed, dead=True)] if typed and len(living) < MOST_SUGGESTIONS else living


def suggest_living_character(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return _names(table, typed)


def _names(table: Table, typed: str, put_away: bool = False, dead: bool = False, own: bool = False) -> list[str]:
    names = partial(table.entities.names, Character, table.user, most=MOST_SUGGESTIONS, put_away=put_away, dead=dead)
    rows = names(starting=typed)
    if len(rows) < MOST_SUGGESTIONS and typed:
        rows += [row for row in names(holding=typed) if row not in rows]
    return _labels(table, rows, partial(controls, table)) if own else list(lookup.labelled(rows))


def _labels(table: Table, rows: list[tuple[str, int]], wanted: Callable[[Character], bool]) -> list[str]:
    """The labels of those of these characters that are wanted."""
    found = lookup.labelled(rows)
    kept = {each.id for each in table.entities.among(Character, found.values()) if wanted(each)}
    return [label for label, character in found.items() if character in kept]


def suggest_character_to_use(table: Table, typed: str, filled: Filled) -> Suggestions:
    """`suggest_own_character` and, once something is typed, the NPCs that are put away, to bring them back."""
    return [*suggest_own_character(table, typed, filled), *(_names(table, typed, put_away=True) if typed else ())]


def suggest_own_character(table: Table, typed: str, _filled: Filled) -> Suggestions:
    """Those that the player can act for."""
    dead = _names(table, typed, dead=True, own=True) if typed else []
    return [*_defaults(table, typed), *_names(table, typed, own=True), *dead]


def suggest_own_or_overseen(table: Table, typed: str, filled: Filled) -> Suggestions:
    """For what a player does to their own, and the World or the organiser to anyone."""
    oversees = may(table, Permission.OVERRIDE) or may(table, Permission.KEEP_ABANDONED)
    return (suggest_any_character if oversees else suggest_own_character)(table, typed, filled)


def suggest_any_character(table: Table, typed: str, filled: Filled) -> Suggestions:
    """`suggest_character`, with the player's own first until something is typed."""
    return [*_defaults(table, typed), *suggest_character(table, typed, filled)]


def _defaults(table: Table, typed: str) -> list[str]:
    used = [] if typed else table.entities.among(Character, (each for _, each in table.actor.using))
    return [each.name for each in used if controls(table, each) and not (each.put_away or each.sheet.dead)]


def suggest_pregen(table: Table, typed: str, _filled: Filled) -> dict[str, str]:
    pregens = table.game.builds.pregens()
    return {f"{name} ({table.game.name_for(pregens[name].kind)})": name for name in Names("", pregens).suggest(typed)}


def suggest_model(table: Table, typed: str, filled: Filled) -> Suggestions:
    """What a new character can be like: one whose numbers the player may read, or a ready-made one."""
    rows = table.entities.names(Character, table.user, starting=typed, most=_MOST_MODELS, put_away=False)
    models = _labels(table, rows, lambda each: sees_numbers(table, each, table.user))
    return {name: name for name in models} | suggest_pregen(table, typed, filled)


def readable(table: Table, filled: Filled, option: str) -> Character:
    """The character that an option names, or the player's default, if they may see its numbers."""
    return lookup.readable(table, filled.get(option, ""))
