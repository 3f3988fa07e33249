"""The attacks and hazards that wait for somebody's choice. They are found by index, however long the campaign is."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine.permissions import Permission, controllers, may, players_of
from bot.engine.state import WAITING, Character, Exchange
from bot.engine.table import Table
from bot.engine.visibility import Viewer, knows_of
from rules.text.wording import listed


class Owed(NamedTuple):
    """A choice that is waited for."""

    exchange: int
    channel: int  # 0 if a format 1 database did not say
    about: str  # a phrase with tags, such as "Maud's attack on Guard"
    question: str
    players: list[int]  # who should answer
    names: str  # and their tags


def owed_among(table: Table, characters: Collection[int], viewer: Viewer) -> list[Owed]:
    """The choices that the viewer may know of and that concern these characters, oldest first."""
    return list(filter(None, (owed(table, each, viewer) for each in concerning(table, characters))))


def concerning(table: Table, characters: Collection[int]) -> list[Exchange]:
    """Whatever waits that one of these characters attacks in, or is the target of."""
    waiting = table.entities.in_state(Exchange, WAITING)
    return [each for each in waiting if each.attacker in characters or each.target in characters]


def owed(table: Table, exchange: Exchange, viewer: Viewer) -> Owed | None:
    """The choice that an exchange waits for. None if its target is dead, or someone in it is gone or unknown."""
    assert exchange.question
    involved = [table.entities.get(Character, each) for each in (exchange.attacker, exchange.target) if each]
    if not all(each and knows_of(each, viewer) for each in involved) or (involved[-1] and involved[-1].sheet.dead):
        return None
    about = f"{involved[0]}’s attack on {involved[1]}" if len(involved) > 1 else f"The hazard to {involved[0]}"
    players = sorted(answerers(table, exchange))
    return Owed(exchange.id, exchange.channel, about, exchange.question.text, players, listed(map(table.tag, players)))


def answerers(table: Table, exchange: Exchange) -> set[int]:
    """Whose choice it is: the players of the character who is asked, or else the caller and the World."""
    assert exchange.question
    asked = table.entities.get(Character, exchange.question.figure)
    return controllers(table, asked) if asked else {exchange.caller, *table.worlds}


def to_ask(table: Table, exchange: Exchange) -> Collection[int]:
    """Whom a question is put to: the actor if it is theirs, else the character's players, or the World for the away."""
    assert exchange.question
    entitled, asked = answerers(table, exchange), table.entities.get(Character, exchange.question.figure)
    if table.user in entitled:
        return entitled
    return table.reachable(players_of(table, asked) if asked else entitled) or entitled


def may_answer(table: Table, exchange: Exchange) -> bool:
    """Whether it is the actor's choice, or the actor is the World, who can settle any that they know of."""
    if table.me.id in answerers(table, exchange):
        return True
    return may(table, Permission.SETTLE) and owed(table, exchange, table.user) is not None
