"""Running a rotation: starting it, moving it on, and its deadlines (ruling R4)."""

from collections.abc import Sequence

from bot.actions.characters.sheets import OpenSheet
from bot.actions.rotation import briefs
from bot.actions.rotation.ledger import credit
from bot.engine import cards, playing, views
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, may, require
from bot.engine.results import RefusalWithButton, Spent
from bot.engine.state import LiveRotation
from bot.engine.table import Table
from bot.engine.tags import channel_link
from bot.engine.undo_terms import UndoBy
from bot.store import bids, campaigns
from bot.store.entities import new_id
from rules.core import Refusal
from rules.rotation import absence, stages
from rules.rotation.auction import Entrant
from rules.rotation.cast import Cast, Role
from rules.rotation.stages import Event, Passed, Placing, Rotation, Stage
from rules.text.wording import listed, ordinal

NOTICE = 5 * 60  # seconds that /rotation close leaves


def require_rotation(table: Table) -> None:
    """Refuse whatever belongs to the rotation, in a campaign that has it off."""
    if not table.settings.rotation:
        raise Refusal("This campaign does not rotate its roles. The organiser turns that on with /campaign settings.")


def current(table: Table, step: int = 0) -> LiveRotation:
    """The rotation, for an answer to it. A button says which step it was shown for."""
    require_rotation(table)
    live = table.rotation
    if live is None:
        raise Refusal("No rotation is running. Once a game session has ended, start one with /rotation start.")
    if step and step != live.step:
        raise Spent("That button is from an earlier step. Use the latest card, or /rotation start to show it again.")
    if live.due and table.seat.now >= live.due:
        raise Refusal("The deadline for this step has just passed. The card will move on in a moment.")
    return live


def require_session(table: Table, number: int) -> None:
    """Refuse a button that was shown for another game session. A command, or an older button, gives 0."""
    if number and number != table.session.number:
        raise Spent(f"That button is from game session {number}. /campaign status shows where things stand.")


def start(table: Table, after: int = 0) -> cards.Card | None:
    """Open the auction. If a rotation is running already, bring its card here."""
    me, session = table.me, table.session
    require_rotation(table)
    require_session(table, after)
    if not campaigns.of_channel(table.db, table.seat.channel):  # a campaign made later must not cut off its /bid
        campaigns.bind(table.db, table.seat.channel, table.entities.campaign)
    if live := table.rotation:
        if live.channel != table.seat.channel and not may(table, Permission.MOVE_ROTATION):
            where = channel_link(live.channel)
            raise Refusal(f"The rotation is running in {where}. Only the organiser can move its card.")
        return cards.card(table, table.entities.put(live.but(channel=table.seat.channel)))
    if session.cast:
        raise Refusal(f"Game session {session.number} is still running. It ends, and pays, with /session end.")
    if not session.number and not any(player.bank for player in table.players):
        raise Refusal("The first game session has no auction. Start it with /session start.")
    present = tuple(player.id for player in table.present)
    if len(present) < 2:
        raise Refusal("A rotation needs two players who are not away.")
    if dying := playing.dying_player_characters(table):
        why = f"Roles cannot rotate while {dying[0]} is dying. Their sheet offers what can be done."
        raise RefusalWithButton(why, "Open the sheet", OpenSheet(dying[0].id))
    rotation = Rotation(players=present, cast=Cast(has_traveller=table.game.has_traveller))
    table.save(session)  # so that the pay which these bids spend cannot be undone
    table.save(LiveRotation(rotation=rotation, channel=table.seat.channel))
    table.announce(f"{me} opens the auction for game session {session.number + 1}.")
    carry_on(table, rotation)
    return None


def carry_on(
    table: Table, rotation: Rotation, events: Sequence[Event] = (), entrants: dict[int, Entrant] | None = None
) -> None:
    """Take every step that needs nobody's answer, tell the table, and set the next deadline."""
    live = table.rotation
    assert live
    if rotation.paused and not rotation.order:
        table.announce("Fewer than two players are left, so the rotation is off.")
        call_off(table, live)
        return
    entrants = entrants or views.entrants(table, rotation)
    had_bid = tuple(bids.of_campaign(table.db, table.entities.campaign)) if live.rotation.stage is Stage.AUCTION else ()
    if not rotation.paused:
        rotation, more = stages.advance(rotation, entrants, table.settings, table)
        events = (*events, *more)
    elif not live.rotation.paused:
        table.announce("Fewer than two players are here, so the rotation waits. Places that have been won are kept.")
    for event in events:
        _tell(table, rotation, event)
    if live.rotation.stage is Stage.AUCTION:
        table.final("Nothing in an auction is undone. A bid can be changed until its round closes.")
        still = [each for each in rotation.bidders if entrants[each].bid] if rotation.stage is Stage.AUCTION else []
        bids.keep_only(table.db, table.entities.campaign, still)
        if rotation.order != live.rotation.order:
            live = live.but(last_closed=table.seat.now, last_bidders=had_bid if rotation.bidders else ())
    elif table.undo.by is UndoBy.ACTOR_OR_WORLD:
        table.undo.by = UndoBy.ACTOR  # whoever stands in for the World is a rival here
    if _question(rotation) != _question(live.rotation) or not live.step or not table.user:
        live = _next_step(table, live, timed=not rotation.paused and rotation.stage is not Stage.DONE)
    table.save(live.but(rotation=rotation))
    briefs.send(table, events)


