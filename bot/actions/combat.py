"""The combat tracker: one for each channel or thread. It guides, and never blocks an action (ruling A12)."""

from typing import NamedTuple

from bot.actions import building, cards, finding, sheets
from bot.actions.finding import Named
from bot.actions.permissions import Deed
from bot.actions.rounds import able, here, next_round
from bot.actions.table import Table
from bot.state import Character, Combat, RoundEnd, Secrecy
from bot.store.entities import new_id
from rules import turns
from rules.core import Refusal
from rules.game import Plan
from rules.names import Names, listed
from rules.sheet import Kind
from rules.turns import MOST_COMBATANTS, Combatant

MOST_COMBATS = 20


class Details(NamedTuple):
    """The tracker as one viewer may see it."""

    round: int
    rows: list[tuple[Character, str]]
    turn: int


def start(table: Table) -> None:
    table.require(Deed.COMBAT)
    combats = table.entities.all(Combat)
    if any(each.id == table.seat.channel for each in combats):
        raise Refusal("A combat is running here. /combat show brings back its tracker, and /combat end ends it.")
    if len(combats) >= MOST_COMBATS:
        raise Refusal(f"A campaign can run at most {MOST_COMBATS} combats at once. End one first.")
    busy = {each.id for combat in combats for each in combat.order}
    table.record("Combat begins.")
    party = [each for each in finding.party(table) if each.id not in busy]
    _bring(table, Combat(id=table.seat.channel, fight=new_id(), step=new_id()), party)


def add(table: Table, name: str, count: int = 1, secrecy: Secrecy | None = None) -> None:
    """A character as it is; or copies of an NPC or a template, which are named unless told otherwise."""
    table.require(Deed.COMBAT)
    combat, source = here(table), _source(table, name)
    if source.id and count == 1:
        if any(each.id == source.id for other in table.entities.all(Combat) for each in other.order):
            raise Refusal(f"{source} is in a combat already. Give a count to add copies of an NPC.")
        joining = [finding.alive(source)]
        if secrecy in (Secrecy.NAMED, Secrecy.OPEN) and source.secrecy is not Secrecy.OPEN:
            joining = [table.save(finding.brought_in(table, finding.own(table, source.id)).but(secrecy=secrecy))]
    else:
        joining = _copies(table, source, count, secrecy or (Secrecy.NAMED if source.unseen else source.secrecy))
    table.record(f"{listed(map(str, joining))} {'joins' if count == 1 else 'join'} the combat.")
    if joining[0].unseen:
        table.whisper("Nobody else is shown this. The unseen take no turns until they act, or /character reveal.")
    _bring(table, combat, joining)


def templates(table: Table) -> Names[str]:
    pregens = table.game.building.pregens().values()
    return Names("character", {each.name: each.name for each in pregens if each.kind is Kind.NPC})


def _source(table: Table, name: str) -> Character:
    """A template comes as a character with no id. Its full name means it, even once there is a `Guard 1`."""
    template = templates(table).get(name)
    if template is None or finding.taken(table, name):
        try:
            return finding.find(table, name)
        except Refusal:
            if len(starts := templates(table).suggest(name)) != 1 or not starts[0].lower().startswith(name.lower()):
                raise
            template = starts[0]
    pregen, build = table.game.building.pregens()[template], table.game.building
    sheet = build.make(Plan(Kind.NPC, build.read(pregen.build)[0], table.settings))
    return Character(
        name=template, owner=table.user, secrecy=Secrecy.UNSEEN, description=pregen.description, sheet=sheet
    )


def _copies(table: Table, source: Character, count: int, secrecy: Secrecy) -> list[Character]:
    if not source.is_npc or not finding.controls(table, source):
        raise Refusal(f"Only a template, or an NPC that you run, can be copied. Add {source} without a count.")
    building.check_room(table, count)
    sheet = table.game.building.make(Plan(Kind.NPC, source.sheet.build, table.settings))  # unhurt
    fresh = source.but(owner=table.user, shared=(), secrecy=secrecy, retired=False, sheet=sheet)
    alone = count == 1 and not finding.taken(table, source.name)
    names = [source.name] if alone else finding.free_names(table, source.name, count)
    return [table.save(fresh.but(id=new_id(), name=name)) for name in names]


def _bring(table: Table, combat: Combat, characters: list[Character]) -> None:
    if len(combat.order) + len(characters) > MOST_COMBATANTS:
        raise Refusal(f"A combat can hold at most {MOST_COMBATANTS} combatants.")
    order = combat.order
    for character in characters:
        order = turns.joined(order, Combatant.rolled(character.id, table.game.initiative(character.sheet), table))
    _reordered(table, combat.but(order=order), quietly=all(each.unseen for each in characters))


def _reordered(table: Table, combat: Combat, quietly: bool = False) -> None:
    """Until the first Next, the turn is with whoever is at the top."""
    turn = combat.turn if combat.begun or quietly else turns.after(combat.order, 0, able(table, combat))
    table.save(combat.but(turn=turn, step=combat.step if turn == combat.turn else new_id()))


def remove(table: Table, named: Named) -> None:
    table.require(Deed.COMBAT)
    character = _combatant(table, here(table), named)
    table.record(f"{character} leaves the combat.")
    withdraw(table, character)


def withdraw(table: Table, character: Character) -> None:
    for combat in table.entities.all(Combat):
        if any(each.id == character.id for each in combat.order):
            order = tuple(each for each in combat.order if each.id != character.id)
            following = turns.after(combat.order, character.id, able(table, combat))
            rest = combat.but(order=order)
            if combat.turn == character.id:
                rest = rest.but(turn=following, step=new_id()) if following else next_round(table, rest)
            table.save(rest)


def move(table: Table, named: Named, before: Named = "") -> None:
    table.require(Deed.COMBAT)
    combat = here(table)
    mover, other = _combatant(table, combat, named), _combatant(table, combat, before) if before else None
    table.record(f"{mover} now goes before {other}." if other else f"{mover} now goes last.")
    order = turns.moved(combat.order, mover.id, other.id if other else None)
    _reordered(table, combat.but(order=order), quietly=mover.unseen)


def show(table: Table) -> cards.Card:
    return cards.card(table, here(table))


def details(table: Table) -> Details:
    combat, clock, rows = here(table), table.scene.clock, []
    for each in cards.combatants(table, combat):
        mine = finding.controls(table, each)
        if mine or not each.unseen:
            knows = mine or table.user == table.seated_world
            effects = [
                sheets.effect_text(one, clock) for one in each.sheet.effects_at(clock) if knows or not one.secret
            ]
            status = table.game.status(each.sheet, mine or each.secrecy is Secrecy.OPEN)
            rows.append((each, ", ".join(filter(None, ["unseen" * each.unseen, status, *effects]))))
    return Details(combat.round, rows, combat.turn)


def end(table: Table) -> None:
    table.require(Deed.COMBAT)
    combat = here(table)
    for character in cards.combatants(table, combat):
        if (sheet := table.game.end_combat(character.sheet)) != character.sheet:
            table.save(character.but(sheet=sheet))
    for ended in table.entities.owned_by(RoundEnd, combat.fight):
        table.entities.delete(ended)
    table.entities.delete(combat)
    table.save(table.scene.but(moment=new_id()))
    table.record(f"The combat ends in round {combat.round}.")


def _combatant(table: Table, combat: Combat, named: Named) -> Character:
    character = finding.find(table, named)
    if all(each.id != character.id for each in combat.order):
        raise Refusal(f"{character} is not in this combat.")
    return character
