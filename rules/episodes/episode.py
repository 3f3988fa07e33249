"""The first episode, read from its data file in the words of one ruleset."""

import re
from functools import cache
from typing import NamedTuple

from rules.data import load

_ALTERNATIVES = re.compile(r"\{([^{}]*)\}")  # {for the first ruleset|for the second}


class Piece(NamedTuple):
    """A page, an NPC, an item or an Aspect of an episode."""

    name: str
    text: str
    secret: str = ""
    build: str = ""  # of an NPC
    year: int | None = None  # of a scene


class Episode(NamedTuple):
    pages: list[Piece]  # the first is the World's guide, and has the episode's title
    npcs: list[Piece]
    items: list[Piece]
    aspects: list[Piece]  # each with its pitch and brief, and tied to the NPC of its name


@cache
def first_episode(ruleset: str) -> Episode | None:
    """The first episode in a ruleset's words and numbers, or None if it has none for that ruleset."""
    data = load(__package__, "first")
    if ruleset not in data["rulesets"]:
        return None
    column = data["rulesets"].index(ruleset)

    def worded(text: str) -> str:
        return _ALTERNATIVES.sub(lambda found: found[1].split("|")[column], text).strip()

    def pieces(kind: str) -> list[Piece]:
        return [
            Piece(
                name, row["text"].strip(), worded(row.get("secret", "")), worded(row.get("build", "")), row.get("year")
            )
            for name, row in data[kind].items()
        ]

    return Episode(pieces("pages"), pieces("npcs"), pieces("items"), pieces("aspects"))
