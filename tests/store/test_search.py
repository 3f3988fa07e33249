"""The search index: who finds what, and that it follows its entities."""

from contextlib import closing

import pytest

from bot.engine.state import Beat, Happening
from bot.store import campaigns, search
from bot.store.database import connect
from bot.store.entities import Entities


@pytest.fixture
def entities(tmp_path):
    with closing(connect(tmp_path / "titas.db")) as db:
        db.execute("PRAGMA synchronous = OFF")
        yield Entities(db, campaigns.create(db, 1))
        db.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")


def test_a_reader_finds_only_by_words_that_they_may_read(entities):
    db, campaign = entities.db, entities.campaign
    search.index(db, campaign, "lore page", 5, [("The old café", None), ("Its cellar hides lanterns", [7, 8])])
    search.index(db, campaign + 1, "lore page", 6, [("Another café", None)])

    def found(viewer, words):
        return search.find(db, campaign, "lore page", viewer, words, 10, 0)

    assert found(7, "CAFE") == found(9, "caf") == found(8, "lantern café") == [5]
    assert found(9, "cellar") == found(9, "café cel") == found(7, "another") == []
    assert found(7, 'café" OR (') == found(7, "* -") == found(7, "") == found(7, "r0") == []


def test_the_index_follows_edits_and_deletions(entities):
    said = [entities.save(Happening(id=n, session=1, beat=Beat.NOTE, text=f"bell {n}")) for n in range(1, 6)]
    entities.save(said[0].but(text="whistle"))
    entities.delete(said[3])
    assert [each.id for each in entities.search(Happening, 7, "bells", most=2, skip=1)] == [3, 2]
    assert [each.id for each in entities.search(Happening, 7, "whistle", most=9)] == [1]
