"""Starting a game session, and handing its roles over (ruling R1)."""

from typing import NamedTuple

from bot.engine import whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, may, require
from bot.engine.personas import persona
from bot.engine.playing import KIND_FOR, party
from bot.engine.recap import Recap, recap
from bot.engine.results import Spent
from bot.engine.state import Character, Player, Session
from bot.engine.table import Table
from bot.engine.undo_terms import UndoBy
from rules.core import Refusal
from rules.rotation import cast as casting
from rules.rotation.cast import Cast, Part, Role
from rules.rotation.stages import Stage
from rules.sheet import Kind

MOST_SESSIONS = 100_000


class Roles(NamedTuple):
    """The running game session's roles, with a button for whatever is open."""

    session: Session
    players: dict[int, Player]
    unready: list[tuple[Player, Kind]]  # who has no character for their role
    persona: Character | None
    rotates: bool
    started: bool = False
    previously: Recap | None = None  # as it starts


def roles(table: Table, started: bool = False) -> Roles:
    """The running game session's roles, for its card. If it has just `started`, the card has Previously too."""
    players = {each.id: each for each in table.players}
    needs = [(players[part.player], KIND_FOR[part.role]) for part in running(table).parts if part.role in KIND_FOR]
    ready = {(user, each.sheet.kind) for each in party(table) for user in each.holders}
    unready = [(player, kind) for player, kind in needs if (player.id, kind) not in ready]
    last = table.session.number - 1
    told = recap(table, last) if started and last else None
    traveller = persona(table, table.session.cast)
    return Roles(table.session, players, unready, traveller, table.settings.rotation, started, told)


def role_name(table: Table, part: Part) -> str:
    """A role in the campaign's own words: with no Traveller and no rotation, a Companion is just a player."""
    is_plain = part.role is Role.COMPANION and not (table.settings.rotation or table.game.has_traveller)
    return "a player" if is_plain else str(part)


def running(table: Table) -> Cast:
    """The running game session's cast. It refuses if none is running."""
    if table.session.cast is None:
        raise Refusal("No game session is running. Start one with /session start.")
    return table.session.cast


def start(table: Table, world: int | None = None, traveller: int | None = None) -> Roles:
    """Start a game session with the roles that were picked, or with those that are named."""
    session, live, present = table.session, table.rotation, table.present
    _require_startable(table)
    if world or traveller or not live:
        _require_organiser(table)
    else:
        require(table, Permission.START_SESSION)
    if len(present) < 2:
        raise Refusal("A game session needs two players. The others join with /campaign join.")
    if table.settings.rotation and session.number and not (live or world):
        raise Refusal("Roles are not picked yet. Run /rotation start, or name the World here.")
    if world and world == traveller:
        raise Refusal("The World and The Traveller are two different players.")
    cast = live.rotation.cast if live else Cast(has_traveller=table.game.has_traveller)
    for role, user in ((Role.WORLD, world or cast.holder(Role.WORLD) or table.user), (Role.TRAVELLER, traveller)):
        cast = casting.seat(cast, _present(table, user).id, role) if user else cast
    if Role.WORLD in cast.vacant:
        raise Refusal("That leaves nobody as The World. Name one too.")
    cast = casting.seat_the_rest(cast, [player.id for player in present])
    cast = cast.but(missed=tuple(part.player for part in cast.absent))
    for player in present:
        if player.prefers:
            table.save(player.but(prefers=()))
    if live:
        table.entities.delete(live)
    table.save(session.but(number=session.number + 1, cast=cast))
    whereabouts.gather(table)
    leads = " ".join(f"{table.tag(part.player)} is {part}." for part in cast.parts if part.role is not Role.COMPANION)
    table.announce(f"{table.actor} starts game session {session.number + 1}. {leads}")
    return roles(table, started=True)


def _require_startable(table: Table) -> None:
    session, live = table.session, table.rotation
    if session.cast:
        raise Refusal(f"Game session {session.number} is running. End it with /session end.")
    if session.number >= MOST_SESSIONS:
        raise Refusal(f"A campaign can have at most {MOST_SESSIONS:,} game sessions. Start another campaign.")
    if live and live.rotation.stage is not Stage.DONE:
        raise Refusal("The rotation is not finished. /campaign status says whose move it is.")


def seat(table: Table, user: int, role: Role) -> Roles:
    """Give a player a role. The organiser seats anyone, a player hands over their own, and the World fills a gap."""
    cast, player = running(table), _present(table, user)
    handing_over = role in cast.leads and cast.holder(role) == table.user
    if not handing_over and not (role in cast.vacant and may(table, Permission.FILL_ROLE)):
        _require_organiser(table)
    if cast.role_of(user) is role:
        raise Refusal(f"{player} is {role_name(table, Part(player=user, role=role))} already.")
    new = casting.seat(cast, user, role)
    table.save(table.session.but(cast=new))
    changed = [part for part in new.parts if part not in cast.parts]
    changes = " ".join(f"{table.tag(part.player)} is now {role_name(table, part)}." for part in changed)
    table.announce(f"{table.actor} changes the roles. {changes}")
    return roles(table)


def _require_organiser(table: Table) -> None:
    """Require the organiser, who alone may seat roles at will, and keep the World from undoing it."""
    require(table, Permission.SEAT)
    table.undo.by = UndoBy.ACTOR


def _present(table: Table, user: int) -> Player:
    """A player who is not away."""
    player = table.player(user)
    if player.away:
        raise Refusal(f"{player} is away. Mark them back first, with /campaign player.")
    return player


class StartSession(Press, name="start session"):
    number: int = 0  # of the game session that it starts

    def act(self, table: Table) -> object:
        if self.number not in (0, table.session.number + 1):
            raise Spent(f"Game session {self.number} has been started already. /campaign status shows what is next.")
        return start(table)