def _next_step(table: Table, live: LiveRotation, timed: bool) -> LiveRotation:
    """Retire the last step's buttons, its deadline, and any request to cancel."""
    if live.canceller:
        table.announce("Nobody agreed to cancel the rotation, so that request has lapsed.")
    due = table.deadline if timed else None
    return live.but(step=new_id(), due=due, canceller=None)


def _question(rotation: Rotation) -> object:
    """What the card is asking, and of whom. The step changes when this does."""
    if rotation.paused:
        return None
    round_number = len(rotation.order) if rotation.stage is Stage.AUCTION else 0
    world = rotation.cast.holder(Role.WORLD)
    return rotation.stage, round_number, rotation.turn, world, rotation.cast.requests, rotation.cast.offers


def _tell(table: Table, rotation: Rotation, event: Event) -> None:
    """Announce an event of the rotation, and charge for a place that was won."""
    if isinstance(event, Placing):
        place = ordinal(rotation.place_of(event.player))
        table.announce(f"{table.tag(event.player)} is {place} and pays {event.price}.")
        if event.price:
            reason = f"{place.title()} pick for game session {table.session.number + 1}"
            credit(table, event.player, -event.price, reason)
    elif isinstance(event, Passed):
        table.announce(f"{table.tag(event.player)} passes on The World.")
    elif event.fell:
        table.announce(f"{event.part} falls to {table.tag(event.part.player)}.")
    else:
        table.announce(f"{table.tag(event.part.player)} will be {event.part}.")


def expire(table: Table) -> None:
    """Answer for whoever has missed the deadline, or mark them away. The next deadline replaces it."""
    live = table.rotation
    if live is None or live.due is None or live.due > table.seat.now:
        return
    table.final("A deadline has passed.")
    rotation, entrants = live.rotation, views.entrants(table, live.rotation)
    late, silent = rotation.waiting_for(entrants), stages.silent(rotation, entrants)
    table.announce(f"The deadline passed with no answer from {listed(map(table.tag, late))}.")
    for user in silent:
        table.announce(f"{table.save(table.player(user).but(away=True))} is marked away.")
        rotation = absence.leave(rotation, user)
    events: list[Event] = []
    if not rotation.paused and (rotation.stage is Stage.AUCTION or not silent):
        rotation, events = stages.miss_deadline(rotation, entrants, table)
    carry_on(table, rotation, events, entrants)


def show_deadline(table: Table) -> cards.Card | None:
    """The card, to be edited in place once its deadline has been postponed."""
    return cards.card(table, table.rotation, moved=False) if table.rotation else None


def close(table: Table) -> cards.Card:
    """Shorten this step's deadline to five minutes."""
    require(table, Permission.HURRY_ROTATION)
    live = current(table)
    if live.rotation.paused:
        raise Refusal("The rotation waits for a second player to come back, so there is no deadline.")
    if live.due is None:
        raise Refusal("Roles are picked, so there is no deadline. The World starts with /session start.")
    if live.due <= table.seat.now + NOTICE:
        raise Refusal("This step closes within five minutes already.")
    table.final("The others have been given notice.")
    table.announce(f"{table.actor} gives five minutes' notice.")
    return cards.card(table, table.save(live.but(due=table.seat.now + NOTICE)))


def call_off(table: Table, live: LiveRotation) -> None:
    """End the rotation, and give back every price."""
    table.final("A cancelled rotation is opened afresh with /rotation start.")
    for place in live.rotation.order:
        if place.price:
            credit(table, place.player, place.price, "Refund: the rotation was cancelled")
    bids.keep_only(table.db, table.entities.campaign, [])
    table.entities.delete(live)


class StartRotation(Press, name="start rotation"):
    after: int = 0  # which game session

    def act(self, table: Table) -> object:
        return start(table, self.after)
