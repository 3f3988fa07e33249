"""The travel log, which scenes with a year make, and Timesense, which works from it (ruling S3)."""

from collections.abc import Sequence
from functools import partial

from bot.engine.notes import leave_note
from bot.engine.permissions import controllers
from bot.engine.state import ChannelScene, Character, Journey
from bot.engine.table import Table
from bot.engine.tags import characters_in
from bot.store.entities import new_id
from rules.play import Place


def log(table: Table, place: Place) -> int:
    """Add a place to the travel log unless it is the latest there, and return its journey's id. 0 if it has no year."""
    if place.year is None:
        return 0
    last = next(iter(table.entities.latest(Journey, table.user, most=1)), None)
    if last and (last.place, last.year, last.session) == (place.name, place.year, table.episode):
        return last.id
    return table.save(Journey(id=new_id(), place=place.name, year=place.year, session=table.episode)).id


def arrive(table: Table, characters: Sequence[Character], scene: ChannelScene, visiting: bool = True) -> None:
    """Tell each player what their character senses of a scene's year, once, and log the visit if it is one."""
    journey = table.entities.get(Journey, scene.journey) if scene.journey and characters else None
    if journey is None:
        return
    newcomers = [each for each in characters if not journey.was_made_by(each)]
    already_told, told = characters_in(" ".join(journey.told)), []
    for character in newcomers:
        sensed = table.game.sense_time(character.sheet, journey.year, partial(_years_visited, table, character))
        if sensed and character.id not in already_told:
            _tell(table, character, f"{character} {sensed}.")
            told.append(str(character))
    visitors = list(map(str, newcomers)) if visiting else []
    if told or visitors:
        table.save(journey.but(travellers=(*journey.travellers, *visitors), told=(*journey.told, *told)))


def _tell(table: Table, character: Character, text: str) -> None:
    readers = controllers(table, character)
    table.record(text, readers)
    table.asides.append(leave_note(table, readers, text))


def _years_visited(table: Table, character: Character, first: int, last: int) -> list[int]:
    """The years in this span that a character has been to."""
    return [each.year for each in table.entities.owned_between(Journey, first, last) if each.was_made_by(character)]
