"""Whether a later action depends on an earlier one, judged from the entities that each of them saved.

It does if both wrote the same entity, or if one changed a fact that the other rests on. Most facts need no code: an
entity rests on every id that it holds, and making or deleting an entity changes that id and its name. The few facts
that no id stands for, such as the clock, are listed in `_facts` and `_rests_on`.
"""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.state import (
    Character,
    Combat,
    Happening,
    Journey,
    LiveRotation,
    Player,
    Session,
    SharedScene,
    Whereabouts,
)
from bot.store.entities import Entity
from bot.store.undo import Traces
from rules.text.names import fold

# An id as `new_id` makes them: Discord's are longer. One in a tag is left out, as a tag reads well by itself.
# It starts with a digit, and only then looks behind, because that is much quicker to search for.
_ID = re.compile(r"[0-9](?<![0-9c][0-9])[0-9]{15}(?![0-9])")

# Fields that have no bearing on the rest of their entity, so that a change to one does not stand in the other's way.
_APART: dict[type[Entity], set[str]] = {
    Player: {"using", "name"},
    SharedScene: {"clock", "moment", "rest"},
    Combat: {"acted"},
}


class Change(NamedTuple):
    """One entity before and after an action, each with its JSON. It is None where it did not exist."""

    before: Entity | None
    after: Entity | None
    before_json: str | None
    after_json: str | None

    @classmethod
    def of(cls, before: Entity | None, after: Entity | None) -> "Change":
        return cls(before, after, *(each.model_dump_json() if each else None for each in (before, after)))

    @property
    def entity(self) -> Entity:
        entity = self.after or self.before
        assert entity
        return entity


def traces(changes: Iterable[Change]) -> Traces:
    """The marks by which an action's changes are compared with another's. Happenings leave none."""
    touches, changed, needs, needed, hidden = (set[str]() for _ in Traces._fields)
    for change in changes:
        if isinstance(change.entity, Happening | Journey | Whereabouts):
            continue
        parts = _parts_written(change)
        touches |= parts
        if all(each.index().readers is not None for each in (change.before, change.after) if each):
            hidden |= parts
        changed |= {fact for fact, _ in _facts(change.before) ^ _facts(change.after)}
        earlier, later = _rests_on(change.before, change.before_json), _rests_on(change.after, change.after_json)
        needs |= {fact for fact, _ in later - earlier}
        needed |= {fact for fact, _ in earlier - later}
    return Traces(*map(sorted, (touches, changed, needs, needed, hidden)))


def overlaps(earlier: Traces, later: Traces, in_public: bool) -> bool:
    """Whether both wrote the same part of an entity. In public, one that not everyone knows of does not count."""
    shared = set(earlier.touches).intersection(later.touches)
    return bool(shared.difference(earlier.hidden) if in_public else shared)


def builds_on(earlier: Traces, later: Traces) -> bool:
    """Whether taking back the earlier action alone would leave something resting on a fact that is false."""
    pulls_away = not set(earlier.changes).isdisjoint([*later.needs, *later.changes])
    return pulls_away or not set(earlier.needed).isdisjoint(later.changes)


def _parts_written(change: Change) -> set[str]:
    """The entity, or those of its parts that changed."""
    before, after, entity = change.before, change.after, change.entity
    whole, apart = f"{entity.KIND}:{entity.id}", _APART.get(type(entity), set())
    if not apart:
        return {whole}
    fields = set(type(entity).model_fields) - {"revision"}
    if before and after:
        fields = {field for field in fields if getattr(before, field) != getattr(after, field)}
    return {f"{whole}:{field}" if field in apart else whole for field in fields}


def _facts(entity: Entity | None) -> set[tuple[str, object]]:
    """What others can rest on in an entity: each fact's name, with its value."""
    facts: set[tuple[str, object]] = set()
    match entity:
        case None:
            return facts
        case SharedScene() if entity.clock:
            facts.add(("clock", entity.clock))
        case Player() if entity.bank:
            facts.add((f"bank of {entity.id}", entity.bank))
        case Session() if entity.cast:
            facts.add(("game session", entity.number))
        case Combat():
            facts.update((f"combat of {each.id}", entity.id) for each in entity.order)
    if _ID.fullmatch(str(entity.id)):
        facts.add((str(entity.id), isinstance(entity, Character) and entity.retired))
    index = entity.index()
    if index.name:  # as a checksum, so that a name which is deleted or erased is not kept here
        name = zlib.crc32(fold(index.name).encode())
        facts.update((f"{entity.KIND} {name} to {reader}", True) for reader in index.readers or [0])
    return facts


def _rests_on(entity: Entity | None, as_json: str | None) -> set[tuple[str, object]]:
    """The facts that an entity rests on: each one's name, with whatever in the entity rests on it."""
    if entity is None or as_json is None:
        return set()
    ids = set(_ID.findall(as_json)) - {str(entity.id), str(entity.revision)}
    facts: set[tuple[str, object]] = {(each, None) for each in ids}
    if isinstance(entity, Character):
        facts.update(("clock", each) for each in entity.sheet.times)
        if entity.sheet.dying and not entity.is_npc:  # no game session can end while they are (ruling W6)
            facts.add(("game session", None))
    elif isinstance(entity, Combat):  # so that none comes back alone once its game session is over
        facts.add(("game session", None))
    elif isinstance(entity, LiveRotation):
        facts.update((f"bank of {player}", None) for player in entity.rotation.players)
    return facts
