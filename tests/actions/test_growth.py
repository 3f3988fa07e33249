"""What one action may have to read stays small, however much a table has written."""

import random
from contextlib import closing

import pytest

from bot.actions.campaign import campaigns, players, undo
from bot.actions.lore import additions, writing
from bot.actions.rotation import sessions
from bot.actions.story import journals, previously
from bot.engine.perform import perform
from bot.engine.state import Beat
from bot.engine.table import Seat
from bot.store.database import connect
from rules.core import Refusal
from tests.dice import Scripted


@pytest.fixture
def act():
    """Runs an action for player 1, 2 or 3, in a campaign that they all play."""
    with closing(connect(":memory:")) as db:

        def run(user, action, *arguments):
            seat = Seat(user, f"Player {user}", server=1, channel=1, now=0)
            return perform(db, seat, Scripted(seed=1), lambda table: action(table, *arguments)).result

        run(1, campaigns.create, "Voyage", "TITAS")
        for user in (2, 3):
            run(user, players.join)
        yield run


def test_large_pictures_push_the_oldest_actions_out_of_undo(act):
    page = act(1, writing.add, "The Map", "North is up.").page
    for seed in range(12):
        act(1, writing.set_picture, page.id, random.Random(seed).randbytes(200_000))
    offered = act(1, undo.preview)
    assert 1 + len(offered.others) == 7  # each keeps the old picture and the new in base64, and 4 MB holds seven


def test_a_page_takes_only_so_many_additions(act):
    page = act(1, writing.add, "The Wall", "Bare.").page
    act(1, lambda table: table.save(page.but(shown_to=None)))
    for number in range(50):
        act(1 + number % 3, additions.add_to, page.id, "I was here.")
    with pytest.raises(Refusal, match="at most 50 additions"):
        act(3, additions.add_to, page.id, "So was I.")


def test_pages_of_one_name_get_the_first_free_number(act):
    names = [act(1, writing.add, name, "Words.").page.name for name in ("Mill", "MILL 2", "Mill 4", "Mill", "Mill")]
    assert names[-2:] == ["Mill 3", "Mill 5"]


def test_previously_keeps_its_title_above_the_latest_of_a_flood_of_notes(act, monkeypatch):
    monkeypatch.setattr("bot.engine.recap.MOST_RECAPPED", 3)
    act(1, sessions.start, 1, 2)
    act(1, previously.describe, 1, "The Flood")
    for number in range(5):
        act(2, journals.note, f"Day {number}")
        act(3, journals.note, "Mine alone", True)
    told = act(1, previously.show, 1).recap
    assert told.text_of(Beat.TITLE) == "The Flood"
    assert [each.text[-5:] for each in told.of(Beat.NOTE)] == ["Day 2", "Day 3", "Day 4"]
