"""The players in an export, with their banks and ledgers."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import Field

from bot.actions.data.parts.common import Id, Json, Source, at, each_once
from bot.engine.state import Character, LedgerRow, Player
from bot.engine.table import Table
from bot.store.entities import Entity, new_id
from rules.core import Refusal
from rules.exported import Count, ExportPart, Many, Name, Points, Words
from rules.rotation.cast import Role
from rules.sheet import Kind

MOST_LEDGER_ROWS = 5000


class LedgerRowPart(ExportPart, frozen=True):
    amount: int = Field(gt=-(10**9), lt=10**9)
    reason: Words = Field(max_length=100)


class PlayerPart(ExportPart, frozen=True):
    id: Id
    name: Name
    bank: Points = 0
    last_pay: Points = 0
    held: dict[Role, Count] = {}
    using: Many[Id] = Field([], max_length=len(Kind))
    ledger: Many[LedgerRowPart] = Field([], max_length=MOST_LEDGER_ROWS)


def write(table: Table, characters: Mapping[int, Character]) -> list[Json]:
    return [_seat(table, each, characters) for each in table.entities.all(Player)]


def _seat(table: Table, player: Player, characters: Mapping[int, Character]) -> Json:
    rows = ledger_of(table, player)
    places = table.rotation.rotation.order if table.rotation else ()
    if refund := sum(place.price for place in places if place.player == player.id):
        rows.append({"amount": refund, "reason": "Refund: exported during a rotation"})
    if (over := len(rows) - MOST_LEDGER_ROWS) > 0:
        rows[: over + 1] = [{"amount": sum(row["amount"] for row in rows[: over + 1]), "reason": "Brought forward"}]
    # Which NPC someone last used would show that they have moved on to an unseen one.
    used = [characters[each] for _, each in player.using if each in characters]
    return {
        "id": str(player.id),
        "name": player.name,
        "bank": player.bank + refund,
        "last_pay": player.last_pay,
        "held": dict(player.held),
        "using": [str(each.id) for each in used if not each.is_npc or player.id == table.user],
        "ledger": rows,
    }


def ledger_of(table: Table, player: Player) -> list[Json]:
    return [{"amount": row.amount, "reason": row.reason} for row in table.entities.owned_by(LedgerRow, player.id)]


def read(given: Sequence[PlayerPart], kinds: Mapping[str, Kind], source: Source) -> Iterator[Entity]:
    """The players of a file, and their ledgers. `kinds` has the kind of each character in it."""
    for seat in given:
        with at(f"the player {seat.name}"):
            yield from _player(seat, kinds, source)


def _player(seat: PlayerPart, kinds: Mapping[str, Kind], source: Source) -> list[Entity]:
    """A player and their ledger. They come as one who has left, so that nobody waits for them until they join."""
    if (total := sum(row.amount for row in seat.ledger)) != seat.bank:
        raise Refusal(f"the bank is {seat.bank}, but the ledger sums to {total}")
    if missing := [each for each in seat.using if each not in kinds]:
        raise Refusal(f"they use the character {missing[0]}, which is not in the file")
    each_once([kinds[each] for each in seat.using], "kind of character")
    player = Player(
        id=int(seat.id),
        name=seat.name,
        gone=True,
        bank=seat.bank,
        last_pay=seat.last_pay,
        held=tuple(seat.held.items()),
        using=tuple((kinds[each], source.new_ids[each]) for each in seat.using),
    )
    rows = [LedgerRow(id=new_id(), player=player.id, amount=row.amount, reason=row.reason) for row in seat.ledger]
    return [player, *rows]
