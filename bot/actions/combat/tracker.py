"""The combat tracker: one for each channel or thread. It guides, and never blocks an action (ruling A12)."""

from typing import NamedTuple

from bot.actions.characters import sheets
from bot.actions.combat import copies
from bot.actions.combat.rounds import able, here, next_round
from bot.engine import cards, lookup, views, waiting, whereabouts
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.noticing import meet
from bot.engine.permissions import Permission, require
from bot.engine.state import Character, Combat, RoundEnd, Secrecy
from bot.engine.table import Table
from bot.engine.tags import channel_link
from bot.engine.visibility import EVERYONE, can_reveal, is_known, knows_of, seen_effects, sees_numbers
from bot.store.entities import new_id
from rules import turns
from rules.core import Refusal
from rules.text.wording import listed, ordinal
from rules.turns import MOST_COMBATANTS, Combatant

MOST_COMBATS = 20
_OUT_OF_REACH = "If that is gone, use /combat end with everywhere."


class CombatDetails(NamedTuple):
    """The tracker as one viewer may see it."""

    round: int
    rows: list[views.TrackerRow]
    turn: int


class CombatEnded(NamedTuple):
    """The news of a combat's end, with the copies that it put away and that the World may yet keep."""

    lines: list[str]
    put_away: list[Character]


def start(table: Table) -> None:
    """Start a combat with those who are here, apart from any who are in another."""
    require(table, Permission.COMBAT)
    combats = table.entities.all(Combat)
    if any(each.id == table.seat.channel for each in combats):
        raise Refusal("A combat is running here. /combat show brings back its tracker, and /combat end ends it.")
    if len(combats) >= MOST_COMBATS:
        raise Refusal(f"A campaign can run at most {MOST_COMBATS} combats at once. End one first.")
    busy = table.fighting
    table.announce("Combat begins.")
    party = whereabouts.here_or_party(table)
    if elsewhere := [str(each) for each in party if each.id in busy]:
        table.announce(f"Fighting in another channel: {listed(elsewhere)}. {_OUT_OF_REACH}")
    free = [each for each in party if each.id not in busy]
    _bring(table, Combat(id=table.seat.channel, fight=new_id(), step=new_id()), free)


def add(table: Table, name: str, count: int | None = None, secrecy: Secrecy | None = None) -> None:
    """Add a character as it is; or, given a count or a template, copies, which are named unless told otherwise."""
    require(table, Permission.COMBAT)
    combat, source = here(table), copies.source(table, name)
    if source.id and count is None:
        joining = [_in_person(table, source, secrecy)]
        meet(table, [each for each in joining if each.is_npc and is_known(each)])
    else:
        joining = copies.make(table, lookup.surely(table, source), count or 1, secrecy or Secrecy.NAMED)
        combat = combat.but(copies=(*combat.copies, *(each.id for each in joining)))
    table.announce(f"{listed(map(str, joining))} {'joins' if len(joining) == 1 else 'join'} the combat.")
    if not is_known(joining[0]):
        table.whisper("Nobody else is shown this. The unseen take no turns until they act or are revealed.")
    _bring(table, combat, joining)


def _in_person(table: Table, character: Character, secrecy: Secrecy | None) -> Character:
    """Check that a character can join as themselves, and reveal them if a secrecy is given."""
    copy = " Give a count to add fresh copies." if character.is_npc else ""
    for combat in table.entities.all(Combat):
        if character.id in combat.ids:
            where = "" if combat.id == table.seat.channel else f" It is in {channel_link(combat.id)}. {_OUT_OF_REACH}"
            raise Refusal(f"{character} is in a combat already.{where}{copy}")
    if character.sheet.dead and copy:
        raise Refusal(f"{character} is dead.{copy}")
    lookup.alive(character)
    if secrecy is None or secrecy is character.secrecy:
        return character
    if not can_reveal(character, secrecy):
        raise Refusal(f"{character} is {character.secrecy} already, and that is final. Leave the secrecy out.{copy}")
    return table.save(lookup.brought_in(table, lookup.own(table, character.id)).but(secrecy=secrecy))


def _bring(table: Table, combat: Combat, characters: list[Character]) -> None:
    """Roll these characters into the turn order, and save the combat."""
    if len(combat.order) + len(characters) > MOST_COMBATANTS:
        raise Refusal(f"A combat can hold at most {MOST_COMBATANTS} combatants.")
    whereabouts.put_here(table, characters)
    for character in characters:
        newcomer = Combatant.rolled(character.id, table.game.initiative(character.sheet), table)
        this_round = combat.this_round and turns.joined(combat.this_round, newcomer)
        combat = combat.but(order=turns.joined(combat.order, newcomer), this_round=this_round)
    in_secret = not any(map(is_known, characters))
    table.undo.has_dice = not in_secret  # asking for approval to undo their dice would give the unseen away
    _reordered(table, combat, quietly=in_secret)


def _reordered(table: Table, combat: Combat, quietly: bool = False) -> None:
    """Save a combat whose order has changed. Until it is under way, the turn is with whoever is at the top."""
    turn = combat.turn if combat.is_under_way or quietly else turns.after(combat.order, 0, able(table, combat))
    table.save(combat.but(turn=turn, step=combat.step if turn == combat.turn else new_id()))


