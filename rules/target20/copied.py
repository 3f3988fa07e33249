"""Reads a Target 20 sheet, as `describe.py` words it, back as build text."""

import re

from rules.target20.describe import BODY
from rules.target20.sheet import SAVES, VIRTUES
from rules.text.copied import Copied, cut_short, earlier_sheet, unmarked, whole_sheet

_TOP = re.compile(
    r"Level (\d++) (.{1,40}?) (?:-?\d++ of \d++ HP|dead).{0,60}? Hit dice (.{1,200}?) · heals (.{1,200}?) a rest"
)
_RATED = re.compile(rf"((?:{'|'.join((*VIRTUES, *SAVES))}) [+-]\d++) \((?:-?\d++\+|always|never)\)")
_CONTEST = re.compile(r"Combat Bonus [+-]\d++ · Vulnerability -?\d++")
_LAST_LINE = re.compile(r"Hazards \([^()]*+\)")


def as_build(text: str) -> Copied:
    """A copied sheet as build text. A part of one loses only its worked-out numbers. Other text is unchanged."""
    if BODY not in text:
        if " · heals " in text and " m Needs: " in unmarked(text):
            raise earlier_sheet()
        if _TOP.search(unmarked(text)):
            raise cut_short()
        return Copied(_RATED.sub(r"\1", text.replace("**", "")))
    play, _, body = unmarked(text).rpartition(f" {BODY}")
    body = body.removeprefix(":")
    # The top is found from the end, as a description may say anything.
    top = _TOP.search(play, max(0, play.rfind("Level ", 0, play.rfind(" Hit dice "))))
    last = _LAST_LINE.search(body)
    if not (top and last):
        return Copied(text)
    rest = play[top.end() :]
    parts = ["Level {}, Species ({}), Hit Dice ({}), Healing ({})".format(*top.groups())]
    parts += [*_RATED.findall(rest), *_CONTEST.findall(rest), body[: last.end()]]
    return whole_sheet(play[: top.start()], ", ".join(parts), body[last.end() :])
