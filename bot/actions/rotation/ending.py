"""Ending a game session: its pay, and its story (rulings R9 and W6)."""

from typing import NamedTuple

from bot.actions.rotation.ledger import credit
from bot.actions.rotation.progress import require_session
from bot.actions.rotation.sessions import MOST_SESSIONS, running
from bot.actions.story import previously
from bot.actions.story.previously import Described
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.playing import dying_player_characters
from bot.engine.recap import Recap, recap
from bot.engine.resolution import Resolution
from bot.engine.results import Confirm
from bot.engine.state import WAITING, Beat, Call, Character, Exchange, Player
from bot.engine.table import Table
from bot.engine.undo_terms import UndoBy
from bot.engine.visibility import EVERYONE
from bot.store.entities import new_id
from rules.core import Refusal
from rules.game import Remedy
from rules.rotation import cast as casting
from rules.rotation.cast import Cast, Part, Role
from rules.text.wording import listed


class SessionEnded(NamedTuple):
    """A game session that is over, with its pay and its story."""

    number: int
    paid: list[tuple[Player, Part, int]] | None  # None with the rotation off
    recap: Recap


class StillDying(NamedTuple):
    """The game session cannot end yet, because of these characters."""

    number: int
    characters: list[tuple[Character, list[Remedy]]]


def end(table: Table, title: str = "", summary: str = "") -> SessionEnded | StillDying | Described:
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
    table.save(table.session.but(cast=None, last_ended=new_id(), clock_then=table.scene.clock))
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
    """Credit everyone who played. Returns each with their role and pay."""
    pay, parts = casting.pay(cast, table.settings), {part.player: part for part in cast.played}
    for player in table.entities.all(Player):
        if part := parts.get(player.id):
            held, reason = dict(player.held), f"Game session {table.session.number}, as {part.role.phrase}"
            held[part.role] = min(held.get(part.role, 0) + 1, MOST_SESSIONS)
            credit(table, player.id, pay[player.id], reason, last_pay=pay[player.id], held=tuple(held.items()))
        elif player.last_pay:
            table.save(player.but(last_pay=0))
    return [(paid, part, pay[paid.id]) for part in _by_role(cast) if (paid := table.entities.get(Player, part.player))]


def _roles_played(table: Table, cast: Cast) -> str:
    """Who was what, but for Companions, as a sentence for the story."""
    roles = [
        f"{table.tag(part.player)} was {part.aspect.name if part.aspect else part.role.phrase}"
        for part in _by_role(cast)
        if part.role is not Role.COMPANION
    ]
    return f"{listed(roles)}." if roles else ""


def _by_role(cast: Cast) -> list[Part]:
    """Everyone who played, The World first."""
    return sorted(cast.played, key=lambda part: list(Role).index(part.role))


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
