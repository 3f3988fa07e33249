"""Transactions that share a commit stay apart, and a deletion that is cut short is finished."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from bot.store import campaigns
from bot.store.database import SHARE_SECONDS, StorageError, connect, open_database, recall, remember
from rules.core import Refusal


def write(db, key, then=None):
    remember(db, key, "written")
    if then:
        then(db)
    return key


def refuse(_db):
    raise Refusal("No.")


def lose_everything(db):
    db.execute("ROLLBACK")  # as SQLite does by itself on some errors
    raise StorageError("database or disk is full")


async def together(database, *jobs):
    """They queue behind a chore, and so share one transaction."""
    queued = threading.Event()
    gate = asyncio.create_task(database.maintain(lambda _: queued.wait(), give_way=False))
    writing = asyncio.gather(*(database.transact(write, *job) for job in jobs), return_exceptions=True)
    await asyncio.sleep(0)
    queued.set()
    _, outcomes = await asyncio.gather(gate, writing)
    return outcomes, [key for key, *_ in jobs if await database.transact(recall, key)]


async def test_a_refusal_takes_back_only_its_own_writes(tmp_path):
    async with open_database(tmp_path / "titas.db") as database:
        (first, second, third), kept = await together(database, ("a",), ("b", refuse), ("c",))
    assert (first, type(second), third, kept) == ("a", Refusal, "c", ["a", "c"])


async def test_when_a_shared_transaction_is_lost_the_others_are_run_again(tmp_path):
    async with open_database(tmp_path / "titas.db") as database:
        (first, second, third), kept = await together(database, ("a",), ("b", lose_everything), ("c",))
    assert (first, type(second), third, kept) == ("a", StorageError, "c", ["a", "c"])


async def test_a_result_comes_only_once_another_connection_can_read_it(tmp_path):
    async def written_and_read(key, *then):
        await database.transact(write, key, *then)
        return recall(other, key)

    async with open_database(tmp_path / "titas.db") as database:
        other = sqlite3.connect(tmp_path / "titas.db")
        jobs = [written_and_read(str(number), lambda _: time.sleep(0.01)) for number in range(5)]
        assert await asyncio.gather(*jobs) == ["written"] * 5
        other.close()


async def test_nobody_waits_behind_a_burst_from_someone_else(tmp_path):
    served = []

    def heavy(_db):
        end = time.thread_time() + SHARE_SECONDS
        while time.thread_time() <= end:
            pass

    async def ask(asker):
        await database.transact_in_turn(asker, heavy)
        served.append(asker)

    async with open_database(tmp_path / "titas.db") as database:
        queued = threading.Event()
        gate = asyncio.create_task(database.maintain(lambda _: queued.wait(), give_way=False))
        asking = asyncio.gather(*map(ask, [1, 1, 1, 1, 2]))
        await asyncio.sleep(0)
        queued.set()
        await asyncio.gather(gate, asking)
    assert served == [1, 2, 1, 1, 1]


async def test_a_chore_gives_way_to_an_action(tmp_path):
    def endless(db):
        began.set()
        return db.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")

    began = threading.Event()
    async with open_database(tmp_path / "titas.db") as database:
        chore = asyncio.create_task(database.maintain(endless, give_way=True))
        await asyncio.to_thread(began.wait)
        assert await database.transact(write, "a") == "a"
        assert await chore is False


@pytest.mark.parametrize("cut_short", [False, True])
async def test_a_deleted_campaign_leaves_no_row(table, monkeypatch, cut_short):
    ada, *_ = await table.seat()
    monkeypatch.setattr(campaigns, "_LONG_TABLES", [(name, key, 3) for name, key, _ in campaigns._LONG_TABLES])
    with monkeypatch.context() as patch:
        if cut_short:
            patch.setattr(campaigns, "discard", lambda *_: asyncio.sleep(0))
        await ada("campaign delete")
        await ada.press("Delete it for good")
    assert "no campaign yet" in await ada("campaign status")
    if cut_short:
        await table.restart()
    for name in ("campaign", "entity", "journal", "journal_about", "undo", "channel", "footprint"):
        assert not await table.database.execute_fetchall(f"SELECT * FROM {name}"), name


def test_a_table_without_rowids_lists_its_key_first(tmp_path):
    """Otherwise SQLite 3.40's `quick_check` finds NULLs that are not there, and a sound database is called damaged."""
    with closing(connect(tmp_path / "titas.db")) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE sql LIKE '%WITHOUT ROWID'")
        for (name,) in tables.fetchall():
            key = db.execute("SELECT cid + 1, pk FROM pragma_table_info(?) WHERE pk", (name,)).fetchall()
            assert all(column == place for column, place in key), name
