"""Taking actions back, and putting them back again. `bot/actions/campaign/undo.py` decides who may.

Each of the latest journal entries keeps every entity that it saved, as it was before and after. Undoing it restores
them, together with whatever later depended on it. An undo is recorded like any action, so undoing that puts it back.

A secret never stands in the way of something less secret, as that would give it away. If it only wrote the same
entity its change is kept, and if it cannot stand alone it is taken back too, which only its readers are told.
"""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine import dependence
from bot.engine.dependence import Change
from bot.engine.merging import without_change
from bot.engine.state import KINDS, Character, Combat, LiveRotation, Whereabouts
from bot.engine.table import Table
from bot.engine.undo_terms import UndoBy
from bot.engine.visibility import can_reveal
from bot.store import undo as store
from bot.store.entities import E, Entity, Key, new_id
from bot.store.journal import Entry
from bot.store.undo import Image, PastAction, Record, Traces


class UndoPlan(NamedTuple):
    """All that undoing one entry takes back, oldest first."""

    chosen: list[PastAction]  # the entry, and the rest of its group
    in_the_way: list[PastAction]  # what came later and depends on it
    secret: list[PastAction]  # the same, but kept from some who may read the entry

    @property
    def open(self) -> list[PastAction]:
        """What everyone who may read the entry knows of."""
        return [*self.chosen, *self.in_the_way]

    @property
    def actions(self) -> list[PastAction]:
        return sorted([*self.open, *self.secret], key=lambda past: past.number)

    @property
    def through(self) -> int:
        """The latest entry that it openly takes back. Buttons carry it, so that none takes more than was shown."""
        return max(past.number for past in self.open)


def keep(table: Table, number: int, changes: list[Change]) -> bool:
    """Record what this action did, and return whether it can be undone."""
    campaign, undoing = table.entities.campaign, table.undo.taken_back
    if undoing.undone:
        store.mark_undone(table.db, campaign, undoing.undone, number)
    if undoing.put_back:  # the entries that stand again speak for it
        store.mark_undone(table.db, campaign, undoing.put_back, None)
        return False
    if table.undo.by is UndoBy.NOBODY:
        keep_final(table, number, changes, table.undo.why_final)
        return False
    if not (changes or table.undo.has_dice or table.is_note or undoing.undone):
        return False
    images = [
        Image(it.entity.KIND, it.entity.id, it.after.revision if it.after else 0, it.before_json, it.after_json)
        for it in changes
    ]
    is_own, traces = table.undo.by is UndoBy.ACTOR, dependence.traces(changes)
    record = Record(is_own, table.undo.has_dice, images, traces, undoes=undoing.undone, asker=undoing.asker)
    store.keep(table.db, campaign, number, record, table.undo.group)
    return True


def keep_final(table: Table, number: int, changes: list[Change], why: str) -> None:
    """Record a final action: why it is, and enough to tell what it stands in the way of."""
    record = Record(own=True, dice=False, images=(), traces=dependence.traces(changes), final=why)
    store.keep(table.db, table.entities.campaign, number, record, 0)


def plan(table: Table, number: int) -> UndoPlan | None:
    """What undoing an entry would take back. None if it is undone already, or too far back."""
    actions = store.since(table.db, table.entities.campaign, number)
    if not actions or actions[0].number != number:
        return None
    first = actions[0]
    later = [past for past in actions[1:] if _counts_against(past, first)]
    traces = {past.number: _traces(table, past) for past in (first, *later)}

    def builds_on(past: PastAction, taken: list[PastAction]) -> bool:
        earlier = (traces[each.number] for each in taken if each.number < past.number)
        return any(dependence.builds_on(each, traces[past.number]) for each in earlier)

    def is_in_the_way(past: PastAction, taken: list[PastAction]) -> bool:
        earlier = (traces[each.number] for each in taken if each.number < past.number)
        overlaps = any(dependence.overlaps(each, traces[past.number], first.entry.is_public) for each in earlier)
        return overlaps or builds_on(past, taken)

    chosen = _with_its_group(first, later)
    taken = list(chosen)
    as_open = [past for past in later if _is_as_open(past.entry, first.entry)]
    found = 0
    while found < len(taken):  # again, as a group that is taken can begin before what has been passed over
        found = len(taken)
        for past in as_open:
            if past not in taken and is_in_the_way(past, taken):
                taken += _with_its_group(past, later)
    hidden = [past for past in later if past not in taken and not (past.record.final or past.record.undoes)]
    in_the_way = sorted(taken[len(chosen) :], key=lambda past: past.number)
    return UndoPlan(chosen, in_the_way, [past for past in hidden if builds_on(past, taken)])


