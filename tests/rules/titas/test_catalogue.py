"""The book's lists are all there, and nothing in them is left without a meaning."""

from collections import Counter
from importlib.resources import files

import pytest

from rules.game import Plan
from rules.settings import Settings
from rules.sheet import Kind
from rules.titas.catalogue import ADVANTAGES, ARMOURS, ASPECTS, PSYCHIC_ACTIONS, SKILLS, TRAITS, WEAPONS
from rules.titas.game import TITAS

PREGENS = TITAS.builds.pregens()


def test_the_counts_are_the_books():
    lists = (SKILLS, ADVANTAGES, WEAPONS, ARMOURS, PSYCHIC_ACTIONS, ASPECTS)
    assert [len(each) for each in lists] == [20, 16, 18, 8, 9, 23]
    assert sum(len(weapon.lines) for weapon in WEAPONS.values()) == 93


@pytest.mark.parametrize("trait", TRAITS.values(), ids=list(TRAITS))
def test_a_trait_has_an_effect_or_a_rule_or_is_marked_as_narrative(trait):
    assert [bool(trait.effect), bool(trait.rule), trait.narrative].count(True) == 1
    if trait.rule:
        assert (files("rules.titas") / f"{trait.rule}.py").is_file()


def test_each_explanation_fits_a_menu_whole():
    assert [name for name, entry in (TRAITS | SKILLS).items() if len(entry.text) > 100] == []


def test_there_are_enough_ready_made_characters():
    kinds = Counter(pregen.kind for pregen in PREGENS.values())
    assert kinds[Kind.COMPANION] >= 8
    assert kinds[Kind.TRAVELLER] >= 4
    assert kinds[Kind.NPC] >= 8


@pytest.mark.parametrize("pregen", PREGENS.values(), ids=list(PREGENS))
def test_a_ready_made_character_is_legal(pregen):
    build, unread = TITAS.builds.read(pregen.build)
    verdict = TITAS.builds.judge(Plan(pregen.kind, build, Settings()))
    assert unread + verdict.problems + verdict.missing == []
