"""The first episode, read from its data file in the words of one ruleset."""

import re
from functools import cache
from typing import Any, NamedTuple

from rules.data import load
from rules.games import GAMES
from rules.text.buildtext import Build

_ALTERNATIVES = re.compile(r"\{([^{}]*)\}")  # {for the first ruleset|for the second}


class Piece(NamedTuple):
    """A page, an NPC, an item or an Aspect of an episode."""

    name: str
    text: str
    secret: str = ""
    build: str = ""  # of an NPC
    picks: Build = ()  # that text, read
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

    def piece(name: str, row: dict[str, Any]) -> Piece:
        build = worded(row.get("build", ""))
        picks, _ = GAMES[ruleset].builds.read(build)
        return Piece(name, row["text"].strip(), worded(row.get("secret", "")), build, picks, row.get("year"))

    def pieces(kind: str) -> list[Piece]:
        return [piece(name, row) for name, row in data[kind].items()]

    return Episode(pieces("pages"), pieces("npcs"), pieces("items"), pieces("aspects"))
