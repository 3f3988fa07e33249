"""What must be true of a campaign after any action, and after undoing any."""

import json

from bot.actions.data import exporting, importing
from bot.engine import cards
from bot.engine.state import KINDS, Character, Combat, Draft, LedgerRow, Player
from rules.rotation.stages import Stage

# Numbers that are made like ids but name no entity, and records of the past, which may name what has gone.
NOT_REFERENCES = {"id", "revision", "step", "fight", "moment", "scene", "rest", "organs_spent", "last_ended"}
NOT_REFERENCES |= {"steps", "answers", "rolled", "tried", "changes"}


def faults(table):
    """Each way in which the campaign at this table is unsound."""
    yield from _dangling(table)
    yield from _banks(table)
    yield from _turns(table)
    for character in table.entities.all(Character):
        left = [each for each in getattr(character.sheet, "wounds", ()) if each.at > table.scene.clock]
        if left:
            yield f"{character.name} was wounded in the future: {left}"


def round_trip(table):
    """Raises if the campaign's export would not import."""
    importing.read(exporting.export(table).content)


def _dangling(table):
    entities = [each for kind in KINDS.values() for each in table.entities.all(kind)]
    known = {each.id for each in entities}
    for entity in (
        each for each in entities if not isinstance(each, Draft)
    ):  # which outlives its character as a new one
        for field, number in _numbers(json.loads(entity.model_dump_json())):
            if 10**15 <= number < 10**16 and number not in known:  # the size of `new_id`'s
                yield f"a {entity.KIND} has a {field} that is not there"


def _numbers(node, field=""):
    if isinstance(node, dict):
        for key in node.keys() - NOT_REFERENCES:
            yield from _numbers(node[key], key)
    elif isinstance(node, list):
        for each in node:
            yield from _numbers(each, field)
    elif isinstance(node, int):
        yield field, node


def _banks(table):
    for player in table.entities.all(Player):
        if player.bank != (total := sum(row.amount for row in table.entities.owned_by(LedgerRow, player.id))):
            yield f"{player.name} has {player.bank}, and a ledger of {total}"


def _turns(table):
    live, present = table.rotation, {each.id for each in table.present}
    if live and live.rotation.stage is not Stage.DONE:
        waiting = cards.rotation_view(table, live).waiting
        if not waiting or not present.issuperset(waiting):
            yield f"the rotation waits for {waiting}"
    if live and table.session.cast:
        yield "a rotation and a game session are both running"
    if (cast := table.session.cast) and (roleless := [each for each in present if not cast.role_of(each)]):
        yield f"{roleless} have no role"
    for combat in table.entities.all(Combat):
        if combat.turn and combat.turn not in [each.id for each in combat.order]:
            yield "the turn is with someone who is not in the combat"
