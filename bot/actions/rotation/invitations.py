"""The World asking a particular player to be The Traveller, while that role is open (ruling R13)."""

from bot.actions.rotation import progress, sessions
from bot.actions.rotation.sessions import Roles
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.results import Spent
from bot.engine.table import Table
from rules.core import Refusal
from rules.rotation.cast import Cast, Role


def invite(table: Table, session: int, user: int) -> Roles:
    """Keep the role for one player until they answer. User 0 opens it to anyone again."""
    cast = _while_open(table, session)
    require(table, Permission.FILL_ROLE)
    if user and cast.role_of(user) is not Role.COMPANION:
        raise Refusal("Only a Companion who is here can be asked.")
    table.save(table.session.but(cast=cast.but(invited=user or None)))
    whom = table.tag(user) if user else "anyone"
    table.announce(f"{table.actor} asks {whom} to be The Traveller.")
    return sessions.roles(table)


def decline(table: Table, session: int) -> Roles:
    cast = _while_open(table, session)
    if cast.invited != table.user:
        raise Refusal("The World has not asked you.")
    table.save(table.session.but(cast=cast.but(invited=None)))
    table.announce(f"{table.me} declines to be The Traveller, so the role is open to anyone.")
    return sessions.roles(table)


def _while_open(table: Table, session: int) -> Cast:
    progress.require_session(table, session)
    cast = sessions.running(table)
    if Role.TRAVELLER not in cast.vacant:
        raise Spent("The Traveller is not open any more.")
    return cast


class InviteTraveller(Press, name="invite traveller", menu="user"):
    session: int
    user: int = 0

    def act(self, table: Table) -> object:
        return invite(table, self.session, self.user)


class DeclineTraveller(Press, name="decline traveller"):
    session: int

    def act(self, table: Table) -> object:
        return decline(table, self.session)
