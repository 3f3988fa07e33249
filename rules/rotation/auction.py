"""One sealed round of the auction (rulings R2, R3 and R5)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core import Dice, Refusal, shuffled
from rules.rotation.cast import Role


class Bid(NamedTuple):
    amount: int
    standing: bool = False


class Entrant(NamedTuple):
    """What the rotation knows of a player."""

    bank: int
    last_pay: int = 0
    prefers: tuple[Role, ...] = ()
    bid: Bid | None = None

    @property
    def must_be_asked(self) -> bool:
        return self.bid is None and self.bank > 0

    @property
    def offer(self) -> int:
        """What they would pay: their bid, or their bank if that has since been corrected to less."""
        return min(self.bid.amount, self.bank) if self.bid else 0

    def next_round(self) -> "Entrant":
        """The entrant in the next round, to which only a standing bid is carried over."""
        return self if self.bid and self.bid.standing else self._replace(bid=None)


def check_bid(amount: int, bank: int) -> None:
    if not 0 <= amount <= bank:
        raise Refusal(f"Your bank holds {bank}, so bid a whole number from 0 to {bank}.")


def winner(bidders: Sequence[int], entrants: Mapping[int, Entrant], dice: Dice) -> int:
    """The highest bidder, then the better paid, then by lot. Lots are always drawn, so the dice give no bid away."""
    return max(shuffled(bidders, dice), key=lambda player: (entrants[player].offer, entrants[player].last_pay))
