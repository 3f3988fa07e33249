"""Autocomplete for targets and combatants."""

from bot.actions.characters.suggestions import suggest_character
from bot.actions.combat import tracker
from bot.engine import lookup
from bot.engine.state import Character, Combat
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions
from bot.engine.table import Table


def suggest_target(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Those in this channel's combat come first. After a comma, the next of several targets."""
    earlier, _, last = typed.rpartition(",")
    fight = table.entities.get(Combat, table.seat.channel)
    ids = [each.id for each in fight.order] if fight else []
    fighting = (
        table.entities.names(Character, table.user, holding=last, among=ids, most=MOST_SUGGESTIONS) if ids else []
    )
    names = [
        *lookup.labelled(fighting),
        *(suggest_character(table, last.strip(), filled) if len(fighting) < MOST_SUGGESTIONS else ()),
    ]
    return [f"{earlier}, {name}" for name in names] if earlier else names


def suggest_combatant_or_template(table: Table, typed: str, filled: Filled) -> Suggestions:
    templates = {f"{name} (template)": name for name in tracker.templates(table).suggest(typed)}
    return templates | {name: name for name in suggest_character(table, typed, filled)}
