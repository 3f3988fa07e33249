"""A campaign as a file, holding only what its requester may see. The format is in `archive.py`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.actions.data import archive
from bot.engine.permissions import Permission, controls, require
from bot.engine.randomness import SystemDice
from bot.engine.results import Download
from bot.engine.state import Character, Invention, LedgerRow, Player, Species
from bot.engine.table import Seat, Table
from bot.engine.tags import untagged
from bot.engine.visibility import EVERYONE, seen_effects, sees_numbers
from bot.store import journal, transfer
from bot.store.journal import Entry
from bot.store.readers import may_read
from rules.game import Plan
from rules.text.names import one_line

Json = dict[str, Any]

# The same for every campaign, so that it cannot give away whether a secret exists.
LEFT_OUT = [
    "NPCs whose numbers you may not see, and items that others have invented but not handed out",
    "bids, preferred roles, secret effects, and journal lines that you may not read",
    "drafts, unread messages, unrevealed rolls' buttons, and what could be undone",
    "any running combat or call, and a running game session's roles and pay",
    "any running rotation: in the file its prices are refunded, as if it were cancelled",
]


def allow(table: Table) -> None:
    require(table, Permission.EXPORT)


def on_snapshot(path: Path, seat: Seat, action: Callable[[Table], Download]) -> Download:
    """Run an action that only reads on a connection of its own, for a worker process."""
    with transfer.snapshot(path) as db:
        return action(Table(db, seat, SystemDice()))


def export(table: Table) -> Download:
    allow(table)
    campaign, scene, entities = table.campaign, table.scene, table.entities
    characters = {each.id: each for each in entities.all(Character) if sees_numbers(table, each, table.user)}
    document = {
        "format": archive.FORMAT,
        "version": archive.VERSION,
        "left_out": LEFT_OUT,
        "exported_by": str(table.user),
        "name": campaign.name,
        "ruleset": campaign.ruleset,
        "settings": campaign.settings.model_dump(),
        "session": table.session.number,
        "scene": {
            "place": scene.place.name,
            "supplies": scene.place.supplies,
            "threats": scene.place.threats,
            "clock": scene.clock,
        },
        "players": [_seat(table, each, characters) for each in entities.all(Player)],
        "characters": [character_of(table, each) for each in characters.values()],
        "inventions": [invention_of(each) for each in entities.all(Invention) if each.author in (None, table.user)],
        "species": [{"name": each.name, "defaults": each.defaults} for each in entities.all(Species)],
    }
    entries = [_entry(table, each) for each in reversed(journal.read(table.db, entities.campaign, table.user))]
    stem = re.sub(r"[^A-Za-z0-9]+", "-", campaign.name).strip("-") or "campaign"
    filename, content, cut = archive.pack(stem, document, entries)
    lines = [
        f"{campaign.name}, for /campaign import to read back. It holds your own secrets, so mind who gets it.",
        "Every export leaves out:",
        *(f"• {each}" for each in LEFT_OUT),
        *([f"The oldest {cut:,} journal entries did not fit."] if cut else []),
    ]
    return Download("\n".join(lines), filename, content)


def _seat(table: Table, player: Player, characters: dict[int, Character]) -> Json:
    rows = ledger_of(table, player)
    places = table.rotation.rotation.order if table.rotation else ()
    if refund := sum(place.price for place in places if place.player == player.id):
        rows.append({"amount": refund, "reason": "Refund: exported during a rotation"})
    if (over := len(rows) - archive.MOST_LEDGER_ROWS) > 0:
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


def invention_of(invention: Invention) -> Json:
    return {"name": invention.name, "stats": invention.stats, "private": invention.author is not None}


def character_of(table: Table, character: Character) -> Json:
    sheet, builds = character.sheet, table.game.builds
    overspent = builds.judge(Plan(sheet.kind, sheet.build, table.settings, sheet, granted=True)).problems
    if not controls(table, character):  # a secret roll counts as playing, so the truth could give one away
        sheet = sheet.but(played=table.session.number > 0)
    sheet = sheet.but(effects=seen_effects(table, character, EVERYONE))
    return {
        "id": str(character.id),
        "name": character.name,
        "kind": sheet.kind,
        "owner": str(character.owner),
        "shared": list(map(str, character.shared)),
        "secrecy": character.secrecy,
        "description": character.description,
        "portrait": character.portrait,
        "retired": character.retired,
        "build": [f"{title}: {', '.join(items)}" for title, items in builds.write(sheet.build)],
        **({"overspent": True} if overspent else {}),
        "condition": table.game.condition.of(sheet).model_dump(),
    }


def _entry(table: Table, entry: Entry) -> Json:
    """Entries are not numbered, as a gap would show where a secret was."""
    lines, room = [], archive.LONGEST_ENTRY
    for text, readers in entry.lines:
        if may_read(readers, table.user) and room > 0:
            whole = len(text) <= room and archive.is_sound(text)
            lines.append((text if whole else one_line(untagged(text))[:room] or "…", readers))
            room -= len(lines[-1][0])
    optional = {
        "by": str(entry.actor) if entry.actor else None,
        "note": entry.is_note,
        "private": [index for index, (_, readers) in enumerate(lines) if readers is not None],
    }
    # Who set off a line that does not name them, as with an unseen NPC's doings, is not for every reader.
    if entry.actor != table.user and not any(f"\x02p{entry.actor}:" in text for text, _ in lines):
        del optional["by"]
    written = {"at": int(entry.at), "session": entry.session, "lines": [text for text, _ in lines]}
    return written | {key: value for key, value in optional.items() if value}
