"""Clearing what still names an erased user or their characters, a page at a time: entities, and then the journal."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.actions.campaign.undo import PUT_BACK, UNDONE
from bot.engine import references
from bot.engine.state import (
    KINDS,
    Beat,
    Brief,
    Call,
    Character,
    Draft,
    Exchange,
    Happening,
    Invention,
    LiveRotation,
    LorePage,
    Note,
    Picture,
    Player,
    RoundEnd,
    Session,
    Speech,
)
from bot.engine.tags import TAG, characters_in, is_credited_to, players_in
from bot.store import privacy
from bot.store.database import Db
from bot.store.entities import Entities, Entity
from bot.store.journal import Entry, Line
from rules.rotation import absence

NOBODY = 0


class Progress(NamedTuple):
    """Where each search of a campaign goes on from, in the order in which they are made. None once it is over."""

    character: int | None = 0  # for the user's deleted characters
    entity: tuple[str, int] | None = ("", 0)
    entry: int = 0


def clear_some(db: Db, campaign: int, user: int, progress: Progress) -> Progress | None:
    """Clear the next page. Returns where to go on from, or None at the end."""
    if progress.character is not None:
        return progress._replace(character=privacy.add_deleted_characters(db, campaign, user, progress.character))
    entities, erased = Entities(db, campaign), privacy.erased_characters(db, campaign, user)
    if progress.entity is not None:
        found, reached = privacy.entities_naming(db, campaign, user, erased, progress.entity)
        for kind, ids in found.items():
            gone = clear_entities(entities, entities.among(KINDS[kind], ids), user, erased)
            _delete(entities, kind, [each.id for each in gone])
        return progress._replace(entity=reached)
    entries, last = privacy.entries_naming(db, campaign, user, erased, progress.entry)
    _clear_entries(db, campaign, entries, user, erased)
    if last is not None:
        return progress._replace(entry=last)
    if entities.get(Player, user) is None:  # they may have joined again meanwhile
        privacy.forget_footprint(db, campaign, user)
    return None


def clear_entities(entities: Entities, found: Iterable[Entity], user: int, erased: Collection[int]) -> list[Entity]:
    """Take the user and these characters out of entities. Returns those that go with them, to be deleted."""
    gone = []
    for entity in found:
        kept = _page_without(entity, user) if isinstance(entity, LorePage) else _without(entity, user, erased)
        if kept is None or entity.id in erased:  # a portrait or whereabouts has its character's id
            gone.append(entity)
        elif (cleared := type(kept).model_validate(_unnamed(kept.model_dump(), user, erased))) != entity:
            entities.put(cleared)
    return gone


def _delete(entities: Entities, kind: str, ids: list[int]) -> None:
    privacy.delete_entities(entities.db, entities.campaign, kind, ids)
    if kind == LorePage.KIND:
        privacy.delete_entities(entities.db, entities.campaign, Picture.KIND, ids)
        references.drop(entities, ids)


def _without(entity: Entity, user: int, erased: Collection[int]) -> Entity | None:
    """An entity less its references to the user and their characters, or None if it goes with them."""
    match entity:
        case (
            Brief(owner=owner)
            | Character(walk_on=True, owner=owner)
            | Picture(owner=owner)
            | Speech(speaker=owner)
            | Draft(owner=owner)
            | Invention(author=owner)
            | Note(author=owner)
        ) if owner == user:
            return None
        case Exchange() if entity.caller == user or entity.attacker in erased or entity.target in erased:
            return None
        case Character():
            return entity.but(
                shared=_others(entity.shared, user),
                stand_ins=_others(entity.stand_ins, user),
                aspects=_others(entity.aspects, user),
            )
        case Note():
            readers = _others(entity.readers, user)
            return entity.but(readers=readers) if readers else None
        case Call(challenge=(challenger, _)) if challenger in erased:
            return None
        case Call():
            waiting = tuple(each for each in entity.waiting if each not in erased)
            answers = tuple(each for each in entity.answers if each[0] != user)
            return entity.but(players=_others(entity.players, user), waiting=waiting, answers=answers)
        case RoundEnd():
            return entity.but(changes=tuple(each for each in entity.changes if each[0] not in erased))
        case LiveRotation():
            return entity.but(
                rotation=absence.forget(entity.rotation, user),
                canceller=None if entity.canceller == user else entity.canceller,
                last_bidders=_others(entity.last_bidders, user),
            )
        case Session(cast=cast) if cast:
            return entity.but(cast=cast.without(user))
        case Happening(beat=Beat.MET) if _names_only(entity.text, erased):  # it holds their description
            return None
        case Happening(readers=readers):
            readers = readers and _others(readers, user)
            return None if entity.author == user or readers == () else entity.but(readers=readers)
    return entity


def _page_without(page: LorePage, user: int) -> LorePage | None:
    """The user's own page goes. If others have added to it, their words stay, and the first of them holds it."""
    additions = tuple(each for each in page.additions if each.author != user)
    if page.owner == user:
        if not additions:
            return None
        page = page.but(owner=additions[0].author, text="", secret="")
    shown_to = page.shown_to and _others(page.shown_to, user)
    return page.but(additions=additions, shown_to=shown_to, aspects=_others(page.aspects, user))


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


def _clear_entries(db: Db, campaign: int, entries: list[Entry], user: int, erased: Collection[int]) -> None:
    """Rewrite journal entries. One that is left with no lines has no readers."""
    cleared, unnamed = [], list[tuple[int, int]]()
    for entry in entries:
        lines = [_cleared(line, user, erased) for line in entry.lines if not _is_theirs(line, entry, user, erased)]
        cleared.append(entry._replace(actor=NOBODY if entry.actor == user else entry.actor, lines=lines))
        unnamed += [(character, entry.number) for character in _named(entry.lines) - _named(lines)]
    privacy.rewrite(db, campaign, cleared, unnamed)


def _is_theirs(line: Line, entry: Entry, user: int, erased: Collection[int]) -> bool:
    """Whether a line goes with the user: their secret, their words, or what they or their characters did alone."""
    if line.readers is not None:
        return entry.actor == user or not _others(line.readers, user)
    if is_credited_to(line.text, user):
        return True
    if entry.actor != user and not line.text.startswith((UNDONE, PUT_BACK)):  # anyone's undo repeats their lines
        return False
    players = players_in(line.text)
    return players == {user} if players else _names_only(line.text, erased)


def _names_only(text: str, erased: Collection[int]) -> bool:
    named = characters_in(text)
    return bool(named) and named.issubset(erased)


def _cleared(line: Line, user: int, erased: Collection[int]) -> Line:
    readers = None if line.readers is None else list(_others(line.readers, user))
    return Line(_reworded(line.text, user, erased), readers)


def _named(lines: list[Line]) -> set[int]:
    return {each for line in lines for each in characters_in(line.text)}
