"""Lines of markdown that several of the story's cards and pages share."""

import re
from collections.abc import Iterable
from itertools import groupby

from bot.engine.state import Beat, Happening, Journey
from bot.engine.tags import untagged
from bot.present.text import plain, prose
from rules.play import Place
from rules.text.wording import duration

APPEARS = " appears."  # follows the name of someone who is met

_LABELS = {Beat.TITLE: "Title", Beat.SUMMARY: "Summary", Beat.LOOSE_END: "Loose end", Beat.TIED_UP: "Tied up"}
_YEAR = re.compile(r"(?:, [0-9]+(?: BCE)?)?$")


def session_heading(session: int) -> str:
    return f"Game session {session}" if session else "Before the first game session"


def story_line(happening: Happening) -> str:
    """A sentence, with a lock if the rest of the table may not read it."""
    text = prose(" ".join(happening.text.split()))
    if happening.beat is Beat.LEARNED:
        text = f"Learned of {learned(happening)}"
    elif happening.beat in _LABELS:
        text = f"{_LABELS[happening.beat]}: {text}"
    return text if happening.readers is None else f"🔒 {text}"


def learned(happening: Happening) -> str:
    """A page or a clue: its name in bold, and how it begins."""
    name, colon, start = untagged(happening.text).partition(": ")
    return f"**{plain(name)}**{colon}{plain(start)}"


def name_and_year(scene: Happening) -> tuple[str, str]:
    """A place's name and its year apart, such as `Rome` and `, 44 BCE`."""
    name = _YEAR.sub("", scene.place, count=1)
    return name, scene.place.removeprefix(name)


def travel_log(journeys: Iterable[Journey]) -> list[str]:
    """A line for each stay in a year, with its places in order."""
    lines = []
    for (year, session), stay in groupby(journeys, key=lambda each: (each.year, each.session)):
        places = " › ".join(dict.fromkeys(each.place for each in stay))
        lines.append(f"{plain(str(Place(places, year=year)))} · game session {session}")
    return lines


def nothing_found(words: str) -> str:
    """What an empty page of the story or the journal says."""
    return "Nothing that you may read has those words." if words else "Nothing here yet."


def game_time(clock: int) -> str:
    return f"{duration(clock).capitalize()} of game time so far"
