"""The nine psychic actions, with figures worked out from the book and the rulings."""

import pytest

from rules.core import Refusal
from rules.titas import psychics, wounds
from rules.titas.catalogue import PSYCHIC_ACTIONS
from tests.rules.figures import playing, said
from tests.rules.titas.fighters import fighter, numbers


def master():
    """Potential 4 + 60, so the Threshold is 68."""
    return fighter("Master", "Psychic Potential 13")


def act(psychic, name, target, *faces, **situation):
    play = playing(*faces, **situation)
    psychics.allow(psychic, PSYCHIC_ACTIONS[name], None)
    return play, psychics.perform(play, psychic, PSYCHIC_ACTIONS[name], target or psychic)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Message", 1),
        ("Sense", 3),
        ("Occlument", 5),
        ("Penetrate Mind", 9),
        ("Read Mind", 10),
        ("Search Mind", 20),
        ("Mind Blast", 30),
        ("Mind Crush", 50),
        ("Dominate", 60),
    ],
)
def test_each_is_a_check_in_fifty_and_its_value(name, value):
    play, _ = act(master(), name, fighter("Guard"), 1, 1)
    assert numbers(play.steps[0]) == (68, 50 + value)


@pytest.mark.parametrize(("target", "threshold"), [("Guard", 2), ("Maud", 7)])
def test_the_seer_blasts_a_mind(target, threshold):
    play, reached = act(fighter("Seer"), "Mind Blast", fighter(target), 37, 8)
    assert list(map(numbers, play.steps)) == [(37, 80), (threshold, 21)]
    assert "fails to resist a Major Wound" in said(play)
    assert [choice.value for choice in reached.question.choices] == ["Sinew", "Legerity", "Reason", "Spirit"]


def test_mind_crush():
    with pytest.raises(Refusal, match="needs a Psychic Potential of 50, and Seer has 31"):
        act(fighter("Seer"), "Mind Crush", fighter("Guard"))
    play, _ = act(master(), "Mind Crush", fighter("Guard"), 1, 3)
    assert numbers(play.steps[1]) == (2, 29)
    assert "fails to resist a Grievous Wound" in said(play)


@pytest.mark.parametrize(("name", "feet"), [("Mind Blast", 50), ("Mind Crush", 50), ("Dominate", 30)])
def test_ranges(name, feet):
    psychics.allow(master(), PSYCHIC_ACTIONS[name], feet)
    with pytest.raises(Refusal, match=f"reaches {feet} feet"):
        psychics.allow(master(), PSYCHIC_ACTIONS[name], feet + 1)


def test_sense_reaches_thirty_feet_a_degree():
    play, _ = act(fighter("Seer"), "Sense", None, 30)
    assert (play.steps[0].check.sides, play.steps[0].check.degree) == (53, 8)
    assert "within 240 feet" in said(play)


def test_penetrations_add_up_and_last():
    seer, guard = fighter("Seer"), fighter("Guard")
    first = act(seer, "Penetrate Mind", guard, 28)[0].steps[0].check
    assert (first.sides, first.degree) == (59, 10)
    assert act(seer, "Read Mind", guard, 1)[0].steps[0].check.sides == 50
    act(seer, "Penetrate Mind", guard, 35)
    play, _ = act(seer, "Mind Blast", guard, 1, 1, clock=100_000)
    assert list(map(numbers, play.steps)) == [(37, 80 - 13), (2, 21)]


def test_occlument_lasts_an_hour_and_a_new_one_replaces_it():
    seer = fighter("Seer")
    act(seer, "Occlument", None, 1)
    assert act(seer, "Occlument", None, 33, clock=10)[0].steps[0].check.sides == 55
    assert act(seer, "Sense", None, 1, clock=10)[0].steps[0].check.sides == 53
    assert [act(master(), "Read Mind", seer, 1, clock=at)[0].steps[0].check.sides for at in (69, 70)] == [65, 60]


@pytest.mark.parametrize("name", [name for name, action in PSYCHIC_ACTIONS.items() if action.aimed])
def test_a_closed_mind_is_immune(name):
    closed = fighter("Automaton", "Closed Mind")
    before = closed.sheet
    play, reached = act(master(), name, closed, 1)
    assert "no effect" in said(play)
    assert (reached.mind, reached.question, closed.sheet) == (False, None, before)


def test_wounds_lower_the_threshold_but_not_the_potential():
    seer = fighter("Seer")
    wounds.inflict(playing(), seer, "Grievous", "Spirit")
    play, _ = act(seer, "Mind Blast", fighter("Guard"), 1, 1)
    assert list(map(numbers, play.steps)) == [(31 + 4, 80), (2, 15 + 4)]


def test_domination_lasts_an_hour_a_degree():
    psychic, guard = master(), fighter("Guard")
    assert "obey for 2 hours" in said(act(psychic, "Dominate", guard, 67)[0])
    play = playing(3, clock=119)
    psychics.break_free(play, guard, psychic)
    assert (said(play), numbers(play.steps[0])) == ("Guard must obey.", (2, 19))
    with pytest.raises(Refusal, match="not dominated"):
        psychics.break_free(playing(clock=120), guard, psychic)
