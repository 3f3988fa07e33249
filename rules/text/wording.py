"""Lists, counts, places and lengths of time, in words."""

import re
from collections.abc import Iterable

STRESS = "\x05"  # players cannot type it: control characters are stripped from their text


def stressed(words: object) -> str:
    """Words that stand out on a sheet."""
    return f"{STRESS}{words}{STRESS}"


def listed(names: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def the(name: str) -> str:
    """`the Rapier`, but `Tom's ring` and `A Strange Coin`, which need no article."""
    return name if re.match(r"(the|an?|\w+['’]s) ", name, re.IGNORECASE) else f"the {name}"


def counted(number: int, noun: str) -> str:
    """`1 point`, `2 points`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def ordinal(number: int) -> str:
    """`third`, or past the tenth `21st`."""
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
    if number <= len(words):
        return words[number - 1]
    suffix = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def duration(minutes: int) -> str:
    """`1 day, 2 hours and 5 minutes`."""
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute"))
    return listed(counted(*part) for part in parts if part[0]) or "no time"
