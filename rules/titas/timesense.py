"""Timesense: knowing that one is near home in time or, at tier 2, near a year that one has visited."""

from collections.abc import Callable

from rules.play import year_text
from rules.titas.sheet import Sheet

NEAR_HOME, NEAR_A_VISIT = 50, 30  # years


def sense(sheet: Sheet, year: int, visited_between: Callable[[int, int], list[int]]) -> str:
    """What a character senses on arriving in a year, to follow their name. Empty if nothing."""
    tier, home = sheet.profile.ranks["Timesense"], sheet.profile.home
    senses = []
    if tier and home is not None and _years_apart(year, home) <= NEAR_HOME:
        senses.append(f"within {NEAR_HOME} years of home, {year_text(home)}")
    visited = visited_between(year - NEAR_A_VISIT - 1, year + NEAR_A_VISIT + 1) if tier >= 2 else []
    nearest = min(visited, key=lambda other: _years_apart(year, other), default=None)
    if nearest is not None and _years_apart(year, nearest) <= NEAR_A_VISIT:
        senses.append(f"within {NEAR_A_VISIT} years of an earlier visit, to {year_text(nearest)}")
    return f"knows by Timesense that this is {', and '.join(senses)}" if senses else ""


def _years_apart(one: int, other: int) -> int:
    """The years between two, allowing for there being no year between 1 BCE and 1 CE."""
    return abs(one - other) - (1 if one * other < 0 else 0)
