"""Starting a game session, handing roles over, and pay at its end (rulings R1, R9 and W6)."""

from typing import NamedTuple

from bot.actions.rotation.ledger import credit
from bot.actions.rotation.progress import require_session
from bot.actions.story import previously
from bot.actions.story.previously import Previously
from bot.engine import whereabouts
from bot.engine.buttons import Press
from bot.engine.lookup import KIND_FOR, dying_player_characters, party
from bot.engine.permissions import Permission, may, require
from bot.engine.personas import persona
from bot.engine.recap import Recap, recap
from bot.engine.resolution import Resolution
from bot.engine.results import Confirm, Spent
from bot.engine.state import WAITING, Beat, Call, Character, Exchange, Player, Session
from bot.engine.table import Table
from bot.engine.undo_terms import UndoBy
from bot.engine.visibility import EVERYONE
from bot.store.entities import new_id
from rules.core import Refusal
from rules.game import Remedy
from rules.rotation import cast as casting
from rules.rotation.cast import Cast, Part, Role
from rules.rotation.stages import Stage
from rules.sheet import Kind
from rules.text.wording import listed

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


class SessionEnded(NamedTuple):
    """A game session that is over, with its pay and its story."""

    number: int
    paid: list[tuple[Player, Part, int]] | None  # None with the rotation off
    recap: Recap


class StillDying(NamedTuple):
    """The game session cannot end yet, because of these characters."""

    number: int
    characters: list[tuple[Character, list[Remedy]]]


def roles(table: Table, started: bool = False) -> Roles:
    """The running game session's roles, for its card. As it is `started`, that tells the story so far too."""
    players = {each.id: each for each in table.players}
    needs = [(players[part.player], KIND_FOR[part.role]) for part in running(table).parts if part.role in KIND_FOR]
    ready = {(user, each.sheet.kind) for each in party(table) for user in each.holders}
    unready = [(player, kind) for player, kind in needs if (player.id, kind) not in ready]
    last = table.session.number - 1
    told = recap(table, last) if started and last else None
    return Roles(
        table.session, players, unready, persona(table, table.session.cast), table.settings.rotation, started, told
    )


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
        _reseating(table)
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
        cast = casting.seat(cast, _here(table, user).id, role) if user else cast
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
    cast, player = running(table), _here(table, user)
    handing_over = role in cast.leads and cast.holder(role) == table.user
    if not handing_over and not (role in cast.vacant and may(table, Permission.FILL_ROLE)):
        _reseating(table)
    if cast.role_of(user) is role:
        raise Refusal(f"{player} is {role_name(table, Part(player=user, role=role))} already.")
    new = casting.seat(cast, user, role)
    table.save(table.session.but(cast=new))
    changed = [part for part in new.parts if part not in cast.parts]
    changes = " ".join(f"{table.tag(part.player)} is now {role_name(table, part)}." for part in changed)
    table.announce(f"{table.actor} changes the roles. {changes}")
    return roles(table)


def _reseating(table: Table) -> None:
    """Require the organiser, who alone may seat roles at will, and keep the World from undoing it."""
    require(table, Permission.SEAT)
    table.undo.by = UndoBy.ACTOR


def end(table: Table, title: str = "", summary: str = "") -> SessionEnded | StillDying | Previously:
    """End the game session, pay, and tell its story. A title or summary is kept even if it cannot end yet, or has."""
    if (title or summary) and table.session.number and not table.session.cast:
        return previously.describe(table, table.session.number, title, summary)
    cast, number = running(table), table.session.number
    require(table, Permission.END_SESSION)
    unplayed = [role for role in cast.leads if all(part.role is not role for part in cast.played)]
    if table.settings.rotation and unplayed and len(cast.parts) >= 2:
        raise Refusal(f"Nobody is The {unplayed[0]}, and pay goes by role. Seat someone with /session seat.")
    previously.write(table, number, title, summary)
    if dying := dying_player_characters(table):
        return StillDying(number, [(each, table.game.remedies(each.sheet, table.situation)) for each in dying])
    resolution = Resolution(table)
    table.game.end_session(resolution.play, resolution.everyone())
    resolution.save()
    if played := _roles_played(table, cast):
        table.chronicle(Beat.ROLES, played, EVERYONE)
    paid = _pay(table, cast) if table.settings.rotation else None
    table.save(table.session.but(cast=None, last_ended=new_id()))
    _clear_rolls(table)
    wages = ", ".join(f"{player} {amount}" for player, _, amount in paid or ())
    table.announce(f"{table.actor} ends game session {number}." + (f" Pay: {wages}." if wages else ""))
    table.undo.by = UndoBy.ACTOR
    return SessionEnded(number, paid, recap(table, number))


def _clear_rolls(table: Table) -> None:
    """Delete the game session's attacks and calls. An undo brings back those that were still open."""
    for kind in (Exchange, Call):
        for waiting in table.entities.in_state(kind, WAITING):
            table.entities.delete(waiting)
        table.entities.purge(kind)


def _pay(table: Table, cast: Cast) -> list[tuple[Player, Part, int]]:
    """Credit everyone who played. Returns each with their role and pay, The World first."""
    pay, parts = casting.pay(cast, table.settings), {part.player: part for part in cast.played}
    for player in table.entities.all(Player):
        if part := parts.get(player.id):
            held, reason = dict(player.held), f"Game session {table.session.number}, as {part.role.phrase}"
            held[part.role] = min(held.get(part.role, 0) + 1, MOST_SESSIONS)
            credit(table, player.id, pay[player.id], reason, last_pay=pay[player.id], held=tuple(held.items()))
        elif player.last_pay:
            table.save(player.but(last_pay=0))
    order = sorted(parts.values(), key=lambda part: list(Role).index(part.role))
    return [(paid, part, pay[paid.id]) for part in order if (paid := table.entities.get(Player, part.player))]


def _roles_played(table: Table, cast: Cast) -> str:
    """Who was what, but for Companions, as a sentence for the story."""
    parts = sorted(cast.played, key=lambda part: list(Role).index(part.role))
    names = [
        (table.tag(part.player), part.aspect.name if part.aspect else part.role.phrase)
        for part in parts
        if part.role is not Role.COMPANION
    ]
    return f"{listed(f'{player} was {role}' for player, role in names)}." if names else ""


def _here(table: Table, user: int) -> Player:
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


class EndSession(Press, name="end session"):
    number: int = 0  # a button from an older version has none, so it may be from any game session

    def act(self, table: Table) -> object:
        if self.number:
            require_session(table, self.number)
            return end(table)
        running(table)
        require(table, Permission.END_SESSION)
        number = table.session.number
        return Confirm(f"End game session {number}?", f"End game session {number}", EndSession(number))
