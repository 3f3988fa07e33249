"""A campaign's state: one row for each entity, so that a command's cost does not grow with the campaign."""

import json
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from bot.store import search
from bot.store.database import Db
from bot.store.readers import READABLE, Readers, column
from bot.store.search import Texts
from rules.core import Frozen
from rules.text.names import fold

PUT_AWAY = "put away"  # the state of an entity that lists and suggestions leave out
DEAD = "dead"  # and of one that only suggestions do


class Index(NamedTuple):
    """What an entity can be found by."""

    name: str | None = None
    owner: int | None = None
    readers: Readers = None
    state: str | None = None
    due: float | None = None


class Entity(Frozen, frozen=True):
    """One stored row of a campaign. `KIND` is the name that its class is stored under."""

    KIND: ClassVar[str]

    id: int = 0
    revision: int = 0  # new with every save; an undo brings back the earlier one

    def index(self) -> Index:
        return Index()

    def searched(self) -> Texts | None:
        """The texts that a search finds it by, each with its readers. None for a kind that is never searched."""
        return None


E = TypeVar("E", bound=Entity)
Key = tuple[type[Entity], int]

_LARGEST_CACHED = 16_000  # characters, so that pictures cannot fill the memory

_last_id = 0


def new_id() -> int:
    """A new id or revision. They rise with time, so they sort by age and a gap between two gives nothing away."""
    global _last_id
    _last_id = max(_last_id + 1, time.time_ns() // 1000)
    return _last_id


def row_of(entity: Entity) -> tuple[object, ...]:
    """An entity's columns, after that of its campaign."""
    name, owner, readers, state, due = entity.index()
    found_by = (name, name and fold(name), owner, column(readers), state, due)
    return entity.KIND, entity.id, *found_by, entity.model_dump_json()


def _parse(kind: type[Entity], data: str) -> Entity:
    return _cached(kind, data) if len(data) <= _LARGEST_CACHED else kind.model_validate_json(data)


@lru_cache(maxsize=1024)
def _cached(kind: type[Entity], data: str) -> Entity:
    """Parse an entity's JSON, once. Entities are frozen and the text is the key, so nothing here is stale."""
    return kind.model_validate_json(data)


class Entities:
    """One campaign's entities within one transaction. `before` has each changed one as it first was."""

    def __init__(self, db: Db, campaign: int) -> None:
        self.db, self.campaign = db, campaign
        self.before: dict[Key, Entity | None] = {}
        self._seen: dict[Key, Any] = {}

    def get(self, kind: type[E], entity_id: int = 0) -> E | None:
        """The entity with this id. A kind that a campaign has only one of uses the id 0."""
        key = kind, entity_id
        if key not in self._seen:
            query = "SELECT data FROM entity WHERE campaign = ? AND kind = ? AND id = ?"
            row = self.db.execute(query, (self.campaign, kind.KIND, entity_id)).fetchone()
            self._seen[key] = row and _parse(kind, row[0])
        found: E | None = self._seen[key]
        return found

    def all(self, kind: type[E]) -> list[E]:
        return self._select(kind, "TRUE")

    def among(self, kind: type[E], ids: Iterable[int]) -> list[E]:
        """Those of these ids that exist, sorted by id. Only what this transaction has yet to see is read."""
        wanted = sorted(set(ids))
        if unseen := [each for each in wanted if (kind, each) not in self._seen]:
            self._select(kind, "id IN (SELECT value FROM json_each(?))", json.dumps(unseen))
        return [entity for each in wanted if (entity := self._seen.setdefault((kind, each)))]

    def in_order(self, kind: type[E], ids: Sequence[int]) -> list[E]:
        """`among`, in the order of the ids given."""
        found = {each.id: each for each in self.among(kind, ids)}
        return [found[each] for each in ids if each in found]

    def owned_by(self, kind: type[E], owner: int) -> list[E]:
        return self._select(kind, "owner = ?", owner)

    def owned_between(self, kind: type[E], least: int, most: int) -> list[E]:
        """Those whose owner column is in a range, for a kind that keeps a number such as a year there."""
        query = (
            "SELECT id FROM entity INDEXED BY entity_by_owner WHERE campaign = ? AND kind = ? AND owner BETWEEN ? AND ?"
        )
        return self.among(kind, (each for (each,) in self.db.execute(query, (self.campaign, kind.KIND, least, most))))

    def in_state(self, kind: type[E], state: str) -> list[E]:
        return self._select(kind, "state = ?", state)

    def in_state_with(self, kind: type[E], state: str, field: str, value: str) -> list[E]:
        """`in_state`, for those whose field has this value. The others are never parsed."""
        return self._select(kind, "state = ? AND json_extract(data, ?) = ?", state, f"$.{field}", value)

    def latest(
        self,
        kind: type[E],
        viewer: int,
        *,
        owner: int | None = None,
        state: str | None = None,
        most: int,
        skip: int = 0,
    ) -> list[E]:
        """The newest that the viewer may read, newest first: of all, of one owner or in one state."""
        rows = "entity WHERE" if owner is None else "entity INDEXED BY entity_by_owner WHERE owner = :owner AND"
        if state is not None:
            rows = "entity INDEXED BY entity_by_state WHERE state = :state AND"
        found = self.db.execute(
            f"SELECT data FROM {rows} campaign = :campaign AND kind = :kind AND {READABLE}"
            " ORDER BY id DESC LIMIT :most OFFSET :skip",
            {"campaign": self.campaign, "kind": kind.KIND, "viewer": viewer, "owner": owner}
            | {"state": state, "most": most, "skip": skip},
        )
        return cast("list[E]", [_parse(kind, data) for (data,) in found])

    def search(self, kind: type[E], viewer: int, words: str, *, most: int, skip: int = 0) -> list[E]:
        """Those that have all these words in texts that the viewer may read, newest first."""
        return self.among(kind, search.find(self.db, self.campaign, kind.KIND, viewer, words, most, skip))[::-1]

    def alphabetical(
        self,
        kind: type[E],
        viewer: int,
        *,
        most: int,
        skip: int = 0,
        put_away: bool | None = None,
        dead: bool | None = None,
    ) -> list[E]:
        """`names`, for the entities themselves."""
        rows = self.names(kind, viewer, most=most, skip=skip, put_away=put_away, dead=dead)
        return self.in_order(kind, [each for _, each in rows])

    def names_with(self, kind: type[Entity], viewer: int, words: str, *, most: int) -> list[tuple[str, int]]:
        """`search`, for only the names and ids, in alphabetical order."""
        found = search.find(self.db, self.campaign, kind.KIND, viewer, words, most, 0)
        return self.names(kind, viewer, among=found) if found else []

    def called(self, kind: type[Entity], viewer: int, name: str) -> int | None:
        """The id of the one with just this name, if the viewer knows of one."""
        rows = self.names(kind, viewer, starting=name, most=1)
        return rows[0][1] if rows and fold(rows[0][0]) == fold(name) else None

    def count(self, kind: type[Entity], owner: int) -> int:
        query = "SELECT count(*) FROM entity WHERE campaign = ? AND kind = ? AND owner = ?"
        return int(self.db.execute(query, (self.campaign, kind.KIND, owner)).fetchone()[0])

    def names(
        self,
        kind: type[Entity],
        viewer: int,
        *,
        starting: str = "",
        holding: str = "",
        among: list[int] | None = None,
        most: int = -1,
        skip: int = 0,
        put_away: bool | None = None,
        dead: bool | None = None,
    ) -> list[tuple[str, int]]:
        """Names and ids that the viewer may know of, in alphabetical order.

        `put_away` keeps only those that are put away, or only those that are not, and `dead` likewise.
        """
        if among is None:
            rows = "entity INDEXED BY entity_by_name WHERE key >= :start AND key < :start || char(0x10FFFF)"
        else:
            rows = "entity WHERE id IN (SELECT value FROM json_each(:among))"
        return self.db.execute(
            f"SELECT name, id FROM {rows} AND campaign = :campaign AND kind = :kind AND instr(key, :part)"
            f" AND (:put_away IS NULL OR :put_away = (state IS '{PUT_AWAY}'))"
            f" AND (:dead IS NULL OR :dead = (state IS '{DEAD}'))"
            f" AND {READABLE} ORDER BY key, readers LIMIT :most OFFSET :skip",
            {"campaign": self.campaign, "kind": kind.KIND, "viewer": viewer, "most": most, "skip": skip}
            | {"start": fold(starting), "part": fold(holding), "among": among and json.dumps(among)}
            | {"put_away": put_away, "dead": dead},
        ).fetchall()

    def save(self, entity: E) -> E:
        """Write an entity with a new revision, which makes it a change that undo can take back."""
        return self.put(entity.but(revision=new_id()))

    def put(self, entity: E) -> E:
        """Write an entity with the revision that it has. If that is unchanged, undo takes no notice."""
        kind = type(entity)
        entity = kind.model_validate(entity)
        self._change(kind, entity.id, entity)
        self.db.execute(
            "INSERT INTO entity VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE"
            " SET name = ?4, key = ?5, owner = ?6, readers = ?7, state = ?8, due = ?9, data = ?10",
            (self.campaign, *row_of(entity)),
        )
        if (texts := entity.searched()) is not None:
            search.index(self.db, self.campaign, kind.KIND, entity.id, texts)
        return entity

    def delete(self, entity: Entity) -> None:
        self._change(type(entity), entity.id, None)
        query = "DELETE FROM entity WHERE campaign = ? AND kind = ? AND id = ?"
        self.db.execute(query, (self.campaign, entity.KIND, entity.id))

    def purge(self, kind: type[Entity]) -> None:
        """Delete every entity of a kind, with no way to undo it."""
        self.db.execute("DELETE FROM entity WHERE campaign = ? AND kind = ?", (self.campaign, kind.KIND))
        self._seen = {key: entity for key, entity in self._seen.items() if key[0] is not kind}

    def _change(self, kind: type[Entity], entity_id: int, entity: Entity | None) -> None:
        self.before.setdefault((kind, entity_id), self.get(kind, entity_id))
        self._seen[kind, entity_id] = entity

    def _select(self, kind: type[E], condition: str, *values: object) -> list[E]:
        query = f"SELECT data FROM entity WHERE campaign = ? AND kind = ? AND {condition} ORDER BY id"
        rows = self.db.execute(query, (self.campaign, kind.KIND, *values)).fetchall()
        found = [_parse(kind, data) for (data,) in rows]
        self._seen.update({(kind, entity.id): entity for entity in found})
        return cast("list[E]", found)
