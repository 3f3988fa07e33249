"""The travel log, which scenes with a year make, and Timesense, which works from it."""

from collections.abc import Sequence
from functools import partial

from bot.actions.whispers import notes
from bot.engine.permissions import controllers
from bot.engine.state import Character, Journey
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.play import Place


def arrive(table: Table, characters: Sequence[Character], place: Place) -> None:
    """Log that these characters have come to a place, if it has a year, and tell each player what theirs senses."""
    if place.year is None:
        return
    for character in characters:
        if sensed := table.game.sense_time(character.sheet, place.year, partial(_years_visited, table, character)):
            readers, text = controllers(table, character), f"{character} {sensed}."
            table.record(text, readers)
            table.asides.append(notes.leave(table, readers, text))
    travellers = tuple(map(str, characters))
    last = next(iter(table.entities.latest(Journey, table.user, most=1)), None)
    if last and (last.place, last.year, last.session) == (place.name, place.year, table.episode):
        table.save(last.but(travellers=tuple(dict.fromkeys(last.travellers + travellers))))
    else:
        table.save(
            Journey(id=new_id(), place=place.name, year=place.year, session=table.episode, travellers=travellers)
        )


def _years_visited(table: Table, character: Character, first: int, last: int) -> list[int]:
    """The years in this span that a character has been to."""
    return [each.year for each in table.entities.owned_between(Journey, first, last) if each.was_made_by(character)]
