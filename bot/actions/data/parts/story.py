"""The story in an export, as far as its requester may read it: happenings, the travel log and the time machine."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from bot.actions.data.parts.common import Id, Json, Source, TaggedLine, at, is_sound
from bot.actions.data.parts.journal import EntryPart
from bot.actions.rotation.sessions import MOST_SESSIONS
from bot.actions.story.previously import MOST_LOOSE_ENDS
from bot.actions.story.scenes import LONGEST_PLACE
from bot.actions.story.time_machine import MOST_STORED
from bot.engine.state import Beat, Happening, Journey, Stores
from bot.engine.table import Table
from bot.engine.tags import untagged
from bot.store.entities import Entity, new_id
from rules.core import Refusal
from rules.exported import ExportPart, Many, Text, Words
from rules.play import FARTHEST_SCENE
from rules.sheet import Item
from rules.text.cleaning import one_line

MOST_HAPPENINGS = 100_000
MOST_SPOKEN = 5_000_000  # characters of speech, the latest
MOST_LINES, LONGEST_LINE = 2000, 10_000  # of one happening
LONGEST_OLD_LINE = 1000

Episode = Annotated[int, Field(ge=0, le=MOST_SESSIONS + 1)]  # what happens after a game session belongs to the next

# The lines of a format 1 journal that are story, and their wording in it. Migration 002 does the same for a database.
_WHO = "(\x02c[^\x03]++\x03)"
_OLD_LINES = [
    (Beat.ROLES, "\x02p[^\x03]++\x03 starts game session [0-9]++\\. (.+)", r"\1"),
    (Beat.SCENE, r"(The scene: .*?\.)(?: It (?:supplies|harms nobody).*+)?", r"\1"),
    (Beat.MET, rf"{_WHO} appears\.(.*)", r"\1 appears.\2"),
    (Beat.MET, rf"The sheet of {_WHO} is open\.(.*)", r"\1 appears.\2"),
    (Beat.DIED, rf"{_WHO}(?: dies| is killed by .*|.* and is dead)\.", r"\1 dies."),
    (Beat.GAINED, f"{_WHO} (?:gains the |gives \x02).*", r"\g<0>"),
    (Beat.LOST, f"{_WHO} no longer has the .*", r"\g<0>"),
]
_UNDONE = "↩ "


class HappeningPart(ExportPart, frozen=True):
    session: Episode
    beat: Beat
    lines: Many[Annotated[TaggedLine, Field(max_length=LONGEST_LINE)]] = Field(min_length=1, max_length=MOST_LINES)
    by: Id | None = None  # whose own words they are
    private: bool = False  # only the exporter may read it


class JourneyPart(ExportPart, frozen=True):
    place: Words = Field(max_length=LONGEST_PLACE)
    year: int = Field(ge=-FARTHEST_SCENE, le=FARTHEST_SCENE)
    session: Episode
    travellers: Many[Annotated[TaggedLine, Field(max_length=100)]] = Field([], max_length=1000)


class StoryPart(ExportPart, frozen=True):
    happenings: Many[HappeningPart] = Field([], max_length=MOST_HAPPENINGS)
    travel_log: Many[JourneyPart] = Field([], max_length=MOST_HAPPENINGS)
    stores: Many[Annotated[Text, Field(max_length=LONGEST_LINE)]] = Field([], max_length=MOST_STORED)


def write(table: Table) -> tuple[Json, int]:
    """The story, and how many of its oldest sentences and journeys did not fit."""
    journeys, happenings = table.entities.all(Journey), table.entities.latest(Happening, table.user, most=-1)
    kept = _fitting(happenings)
    written = {
        "happenings": [_write_happening(table, each) for each in reversed(kept)],
        "travel_log": [each.model_dump(include=set(JourneyPart.model_fields)) for each in journeys[-MOST_HAPPENINGS:]],
        "stores": [item.pick.choice for item in (table.entities.get(Stores) or Stores()).items],
    }
    return written, len(happenings) - len(kept) + len(journeys[:-MOST_HAPPENINGS])


def _fitting(latest_first: Sequence[Happening]) -> list[Happening]:
    """The latest that there is room for, and every open loose end."""
    kept, spoken = list[Happening](), 0
    for happening in latest_first:
        is_speech = happening.beat is Beat.SPEECH
        spoken += len(happening.text) if is_speech else 0
        has_room = len(kept) < MOST_HAPPENINGS - MOST_LOOSE_ENDS and not (is_speech and spoken > MOST_SPOKEN)
        if has_room or happening.beat is Beat.LOOSE_END:
            kept.append(happening)
    return kept


def _write_happening(table: Table, happening: Happening) -> Json:
    lines = [line if is_sound(line) else one_line(untagged(line)) for line in happening.text.splitlines()]
    written: Json = {"session": happening.session, "beat": happening.beat, "lines": list(filter(None, lines)) or ["…"]}
    # Who voiced a character is not for every reader, as they may be its secret holder.
    if happening.author == table.user or (happening.author and happening.beat not in (Beat.SPEECH, Beat.MET)):
        written["by"] = str(happening.author)
    return written if happening.readers is None else written | {"private": True}


def read(given: StoryPart | None, journal: Sequence[EntryPart], source: Source) -> Iterator[Entity]:
    """The story of a file. One of version 1 has none, so its journal's notes begin one."""
    given = given or StoryPart(happenings=_from_journal(journal)[-MOST_HAPPENINGS:])
    with at("story"):
        loose_ends = [each for each in given.happenings if each.beat is Beat.LOOSE_END]
        if len(loose_ends) > MOST_LOOSE_ENDS or any(each.private for each in loose_ends):
            raise Refusal(f"at most {MOST_LOOSE_ENDS} loose ends can be open, and none is private")
        if given.stores and not source.game.has_traveller:
            raise Refusal(f"{source.game.name} has no time machine")
        items = tuple(map(Item.read, given.stores))
        for item in items:
            source.game.gear.explain(item)
    yield Stores(items=items)
    for each in given.happenings:
        text, readers = source.renumbered("\n".join(each.lines)), (source.exporter,) if each.private else None
        author = int(each.by or 0)
        yield Happening(id=new_id(), session=each.session, beat=each.beat, text=text, readers=readers, author=author)
    for trip in given.travel_log:
        travellers = tuple(map(source.renumbered, trip.travellers))
        yield Journey(id=new_id(), place=trip.place, year=trip.year, session=trip.session, travellers=travellers)


