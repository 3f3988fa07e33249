"""The auction's fairness and secrecy, and Aspects as people type them."""

import re
import time
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Refusal
from rules.rotation.adverts import read_advert, written
from rules.rotation.auction import Bid, Entrant, winner
from rules.rotation.cast import Aspect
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
        "The Duke: 5 points; Rebels (4 SP).",
        "The Duke 5 and Rebels 4",
        "The Duke at 5 pts, and Rebels with a wage of 4",
        "The Duke: 5 Rebels: 4",
        "- The Duke ５\n2. Rebels",
        "5 points for The Duke, Rebels=4",
        "The Duke 5 & Rebels",
        "Aspects: **The Duke** [5] • Rebels +4!",
        "The Duke 5 Punkte und Rebels worth 4",
    ],
)
def test_aspects_as_people_type_them(text):
    assert read(text) == ([[("The Duke", 5), ("Rebels", 4)]], True)


def read(text):
    readings, clear = read_advert(text, 4)
    return [[(each.name, each.wage) for each in reading] for reading in readings], clear


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Agent 7 5", [[("Agent 7", 5)]]),
        ('"Romeo and Juliet, 2" 5', [[("Romeo and Juliet, 2", 5)]]),
        ("Duke and Rebels 5 each", [[("Duke", 5), ("Rebels", 5)]]),
        ("K9 5", [[("K9", 5)]]),
        ("Duke 5 Rebels 4", [[("Duke", 5), ("Rebels", 4)], [("Duke 5 Rebels", 4)]]),
        ("Romeo and Juliet 5", [[("Romeo and Juliet", 5)], [("Romeo", 5), ("Juliet", 5)]]),
        ("Duke and Rebels", [[("Duke and Rebels", 4)], [("Duke", 4), ("Rebels", 4)]]),
        ("5 Witches", [[("Witches", 5)], [("5 Witches", 4)]]),
        ("Duke-5", [[("Duke", 5)], [("Duke-5", 4)]]),
        ("Famous five", [[("Famous", 5)], [("Famous five", 4)]]),
        ("Duke: 5 a schemer", [[("Duke", 5), ("a schemer", 4)], [("Duke: 5 a schemer", 4)]]),
    ],
)
def test_an_advert_is_clear_only_if_it_has_one_reading(text, readings):
    assert read(text) == (readings, len(readings) == 1)


@pytest.mark.parametrize(
    ("text", "why"),
    [("Duke -5", "negative"), ("7", "cannot be empty"), ("Pass 5", "uses that word"), ("Duke 4-6", "one whole number")],
)
def test_aspects_that_are_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)


@given(st.lists(st.sampled_from(["Duke", "Rebels", "Spy", "5", "12", ",", ":", "and", "points", "at", "(", ")", "\n"])))
def test_no_name_or_number_of_an_advert_is_dropped(words):
    try:
        readings, _ = read_advert(" ".join(words), 4)
    except Refusal:
        return
    for reading in readings:
        shown = Counter(re.findall(r"\w+", " ".join(map(str, reading))))
        assert not Counter(word for word in words if word[0].isupper() or word.isdecimal()) - shown
        assert all(read_advert(written(each), 4) == ([[each]], True) for each in reading if each.name[-1].isalnum())


def test_a_name_that_ends_like_a_wage_reads_back():
    assert read(written(Aspect(name="What We Pay For", wage=5))) == ([[("What We Pay For", 5)]], True)


@pytest.mark.parametrize("run", [" ", ",", ":", "(", "5 ", "5", '"', " and", " at", "a-", ", 5"])
def test_the_longest_advert_is_read_at_once(run):
    began = time.process_time()
    with pytest.raises(Refusal):
        read(f"Pass;{run * 600}"[:599] + "x")
    assert time.process_time() - began < 1
