"""What must be true of a campaign after any action, and after undoing any."""

import json

from bot.actions.data import exporting, importing
from bot.engine import views
from bot.engine.state import KINDS, Character, Combat, Draft, Exchange, LedgerRow, Picture, Player, Speech, Whereabouts
from bot.store import bids
from rules.rotation.stages import Stage

# Numbers that are made like ids, but stand for a moment, a fight or a paragraph of a page.
NOT_IDS = {"revision", "step", "fight", "moment", "scene", "rest", "organs_spent", "last_ended", "additions"}
# Who has rolled, tried to treat a wound or been changed by a round. That stays true of someone who has since gone.
OF_THE_PAST = {"steps", "answers", "rolled", "tried", "changes"}
# An Aspect keeps its name and wage when its World is erased, with the brief that they wrote. It then has none.
MAY_BE_ERASED = {"brief"}


def faults(table):
    """Each way in which the campaign at this table is unsound."""
    yield from _dangling(table)
    yield from _banks(table)
    yield from _rotation(table)
    yield from _combats(table)
    for character in table.entities.all(Character):
        left = [
            each
            for each in getattr(character.sheet, "wounds", ())
            if each.level == "Fatal" and each.at > table.scene.clock
        ]
        if left:
            yield f"{character.name} was wounded in the future: {left}"


def round_trip(table):
    """Raises if the campaign's export would not import."""
    importing.read(exporting.export(table).content)


def _dangling(table):
    entities = [each for kind in KINDS.values() for each in table.entities.all(kind)]
    known = {each.id for each in entities if not isinstance(each, Picture | Speech | Whereabouts)}  # ids of others
    for entity in entities:
        for field, number in _numbers(json.loads(entity.model_dump_json(exclude=_may_outlive(entity)))):
            if 10**15 <= number < 10**16 and number not in known:  # the size of `new_id`'s
                yield f"a {entity.KIND} has a {field} that is not there"


def _may_outlive(entity):
    """The fields of an entity that may name something which has gone."""
    match entity:
        case Draft():  # its work is kept, and saving it makes a new character
            return {"character"}
        case Exchange(question=None):  # only the working of a finished attack is kept
            return {"attacker", "target"}
        case Speech():  # what was said stays in the story, and can no longer be edited
            return {"character"}
    return set()


def _numbers(node, field=""):
    if isinstance(node, dict):
        for key in node.keys() - NOT_IDS - OF_THE_PAST - MAY_BE_ERASED:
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


def _rotation(table):
    live, present = table.rotation, {each.id for each in table.present}
    if live and live.rotation.stage is not Stage.DONE:
        waiting = views.rotation_view(table, live).waiting
        if not waiting or not present.issuperset(waiting):
            yield f"the rotation waits for {waiting}"
        if not (live.due or live.rotation.paused):
            yield "the rotation has no deadline"
    placed = [each.player for each in live.rotation.order if each.player] if live else []  # 0 is anyone erased
    if len(set(placed)) < len(placed):
        yield "a player has two places"
    bidders = live.rotation.bidders if live and live.rotation.stage is Stage.AUCTION else ()
    if stray := bids.of_campaign(table.db, table.entities.campaign).keys() - set(bidders):
        yield f"{stray} have bids, and nothing to bid for"
    if live and table.session.cast:
        yield "a rotation and a game session are both running"
    if (cast := table.session.cast) and (roleless := [each for each in present if not cast.role_of(each)]):
        yield f"{roleless} have no role"


def _combats(table):
    fighting = [each.id for combat in table.entities.all(Combat) for each in combat.order]
    if len(set(fighting)) < len(fighting):
        yield "someone has two places in combat"
    if retired := [each.name for each in table.entities.among(Character, fighting) if each.retired]:
        yield f"{retired} are fighting, and out of play"
    for combat in table.entities.all(Combat):
        if combat.turn and combat.turn not in [each.id for each in combat.order]:
            yield "the turn is with someone who is not in the combat"
