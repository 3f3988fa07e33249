"""Matching names as people type them: in any case, with either apostrophe, or by their start."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Generic

from rapidfuzz import fuzz, process

from rules.core import Refusal, T
from rules.text.cleaning import LONGEST_NAME, one_line
from rules.text.wording import listed

_SAME = str.maketrans("‘’ʼ´“”–—−", "''''\"\"---")


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", one_line(text).translate(_SAME))
    return " ".join(text.casefold().split())


@lru_cache(maxsize=1024)
def squashed(text: str) -> str:
    """Like `fold`, but spacing is ignored too: `Short Sword` is the Shortsword, and `Tooth & Claw` Tooth and Claw."""
    return fold(text).replace("&", "and").replace(" ", "").replace("'", "").replace("-", "")


def likeness(one: str, other: str) -> float:
    """How alike two spellings are, out of 100."""
    return fuzz.ratio(fold(one), fold(other))


def without_the(name: str) -> str:
    """`fold`, less any “The” at the start."""
    return fold(name).removeprefix("the ")


def nearest(typed: str, names: Sequence[str]) -> list[str]:
    """The few names that differ from what was typed by a slip, or by a word more or less."""
    found = process.extract(typed, names, scorer=fuzz.token_set_ratio, processor=str.lower, score_cutoff=80, limit=3)
    return [name for name, _, _ in found]


class Names(Generic[T]):
    """Things that can be looked up by name. `what` is their noun, for refusals."""

    def __init__(self, what: str, things: Mapping[str, T]) -> None:
        self.what = what
        self._things = {fold(name): (name, thing) for name, thing in things.items()}

    def get(self, typed: str) -> T | None:
        """The thing with just this name."""
        found = self._things.get(fold(typed))
        return found[1] if found else None

    def starting(self, typed: str) -> list[tuple[str, T]]:
        """Each name that starts with what was typed, and its thing."""
        key = fold(typed)
        return [entry for name, entry in self._things.items() if key and name.startswith(key)]

    def find(self, typed: str) -> T:
        """The thing with this name, or the only one that starts with it. A near miss is refused, never guessed."""
        key = fold(typed)
        if key in self._things:
            return self._things[key][1]
        starts = self.starting(typed)
        if starts and all(thing == starts[0][1] for _, thing in starts):
            return starts[0][1]
        shown = one_line(typed)[:LONGEST_NAME]
        if starts:
            raise Refusal(f"“{shown}” could be {_some([name for name, _ in starts])}. Type more of the name.")
        near = process.extract(key, list(self._things), scorer=fuzz.WRatio, score_cutoff=70, limit=3)
        if near:
            close = [self._things[name][0] for name, score, _ in near if score >= near[0][1] - 5]
            raise Refusal(f"There is no {self.what} called “{shown}”. Did you mean {_some(close)}?")
        choices = f" Choose from {_some([name for name, _ in self._things.values()])}." if self._things else ""
        raise Refusal(f"There is no {self.what} called “{shown}”.{choices}")

    def suggest(self, typed: str) -> list[str]:
        """The names that hold what was typed, those that start with it first."""
        key = fold(typed)
        holding = [folded for folded in self._things if key in folded]
        return [self._things[folded][0] for folded in sorted(holding, key=lambda name: not name.startswith(key))]


def just_names(what: str, names: Iterable[str]) -> Names[str]:
    """Names that stand for themselves, so that looking one up gives its proper spelling."""
    return Names(what, {name: name for name in names})


def _some(names: Sequence[str], most: int = 8) -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"], "or")
