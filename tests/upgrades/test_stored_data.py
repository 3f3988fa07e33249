"""What earlier releases wrote must still open, whole. `fixtures/make.py` adds the files of a new format."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.actions.characters import sheets
from bot.actions.data import exporting
from bot.actions.story import journals
from bot.engine.state import KINDS, Character, Happening, Player
from bot.engine.table import Seat, Table
from bot.engine.tags import untagged
from bot.store import bids, personal, privacy, undo
from bot.store.database import connect
from bot.store.entities import Entities
from tests import campaigns
from tests.campaigns import FIXTURES, exported
from tests.dice import Scripted

# Format 1 had no story, so this is read from its journal.
FIRST_EPISODE = ["Guard appears.", "Maud gains the Sabre.", "The scene: The lagoon.", "Cleo notes: We owe the ferryman"]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("database-*.sqlite")), ids=lambda path: path.name)
def test_a_database_of_any_format_opens_whole(tmp_path, path):
    path, listing = shutil.copy(path, tmp_path), "SELECT campaign, kind, id FROM entity"
    with closing(sqlite3.connect(path)) as as_released:
        released = set(as_released.execute(listing))
    with closing(connect(path)) as db:
        stored = set(db.execute(listing))
        assert stored >= released
        assert all(Entities(db, campaign).get(KINDS[kind], number) for campaign, kind, number in stored)
        assert set(FIRST_EPISODE) <= {untagged(each.text) for each in Entities(db, 1).owned_by(Happening, 1)}
        ada, ben, cleo, _ = Entities(db, 1).all(Player)
        assert (ada.bank, ben.bank, cleo.bank) == (15, 0, 3)
        assert bids.of_campaign(db, 2)[ben.id].amount == 4
        assert personal.macros(db, cleo.id) == {"hushbow": "1d8 + 2"}
        assert len(privacy.private_rolls(db, cleo.id)) == 1
        for campaign, server in privacy.campaigns_of(db, ada.id).items():
            images = [image for each in undo.latest(db, campaign, ada.id, None) for image in each.record.images]
            assert all(KINDS[kind].model_validate_json(data) for kind, _, _, data, _ in images if data)
            table = Table(db, Seat(ada.id, "Ada", server, 1, 0, campaign=campaign), Scripted())
            assert "creates the campaign" in journals.download(table, 0).entries[0][1][0]
            assert all(sheets.view(table, each).sections for each in table.entities.all(Character))
            assert json.loads(exporting.export(table).content)["characters"]


def less_what_is_new(now, then):
    """A later format may add keys to an object."""
    return {key: now[key] for key in then} if isinstance(then, dict) else now


def by_name(export):
    """An import gives everything a new id, so characters and pages are given their names in place of those."""
    text = re.sub(r"(?<=\\u0002c)[0-9]+", "", json.dumps(export))  # a tag has the name already
    for each in (*export["characters"], *export.get("pages", ())):
        text = text.replace(each["id"], each["name"])
    return json.loads(text)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("export-*.json")), ids=lambda path: path.name)
async def test_an_export_of_any_format_opens_whole(table, monkeypatch, path):
    campaigns.without_workers(monkeypatch)
    ada, text = table.players[0], path.read_text("utf-8")
    # simcord's ids move with the number of commands, so the file's are moved to match: Ada made it.
    moved = ada.id - int(json.loads(text)["exported_by"])
    text = re.sub("[0-9]{19}", lambda found: str(int(found[0]) + moved), text)
    given = json.loads(text)
    await ada("campaign import", file=(path.name, text.encode()))
    again = await exported(ada)
    if given["ruleset"] == "TITAS":
        assert set(FIRST_EPISODE) <= {untagged(each["lines"][0]) for each in again["story"]["happenings"]}
    again, given = by_name(again), by_name(given)
    for part in given.keys() - {"format", "version", "left_out", "journal"}:
        assert less_what_is_new(again[part], given[part]) == given[part], part
    assert [len(each["lines"]) for each in again["journal"][:-1]] == [len(each["lines"]) for each in given["journal"]]
