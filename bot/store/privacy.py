"""Finding and forgetting what is held about a user."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import closing

from bot.store import campaigns, erasures, journal
from bot.store.database import Db, remember
from bot.store.journal import Entry
from bot.store.personal import PrivateRoll
from bot.store.wiping import needs_wiping

# The size of a page, which keeps each step of an erasure to a few milliseconds.
ROWS_REWRITTEN = 25
ROWS_SEARCHED = 200
ENTRIES_SEARCHED = 250
TEXT_SEARCHED = 100_000  # characters

_UNDER_WAY = "erasing "  # with a user's id, a key in the meta table
_DIGITS = re.compile("[0-9]+")  # in JSON a tag starts with an escape and a letter, so its id is a whole run too


def campaigns_of(db: Db, user: int) -> dict[int, int]:
    """Each campaign that may hold something about the user, and its server."""
    query = "SELECT id, server FROM footprint JOIN campaign ON id = campaign WHERE user = ? AND server != ? ORDER BY id"
    return dict(db.execute(query, (user, campaigns.NOWHERE)))


def private_rolls(db: Db, user: int) -> list[PrivateRoll]:
    query = "SELECT at, revealed, campaign, data FROM private_roll WHERE user = ? ORDER BY id"
    return [PrivateRoll(*row) for row in db.execute(query, (user,))]


def note_under_way(db: Db, user: int, records: Collection[str]) -> None:
    """Note that an erasure has begun, so that the next start finishes it if nothing else has."""
    remember(db, f"{_UNDER_WAY}{user}", "\n".join(records))


def under_way(db: Db) -> dict[int, list[str]]:
    """The users whose erasure has begun and not ended, each with its lines for the list of erasures."""
    rows = db.execute("SELECT key, value FROM meta WHERE key GLOB ?", (f"{_UNDER_WAY}*",))
    return {int(key.removeprefix(_UNDER_WAY)): records.splitlines() for key, records in rows}


def forget_personal(db: Db, user: int, records: Collection[str]) -> None:
    """The last step of an erasure: delete the user's macros and private rolls, and note that it is done."""
    db.execute("DELETE FROM macro WHERE user = ?", (user,))
    db.execute("DELETE FROM private_roll WHERE user = ?", (user,))
    db.execute("DELETE FROM meta WHERE key = ?", (f"{_UNDER_WAY}{user}",))
    erasures.note(db, records)
    needs_wiping(db)


def forget_bid_and_ledger(db: Db, campaign: int, user: int) -> None:
    db.execute("DELETE FROM entity WHERE campaign = ? AND kind = 'ledger' AND owner = ?", (campaign, user))
    db.execute("DELETE FROM bid WHERE campaign = ? AND player = ?", (campaign, user))


def characters_of(db: Db, campaign: int, user: int, most: int) -> list[int]:
    query = "SELECT id FROM entity WHERE campaign = ? AND kind = 'character' AND owner = ? ORDER BY id LIMIT ?"
    return [each for (each,) in db.execute(query, (campaign, user, most))]


def erased_characters(db: Db, campaign: int, user: int) -> set[int]:
    """During an erasure, the characters that must no longer be named."""
    row = db.execute("SELECT erased FROM footprint WHERE user = ? AND campaign = ?", (user, campaign)).fetchone()
    return set(json.loads(row[0])) if row else set()


def add_erased_characters(db: Db, campaign: int, user: int, characters: Collection[int]) -> None:
    if characters:
        erased = json.dumps(list(erased_characters(db, campaign, user).union(characters)))
        db.execute("UPDATE footprint SET erased = ? WHERE user = ? AND campaign = ?", (erased, user, campaign))


