"""Picking roles, in a rotation or in a running game session (ruling R7)."""

from bot.actions.rotation import briefs, progress, sessions
from bot.actions.rotation.sessions import Roles
from bot.engine.buttons import Press
from bot.engine.results import Spent
from bot.engine.state import LiveRotation
from bot.engine.table import Table
from rules.core import Refusal
from rules.rotation import stages
from rules.rotation.cast import Aspect, Cast, Role
from rules.rotation.stages import Stage, Took
from rules.text.names import Names

PASS = "Pass"


def _choices(cast: Cast | None) -> Names[Role | Aspect | None]:
    """What /role takes, by name. Passing is None."""
    roles = {
        spelling: role for role in (Role.WORLD, Role.TRAVELLER, Role.COMPANION) for spelling in (role, role.phrase)
    }
    offers = {offer.name: offer for offer in cast.offers} if cast else {}
    return Names("role", {**roles, "Traveler": Role.TRAVELLER, PASS: None, **offers})


def pick(table: Table, step: int, name: str) -> Roles | None:
    """Take a role or an Aspect that is on offer, or pass on The World."""
    if not table.game.has_traveller:  # an open Traveller is taken this way even with the rotation off
        progress.require_rotation(table)
    me, cast = table.me, cast_for(table, step)
    choice = _choices(cast).find(name)
    live = table.rotation
    if live and live.rotation.stage is Stage.WORLD:
        _require_turn(table, live, Stage.WORLD)
        if choice not in (Role.WORLD, None):
            raise Refusal("First take The World or pass. The other roles are picked after that.")
        moved, event = stages.answer_world(live.rotation, me.id, take=choice is Role.WORLD)
        progress.carry_on(table, moved.heard_from(me.id), [event])
        return None
    require_pick(table, cast)
    if choice is None or choice is Role.WORLD:
        raise Refusal("The World is not on offer now. Choose another role.")
    if not live and choice is Role.COMPANION:
        raise Refusal("You are a Companion already.")
    if choice is Role.TRAVELLER and cast.invited not in (None, me.id):
        raise Refusal(f"The World has asked {table.tag(cast.invited or 0)} to be The Traveller. Wait for their answer.")
    cast, took = stages.pick(cast, me.id, choice, len(table.present), table.settings)
    return save_cast(table, cast, took)


def pick_offer(table: Table, step: int, index: int, wage: int) -> Roles | None:
    """Take the Aspect that a button showed, if it is still on offer at that wage."""
    offers = cast_for(table, step).offers
    if not 0 <= index < len(offers) or offers[index].wage != wage:
        raise Spent("That Aspect is not on offer any more. /campaign status shows what is.")
    return pick(table, step, offers[index].name)


def cast_for(table: Table, step: int) -> Cast:
    """The cast that a command or button acts on. A game session's buttons carry its number, negated, as the step."""
    session = table.session
    if session.cast and step in (0, -session.number):
        return session.cast
    if session.cast or step < 0:
        raise Spent("That button is from an earlier step. /campaign status shows where things stand.")
    rotation = progress.current(table, step).rotation
    if rotation.paused:
        raise Refusal("The rotation waits for a second player to come back, with /campaign join.")
    return rotation.cast


def require_pick(table: Table, cast: Cast) -> None:
    """Refuse a player who cannot pick a role now."""
    if table.rotation:
        _require_turn(table, table.rotation, Stage.PICKING)
        if cast.requests:
            raise Refusal("First accept or decline the request for an Aspect.")
    elif cast.role_of(table.user) is not Role.COMPANION:
        raise Refusal("Only a Companion can take an open role. Roles are handed over with /session seat.")


def _require_turn(table: Table, live: LiveRotation, stage: Stage) -> None:
    now, turn = live.rotation.stage, live.rotation.turn
    if now is Stage.AUCTION:
        raise Refusal("The auction comes first. /rotation prefer picks for you when your turn comes.")
    if turn is None:
        raise Refusal("Roles are picked. The World starts the game session with /session start.")
    if turn != table.user:
        raise Refusal(f"It is the turn of {table.tag(turn)}. /rotation prefer picks for you when yours comes.")
    if now is not stage:
        raise Refusal("First advertise Aspects, or say that there are none, with /aspect advertise.")


def save_cast(table: Table, cast: Cast, *events: Took) -> Roles | None:
    """Save a changed cast, in the rotation or in the game session."""
    if live := table.rotation:
        stage = Stage.PICKING if live.rotation.stage is Stage.ADVERTISING else live.rotation.stage
        progress.carry_on(table, live.rotation.but(cast=cast, stage=stage).heard_from(table.user), events)
        return None
    for event in events:
        table.announce(f"{table.tag(event.part.player)} is now {event.part}.")
    table.save(table.session.but(cast=cast))
    briefs.send(table, events)
    return sessions.roles(table)


class PickRole(Press, name="role"):
    step: int
    role: str

    def act(self, table: Table) -> object:
        return pick(table, self.step, self.role)


class TakeOffer(Press, name="offer"):
    step: int
    index: int
    wage: int

    def act(self, table: Table) -> object:
        return pick_offer(table, self.step, self.index, self.wage)
