"""Joining, leaving and being away, at any stage (ruling R10)."""

from typing import Literal

from bot.actions.rotation import progress, sessions, spotlight
from bot.engine.buttons import Press
from bot.engine.lookup import labelled
from bot.engine.permissions import Permission, require
from bot.engine.results import Confirm, Confirmed
from bot.engine.state import Player
from bot.engine.table import Table
from rules.core import Refusal
from rules.rotation import absence
from rules.rotation.cast import Cast, Part, Role
from rules.text.names import Names

MOST_PLAYERS = 25

PlayerChange = Literal["away", "back", "remove", "organiser", "not organiser"]


def join(table: Table) -> None:
    """Add the actor to the campaign, or bring them back from being away or having left."""
    known = table.entities.get(Player, table.user)
    if known and known.present:
        raise Refusal(f"You are in {table.campaign.name} already. /help says what to do next.")
    if (known is None or known.gone) and len(table.players) >= MOST_PLAYERS:
        raise Refusal(f"A campaign can have at most {MOST_PLAYERS} players.")
    player = table.actor.but(name=table.seat.name)
    table.announce(f"{player} is back." if known and not known.gone else f"{player} joins {table.campaign.name}.")
    _come_or_go(table, player.but(away=False, gone=False))


def leave(table: Table, sure: bool = False) -> Confirm | Confirmed:
    me = table.me
    if not sure:
        question = f"Leave {table.campaign.name}? Your bank and characters wait for you."
        return Confirm(question, "Leave", Leave(sure=True))
    table.announce(f"{me} leaves the campaign.")
    depart(table, me)
    return Confirmed()


def names(table: Table) -> Names[int]:
    """The players' ids by name. Discord's own picker cannot offer someone who has left the server."""
    return Names("player", labelled([(each.name, each.id) for each in table.players]))


def _chosen(table: Table, user: int | None, name: str) -> int | None:
    """The id of the player who was either picked or named, if any was."""
    if user and name:
        raise Refusal("Give either player or name, not both.")
    return names(table).find(name) if name else user


def change_by_name(table: Table, to: PlayerChange, user: int | None, name: str) -> Confirm | Confirmed | None:
    """`change`, for a player who is either picked or named."""
    return change(table, to, _chosen(table, user, name))


def correct_bank(table: Table, user: int | None, name: str, points: int, reason: str) -> None:
    """Correct the bank of a player who is either picked or named."""
    player = _chosen(table, user, name)
    if player is None:
        raise Refusal("Say whose bank it is: give player or, if they have left the server, name.")
    spotlight.correct(table, player, points, reason)


def change(table: Table, to: PlayerChange, user: int | None = None, sure: bool = False) -> Confirm | Confirmed | None:
    """Mark a player away or back, remove them, or change whether they are an organiser."""
    if user not in (None, table.user) or to not in ("away", "back"):
        require(table, Permission.MANAGE_PLAYERS)
    player = table.player(user) if user else table.me
    by = "" if player.id == table.user else f", says {table.actor}"
    if to == "remove":
        return _remove(table, player, sure)
    if to in ("away", "back"):
        if player.away == (to == "away"):
            raise Refusal(f"{player} is {'away' if player.away else 'here'} already.")
        table.announce(f"{player} is {to}{by}.")
        _come_or_go(table, player.but(away=to == "away"))
    else:
        table.final("Organisers are changed with /campaign player.")  # an undo could leave nobody in charge
        table.save(player.but(organiser=to == "organiser"))
        table.announce(f"{player} is {'now' if to == 'organiser' else 'no longer'} an organiser{by}.")
        _keep_an_organiser(table)
    return None


def _remove(table: Table, player: Player, sure: bool) -> Confirm | Confirmed:
    if not sure:
        question = f"Remove {player}? Their bank and characters are kept."
        return Confirm(question, "Remove", ChangePlayer("remove", player.id, sure=True))
    table.announce(f"{table.actor} removes {player} from the campaign.")
    depart(table, player)
    return Confirmed()


def depart(table: Table, player: Player) -> None:
    """Take a player out of the campaign. Their bank and characters are kept."""
    _come_or_go(table, player.but(gone=True, organiser=False, prefers=()))


def seat_latecomers(table: Table) -> None:
    """Give a role to each player who has none, as when they joined before the end of a game session was undone."""
    for player in table.present:
        if (cast := table.session.cast) and cast.role_of(player.id) is None:
            table.save(table.session.but(cast=_step_in(table, cast, player)))


def _keep_an_organiser(table: Table) -> None:
    """Make someone the organiser if nobody is any more."""
    players = table.present or table.players
    if players and not any(each.organiser for each in table.players):
        table.announce(f"{table.save(players[0].but(organiser=True))} is now the organiser.")


def _come_or_go(table: Table, player: Player) -> None:
    """Save a player who has come or gone, and tell the game session or the rotation."""
    table.final("Coming and going is reversed with /campaign join or /campaign player.")
    table.save(player)
    _keep_an_organiser(table)
    if cast := table.session.cast:
        table.save(table.session.but(cast=(_step_in if player.present else _step_out)(table, cast, player)))
    elif live := table.rotation:
        moved = (absence.join if player.present else absence.leave)(live.rotation, player.id)
        if player.present and (role := moved.cast.role_of(player.id)):
            table.announce(f"{player} will be {role.phrase}, as before.")
        elif live.rotation.cast.role_of(player.id) is Role.WORLD:
            table.announce("The World is offered on. If someone takes it, the other roles are picked again.")
        progress.carry_on(table, moved)


def _step_in(table: Table, cast: Cast, player: Player) -> Cast:
    """The cast with a player who has come: in their old role, unless someone else has taken it."""
    part = cast.kept_for(player.id)
    if part:
        table.announce(f"{player} is {sessions.role_name(table, part)}.")
    return cast.plus(part or Part(player=player.id, role=Role.COMPANION))


def _step_out(table: Table, cast: Cast, player: Player) -> Cast:
    """The cast less a player who has gone, with the table told what that means."""
    role = cast.role_of(player.id)
    if role and not player.gone and table.settings.rotation:
        table.announce(f"{player} is still paid for this game session, and keeps their role unless someone takes it.")
    if role in cast.leads:
        table.announce(f"Nobody is The {role} now. The organiser seats someone with /session seat.")
    return cast.stepping_out(player.id)


class Join(Press, name="join"):
    def act(self, table: Table) -> None:
        join(table)


class ComeBack(Press, name="come back"):
    def act(self, table: Table) -> None:
        if not table.me.away:
            raise Refusal("You are not marked away.")
        join(table)


class Leave(Press, name="leave"):
    sure: bool = False

    def act(self, table: Table) -> object:
        return leave(table, self.sure)


class ChangePlayer(Press, name="player"):
    to: PlayerChange
    user: int
    sure: bool = False

    def act(self, table: Table) -> object:
        return change(table, self.to, self.user, self.sure)
