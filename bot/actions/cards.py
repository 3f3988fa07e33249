"""What the live cards show: the rotation, each combat, and each call for a roll."""

from typing import NamedTuple

from bot.actions.finding import controllers
from bot.actions.table import Table
from bot.state import Call, Character, Combat, LiveRotation, Player, Secrecy
from bot.store import bids, campaigns
from bot.store.campaigns import Posted
from rules.rotation.auction import Entrant
from rules.rotation.stages import Rotation


class RotationView(NamedTuple):
    """Who has bid is public. No amount that has not won is ever put here."""

    live: LiveRotation
    players: dict[int, Player]
    waiting: list[int]
    session: int


class Row(NamedTuple):
    id: int
    name: str
    status: str
    out: bool


class CombatView(NamedTuple):
    combat: Combat
    rows: list[Row]
    up: tuple[int, ...]  # the players to ping
    place: str


class CallView(NamedTuple):
    call: Call
    waiting: list[Player]


class Card(NamedTuple):
    key: str
    channel: int
    view: RotationView | CombatView | CallView | None  # None once it is over
    moved: bool  # on to another step, so it is posted afresh and pings
    posted: Posted | None


def changed(table: Table) -> tuple[Card, ...]:
    entities, found = table.entities, {}
    for (kind, entity_id), before in entities.before.items():
        after = entities.get(kind, entity_id)
        if kind in (LiveRotation, Combat, Call) and (latest := after or before):
            moved = after is not None and (before is None or getattr(before, "step", 0) != getattr(after, "step", 0))
            found[kind, entity_id] = latest, after is not None, moved
        elif kind is Player and table.rotation:
            found.setdefault((LiveRotation, 0), (table.rotation, True, False))
        elif isinstance(before, Character) and _looks_different(table, before):
            for combat in entities.all(Combat):
                if any(each.id == entity_id for each in combat.order):
                    found.setdefault((Combat, combat.id), (combat, True, False))
    return tuple(card(table, *each) for each in found.values())


def card(table: Table, subject: object, alive: bool = True, moved: bool = True) -> Card:
    view: RotationView | CombatView | CallView | None
    if isinstance(subject, LiveRotation):
        channel, view = subject.channel, rotation_view(table, subject) if alive else None
    elif isinstance(subject, Combat):
        channel, view = subject.id, combat_view(table, subject) if alive else None
    else:
        assert isinstance(subject, Call)
        channel, view = subject.channel, call_view(table, subject) if alive else None
    key = f"{subject.KIND}:{subject.id}"
    return Card(key, channel, view, moved, campaigns.card(table.db, table.entities.campaign, key))


def entrants(table: Table, rotation: Rotation) -> dict[int, Entrant]:
    sealed = bids.of_campaign(table.db, table.entities.campaign)
    players = table.entities.among(Player, rotation.players)
    return {each.id: Entrant(each.bank, each.last_pay, each.prefers, sealed.get(each.id)) for each in players}


def rotation_view(table: Table, live: LiveRotation) -> RotationView:
    waiting = live.rotation.waiting_for(entrants(table, live.rotation))
    return RotationView(live, {each.id: each for each in table.players}, waiting, table.session.number + 1)


def combatants(table: Table, combat: Combat) -> list[Character]:
    """In turn order."""
    found = {each.id: each for each in table.entities.among(Character, (each.id for each in combat.order))}
    return [found[each.id] for each in combat.order if each.id in found]


def combat_view(table: Table, combat: Combat) -> CombatView:
    characters, status = combatants(table, combat), table.game.status
    rows = [_row(each, status(each.sheet, each.secrecy is Secrecy.OPEN)) for each in characters if not each.unseen]
    up = next((each for each in characters if each.id == combat.turn), None)
    pinged = () if up is None else (up.shared or table.worlds) if up.is_npc else controllers(table, up)
    return CombatView(combat, rows, tuple(pinged), table.scene.place.name)


def call_view(table: Table, call: Call) -> CallView:
    waiting = set(call.players) - {player for player, _ in call.answers}
    return CallView(call, table.entities.among(Player, waiting))


def _row(character: Character, status: str) -> Row:
    if character.sheet.effects:
        status = ", ".join(filter(None, [status, *(each.name for each in character.sheet.effects if not each.secret)]))
    return Row(character.id, character.name, status, character.sheet.dead)


def _looks_different(table: Table, before: Character) -> bool:
    after = table.entities.get(Character, before.id)
    if after is None or after.secrecy is not before.secrecy:
        return True
    numbers = after.secrecy is Secrecy.OPEN
    return len({_row(each, table.game.status(each.sheet, numbers)) for each in (before, after)}) > 1
