"""How wounds stack, dying, and treatment."""

import pytest

from rules.core import Refusal
from rules.titas import thresholds, wounds
from rules.titas.game import TITAS
from rules.working import total
from tests.builds import FOCUSES
from tests.rules.figures import figure, playing, said
from tests.rules.titas.fighters import fighter, numbers


def wounded(character, levels):
    for level in levels.split():
        wounds.inflict(playing(), character, level, "Legerity")
    return character


def legerity(sheet):
    grace = total(thresholds.attribute_terms(sheet, "Grace", resisting=True))
    return sheet.current("Legerity"), sheet.current("Legerity", resisting=True), grace


def dancer(extra=""):
    return figure(TITAS, "Dancer", f"Legerity 7, {FOCUSES}, {extra}")


@pytest.mark.parametrize(
    ("levels", "extra", "expected"),
    [
        ("Cosmetic", "", (7, 7, 11)),
        ("Major Major", "", (5, 5, 8)),
        ("Major Major Grievous", "", (4, 4, 6)),
        ("Major Major Grievous Major Minor", "", (3, 2, 3)),
        ("Grievous Grievous", "", (2, 2, 3)),
        ("Grievous", "Plate Armour", (2, 2, 3)),
        ("Major " * 8, "", (0, 0, 0)),
    ],
)
def test_wounds_stack(levels, extra, expected):
    assert legerity(wounded(dancer(extra), levels).sheet) == expected


def test_treating_a_grievous_wound_does_not_bring_back_the_major_ones():
    patient = wounded(dancer(), "Major Major Grievous")
    wounds.treat(playing(12), fighter("Maud"), patient, "", None)
    assert legerity(patient.sheet) == (7, 7, 11)


def test_a_grievous_wound_leaves_other_attributes_their_major_wounds():
    guard = fighter("Guard")
    wounds.inflict(playing(), guard, "Major", "Sinew")
    assert wounded(guard, "Grievous").sheet.current("Sinew") == 2


@pytest.mark.parametrize(
    ("levels", "extra", "dead"),
    [
        ("Fatal Major", "", False),
        ("Fatal Grievous", "", True),
        ("Fatal Fatal", "", True),
        ("Fatal Grievous", "Redundant Organs", False),
        ("Fatal Fatal", "Redundant Organs", True),
        ("Major Fatal Grievous", "Redundant Organs", True),
    ],
)
def test_the_dying(levels, extra, dead):
    sheet = wounded(dancer(extra), levels).sheet
    assert (sheet.dead, sheet.dying) == (dead, not dead)


@pytest.mark.parametrize(("level", "difficulty"), [("Minor", 10), ("Major", 15), ("Grievous", 20), ("Fatal", 30)])
def test_treatment_difficulties(level, difficulty):
    play, patient = playing(10), wounded(dancer(), level)
    wounds.treat(play, fighter("Maud"), patient, "", None)
    assert numbers(play.steps[0]) == (12, difficulty)
    assert not patient.sheet.wounds


def test_a_healer_who_fails_waits_for_time_to_pass():
    maud, patient = fighter("Maud"), wounded(dancer(), "Major")
    wounds.treat(playing(13), maud, patient, "", None)
    wounds.treat(playing(13), fighter("Seer"), patient, "", None)
    with pytest.raises(Refusal, match="has just failed"):
        wounds.treat(playing(), maud, patient, "", None)
    wounds.treat(playing(1, clock=1), maud, patient, "", None)
    assert not patient.sheet.wounds


def test_a_fatal_wound_can_be_treated_for_sixty_minutes():
    maud, patient = fighter("Maud"), wounded(dancer(), "Fatal")
    with pytest.raises(Refusal, match="The hour has passed"):
        wounds.treat(playing(clock=61), maud, patient, "", None)
    play = playing(1, clock=60)
    wounds.treat(play, maud, patient, "", None)
    assert said(play) == "Maud treats Dancer’s Fatal Wound. Dancer will live."
