"""Writes a TITAS build as text. `reading.py` goes the other way."""

from rules.game import Section
from rules.sheet import IN_PLAY, ITEM
from rules.text.buildtext import Build, Pick, write
from rules.titas.catalogue import (
    ADVANTAGES,
    ASPECTS,
    ATTRIBUTES,
    AUGMENTS,
    AWARDED,
    DRAWBACKS,
    EQUIPMENT,
    FOCUSES,
    HOME,
    LOST,
    MARKS,
    POTENTIAL_BASE,
    SKILLS,
)

GRANTED = (AWARDED, ITEM, LOST, POTENTIAL_BASE)  # they come from play or from the World, and are not bought
RATED = {*ATTRIBUTES, *SKILLS, AWARDED, POTENTIAL_BASE, HOME}  # always written with a number
_SECTIONS = {
    "Attributes": {*ATTRIBUTES, *FOCUSES},
    "Skills": set(SKILLS),
    "Advantages": {*ADVANTAGES, *MARKS, HOME},
    "Aspects": {*ASPECTS, *DRAWBACKS},
    "Equipment": set(EQUIPMENT),
    IN_PLAY: set(GRANTED),
}
_SECTION_OF = {name: title for title, names in _SECTIONS.items() for name in names}


def label(pick: Pick) -> str:
    """A pick as build text."""
    text = write(pick, numbered=pick.ranks != 1 or pick.name in RATED)
    return f"{AUGMENTS} ({text})" if pick.augment else text


def section_of(pick: Pick) -> str:
    """The heading, and the builder's page, that a pick is under."""
    return "Advantages" if pick.augment else _SECTION_OF[pick.name]


def sections(build: Build) -> list[Section]:
    found: dict[str, list[str]] = {title: [] for title in _SECTIONS}
    for pick in build:
        # Built-in gear stays among the rest: the first weapon and armour are the ones in use.
        found["Equipment" if pick.name in EQUIPMENT else section_of(pick)].append(label(pick))
    return [Section(title, lines) for title, lines in found.items() if lines]
