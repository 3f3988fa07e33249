"""One page of /rules."""

from functools import cache
from typing import NamedTuple

from rules.data import load

TITAS, TARGET_20, ROTATION = "TITAS", "Target 20", "Rotation"  # the rotation belongs to both games


class Topic(NamedTuple):
    name: str
    game: str
    kind: str  # such as "Skill" or "weapon"; empty for a heading of the book
    answer: tuple[str, ...]
    rulings: tuple[str, ...] = ()  # in words
    printed: bool = True  # whether the answer is the book's, or else our own
    entries: tuple[tuple[str, str], ...] = ()  # its list: a name, and what to say of it
    also: tuple[str, ...] = ()  # its other names
    see: tuple[str, ...] = ()  # related topics


@cache
def rulings() -> dict[str, str]:
    """What we decided where the books are silent, by letter and number."""
    return load(__package__, "rulings")


def ruled(*keys: str) -> tuple[str, ...]:
    """The words of these rulings."""
    return tuple(rulings()[key] for key in keys)
