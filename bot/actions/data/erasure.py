"""Erasing a user from a campaign's game: their seat and their characters. `erasure_traces.py` then clears the rest.

An erasure that is cut short has left the campaign playable, and running it again finishes it.
"""

from enum import Enum, auto

from bot.actions.campaign import players
from bot.actions.combat import tracker
from bot.actions.data import erasure_traces
from bot.engine import lookup, references, whereabouts
from bot.engine.buttons import Press
from bot.engine.results import Confirm
from bot.engine.state import Call, Character, Combat, LiveRotation, Player
from bot.engine.table import Table
from bot.engine.visibility import is_known, with_the_world
from bot.store import privacy

CHARACTERS_AT_ONCE = 20
NO_OWNER = 0


class Left(Enum):
    """How far one step of an erasure has got."""

    PARTLY = auto()  # the user has more characters
    WHOLLY = auto()


def ask(_table: Table) -> Confirm:
    """Ask the user whether they really want everything erased."""
    question = (
        "Erase everything that I hold about you, in every server? You leave every campaign, and lose your banks,"
        " characters, lore, pictures, macros, notes and rolls for good. A character that you have lent, or an NPC that"
        " is in play, stays with the table. /privacy export gives you a copy first."
    )
    return Confirm(question, "Erase it all for good", EraseMe())


def where_to_tell(table: Table) -> int | None:
    """The channel of the running game session, if the user holds a role that it cannot go on without."""
    cast = table.session.cast
    if cast is None or cast.role_of(table.user) not in cast.leads:
        return None
    return whereabouts.start(table) or next((each.id for each in table.entities.all(Combat)), None)


def leave_game(table: Table) -> Left:
    """Take the user out of the game, with a few of their characters. To the others it is as if they had left."""
    entities, player = table.entities, table.entities.get(Player, table.user)
    if player:
        table.announce("A player has had their data erased.")
    if player and not player.gone:
        players.depart(table, player)
    owned = privacy.characters_of(table.db, entities.campaign, table.user, CHARACTERS_AT_ONCE)
    erased = _part_with(table, entities.among(Character, owned))
    if player:  # what the live cards show is cleared now, so that they are shown again without the name
        for entity in (*entities.all(LiveRotation), *entities.all(Call)):
            erasure_traces.clear_entity(entities, entity, table.user, erased)
        entities.delete(player)
    lookup.stop_using(table, erased)
    privacy.forget_bid_and_ledger(table.db, entities.campaign, table.user)
    privacy.add_erased_characters(table.db, entities.campaign, table.user, erased)
    table.final("What has been erased is gone for good.")
    return Left.PARTLY if len(owned) == CHARACTERS_AT_ONCE else Left.WHOLLY


def _part_with(table: Table, characters: list[Character]) -> set[int]:
    """Pass on each character that somebody else plays, and delete the rest. Returns the ids of those deleted.

    An NPC in play goes to the World. While nobody is, it has no owner, as an organiser must not get its secrets.
    Nor must a borrower who was lent it without them.
    """
    erased, worlds = [], [*(with_the_world(table) - {table.user}), NO_OWNER]
    for character in characters:
        in_play = character.is_npc and is_known(character)
        if heirs := [*character.shared, *(worlds if in_play else [])]:
            secret = "" if heirs[0] in character.stand_ins else character.secret
            table.save(character.but(owner=heirs[0], shared=character.shared[1:], secret=secret))
        else:
            erased.append(character)
    fighting = table.fighting
    for character in erased:
        if character.id in fighting:
            tracker.withdraw(table, character)
        references.delete(table.entities, character)
    if any(character.id in fighting for character in erased):
        table.announce("An erased player's character leaves the combat.")
    return {character.id for character in erased}


class EraseMe(Press, name="erase me"):
    """Handled in `cogs/data.py`, as it spans campaigns."""
