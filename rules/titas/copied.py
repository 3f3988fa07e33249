"""Reads a TITAS sheet, as `describe.py` words it, back as build text."""

import re

from rules.text.copied import Copied, cut_short, earlier_sheet, unmarked, whole_sheet
from rules.titas.catalogue import ATTRIBUTES, FOCUSES
from rules.titas.describe import BOUGHT, IN_HAND

_FOCUS = "|".join(FOCUSES)
_ATTRIBUTE = re.compile(
    rf"(?P<name>{'|'.join(ATTRIBUTES)}) (?P<now>\d++)(?: \(of (?P<built>\d++)\))?(?: · (?P<focus>{_FOCUS}) \d++)?"
    r"(?: · resists at \d++(?: and \d++)?)?(?: · bought at (?P<bought>\d++))?"
)
_THRESHOLD = re.compile(rf" · -?\d++ with (?:{_FOCUS}|{'|'.join(ATTRIBUTES)})")
_POINTS = re.compile(
    r" Points:? (?:-?\d++(?: of \d++)? (?:Character|Xeno|Equipment) Points(?: \(\d++ left\))?(?: · )?)++"
)


def as_build(text: str) -> Copied:
    """A copied sheet as build text. A part of one loses only its worked-out numbers. Other text is unchanged."""
    if "·" not in text and "Threshold" not in text:
        return Copied(text)
    above, first, rest = unmarked(text).rpartition("Attributes Sinew ")
    rated, attacks, rest = rest.partition(" Attacks ")
    points = _POINTS.search(rest)
    if first and attacks and not points and "Character Points" in above:
        raise earlier_sheet()
    if first and IN_HAND in text and not points:
        raise cut_short()
    if not (first and attacks and points):
        return Copied(_as_bought(text.replace("**", "")))
    bought = rest[: points.start()].partition(f" {BOUGHT}")[2].strip(":.")
    return whole_sheet(above, f"{_as_bought(first + rated)}\n{bought}", rest[points.end() :])


def _as_bought(text: str) -> str:
    def attribute(found: re.Match[str]) -> str:
        focus = f", {found['focus']}" if found["focus"] else ""
        return f"{found['name']} {found['bought'] or found['built'] or found['now']}{focus}"

    return _ATTRIBUTE.sub(attribute, _THRESHOLD.sub(",", text))