def remove(table: Table, named: Named) -> None:
    require(table, Permission.COMBAT)
    combat = here(table)
    character = _combatant(table, combat, named)
    table.announce(f"{character} leaves the combat.")
    _stand_down(table, character)
    _lapse(table, [character.id])
    _leave_in_scene(table, combat, [character])
    table.save(_without(table, combat, character.id))


def _lapse(table: Table, characters: list[int]) -> None:
    """End whatever still waits for a choice about these characters."""
    for owed in waiting.owed_among(table, characters, EVERYONE):
        table.announce(f"{owed.about} lapses, as its last choice was not made.")
    for exchange in waiting.concerning(table, characters):
        table.save(exchange.but(question=None))


def _stand_down(table: Table, character: Character) -> None:
    """Do to a sheet what the end of a fight does, such as refilling Shields."""
    if (sheet := table.game.end_combat(character.sheet)) != character.sheet:
        table.save(character.but(sheet=sheet))


def _leave_in_scene(table: Table, combat: Combat, leavers: list[Character]) -> None:
    """Keep NPCs in the scene of the combat that they leave, which may have been set since they joined it."""
    whereabouts.put_in(table, combat.id, [each for each in leavers if each.is_npc and each.is_active])


def withdraw(table: Table, character: Character) -> None:
    """Take a character who is leaving play out of every combat, and out of any attack that waits."""
    _lapse(table, [character.id])
    for combat in table.entities.all(Combat):
        if character.id in combat.copies or character.id in combat.ids:
            others = tuple(each for each in combat.copies if each != character.id)
            table.save(_without(table, combat.but(copies=others), character.id))


def _without(table: Table, combat: Combat, leaver: int) -> Combat:
    """The combat less one combatant. The turn moves only if it was the leaver's."""
    rest = combat.keeping(set(combat.ids) - {leaver})
    if combat.turn != leaver:
        return rest
    following = turns.after(combat.turn_order, leaver, able(table, combat))
    if following or not combat.is_under_way:
        return rest.but(turn=following, step=new_id())
    return next_round(table, rest)


def move(table: Table, named: Named, before: Named = "") -> None:
    """Put a combatant just before another, or last."""
    require(table, Permission.COMBAT)
    combat = here(table)
    mover, other = _combatant(table, combat, named), _combatant(table, combat, before) if before else None
    if other and other.id == mover.id:
        raise Refusal(f"{mover} cannot go before themselves. Name someone else, or nobody to go last.")
    order = turns.moved(combat.order, mover.id, other.id if other else None)
    this_round = turns.rest_of_round(combat.turn_order, order, combat.turn) if combat.is_under_way else order
    combat = combat.but(order=order, this_round=() if this_round == order else this_round)
    shown = [each.id for each in views.combatants(table, combat) if is_known(each) or each.id == mover.id]
    place = shown.index(mover.id)
    is_put_off = [each.id for each in this_round if each.id in shown].index(mover.id) != place
    table.announce(f"{mover} now goes {ordinal(place + 1)}{', from the next round' if is_put_off else ''}.")
    if other and not is_known(other):  # which also keeps the command, with that name in it, private
        table.whisper(f"That is just before {other}.")
    _reordered(table, combat, quietly=not is_known(mover))


def show(table: Table) -> cards.Card:
    return cards.card(table, here(table))


def details(table: Table) -> CombatDetails:
    combat = here(table)
    known = [each for each in views.combatants(table, combat) if knows_of(each, table.user)]
    return CombatDetails(combat.round, [_detailed(table, each) for each in known], combat.turn)


def _detailed(table: Table, character: Character) -> views.TrackerRow:
    sheet, clock = character.sheet, table.scene.clock
    parts = [] if is_known(character) else ["unseen"]
    parts.append(table.game.status(sheet, sees_numbers(table, character, table.user)))
    parts += [sheets.effect_text(each, clock) for each in seen_effects(table, character, table.user)]
    return views.TrackerRow(character.id, character.name, ", ".join(filter(None, parts)), sheet.dead)


def end(table: Table, everywhere: bool = False) -> CombatEnded | None:
    """End this channel's combat, or all of them, which reaches one whose thread has been deleted."""
    require(table, Permission.COMBAT)
    ending = (table.entities.all(Combat) if everywhere else []) or [here(table)]
    for combat in ending:
        where = "" if combat.id == table.seat.channel else f" in {channel_link(combat.id)}"
        table.announce(f"The combat{where} ends in round {combat.round}.")
        _lapse(table, combat.ids)
        for character in views.combatants(table, combat):
            _stand_down(table, character)
        for ended in table.entities.owned_by(RoundEnd, combat.fight):
            table.entities.delete(ended)
        table.entities.delete(combat)
    table.save(table.scene.but(moment=new_id()))
    put_away = copies.put_away(table, [each for combat in ending for each in combat.copies])
    for combat in ending:
        _leave_in_scene(table, combat, views.combatants(table, combat))
    return CombatEnded([line.text for line in table.lines], put_away) if put_away else None


def _combatant(table: Table, combat: Combat, named: Named) -> Character:
    character = lookup.find(table, named)
    if character.id not in combat.ids:
        raise Refusal(f"{character} is not in this combat.")
    return character


class ShowDetails(Press, name="combat details"):
    def act(self, table: Table) -> object:
        return details(table)
