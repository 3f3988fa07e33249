"""The auction's fairness and secrecy, and Aspects as people type them."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Refusal
from rules.rotation.auction import Bid, Entrant, winner
from rules.rotation.cast import read_aspects
from tests.dice import Scripted


def entrants(amounts):
    return {player: Entrant(bank=9, bid=Bid(amount)) for player, amount in enumerate(amounts)}


@given(st.lists(st.integers(0, 2), min_size=2, max_size=6), st.integers(0, 99))
def test_lowering_a_losing_bid_changes_neither_the_winner_nor_later_dice(amounts, seed):
    def outcome(bids):
        dice = Scripted(seed=seed)
        return winner(range(len(bids)), entrants(bids), dice), dice.roll(3, 1000)

    first = outcome(amounts)
    assert amounts[first[0]] == max(amounts)
    assert outcome([amount * (player == first[0]) for player, amount in enumerate(amounts)]) == first


def test_a_tie_is_exactly_fair():
    every_draw = product(range(1, 5), range(1, 4), range(1, 3))
    wins = Counter(winner(range(4), entrants([2, 2, 1, 2]), Scripted(*faces)) for faces in every_draw)
    assert wins == {0: 8, 1: 8, 3: 8}


@pytest.mark.parametrize(
    "text",
    [
        "The Duke 5, Rebels 4",
        "The Duke, 5\r\nRebels, 4\r\n",
        "The Duke: 5; Rebels",
        "The Duke (5), Rebels (wage 4)",
        "The Duke - 5\n\nRebels for 4",
    ],
)
def test_aspects_as_people_type_them(text):
    assert [(each.name, each.wage) for each in read_aspects(text, 4)] == [("The Duke", 5), ("Rebels", 4)]


@pytest.mark.parametrize(
    ("text", "why"), [("Duke -5", "negative"), ("7", "cannot be empty"), ("Pass 5", "uses that word")]
)
def test_aspects_that_are_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_aspects(text, 4)
