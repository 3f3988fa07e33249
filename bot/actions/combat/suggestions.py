"""Autocomplete for targets and combatants."""

from bot.actions.characters.suggestions import suggest_living_character, suggest_own_character, suggest_own_or_overseen
from bot.actions.combat import copies
from bot.engine import lookup
from bot.engine.permissions import Permission, may
from bot.engine.state import Character
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions
from bot.engine.table import Table


def suggest_target(table: Table, typed: str, filled: Filled) -> Suggestions:
    """The living, with this channel's combatants first. After a comma, the next of several targets."""
    earlier, _, last = typed.rpartition(",")
    names = _fighting(table, last, dead=False)
    if len(names) < MOST_SUGGESTIONS:
        names += suggest_living_character(table, last.strip(), filled)
    named = {name.strip() for name in earlier.split(",")}
    return [f"{earlier}, {name}" for name in names if name not in named] if earlier else names


def suggest_combatant(table: Table, typed: str, _filled: Filled) -> Suggestions:
    """Those in this channel's combat, with the dead last."""
    return [*_fighting(table, typed, dead=False), *_fighting(table, typed, dead=True)]


def _fighting(table: Table, typed: str, dead: bool) -> list[str]:
    combat = table.combat
    if combat is None or not combat.order:
        return []
    rows = table.entities.names(
        Character, table.user, holding=typed, among=combat.ids, most=MOST_SUGGESTIONS, dead=dead
    )
    return list(lookup.labelled(rows))


def suggest_combatant_or_template(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Templates and living characters. A template's value keeps its mark, to tell it from an NPC of that name."""
    templates = [name + copies.TEMPLATE for name in copies.templates(table).suggest(typed)]
    return [*templates, *suggest_living_character(table, typed, filled)]


def suggest_roller(table: Table, typed: str, filled: Filled) -> Suggestions:
    """The player's characters and then, for whoever can bring in an NPC, the templates."""
    return [*suggest_own_character(table, typed, filled), *_templates(table, typed)]


def suggest_endangered(table: Table, typed: str, filled: Filled) -> Suggestions:
    """`suggest_roller`, for a hazard or a save, which the World can put anyone to."""
    return [*suggest_own_or_overseen(table, typed, filled), *_templates(table, typed)]


def _templates(table: Table, typed: str) -> list[str]:
    templates = copies.templates(table).suggest(typed) if may(table, Permission.BRING_IN) else []
    return [name + copies.TEMPLATE for name in templates]
