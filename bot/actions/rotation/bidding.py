"""Sealed bids and preferred roles. An amount is told only to its bidder, and never to the journal (ruling R6)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.rotation import progress
from bot.engine import views
from bot.engine.buttons import Press
from bot.engine.state import LiveRotation
from bot.engine.table import Table
from bot.store import bids
from rules.core import Refusal
from rules.rotation.auction import Bid, check_bid
from rules.rotation.cast import Role
from rules.rotation.stages import Stage

JUST_CLOSED = 15  # seconds in which a typed bid may have been meant for the round before


class BidReceipt(NamedTuple):
    """The private receipt for a bid, for preferred roles, or for both."""

    bid: Bid | None = None
    place: int = 0
    prefers: tuple[Role, ...] | None = None
    left_empty: bool = False  # the form had no amount, so `bid` is any earlier one
    just_closed: bool = False  # the round before has only just closed
    to_confirm: int = 0  # the step, if the bid has not been placed until they confirm it
    confirmed: bool = False


class BidForm(NamedTuple):
    """Asks for a bid and for preferred roles."""

    step: int
    place: int | None  # None when there is nothing to bid for
    bank: int
    bid: Bid | None
    prefers: tuple[Role, ...]
    has_traveller: bool


def bid(table: Table, amount: int, standing: bool = False) -> BidReceipt:
    return submit(table, 0, str(amount), standing)


def prefer(table: Table, roles: list[Role], standing: int | None) -> BidReceipt | BidForm:
    """Set preferred roles and perhaps a standing bid or, given neither, open the form."""
    if not roles and standing is None:
        return form(table)
    amount = "" if standing is None else str(standing)
    return submit(table, 0, amount, True, roles or None)


def form(table: Table, step: int = 0) -> BidForm:
    progress.require_rotation(table)
    me, live = table.me, progress.current(table, step) if step else table.rotation
    place = None
    if live and live.rotation.stage is Stage.AUCTION and me.id in live.rotation.bidders:
        place = live.rotation.next_place
    own = bids.of_campaign(table.db, table.entities.campaign).get(me.id)
    return BidForm(live.step if live and place else 0, place, me.bank, own, me.prefers, table.game.has_traveller)


def submit(
    table: Table, step: int, amount: str, standing: bool, roles: Sequence[Role | None] | None = None
) -> BidReceipt:
    """Set preferred roles, unless they are None, and then place a bid. A typed command gives 0 as the step."""
    me = table.me
    progress.require_rotation(table)
    table.final("A bid or a preferred role is changed by making another.")
    prefers = None if roles is None else _prefer(table, roles)  # first, since the bid may end the auction
    result = BidReceipt()
    if amount.strip():
        result = _place(table, step, amount, standing)
    elif step:
        result = BidReceipt(bids.of_campaign(table.db, table.entities.campaign).get(me.id), left_empty=True)
    if table.lines and table.rotation and me.id in table.rotation.rotation.players:
        progress.carry_on(table, table.rotation.rotation.heard_from(me.id))
    return result._replace(prefers=prefers)


def _place(table: Table, step: int, amount: str, standing: bool) -> BidReceipt:
    """Place a bid. A typed one that would settle a round just opened is confirmed first (ruling R3)."""
    me, live = table.me, _auction(table, step)
    if not re.fullmatch(r"\+?\d{1,9}", amount.strip()):
        raise Refusal(f"A bid is a whole number from 0 to {me.bank}, in digits.")
    check_bid(int(amount), me.bank)
    offer, entrants = Bid(int(amount), standing), views.entrants(table, live.rotation)
    just_closed = not step and live.last_closed is not None and table.seat.now - live.last_closed < JUST_CLOSED
    receipt = BidReceipt(offer, live.rotation.next_place, just_closed=just_closed)
    if just_closed and me.id in live.last_bidders and live.rotation.waiting_for(entrants) == [me.id]:
        return receipt._replace(to_confirm=live.step)
    bids.place(table.db, table.entities.campaign, me.id, offer)
    if entrants[me.id].bid:
        table.whisper(f"{me} has changed their bid.")
    else:
        table.announce(f"{me} has bid.")
    return receipt


def _prefer(table: Table, given: Sequence[Role | None]) -> tuple[Role, ...]:
    roles = tuple(dict.fromkeys(filter(None, given)))
    if Role.WORLD in roles[1:]:
        raise Refusal("The World is offered before any other role, so it can only be your first choice.")
    table.save(table.me.but(prefers=roles))
    table.whisper(f"{table.me} sets the roles that they prefer.")
    return roles


def _auction(table: Table, step: int) -> LiveRotation:
    """The rotation, if the player can bid in it now."""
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
        return submit(table, self.step, self.amount, self.standing, (self.first, self.second, self.third))


class ConfirmBid(Press, name="confirm bid"):
    step: int
    amount: int
    standing: bool = False

    def act(self, table: Table) -> object:
        return submit(table, self.step, str(self.amount), self.standing)._replace(confirmed=True)
