"""Erasing a user from a campaign: first from the game, in one transaction, and then from the journal, in many.

An erasure that is cut short has left the campaign playable, and running it again finishes it.
"""

import re
from collections.abc import Collection

from bot.actions.campaign import players
from bot.actions.combat import tracker
from bot.engine.buttons import Press
from bot.engine.results import Confirm
from bot.engine.state import (
    KINDS,
    Call,
    Character,
    Combat,
    Draft,
    Exchange,
    Invention,
    LiveRotation,
    Note,
    Player,
    RoundEnd,
)
from bot.engine.table import Table, Undo
from bot.engine.tags import TAG, characters_in
from bot.engine.visibility import is_known
from bot.store import privacy
from bot.store.database import Db
from bot.store.entities import Entities, Entity
from bot.store.journal import Entry, Line

NOBODY = 0


def ask(_table: Table) -> Confirm:
    question = (
        "Erase everything that I hold about you, in every server? You leave every campaign, and lose your banks,"
        " characters, macros, notes and rolls for good. A character that you have lent, or an NPC that is in play,"
        " stays with the table. /privacy export gives you a copy first."
    )
    return Confirm(question, "Erase it all for good", EraseMe())


def leave_game(table: Table) -> None:
    """To the others it is as if the player had left, so a rotation or a game session goes on by the same ruling."""
    entities, player = table.entities, table.entities.get(Player, table.user)
    if player:
        table.announce("A player has had their data erased.")
    if player and not player.gone:
        players.depart(table, player)
    erased = _part_with_characters(table)
    for kind, entity_id in privacy.entities_naming(table.db, entities.campaign, [table.user, *erased]):
        entity = entities.get(KINDS[kind], entity_id)
        assert entity
        kept = _without(entity, table.user, erased)
        if kept is None:
            entities.delete(entity)
        else:
            entities.put(type(kept).model_validate(_unnamed(kept.model_dump(), table.user, erased)))
    privacy.forget_in_campaign(table.db, entities.campaign, table.user, erased)
    table.undo = Undo.FINAL


def _part_with_characters(table: Table) -> set[int]:
    """Returns those that were deleted. One that somebody else plays passes to them."""
    erased = []
    for character in table.entities.owned_by(Character, table.user):
        in_play = character.is_npc and is_known(character)
        if heirs := [*character.shared, *(table.worlds if in_play else [])]:
            table.save(character.but(owner=heirs[0], shared=character.shared[1:]))
        else:
            erased.append(character)
    fighting = {each.id for fight in table.entities.all(Combat) for each in fight.order}
    for character in erased:
        if character.id in fighting:
            tracker.withdraw(table, character)
        table.entities.delete(character)
    return {character.id for character in erased}


def _without(entity: Entity, user: int, erased: Collection[int]) -> Entity | None:
    """An entity less its references to the user and their characters, or None if it goes with them."""
    match entity:
        case Player(id=owner) | Draft(owner=owner) | Invention(author=owner) | Note(author=owner) if owner == user:
            return None
        case Exchange() if entity.caller == user or entity.attacker in erased or entity.target in erased:
            return None
        case Character():
            return entity.but(shared=_others(entity.shared, user))
        case Note():
            readers = _others(entity.readers, user)
            return entity.but(readers=readers) if readers else None
        case Call():
            answers = tuple(each for each in entity.answers if each[0] != user)
            return entity.but(players=_others(entity.players, user), answers=answers)
        case RoundEnd():
            return entity.but(changes=tuple(each for each in entity.changes if each[0] not in erased))
        case LiveRotation(rotation=rotation):
            # The place stays, so that the round is still a settled one.
            order = tuple(each.but(player=NOBODY) if each.player == user else each for each in rotation.order)
            passed, answered = _others(rotation.passed, user), _others(rotation.answered, user)
            canceller = None if entity.canceller == user else entity.canceller
            return entity.but(rotation=rotation.but(order=order, passed=passed, answered=answered), canceller=canceller)
    return entity


def _others(users: Collection[int], user: int) -> tuple[int, ...]:
    return tuple(each for each in users if each != user)


def _unnamed(value: object, user: int, erased: Collection[int]) -> object:
    """Any structure, with the user and their characters no longer named in its texts."""
    if isinstance(value, str):
        return _reworded(value, user, erased)
    if isinstance(value, dict):
        return {key: _unnamed(each, user, erased) for key, each in value.items()}
    return [_unnamed(each, user, erased) for each in value] if isinstance(value, list | tuple) else value


def _reworded(text: str, user: int, erased: Collection[int]) -> str:
    def replaced(found: re.Match[str]) -> str:
        is_player = found["kind"] == "p"
        if int(found["id"]) not in ([user] if is_player else erased):
            return found[0]
        opens = text[: found.start()].rstrip()[-1:] in ("", ".")
        return f"{'An' if opens else 'an'} erased {'player' if is_player else 'character'}"

    return TAG.sub(replaced, text)


def leave_journal(db: Db, campaign: int, user: int, after: int) -> int | None:
    """Clear the next few entries. Returns the number to go on after, or None at the end."""
    erased = privacy.erased_characters(db, campaign, user)
    entries, reached = privacy.entries_naming(db, campaign, user, erased, after)
    for entry in entries:
        lines = [_cleared(line, user, erased) for line in entry.lines if not _is_theirs(line, entry, user)]
        if lines != entry.lines or entry.actor == user:
            actor = NOBODY if entry.actor == user else entry.actor
            privacy.rewrite(db, campaign, entry._replace(actor=actor, lines=lines), _named(entry.lines) - _named(lines))
    if reached is None and Entities(db, campaign).get(Player, user) is None:  # they may have joined again meanwhile
        privacy.forget_footprint(db, campaign, user)
    return reached


def _is_theirs(line: Line, entry: Entry, user: int) -> bool:
    """What only they could read, their secrets, and what they said or did alone. The rest is the table's story."""
    if line.readers is not None:
        return entry.actor == user or not _others(line.readers, user)
    return entry.actor == user and {int(each) for kind, each, _ in TAG.findall(line.text) if kind == "p"} == {user}


def _cleared(line: Line, user: int, erased: Collection[int]) -> Line:
    readers = None if line.readers is None else list(_others(line.readers, user))
    return Line(_reworded(line.text, user, erased), readers)


def _named(lines: list[Line]) -> set[int]:
    return {each for line in lines for each in characters_in(line.text)}


class EraseMe(Press, name="erase me"):
    """Handled in `cogs/data.py`, as it spans campaigns."""
