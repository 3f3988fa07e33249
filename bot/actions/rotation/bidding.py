"""Sealed bids and preferred roles. An amount is told only to its bidder, and never to the journal (ruling R6)."""

import re
from typing import NamedTuple

from bot.actions.rotation import progress
from bot.engine.buttons import Press
from bot.engine.state import LiveRotation
from bot.engine.table import Table, Undo
from bot.engine.visibility import EVERYONE
from bot.store import bids
from rules.core import Refusal
from rules.rotation.auction import Bid, check_bid
from rules.rotation.cast import Role
from rules.rotation.stages import Stage


class Sealed(NamedTuple):
    bid: Bid | None = None
    place: int = 0
    prefers: tuple[Role, ...] | None = None


class BidForm(NamedTuple):
    step: int
    place: int | None  # None when there is nothing to bid for
    bank: int
    bid: Bid | None
    prefers: tuple[Role, ...]
    has_traveller: bool


def bid(table: Table, amount: int, standing: bool = False) -> Sealed:
    return submit(table, 0, str(amount), standing, keep_preferences=True)


def prefer(table: Table, roles: list[Role], standing: int | None) -> Sealed | BidForm:
    if not roles and standing is None:
        return form(table)
    first, second, third = (*roles, None, None, None)[:3]
    amount = "" if standing is None else str(standing)
    return submit(table, 0, amount, True, first, second, third, keep_preferences=not roles)


def form(table: Table, step: int = 0) -> BidForm:
    me, live = table.me, progress.current(table, step) if step else table.rotation
    place = None
    if live and live.rotation.stage is Stage.AUCTION and me.id in live.rotation.bidders:
        place = len(live.rotation.line) + 1
    own = bids.of_campaign(table.db, table.entities.campaign).get(me.id)
    return BidForm(live.step if live and place else 0, place, me.bank, own, me.prefers, table.game.has_traveller)


def submit(
    table: Table,
    step: int,
    amount: str = "",
    standing: bool = False,
    first: Role | None = None,
    second: Role | None = None,
    third: Role | None = None,
    keep_preferences: bool = False,
) -> Sealed:
    """A player's whole part in one go. Preferences come first, since the bid may end the auction."""
    me, table.undo = table.me, Undo.FINAL
    result = Sealed(prefers=None if keep_preferences else _prefer(table, (first, second, third)))
    if amount.strip():
        live = _auction(table, step)
        if not re.fullmatch(r"\s*\+?\d{1,9}\s*", amount):
            raise Refusal(f"A bid is a whole number from 0 to {me.bank}, in digits.")
        check_bid(int(amount), me.bank)
        again = me.id in bids.of_campaign(table.db, table.entities.campaign)
        result = result._replace(bid=Bid(int(amount), standing), place=len(live.rotation.line) + 1)
        bids.place(table.db, table.entities.campaign, me.id, Bid(int(amount), standing))
        table.record(f"{me} has changed their bid." if again else f"{me} has bid.", [me.id] if again else EVERYONE)
    if table.rotation and me.id in table.rotation.rotation.players:
        progress.carry_on(table, table.rotation.rotation.heard_from(me.id))
    return result


def _prefer(table: Table, given: tuple[Role | None, ...]) -> tuple[Role, ...]:
    roles = tuple(dict.fromkeys(filter(None, given)))
    if Role.WORLD in roles[1:]:
        raise Refusal("The World is offered before any other role, so it can only be your first choice.")
    table.save(table.me.but(prefers=roles))
    table.whisper(f"{table.me} sets the roles that they prefer.")
    return roles


def _auction(table: Table, step: int) -> LiveRotation:
    live = table.rotation
    if live and live.rotation.stage is not Stage.AUCTION:
        raise Refusal("The auction is over, so that bid was not placed. /campaign status says whose move it is.")
    if live and step and step != live.step:
        raise Refusal("That round has closed, so that bid was not placed. Press Bid on the latest card.")
    live = progress.current(table)
    if table.me.away:
        raise Refusal("You are marked away. Come back with /campaign join, then bid.")
    if table.user not in live.rotation.bidders:
        raise Refusal("You have your place in the order already, so there is nothing to bid for.")
    return live


class OpenBidForm(Press, name="bid form"):
    step: int

    def act(self, table: Table) -> object:
        return form(table, self.step)


class SubmitBid(Press, name="bid"):
    step: int
    amount: str = ""
    standing: bool = False
    first: Role | None = None
    second: Role | None = None
    third: Role | None = None

    def act(self, table: Table) -> object:
        return submit(table, self.step, self.amount, self.standing, self.first, self.second, self.third)