def add_deleted_characters(db: Db, campaign: int, user: int, after: int) -> int | None:
    """Count as erased the deleted characters that the user made or deleted: the first and last entries to name them.

    Looks at the next few characters that the journal names. Returns the id to go on after, or None at the end.
    """
    following = "SELECT min(character) FROM journal_about WHERE campaign = ?1 AND character > ?2"
    actors = (
        "SELECT actor FROM journal WHERE campaign = ?1 AND number IN ("
        " (SELECT min(number) FROM journal_about WHERE campaign = ?1 AND character = ?2),"
        " (SELECT max(number) FROM journal_about WHERE campaign = ?1 AND character = ?2))"
        " AND NOT EXISTS (SELECT 1 FROM entity WHERE campaign = ?1 AND kind = 'character' AND id = ?2)"
    )
    theirs, character = [], after
    for _ in range(ROWS_SEARCHED):
        (character,) = db.execute(following, (campaign, character)).fetchone()
        if character is None:
            break
        if (user,) in db.execute(actors, (campaign, character)).fetchall():
            theirs.append(character)
    add_erased_characters(db, campaign, user, theirs)
    return character


def entities_naming(
    db: Db, campaign: int, user: int, characters: Collection[int], after: tuple[str, int]
) -> tuple[dict[str, list[int]], tuple[str, int] | None]:
    """The ids, by kind, of the next few entities that hold the user's id or one of these characters'.

    Also returns the kind and id to go on after. A picture's bytes are not read, and a page holds no character's id.
    """
    query = (
        "SELECT kind, id, iif(kind = 'picture', owner || ' ' || id, data) FROM entity"
        " WHERE campaign = ? AND (kind, id) > (?, ?) ORDER BY kind, id"
    )
    user_id, character_ids = str(user), set(map(str, characters))
    found, count, read = defaultdict(list), 0, 0
    with closing(db.execute(query, (campaign, *after))) as rows:
        for kind, entity, text in rows:
            if user_id in text or (kind != "page" and not character_ids.isdisjoint(_DIGITS.findall(text))):
                found[kind].append(entity)
                count += 1
            read += len(text)
            if count == ROWS_REWRITTEN or read > TEXT_SEARCHED:
                return found, (kind, entity)
    return found, None


def delete_entities(db: Db, campaign: int, kind: str, ids: list[int]) -> None:
    """Delete entities in one statement, as the search index writes itself out after each."""
    query = "DELETE FROM entity WHERE campaign = ? AND kind = ? AND id IN (SELECT value FROM json_each(?))"
    db.execute(query, (campaign, kind, json.dumps(ids)))


def entries_naming(
    db: Db, campaign: int, user: int, characters: Collection[int], after: int
) -> tuple[list[Entry], int | None]:
    """The next few entries that the user made, or that name them or these characters, and the number to go on after."""
    query = (
        f"SELECT length(lines), {journal.ENTRY} FROM journal WHERE campaign = ?1 AND number > ?2 AND number <= ?3"
        " AND (actor = ?4 OR instr(lines, ?4) OR number IN (SELECT number FROM journal_about WHERE campaign = ?1"
        " AND character IN (SELECT value FROM json_each(?5)) AND number > ?2 AND number <= ?3)) ORDER BY number"
    )
    entries, read, end = [], 0, after + ENTRIES_SEARCHED
    with closing(db.execute(query, (campaign, after, end, user, json.dumps(list(characters))))) as rows:
        for length, *row in rows:
            entries.append(journal.entry_of(*row))
            read += length
            if read > TEXT_SEARCHED:
                return entries, entries[-1].number
    return entries, end if end < journal.last(db, campaign) else None


def rewrite(db: Db, campaign: int, entries: Iterable[Entry], unnamed: Iterable[tuple[int, int]]) -> None:
    """Replace entries. `unnamed` pairs a character with the number of an entry that no longer names it."""
    db.executemany(
        "UPDATE journal SET actor = ?, readers = ?, lines = ? WHERE campaign = ? AND number = ?",
        [(entry.actor, *entry.columns(), campaign, entry.number) for entry in entries],
    )
    db.executemany(
        "DELETE FROM journal_about WHERE campaign = ? AND character = ? AND number = ?",
        [(campaign, character, number) for character, number in unnamed],
    )


def forget_undo(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM undo WHERE campaign = ?", (campaign,))


def forget_footprint(db: Db, campaign: int, user: int) -> None:
    """Delete the note that a campaign holds something about the user."""
    db.execute("DELETE FROM footprint WHERE user = ? AND campaign = ?", (user, campaign))
