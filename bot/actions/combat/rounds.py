"""Whose turn it is in a combat, and the end of each round."""

from bot.engine import views
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, controls, may, require
from bot.engine.resolution import Resolution
from bot.engine.results import Spent
from bot.engine.state import Character, Combat, RoundEnd
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, is_known
from bot.store.entities import new_id
from rules import turns
from rules.core import Recorded, Refusal
from rules.play import together


def here(table: Table, step: int = 0) -> Combat:
    """This channel's combat. A button gives the step that it was shown for."""
    combat = table.combat
    if combat is None and step:
        raise Spent("That combat is over.")
    if combat is None:
        raise Refusal("There is no combat in this channel. The World starts one with /combat start.")
    if step and step != combat.step:
        raise Spent("That turn has passed already. Use the latest tracker, or /combat show.")
    return combat


def next_turn(table: Table, step: int = 0) -> None:
    """End the turn, for whoever is up or for the World, and the round if it was the last."""
    combat = here(table, step)
    up = table.entities.get(Character, combat.turn)
    if up is None:
        require(table, Permission.COMBAT)
    elif not (controls(table, up) or may(table, Permission.COMBAT)):
        raise Refusal(f"It is {up}’s turn. Only the World, or whoever plays them, can end it.")
    turn = turns.after(combat.turn_order, combat.turn, able(table, combat))
    moved = combat.but(turn=turn, step=new_id()) if turn else next_round(table, combat)
    _announce(table, table.save(moved.but(begun=True)))


def back(table: Table, step: int = 0) -> None:
    """Go back one turn. Into the round before, that takes back what its end did."""
    combat = here(table, step)
    require(table, Permission.COMBAT)
    turn = turns.after(combat.turn_order[::-1], combat.turn, able(table, combat)) if combat.turn else 0
    if not turn:
        if combat.round == 1:
            raise Refusal("This is the first turn of the combat.")
        combat = combat.but(round=combat.round - 1, this_round=())
        _rewind(table, _round_end(table, combat, combat.round))
        turn = turns.after(combat.order[::-1], 0, able(table, combat))
    _announce(table, table.save(combat.but(turn=turn, step=new_id())))


def next_round(table: Table, combat: Combat) -> Combat:
    """End the round, and return the combat at the top of the next. Ended again after Back, it rolls the same dice."""
    earlier = _round_end(table, combat, combat.round)
    dice = Recorded(table, earlier.faces if earlier else ())
    resolution, before = Resolution(table, dice), {each.id: each for each in views.combatants(table, combat)}
    for character in sorted(before.values(), key=is_known, reverse=True):  # the unseen roll last
        if not character.sheet.dead:
            table.game.end_round(resolution.play, resolution.figure(character))
    changes = tuple((each.id, before[each.id].sheet, each.sheet) for each in resolution.save())
    known = {each.id: str(each) for each in before.values() if is_known(each)}
    resolution.play.steps = together(resolution.play.steps, known)
    resolution.record(EVERYONE)
    if changes or earlier:
        ended = RoundEnd(fight=combat.fight, round=combat.round, faces=tuple(dice.faces), changes=changes)
        table.save(ended.but(id=earlier.id if earlier else new_id()))
    first = turns.after(combat.order, 0, able(table, combat))
    return combat.but(round=combat.round + 1, turn=first, step=new_id(), this_round=())


def _round_end(table: Table, combat: Combat, number: int) -> RoundEnd | None:
    return next(iter(table.entities.in_state(RoundEnd, f"{combat.fight}:{number}")), None)


def _rewind(table: Table, ended: RoundEnd | None) -> None:
    """Take back what the end of a round did to each sheet."""
    for character_id, before, after in ended.changes if ended else ():
        if character := table.entities.get(Character, character_id):
            sheet = table.game.rewind(character.sheet, before, after)
            table.save(character.but(sheet=sheet))
            table.announce(f"What the end of the round did to {character} is undone.")


def _announce(table: Table, combat: Combat) -> None:
    up = table.entities.get(Character, combat.turn)
    table.announce(f"Round {combat.round}: {up} is up." if up else f"Round {combat.round}: nobody can act.")


def able(table: Table, combat: Combat) -> set[int]:
    """Who takes turns. The unseen are passed over, because a pause on nobody's turn would give them away."""
    takes_turns = table.game.takes_turns
    return {each.id for each in views.combatants(table, combat) if is_known(each) and takes_turns(each.sheet)}


class NextTurn(Press, name="next"):
    step: int

    def act(self, table: Table) -> None:
        next_turn(table, self.step)

    @property
    def moment(self) -> int:
        return self.step


class PreviousTurn(Press, name="back"):
    step: int

    def act(self, table: Table) -> None:
        back(table, self.step)
