"""Autocomplete for what a check uses, and for its Difficulty."""

from bot.actions.characters.suggestions import readable
from bot.engine import playing
from bot.engine.suggestions import Filled, Suggestions, matching
from bot.engine.table import Table
from rules.core import Refusal
from rules.sheet import Sheet
from rules.working import Check, percent


def suggest_using(table: Table, typed: str, _filled: Filled) -> Suggestions:
    """What a check can be made with, Skills apart, as for a hazard."""
    return table.game.usings.suggest(typed)


def suggest_check(table: Table, typed: str, filled: Filled) -> Suggestions:
    """The character's own checks with their chances, and then all the others."""
    if filled.get("skill"):
        return suggest_using(table, typed, filled)
    return _with_chances(table, typed, _sheet(table, filled, "character"))


def suggest_opposing(table: Table, typed: str, filled: Filled) -> Suggestions:
    return _with_chances(table, typed, _sheet(table, filled, "against") if filled.get("against") else [])


def suggest_called(table: Table, typed: str, filled: Filled) -> Suggestions:
    """For a call: the party's Skills come before the rest."""
    skills = [] if filled.get("skill") else suggest_party_skill(table, typed, {})
    return matching(typed, [*suggest_using(table, typed, filled), *skills])


def suggest_skill(table: Table, typed: str, filled: Filled) -> Suggestions:
    if _using_is_a_skill(table, filled):
        return []
    return table.game.skills(_sheet(table, filled, "character")).suggest(typed)


def suggest_party_skill(table: Table, typed: str, filled: Filled) -> Suggestions:
    if _using_is_a_skill(table, filled):
        return []
    return table.game.skills([each.sheet for each in playing.party(table)]).suggest(typed)


def _using_is_a_skill(table: Table, filled: Filled) -> bool:
    """Whether `using` has named the Skill already, so that a second would be refused."""
    return bool(filled.get("using")) and not table.game.usings.starting(filled["using"])


def suggest_difficulty(table: Table, typed: str) -> dict[str, int]:
    """The guide's steps, by their labels. A number that has been typed comes first, so that it can be sent as it is."""
    ladder = {f"{name} · {sides}": sides for name, sides in table.game.difficulties}
    found = {label: ladder[label] for label in matching(typed, list(ladder))}
    if typed.isascii() and typed.isdigit() and len(typed) <= 3 and int(typed):
        label = next((label for label, sides in ladder.items() if sides == int(typed)), typed)
        return {label: int(typed)} | found
    return found


def _sheet(table: Table, filled: Filled, option: str) -> list[Sheet]:
    """The sheet of the character that an option names, if there is one and the player may read it."""
    try:
        return [readable(table, filled, option).sheet]
    except Refusal:
        return []


def _with_chances(table: Table, typed: str, sheets: list[Sheet]) -> Suggestions:
    game, labels = table.game, {}
    own = game.usual_checks(sheets[0], table.situation) if sheets else {}
    for name in matching(typed, [*own, *game.usings.suggest(typed), *game.skills(sheets).suggest(typed)]):
        labels[f"{name} · {_chance(own[name])}" if name in own else name] = name
    return labels


def _chance(check: Check) -> str:
    """`45% in D20`, or with no die where it is always the same one."""
    return f"{percent(check.chance)}%" + (f" in D{check.sides}" if check.target is None else "")
