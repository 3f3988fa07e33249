"""Everything that is held about one user, as a file. `erasure.py` removes it."""

from bot.actions.data import archive
from bot.actions.data.parts import briefs, characters, inventions, lore, players
from bot.actions.data.parts.common import Json
from bot.actions.dice import secrets
from bot.engine.permissions import holds
from bot.engine.resolution import told
from bot.engine.results import Download
from bot.engine.state import Character, Draft, Happening, Invention, Note, Player
from bot.engine.table import Table
from bot.engine.tags import players_in, untagged
from bot.engine.visibility import reads_note, seen_steps
from bot.store import bids, journal, personal, privacy
from bot.store.personal import PrivateRoll


def export(table: Table) -> Download:
    campaigns, entries = list[Json](), []
    for number, server in privacy.campaigns_of(table.db, table.user).items():
        there = table.in_campaign(number)
        campaigns.append({"name": there.campaign.name, "server": str(server), **_holdings(there)})
        entries += _entries(there)
    document = {
        "format": "titas-personal-data",
        "user": str(table.user),
        "macros": personal.macros(table.db, table.user),
        "private_rolls": [_private_roll(table, each) for each in privacy.private_rolls(table.db, table.user)],
        "campaigns": campaigns,
    }
    filename, content, cut = archive.pack("my-data", document, sorted(entries, key=lambda entry: entry["at"]))
    text = "Everything that I hold about you, in every server, apart from what the game keeps secret from you."
    text += f" The oldest {cut:,} journal entries did not fit." if cut else ""
    if pictures := sum(each["pictures_that_did_not_fit"] for each in campaigns):
        text += f" {pictures:,} of your pictures did not fit: save them from their pages and sheets."
    return Download(f"{text} /privacy erase removes it.", filename, content)


def _holdings(table: Table) -> Json:
    """What the user has in one campaign."""
    entities, user = table.entities, table.user
    player, bid = entities.get(Player, user), bids.of_campaign(table.db, entities.campaign).get(user)
    write = table.game.builds.write
    return {
        "player": player.model_dump(exclude={"id", "revision", "using"}) if player else None,
        "ledger": players.ledger_of(table, player) if player else [],
        "bid": bid._asdict() if bid else None,
        "characters": [characters.write(table, each) for each in entities.all(Character) if holds(user, each)],
        "drafts": [
            each.model_dump(include={"name", "kind", "description", "portrait", "text", "unread", "late_form"})
            | {"build": [item for section in write(each.build) for item in section.lines]}
            for each in entities.owned_by(Draft, user)
        ],
        "briefs": briefs.write(table),
        **lore.write_own(table),
        "inventions": [inventions.write_item(each) for each in entities.all(Invention) if each.author == user],
        "story": [untagged(each.text) for each in entities.all(Happening) if each.author == user],
        # Only the text of what they sent: the rest can be a blind roll.
        "messages_sent": [each.text for each in entities.all(Note) if each.author == user and each.text],
        "messages_received": [
            {"heading": untagged(each.heading), "text": "" if each.wants_consent else each.text}
            for each in entities.all(Note)
            if reads_note(each, user)
        ],
    }


def _entries(table: Table) -> list[Json]:
    """The journal entries that the user made or that name them, as far as they may read them."""
    found = []
    for entry in reversed(journal.read(table.db, table.entities.campaign, table.user)):
        lines = entry.read_by(table.user)
        named = any(table.user in players_in(line) for line in lines)
        if named or entry.actor == table.user:
            found.append({"at": int(entry.at), "campaign": table.campaign.name, "lines": list(map(untagged, lines))})
    return found


def _private_roll(table: Table, stored: PrivateRoll) -> Json:
    kept = secrets.KeptResult.model_validate_json(stored.data)
    rolled = kept.rolled(table)
    steps = seen_steps(table.in_campaign(stored.campaign), kept.steps, table.user) if stored.campaign else []
    result = [rolled.summary()] if rolled else [untagged(told(step)) for step in steps]
    return {"at": int(stored.at), "revealed": stored.revealed is not None, "result": result}
