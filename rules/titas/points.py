"""What a build costs, in the three kinds of points (rulings B1, B3 and B6)."""

from typing import NamedTuple

from rules.game import Plan
from rules.sheet import Kind
from rules.text.buildtext import Pick
from rules.titas.catalogue import (
    ASPECTS,
    ATTRIBUTES,
    AWARDED,
    DRAWBACKS,
    EQUIPMENT,
    PROFICIENCY,
    SKILLS,
    TRAITS,
)
from rules.titas.choices import tier
from rules.titas.profile import profile

CHARACTER, XENO, EQUIPMENT_POINTS = "Character Points", "Xeno Points", "Equipment Points"
SOURCES = {XENO: ("Xenobiology", 4), EQUIPMENT_POINTS: ("Souvenir", 5)}  # the Advantage, and what a rank of it gives
_BOUGHT_AS_XENO = {*ASPECTS, *DRAWBACKS}


class Purse(NamedTuple):
    """One of the three kinds of points."""

    spent: int
    budget: int | None  # an NPC has none

    @property
    def left(self) -> int:
        return 10**9 if self.budget is None else self.budget - self.spent


def purse_of(pick: Pick) -> str:
    """Which kind of points pays for a pick."""
    if pick.augment:
        return CHARACTER
    return EQUIPMENT_POINTS if pick.name in EQUIPMENT else XENO if pick.name in _BOUGHT_AS_XENO else CHARACTER


def price(pick: Pick) -> int:
    """What all the ranks of a pick cost together."""
    if pick.name in ATTRIBUTES:
        return pick.ranks * (pick.ranks + 1) // 2
    if pick.name in SKILLS:
        return pick.ranks
    if pick.name in TRAITS and (tiers := TRAITS[pick.name].tiers) and pick.ranks:
        return tiers[min(tier(pick.choice) if pick.name == PROFICIENCY else pick.ranks, len(tiers)) - 1]
    entry = TRAITS.get(pick.name) or EQUIPMENT.get(pick.name)
    return (entry.cost + 2 * pick.augment) * pick.ranks if entry else 0


def purses(plan: Plan) -> dict[str, Purse]:
    """What a build has spent of each kind of points, and what it may."""
    ranks, spent = profile(plan.build).ranks, {CHARACTER: 0, XENO: 0, EQUIPMENT_POINTS: 0}
    for pick in plan.build:
        spent[purse_of(pick)] += price(pick)
    start = plan.settings.traveller_points if plan.kind is Kind.TRAVELLER else plan.settings.companion_points
    budgets = {CHARACTER: start + ranks[AWARDED]}
    budgets |= {name: each * ranks[advantage] for name, (advantage, each) in SOURCES.items()}
    return {name: Purse(spent[name], None if plan.kind is Kind.NPC else budget) for name, budget in budgets.items()}


def points(plan: Plan) -> str:
    """A build's purses, as a line."""
    return in_words(purses(plan))


def in_words(spending: dict[str, Purse]) -> str:
    """What is spent and what is left, as a line."""
    shown = [(name, purse) for name, purse in spending.items() if purse.spent or purse.budget]
    return " · ".join(
        f"{purse.spent} {name}"
        if purse.budget is None
        else f"{purse.spent} of {purse.budget} {name}" + (f" ({purse.left} left)" if purse.left > 0 else "")
        for name, purse in shown
    )