def _with_its_group(past: PastAction, others: list[PastAction]) -> list[PastAction]:
    return [past, *(each for each in others if past.group and each.group == past.group and each is not past)]


def cause_of(table: Table, entity: E, holds: Callable[[E], bool]) -> int:
    """The number of the latest entry that made something true of an entity, or 0 if it is too far back."""
    parse = type(entity).model_validate_json
    for past in store.latest(table.db, table.entities.campaign, table.user, None):
        for kind, entity_id, _, before, after in () if past.record.undoes else past.record.images:
            is_of_it = (kind, entity_id) == (entity.KIND, entity.id)
            if is_of_it and before and after and holds(parse(after)) and not holds(parse(before)):
                return past.number
    return 0


def _counts_against(later: PastAction, first: PastAction) -> bool:
    """Whether a later entry can stand in the way of undoing the first.

    An undo and what it took back cancel out, so it counts only against putting back what was undone before it.
    """
    return not later.record.undoes or bool(first.record.undoes and min(later.record.undoes) < first.number)


def _is_as_open(later: Entry, first: Entry) -> bool:
    """Whether everyone who may read some of the first entry may read some of the later."""
    if later.is_public or first.is_public:
        return later.is_public
    return all(later.read_by(reader) for line in first.lines for reader in line.readers or ())


def _traces(table: Table, past: PastAction) -> Traces:
    """An entry's traces. Format 1 kept none, so there they cover all that has become of its entities since."""
    if past.record.traces:
        return past.record.traces
    pairs = [(_parsed(it.kind, it.before), table.entities.get(KINDS[it.kind], it.id)) for it in past.record.images]
    traces = dependence.traces(Change.of(before, now) for before, now in pairs if before or now)
    return traces._replace(touches=[*traces.touches, *(f"{it.kind}:{it.id}" for it in past.record.images)])


def restored(table: Table, undoing: UndoPlan) -> dict[Key, Entity | None] | None:
    """Each entity as the plan would leave it. None if an entity of a format 1 entry has changed untraceably."""
    state: dict[Key, Entity | None] = {}
    for past in reversed(undoing.actions):
        for image in past.record.images:
            key = KINDS[image.kind], image.id
            now, before = state[key] if key in state else table.entities.get(*key), _parsed(image.kind, image.before)
            if (now.revision if now else 0) == image.revision:
                state[key] = before
            elif past.record.traces is None:
                return None
            elif isinstance(now, Whereabouts):  # they have moved on since
                state[key] = now
            elif now and before and (after := _parsed(image.kind, image.after)):
                state[key] = without_change(now, before, after).but(revision=new_id())
            else:  # what the action made goes; what has been deleted or made anew since stays so
                state[key] = now if before else None
    gone = [each for (kind, each), entity in state.items() if kind is Character and entity is None]
    return state | {(Whereabouts, each): None for each in gone}


def restore(table: Table, state: dict[Key, Entity | None]) -> None:
    """Write what `restored` returned. Combats go last, once it is known who exists."""
    for key in sorted(state, key=lambda key: key[0] is Combat):
        now, entity = table.entities.get(*key), state[key]
        if entity:
            table.entities.put(_fit_for_now(table, entity, now))
        elif now:
            table.entities.delete(now)


def _fit_for_now(table: Table, entity: Entity, now: Entity | None) -> Entity:
    """An earlier entity, but for what no undo can turn back: what the table has learnt, real time, and deletions."""
    if isinstance(entity, Character) and isinstance(now, Character) and can_reveal(entity, now.secrecy):
        return entity.but(secrecy=now.secrecy, name=now.name, veiled=now.veiled)
    if isinstance(entity, LiveRotation) and entity.due:
        return entity.but(due=table.deadline)
    if isinstance(entity, Combat):
        exist = {each.id for each in table.entities.among(Character, entity.ids)}
        return entity.keeping(exist).but(turn=entity.turn if entity.turn in exist else 0)
    return entity


def _parsed(kind: str, data: str | None) -> Entity | None:
    return KINDS[kind].model_validate_json(data) if data else None
