"""Erasing a user: from each campaign's game, then its traces (`erasure_traces.py`), and last what is theirs anywhere.

A transaction does a few milliseconds of this, which is all of it unless a campaign is large. An erasure that is cut
short has left every campaign playable. Running it again finishes it, and so does the next start.
"""

import time
from collections.abc import Collection
from typing import NamedTuple

from bot.actions.campaign import players
from bot.actions.combat import tracker
from bot.actions.data import erasure_traces
from bot.engine import playing, references, whereabouts
from bot.engine.buttons import Press
from bot.engine.perform import Done, perform
from bot.engine.results import Confirm
from bot.engine.state import Call, Character, Combat, LiveRotation, Player
from bot.engine.table import NoCampaign, Seat, Table
from bot.engine.visibility import is_known, with_the_world
from bot.store import privacy
from bot.store.database import Db
from rules.core import Dice

SLICE_SECONDS = 0.008  # of work in one transaction: about twice what a new campaign takes
CHARACTERS_AT_ONCE = 20
NO_OWNER = 0


class Progress(NamedTuple):
    """What is left of an erasure."""

    campaigns: list[tuple[int, int]]  # that are still to be cleared, each with its server
    traces: erasure_traces.Progress | None = None  # in the first of those, once the user is out of its game


def ask(_table: Table) -> Confirm:
    """Ask the user whether they really want everything erased."""
    question = (
        "Erase everything that I hold about you, in every server? You leave every campaign, and lose your banks,"
        " characters, lore, pictures, macros, notes and rolls for good. A character that you have lent, or an NPC that"
        " is in play, stays with the table. /privacy export gives you a copy first."
    )
    return Confirm(question, "Erase it all for good", EraseMe())


def erase_some(
    db: Db, user: int, now: float, dice: Dice, records: Collection[str], progress: Progress | None
) -> tuple[list[Done], Progress | None]:
    """Begin an erasure, or go on with it. Returns what its tables must be shown, and what is left to do, if anything.

    `records` are its lines for the list of erasures, which the database notes at the end.
    """
    campaigns, traces = progress or Progress(list(privacy.campaigns_of(db, user).items()))
    news, end = [], time.thread_time() + SLICE_SECONDS
    while campaigns:
        campaign, server = campaigns[0]
        if traces is None:
            try:
                news.append(perform(db, Seat(user, "", server, 0, now, campaign=campaign), dice, leave_game))
            except NoCampaign:  # it is being deleted, with all that it holds
                campaigns = campaigns[1:]
                continue
            if not privacy.characters_of(db, campaign, user, most=1):
                traces = erasure_traces.Progress()
        elif (traces := erasure_traces.clear_some(db, campaign, user, traces)) is None:
            campaigns = campaigns[1:]
        privacy.forget_undo(db, campaign)  # at every step, or undoing an action since the last could bring them back
        if campaigns and time.thread_time() > end:
            privacy.note_under_way(db, user, records)
            return news, Progress(campaigns, traces)
    privacy.forget_personal(db, user, records)
    return news, None


def _where_to_tell(table: Table) -> int | None:
    """The channel of the running game session, if the user holds a role that it cannot go on without."""
    cast = table.session.cast
    if cast is None or cast.role_of(table.user) not in cast.leads:
        return None
    return whereabouts.start(table) or next((each.id for each in table.entities.all(Combat)), None)


def leave_game(table: Table) -> int | None:
    """Take the user out of the game, with a few of their characters. To the others it is as if they had left.

    Returns the channel that must be told, if their role has fallen empty.
    """
    entities, player, channel = table.entities, table.entities.get(Player, table.user), _where_to_tell(table)
    if player:
        table.announce("A player has had their data erased.")
    if player and not player.gone:
        players.depart(table, player)
    owned = privacy.characters_of(table.db, entities.campaign, table.user, CHARACTERS_AT_ONCE)
    erased = _part_with(table, entities.among(Character, owned))
    if player:  # what the live cards show is cleared now, so that they are shown again without the name
        on_cards = [*entities.all(LiveRotation), *entities.all(Call)]
        for gone in (*erasure_traces.clear_entities(entities, on_cards, table.user, erased), player):
            entities.delete(gone)
    playing.stop_using(table, erased)
    privacy.forget_bid_and_ledger(table.db, entities.campaign, table.user)
    privacy.add_erased_characters(table.db, entities.campaign, table.user, erased)
    table.final("What has been erased is gone for good.")
    return channel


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
    """Handled in `long_tasks/erasing.py`, as it spans campaigns."""
