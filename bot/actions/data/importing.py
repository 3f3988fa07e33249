"""A campaign from an untrusted file: `read` checks all of it, its rows are stored unseen, and `finish` opens it."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from bot.actions.campaign import campaigns
from bot.actions.data import archive
from bot.actions.data.parts import briefs, characters, inventions, journal, lore, players, scenes, story
from bot.actions.data.parts.common import Source, at, each_once
from bot.engine.state import Campaign, Happening, Player, Session
from bot.engine.table import Table
from bot.engine.tags import characters_in, players_in
from bot.store import campaigns as stored
from bot.store import transfer
from bot.store.entities import Entity, new_id
from rules.games import GAMES
from rules.text.cleaning import LONGEST_NAME, tidy
from rules.text.names import fold


class Checked(NamedTuple):
    """A file that has been found sound: its campaign, and its rows ready to store."""

    campaign: Campaign
    pieces: list[transfer.Batch]


def allow(table: Table, name: str) -> None:
    """Refuse an import that could not finish, before its file is fetched."""
    campaigns.check_room(table, name and tidy(name, "campaign's name"))


def finish(table: Table, number: int, campaign: Campaign, name: str) -> campaigns.Imported:
    """Open a campaign whose rows are stored, with the actor as its organiser."""
    name = tidy(name, "campaign's name") if name else _free_name(table, campaign.name)
    campaigns.check_room(table, name)
    stored.move(table.db, number, table.server)
    campaigns.found(table, number, campaign.but(name=name))
    table.save(table.session.but(last_ended=new_id(), clock_then=table.scene.clock))
    table.announce(f"{table.me} imports the campaign {name} from a file.")
    return campaigns.Imported(table.campaign, sum(player.gone for player in table.entities.all(Player)))


def _free_name(table: Table, name: str) -> str:
    taken = {fold(other.name) for other in campaigns.of_server(table).values()}
    numbered = (f"{name[: LONGEST_NAME - 3].strip()} {number}" for number in count(2))
    return name if fold(name) not in taken else next(each for each in numbered if fold(each) not in taken)


def read(content: bytes) -> Checked:
    """Check a whole file, and turn it into rows. This runs in a worker process."""
    file = archive.unpack(content)
    source = _source(file)
    entities: list[Entity] = [
        Session(number=file.session),
        scenes.read(file.scene, source),
        *inventions.read_species(file.species, source),
        *inventions.read_items(file.inventions, source),
        *players.read(file.players, {each.id: each.kind for each in file.characters}, source),
        *characters.read(file.characters, source),
        *briefs.read(file.briefs, source),
        *lore.read_pages(file.pages, source),
        *lore.read_pictures(file.pictures, {it.id for it in file.characters}, {it.id for it in file.pages}, source),
        *story.read(file.story, file.journal, source),
    ]
    entries = journal.read(file.journal, source)
    about = {(each, entry.number) for entry in entries for line in entry.lines for each in characters_in(line.text)}
    users = {int(file.exported_by)}.union(*(players_in(line.text) for entry in entries for line in entry.lines))
    for each in entities:
        if isinstance(each, Happening):
            users |= {each.author, *players_in(each.text)} - {0}
    pieces = transfer.pieces((each.but(revision=new_id()) for each in entities), entries, about, users)
    return Checked(Campaign(name=file.name, ruleset=file.ruleset, settings=file.settings), pieces)


def _source(file: archive.Archive) -> Source:
    with at("players"):
        each_once([each.id for each in file.players], "id")
    with at("characters"):
        each_once([each.id for each in file.characters], "id")
    ids = [each.id for each in file.characters] + [each.id for each in file.pages]
    with at("pages"):
        each_once(ids, "id")
    new_ids = defaultdict(new_id, {each: new_id() for each in ids})
    seats = {each.id for each in file.players}
    return Source(GAMES[file.ruleset], file.ruleset, file.settings, int(file.exported_by), seats, new_ids)