def _from_journal(journal: Sequence[EntryPart]) -> list[HappeningPart]:
    """The notes, and the public lines that are story and were not undone."""
    found, undone = list[HappeningPart](), set[str]()
    for entry in reversed(journal):
        if entry.note:
            found.append(_from_note(entry))
            continue
        private = set(entry.private)
        public = [line for index, line in enumerate(entry.lines) if index not in private]
        undone.update(line.removeprefix(_UNDONE) for line in public if line.startswith(_UNDONE))
        for line in reversed(public):
            if line not in undone and len(line) < LONGEST_OLD_LINE:
                found += _from_line(line, entry.session)
    return found[::-1]


def _from_line(line: str, session: int) -> Iterator[HappeningPart]:
    for beat, pattern, wording in _OLD_LINES:
        if match := re.fullmatch(pattern, line):
            text = match.expand(wording)
            text = text.replace("\x03 is ", "\x03 was ") if beat is Beat.ROLES else text
            yield HappeningPart(session=session, beat=beat, lines=[text if is_sound(text) else untagged(line)])
            return


def _from_note(entry: EntryPart) -> HappeningPart:
    lines = [untagged(line)[:LONGEST_LINE] if len(line) > LONGEST_LINE else line for line in entry.lines[:1]]
    return HappeningPart(session=entry.session, beat=Beat.NOTE, lines=lines, by=entry.by, private=bool(entry.private))
