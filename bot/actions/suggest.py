"""Autocomplete. Suggestions pass the same filter as replies, and every action resolves the value again."""

from collections.abc import Mapping

from bot.actions import campaigns, combat, finding, items, roles
from bot.actions.table import Table
from bot.state import Character, Combat
from bot.store import personal
from rules.core import Refusal
from rules.names import Names, fold
from rules.rotation.stages import Stage
from rules.titas import checks as titas_checks
from rules.titas.catalogue import PSYCHIC_ACTIONS
from rules.titas.sheet import Sheet as TitasSheet

MOST = 25

Filled = Mapping[str, str]  # the command's other options, as typed so far
Suggestions = list[str] | dict[str, str]  # values, or values by their labels


def character(table: Table, typed: str, _filled: Filled) -> Suggestions:
    rows = table.entities.names(Character, table.user, starting=typed, most=MOST)
    if len(rows) < MOST and typed:
        rows += [
            row for row in table.entities.names(Character, table.user, holding=typed, most=MOST) if row not in rows
        ]
    return list(finding.labelled(rows))


def own_character(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Before anything is typed, the player's own come first."""
    used = [] if typed else table.entities.among(Character, (each for _, each in table.actor.using))
    own = [each.name for each in used if finding.controls(table, each)]
    return [*own, *character(table, typed, filled)]


def target(table: Table, typed: str, filled: Filled) -> Suggestions:
    """Those in this channel's combat come first. After a comma, the next of several targets."""
    earlier, _, last = typed.rpartition(",")
    fight = table.entities.get(Combat, table.seat.channel)
    ids = [each.id for each in fight.order] if fight else []
    fighting = table.entities.names(Character, table.user, holding=last, among=ids, most=MOST) if ids else []
    names = [*finding.labelled(fighting), *(character(table, last.strip(), filled) if len(fighting) < MOST else ())]
    return [f"{earlier}, {name}" for name in names] if earlier else names


def combatant_or_template(table: Table, typed: str, filled: Filled) -> Suggestions:
    templates = {f"{name} (template)": name for name in combat.templates(table).suggest(typed)}
    return templates | {name: name for name in character(table, typed, filled)}


def pregen(table: Table, typed: str, _filled: Filled) -> Suggestions:
    pregens = table.game.building.pregens()
    return {f"{name} ({pregens[name].kind})": name for name in Names("", pregens).suggest(typed)}


def using(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return table.game.usings.suggest(typed)


def skill(table: Table, typed: str, filled: Filled) -> Suggestions:
    try:
        sheet = _titas_sheet(table, filled)
    except Refusal:  # the World, calling for a check, may have no character
        sheet = None
    return titas_checks.skills_for(sheet).suggest(typed)


def topic(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = _titas_sheet(table, filled)
    return _holding(typed, [each.topic for each in sheet.unfamiliar] if sheet else [])


def wound(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = finding.chosen(table, filled.get("character", "")).sheet
    return _holding(typed, list(map(str, sheet.wounds)) if isinstance(sheet, TitasSheet) else [])


def psychic_action(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = _titas_sheet(table, filled)
    potential = sheet.profile.potential if sheet else 0
    return _holding(typed, [name for name, action in PSYCHIC_ACTIONS.items() if action.value <= potential])


def weapon(table: Table, typed: str, filled: Filled) -> Suggestions:
    return _holding(typed, list(table.game.gear.weapons(_readable(table, filled, "character").sheet)))


def item_carried(table: Table, typed: str, filled: Filled) -> Suggestions:
    return items.carried(table, _readable(table, filled, "character")).suggest(typed)


def item_to_give(table: Table, typed: str, filled: Filled) -> Suggestions:
    if table.is_world and not filled.get("giver"):
        return items.in_stock(table).suggest(typed)
    return items.carried(table, _readable(table, filled, "giver")).suggest(typed)


def effect(table: Table, typed: str, filled: Filled) -> Suggestions:
    sheet = finding.chosen(table, filled.get("character", "")).sheet
    knows = table.user == table.seated_world
    return _holding(typed, [each.name for each in sheet.effects_at(table.scene.clock) if knows or not each.secret])


def place(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return [*_holding(typed, list(table.game.places)), *filter(None, [typed.strip()])]


def role(table: Table, typed: str, _filled: Filled) -> Suggestions:
    cast, live = table.cast, table.rotation
    if cast is None or (live and live.rotation.stage in (Stage.AUCTION, Stage.WORLD)):
        return _holding(typed, ["World", roles.PASS])
    return _holding(typed, [*cast.vacant, "Companion", *(offer.name for offer in cast.offers)])


def campaign(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return _holding(typed, [each.name for each in campaigns.of_server(table).values()])


def macro(table: Table, typed: str, _filled: Filled) -> Suggestions:
    saved = personal.macros(table.db, table.user)
    return {f"{name}: {saved[name]}": name for name in _holding(typed, list(saved))}


def dice(table: Table, typed: str, filled: Filled) -> Suggestions:
    """What was typed comes first, because Enter takes the top suggestion."""
    macros = macro(table, typed, filled)
    assert isinstance(macros, dict)
    return ({typed: typed} if typed.strip() else {}) | macros


def _holding(typed: str, names: list[str]) -> list[str]:
    key = fold(typed)
    return sorted((name for name in names if key in fold(name)), key=lambda name: not fold(name).startswith(key))


def _readable(table: Table, filled: Filled, option: str) -> Character:
    found = finding.chosen(table, filled.get(option, ""))
    if not finding.sees_numbers(table, found, table.user):
        raise Refusal("Its numbers are secret.")
    return found


def _titas_sheet(table: Table, filled: Filled) -> TitasSheet | None:
    sheet = _readable(table, filled, "character").sheet
    return sheet if isinstance(sheet, TitasSheet) else None
