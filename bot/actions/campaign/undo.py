"""/undo: what is on offer, asking for approval, and putting back. `bot/engine/undo.py` is the mechanism."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.actions.campaign import players
from bot.actions.campaign import undo_policy as policy
from bot.engine import undo as undoing
from bot.engine import waiting
from bot.engine.buttons import Press
from bot.engine.permissions import acts_as_world
from bot.engine.resolution import Rolled, rolled_for
from bot.engine.results import Spent
from bot.engine.state import Exchange, Session
from bot.engine.table import Table
from bot.engine.undo import UndoPlan
from bot.engine.undo_terms import TakenBack, UndoBy
from bot.engine.visibility import EVERYONE
from bot.store import undo as store
from bot.store.undo import PastAction
from rules.core import Refusal

OFFERED = 10
NOT_YOURS = "Only whoever did that, or the World, can undo it."
UNDONE, PUT_BACK = "↩ ", "↪ "  # before each line that is taken back, or that stands again


class Offer(NamedTuple):
    """What undoing one thing would take back."""

    number: int
    through: int
    lines: list[str]
    in_the_way: list[str]  # the lines of what must go with it or, if it is refused, of what cannot
    things: int = 1  # how many go
    refusal: str = ""
    approver: str = ""
    last_part: int = 0  # where it is several actions, the last, which can be taken back alone


class UndoPreview(NamedTuple):
    """The answer to /undo."""

    offer: Offer | None
    final: tuple[str, list[str]] | None  # instead of an offer, why the last thing done is final, and its lines
    others: list[tuple[int, str]]  # what could be chosen instead
    last_undo: int  # which can be put back


class Approval(NamedTuple):
    """A public request to undo something."""

    press: "ApproveUndo"
    asker: str
    lines: list[str]
    approvers: list[int]  # none if it is for any other player
    is_dice: bool


class Undone(NamedTuple):
    """The answer to an undo, or to putting one back."""

    reopened: list[Rolled]  # attacks that wait for their answers again
    approved: bool = False
    was_put_back: bool = False


def preview(table: Table, number: int = 0) -> UndoPreview:
    """The latest thing that the player may undo, or the one that they chose."""
    things: dict[int, PastAction] = {}
    last: PastAction | None = None
    oversees = policy.oversees(table)
    for past in store.latest(table.db, table.entities.campaign, table.user, None if oversees else table.user):
        if not policy.is_open_to(past, table.user, oversees):
            continue
        last, thing = last or past, past.group or past.number
        is_listed = not past.record.undoes and not (past.record.final and things)  # a final one only if it is the last
        if is_listed and thing not in things:
            things[thing] = _start_of(table, past)
        if len(things) > OFFERED:
            break
    if last is None:
        raise Refusal(f"You have nothing to undo. Only the latest {store.UNDO_DEPTH} journal entries can be.")
    offered = list(things.values())
    shown = _chosen(table, number) if number else next(iter(offered), None)
    others = [(it.number, it.entry.read_by(table.user)[0]) for it in offered if it != shown and not it.record.final]
    last_undo = last.number if last.record.undoes else 0
    if shown and shown.record.final:
        return UndoPreview(None, (shown.record.final, shown.entry.read_by(table.user)), others, last_undo)
    return UndoPreview(_offer(table, _plan(table, shown.number)) if shown else None, None, others, last_undo)


def _chosen(table: Table, number: int) -> PastAction:
    past = _plan(table, number).chosen[0]
    if past.record.undoes or not policy.may_undo(table, past):
        raise Refusal(NOT_YOURS)
    return _start_of(table, past)


def _start_of(table: Table, past: PastAction) -> PastAction:
    """The first action of its group that the player may undo."""
    if not past.group:
        return past
    return next(
        each for each in store.of_group(table.db, table.entities.campaign, past.group) if policy.may_undo(table, each)
    )


def _offer(table: Table, plan: UndoPlan) -> Offer:
    offer = Offer(plan.chosen[0].number, plan.through, _lines(plan.chosen, table.user), [])
    if obstacle := policy.obstacle(table, plan, table.user):
        why, actions = obstacle
        return offer._replace(refusal=why, in_the_way=_lines(actions, table.user))
    approver = ""
    if policy.needs_approval(table, plan):
        approver = "another player" if policy.oversees(table) else "the World"
    return offer._replace(
        in_the_way=_lines([*plan.in_the_way, *plan.secret], table.user),
        things=len({past.group or past.number for past in plan.open}),
        approver=approver,
        last_part=plan.chosen[-1].number if len(plan.chosen) > 1 and policy.may_undo(table, plan.chosen[-1]) else 0,
    )


def undo(table: Table, number: int, through: int = 0) -> Undone | Approval | UndoPreview:
    """Take an entry back, or ask for approval. If it would now take more than was shown, show that instead."""
    plan = _plan(table, number)
    first = plan.chosen[0]
    if first.record.final or first.record.undoes or not policy.may_undo(table, first):
        raise Refusal(NOT_YOURS)
    has_grown = plan.through > max(number, through)  # since it was offered
    if has_grown or policy.obstacle(table, plan, table.user):
        return UndoPreview(_offer(table, plan), None, [], 0)
    if policy.needs_approval(table, plan):
        return _request(table, plan)
    table.record(f"{table.actor} undoes this:", _readers(table, plan))
    return _take_back(table, plan, table.user)


def _request(table: Table, plan: UndoPlan) -> Approval:
    by_world = policy.oversees(table)
    return Approval(
        ApproveUndo(plan.chosen[0].number, by_world, table.user, plan.through),
        asker=str(table.actor),
        lines=[line.text for past in plan.open for line in past.entry.lines if line.is_public],
        approvers=[] if by_world else table.worlds,
        is_dice=policy.has_dice_of(plan, table.user),
    )


def approve(table: Table, number: int, by_world: bool, asker: int = 0, through: int = 0) -> Undone:
    """Approve a request to undo. The World approves a player's, and any other player the World's."""
    plan = _plan(table, number)
    first = plan.chosen[0]
    asker = asker or first.entry.actor
    if table.me.id == asker:
        raise Refusal("You cannot approve your own dice, or your own request.")
    is_the_worlds_dice = by_world and acts_as_world(table, asker) and policy.has_dice_of(plan, asker)
    if not (policy.oversees(table) or is_the_worlds_dice):
        raise Refusal("Only the World can approve that.")
    asker_oversees = by_world or acts_as_world(table, asker)
    if first.record.final or first.record.undoes or not policy.is_open_to(first, asker, asker_oversees):
        raise Spent("That cannot be undone.")
    if plan.through > max(number, through) or policy.obstacle(table, plan, asker):
        raise Spent("Something that it touched has changed since this was asked. /undo says what.")
    if any(past.entry.is_public for past in plan.open):
        table.announce(f"{table.tag(asker)} undoes this, and {table.me} approves:")
    else:  # the table was asked, and so is answered
        table.announce(f"{table.tag(asker)} takes back a secret roll, and {table.me} approves.")
    return _take_back(table, plan, asker)._replace(approved=True)


def _take_back(table: Table, plan: UndoPlan, asker: int) -> Undone:
    table.undo.taken_back = TakenBack(undone=tuple(past.number for past in plan.actions), asker=asker)
    table.undo.by = UndoBy.ACTOR if any(past.record.own for past in plan.open) else UndoBy.ACTOR_OR_WORLD
    table.lines += [line._replace(text=UNDONE + line.text) for past in plan.actions for line in past.entry.lines]
    return _restore(table, plan)


def put_back(table: Table, number: int) -> Undone:
    """Undo an undo. It needs no approval, as the dice come back as they fell."""
    plan = undoing.plan(table, number)
    if plan is None or not plan.chosen[0].record.undoes:
        raise Spent("That has been put back already, or is too far back.")
    (the_undo,) = plan.chosen
    if table.user != the_undo.record.asker and not policy.may_undo(table, the_undo):
        raise Refusal("Only whoever undid that, or the World, can put it back.")
    if plan.in_the_way:
        since = " ".join(_lines(plan.in_the_way[:1], table.user)[:2])
        raise Refusal(f"That cannot be put back while this stands: {since}")
    lines = [line for line in the_undo.entry.lines if line.text.startswith(UNDONE)]
    is_public = any(line.is_public for line in lines)
    table.record(f"{table.actor} puts this back:", EVERYONE if is_public else [table.user])
    table.lines += [line._replace(text=PUT_BACK + line.text.removeprefix(UNDONE)) for line in lines]
    table.lines += [line._replace(text=UNDONE + line.text) for past in plan.secret for line in past.entry.lines]
    table.undo.taken_back = TakenBack(
        tuple(past.number for past in plan.actions), put_back=tuple(the_undo.record.undoes)
    )
    return _restore(table, plan)._replace(was_put_back=True)


def _restore(table: Table, plan: UndoPlan) -> Undone:
    state = undoing.restored(table, plan)
    assert state is not None
    undoing.restore(table, state)
    if (Session, 0) in state:
        players.seat_latecomers(table)
    asked = [each for each in state.values() if isinstance(each, Exchange) and each.question]
    return Undone([rolled_for(table, each, private=False) for each in asked if waiting.owed(table, each, EVERYONE)])


def _plan(table: Table, number: int) -> UndoPlan:
    plan = undoing.plan(table, number)
    if plan is None:
        raise Spent("That has been undone already, or is too far back.")
    return plan


def _readers(table: Table, plan: UndoPlan) -> set[int] | None:
    """Whoever may read any of what is openly taken back."""
    if any(past.entry.is_public for past in plan.open):
        return EVERYONE
    return {table.user}.union(*(line.readers or () for past in plan.open for line in past.entry.lines))


def _lines(actions: Iterable[PastAction], viewer: int) -> list[str]:
    return [line for past in actions for line in past.entry.read_by(viewer)]


class PreviewUndo(Press, name="preview undo", menu="number"):
    number: int = 0

    def act(self, table: Table) -> object:
        return preview(table, self.number)


class ConfirmUndo(Press, name="undo"):
    number: int
    through: int = 0

    def act(self, table: Table) -> object:
        return undo(table, self.number, self.through)


class ApproveUndo(Press, name="approve"):
    number: int
    by_world: bool
    asker: int = 0
    through: int = 0

    def act(self, table: Table) -> object:
        return approve(table, self.number, self.by_world, self.asker, self.through)


class PutBack(Press, name="put back"):
    number: int

    def act(self, table: Table) -> object:
        return put_back(table, self.number)
