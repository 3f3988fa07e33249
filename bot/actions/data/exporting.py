"""A campaign as a file, holding only what its requester may see. The format is in `archive.py`."""

from collections.abc import Callable
from pathlib import Path

from bot.actions.data import archive
from bot.actions.data.parts import briefs, characters, inventions, journal, lore, players, scenes, story
from bot.engine.permissions import Permission, require
from bot.engine.randomness import SystemDice
from bot.engine.results import Download, file_stem
from bot.engine.state import Character
from bot.engine.table import Seat, Table
from bot.engine.visibility import sees_numbers
from bot.store import privacy, transfer
from rules.core import Refusal

# The same for every campaign, so that it cannot give away whether a secret exists.
LEFT_OUT = [
    "NPCs whose numbers you may not see, and items that others have invented but not handed out",
    "pages that you may not read, and the secret side of what you do not hold",
    "secret effects, and journal lines that you may not read",
    "drafts, unread messages, unrevealed rolls' buttons, and what could be undone",
    "any running combat or call, threads' scenes and who is in them, and a running game session's roles",
]
LEFT_OUT_OF_A_ROTATION = [
    "bids, preferred roles, others' briefs for Aspects, and a running game session's pay",
    "any running rotation: in the file its prices are refunded, as if it were cancelled",
]


def allow(table: Table) -> None:
    """Refuse an export before a worker process is troubled with it."""
    require(table, Permission.EXPORT)
    if any(table.entities.campaign in privacy.campaigns_of(table.db, user) for user in privacy.under_way(table.db)):
        raise Refusal("A player's data is being erased, and the file would hold some of it. Try again in a moment.")


def on_snapshot(path: Path, seat: Seat, action: Callable[[Table], Download]) -> Download:
    """Run an action that only reads, on a snapshot of the database. This runs in a worker process."""
    with transfer.snapshot(path) as db:
        return action(Table(db, seat, SystemDice()))


def export(table: Table) -> Download:
    allow(table)
    campaign = table.campaign
    left_out = LEFT_OUT + (LEFT_OUT_OF_A_ROTATION if campaign.settings.rotation else [])
    lasting = (each for each in table.entities.all(Character) if not each.walk_on)
    seen = {each.id: each for each in lasting if sees_numbers(table, each, table.user)}
    pages = lore.seen_pages(table)
    pictures = lore.seen_pictures(table, seen.values(), pages)
    kept = lore.write_pictures(pictures)
    told, untold = story.write(table)
    document = {
        "format": archive.FORMAT,
        "version": archive.VERSION,
        "left_out": left_out,
        "exported_by": str(table.user),
        "name": campaign.name,
        "ruleset": campaign.ruleset,
        "settings": campaign.settings.model_dump(),
        "session": table.session.number,
        "scene": scenes.write(table),
        "players": players.write(table, seen),
        "characters": [characters.write(table, each) for each in seen.values()],
        "inventions": inventions.write_items(table),
        "species": inventions.write_species(table),
        "pages": [lore.write_page(each) for each in pages],
        "briefs": briefs.write(table),
        "pictures": kept,
        "story": told,
    }
    stem = file_stem(campaign.name, "campaign")
    filename, content, cut = archive.pack(stem, document, journal.write(table))
    lines = [
        f"{campaign.name}, for /campaign import to read back. It holds your own secrets, so mind who gets it.",
        "Every export leaves out:",
        *(f"• {each}" for each in left_out),
    ]
    if cut:
        lines.append(f"The oldest {cut:,} journal entries did not fit.")
    if len(kept) < len(pictures):
        lines.append(f"The oldest {len(pictures) - len(kept):,} pictures did not fit.")
    if untold:
        lines.append(f"The oldest {untold:,} lines of the story did not fit.")
    return Download("\n".join(lines), filename, content)
