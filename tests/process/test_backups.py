"""Taking, rotating and restoring backups."""

import asyncio
import hashlib
import os
import shutil
import time
from contextlib import closing
from datetime import timedelta

import pytest

from bot.host.config import Config
from bot.store import backup_folder, backups, erasures, files
from bot.store.database import connect, open_database
from bot.store.failure import Failure
from tests.campaigns import FIXTURES
from tests.process.host import ADA, AT_ONCE, BEN, CLEO, TOKEN, alter, damage, rows, until

TEN_YEARS_AHEAD = """
import datetime, bot.store.backup_folder
class Ahead(datetime.datetime):
    now = staticmethod(lambda zone, now=datetime.datetime.now: now(zone) + datetime.timedelta(3650))
bot.store.backup_folder.datetime = Ahead
discord.utils.utcnow = lambda: Ahead.now(datetime.UTC)
"""


async def test_a_backup_during_an_auction_holds_no_bid_and_asks_again_when_restored(host):
    await host.start(before=AT_ONCE)
    await until(lambda: list(host.folder.glob("backups/titas-20??-??-??.db")))
    await host.open_auction()
    await host.slash(ADA, "bid", amount=7919)
    copy = host.folder / "copy.db"
    assert (await host.titas("backup", copy)).code == 0
    record = ADA.id.to_bytes(8) + (7919).to_bytes(2)  # as SQLite stores the row
    assert record in host.folder.joinpath("titas.db-wal").read_bytes()
    assert record not in copy.read_bytes()

    await host.credit(BEN, 500)
    assert (await host.titas("restore", copy)).fails("Another bot is running")
    host.bot.kill()  # which leaves a write-ahead log that must not be replayed
    await host.bot.wait()
    alter(copy, "UPDATE entity SET due = 1, data = json_set(data, '$.due', 1) WHERE due")  # an old backup
    assert "Restored" in (await host.titas("restore", copy)).out
    [replaced] = host.folder.glob("titas.db.replaced-*[0-9]")
    assert rows(replaced, "SELECT amount FROM bid") == [(7919,)]

    assert (await host.titas("run", DISCORD_TOKEN="an-old-one")).fails("rejected")
    await host.start()
    assert host.shown("please bid again")
    assert host.bank(BEN) == 9000
    for player, amount in ((BEN, 20), (CLEO, 10), (ADA, 30)):
        await host.slash(player, "bid", amount=amount)
    assert host.bank(ADA) == 8970


async def test_a_backup_that_fails_is_logged_and_tried_again_while_play_goes_on(host):
    obstacle = host.folder / "backups"
    obstacle.touch()
    await host.start(before=AT_ONCE + "bot.host.upkeep.ROUND_SECONDS = 0.1\n")
    await until(lambda: "Cannot write" in host.logged)
    assert "**7**" in (await host.slash(ADA, "roll", dice="7d1")).text
    obstacle.unlink()
    await until(lambda: "Backed up to" in host.logged)


@pytest.fixture
def run_on(database, tmp_path, monkeypatch):
    """Do a day's upkeep, so many days from now by the bot's clock. Gives the days of the backups that are left."""
    folder, first = tmp_path / "backups", backup_folder.today()

    def run_on(*days, clock_is_right=True):
        for day in days:
            monkeypatch.setattr(backup_folder, "today", lambda day=day: first + timedelta(day))
            assert backups.daily(database, folder)
            assert not backups.daily(database, folder)
            backup_folder.expire(database, folder, 3, clock_is_right)
        return [(day - first).days for day in backup_folder.automatic(database, folder).values()]

    return run_on


def test_daily_backups_rotate_and_leave_other_files_alone(database, tmp_path, run_on):
    folder = tmp_path / "backups"
    (folder / ".unfinished-titas.db-killed").mkdir(parents=True)
    others = {backups.on_request(database, folder), shutil.copy(database, folder / "titas-old-2001-01-01.db")}
    assert run_on(*range(5)) == [2, 3, 4]
    assert run_on(40) == [40], "after a long stop, erased data does not linger"
    assert set(folder.iterdir()) - set(backup_folder.automatic(database, folder)) == others


def test_no_clock_costs_the_last_backups_or_keeps_one_for_good(run_on):
    assert run_on(0, 1, 2) == [0, 1, 2]
    assert run_on(3650, clock_is_right=False) == [1, 2, 3650]
    assert run_on(-9000, clock_is_right=False) == [-9000, 1, 2, 3650]
    assert run_on(3) == [1, 2, 3, 3]
    assert run_on(4, 5, 6) == [4, 5, 6]


def test_the_latest_backup_stays_though_the_clock_is_set_just_after_it_is_made(database, tmp_path):
    folder = tmp_path / "backups"
    for day in (20, 21):
        backups.take(database, folder / f"titas-{backup_folder.today() - timedelta(day)}.db")
    backup_folder.expire(database, folder, 7, clock_is_right=True)
    assert list(backup_folder.automatic(database, folder).values()) == [backup_folder.today() - timedelta(20)]


def test_the_backup_to_restore_is_not_one_from_a_clock_that_was_ahead(database, tmp_path, run_on):
    run_on(3650, clock_is_right=False)
    run_on(0)
    [redated] = tmp_path.glob("backups/*-was-*")
    os.utime(redated, (time.time() + 3650 * 24 * 3600,) * 2)
    with pytest.raises(Failure, match=rf"titas-{backup_folder.today()}\.db`"):
        backup_folder.require_no_backups(database, redated.parent)


def test_upgraded_databases_know_their_own_old_backups(tmp_path):
    folder = tmp_path / "backups"
    for bot in (1, 2):
        database = shutil.copy(FIXTURES / "database-1.sqlite", tmp_path / "titas.db")
        alter(database, f"DELETE FROM meta; INSERT INTO meta VALUES ('commands {bot}', '')")
        backups.take(database, folder / f"titas-2001-01-0{bot}.db")
    connect(database).close()
    alter(database, "INSERT INTO meta VALUES ('commands 0', '')")
    assert [each.name for each in backup_folder.of_this_database(database, folder)] == ["titas-2001-01-02.db"]


async def test_an_erasure_holds_through_a_restore_under_another_name_and_in_the_next_backup(host):
    await host.start(TITAS_BACKUP_DAYS="0")
    await host.gather()
    backup = host.folder / "backups" / "titas-2001-01-01.db"
    backups.take(host.database, backup)
    await host.click(CLEO, (await host.slash(CLEO, "privacy erase")).messages[0], "Erase")
    await host.stop()
    assert "Traceback" not in host.logged

    host.database = host.folder / "game.sqlite"
    backups.restore(backup, host.database)
    host.faults.append(("users/@me", 429))  # a slow login, which the daily backup must not overtake
    await host.start(before=AT_ONCE)
    await until(lambda: "Backed up to" in host.logged)
    assert rows(host.database, "SELECT 1 FROM meta WHERE key GLOB 'place *game.sqlite*'")
    [later] = host.folder.glob("backups/game-*.db")
    assert b"Ben" in later.read_bytes()
    assert b"Cleo" not in later.read_bytes()


def test_databases_that_differ_only_in_suffix_do_not_share_erasures(tmp_path):
    live, test = (erasures.lists_of(tmp_path / name, tmp_path / name[-4:]) for name in ("titas.live", "titas.test"))
    assert set(live).isdisjoint(test)


def test_a_new_database_never_deletes_the_backups_of_an_old_one(database, tmp_path, run_on):
    run_on(0, 1)
    database.unlink()
    connect(database).close()
    assert run_on(1, 30) == [0, 30]
    assert [rows(each, "SELECT name FROM macro") for each in sorted(tmp_path.glob("backups/*"))][:2] == [[("bow",)]] * 2


async def test_the_real_bot_checks_its_clock_and_shares_no_backups(host, database):
    shared = host.folder / "shared"
    for day in range(1, 4):
        backups.take(database, shared / f"titas-{backup_folder.today() - timedelta(day)}.db")
    await host.start(before=TEN_YEARS_AHEAD + AT_ONCE, TITAS_BACKUPS=str(shared))
    await until(lambda: "hours ahead of Discord's" in host.logged)
    await host.stop()
    assert len(list(shared.glob("*.db"))) == 4

    second = Config(titas_database=host.folder / "second" / "titas.db", titas_backups=shared, discord_token=TOKEN)
    same_path = Config(titas_database=database, titas_backups=shared, discord_token="another.bot.token")
    reset = Config(titas_database=database, titas_backups=shared, discord_token=f"{TOKEN}-reset")
    assert second.backup_folder.parent == same_path.backup_folder.parent == reset.backup_folder == shared
    assert second.backup_folder != same_path.backup_folder
    (inside := second.backup_folder).mkdir()
    (shared / ".titas.owner").unlink()  # as when the folder is copied with `cp -r *`
    assert second.backup_folder == inside


def started(database, token, **settings):
    """The folder of backups that a bot takes when it starts."""
    config = Config(titas_database=database, discord_token=token, **settings)
    config.claim_backup_folder()
    with closing(connect(database)) as db:
        backup_folder.note_place(db, database, config.backup_folder)
    return config.backup_folder


@pytest.mark.parametrize("claimed_by_0_2", [False, True])
def test_two_containers_with_the_same_paths_share_no_backups_or_erasures(database, tmp_path, claimed_by_0_2):
    usual = tmp_path / "backups"
    if claimed_by_0_2:
        usual.mkdir()
        (usual / ".titas.owner").write_text(hashlib.sha256(b" ../titas.db").hexdigest()[:8])
    assert started(database, "a-mistake") == started(database, TOKEN) == usual
    second = started(database, "another.bot.token")
    assert second.parent == usual
    assert erasures.lists_of(database, second)[1] != erasures.lists_of(database, usual)[1]
    assert started(database, f"{TOKEN}-reset") == started(database, "") == usual


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("new/titas.db", "disk", "disk"),
        ("new/titas.db", None, None),
        ("game.db", None, None),
        ("titas.db", None, "disk"),
    ],
)
def test_old_backups_expire_once_the_database_or_its_folder_has_moved(database, tmp_path, path, before, after):
    first = started(database, TOKEN, titas_backups=before and tmp_path / before)
    old, recent = (first / f"titas-{backup_folder.today() - timedelta(days)}.db" for days in (7, 6))
    for each in (old, recent):
        backups.take(database, each)
    moved = tmp_path / path
    moved.parent.mkdir(exist_ok=True)

    def a_days_upkeep():
        folder = started(moved, TOKEN, titas_backups=after and tmp_path / after)
        backups.daily(moved, folder)
        backup_folder.expire(moved, folder, 7, clock_is_right=True)
        return old.exists(), recent.exists()

    if moved != database:
        shutil.copy(database, moved)
        assert a_days_upkeep() == (True, True), "a copy leaves the original's backups alone"
        database.unlink()
    assert a_days_upkeep() == (False, True)


def test_a_copy_in_another_container_leaves_the_backups_of_a_bot_that_goes_on(database, tmp_path, monkeypatch):
    shared, yesterday = tmp_path / "disk", backup_folder.today() - timedelta(1)
    with monkeypatch.context() as patch:
        patch.setattr(backup_folder, "today", lambda: yesterday)
        started(database, TOKEN, titas_backups=shared)
        copied = backups.daily(database, shared)
    backups.daily(database, shared)
    folder = started(database, "another.bot.token", titas_backups=shared)  # the copy has the same path
    backups.daily(database, folder)
    backup_folder.expire(database, folder, 1, clock_is_right=True)
    assert copied.exists()


def test_a_damaged_database_does_not_push_out_good_backups(database, tmp_path):
    good = tmp_path / "backups" / "titas-2001-01-01.db"
    backups.take(database, good)
    damage(database)
    with pytest.raises(Failure, match="damaged"):
        backups.daily(database, good.parent)
    assert list(good.parent.iterdir()) == [good]


def test_a_backup_overwrites_nothing_and_invents_nothing(database, tmp_path):
    with pytest.raises(Failure, match="exists already"):
        backups.on_request(database, database)
    with pytest.raises(Failure, match="Cannot write"):
        backups.on_request(database, database / "copy.db")
    with pytest.raises(Failure, match="no database"):
        backups.on_request(tmp_path / "typo.db", tmp_path / "copy.db")
    assert not [*tmp_path.glob("typo*"), *tmp_path.glob("copy*")]


def test_a_damaged_backup_is_not_restored(database, tmp_path):
    copy = backups.on_request(database, tmp_path / "copy.db")
    damage(copy)
    before = database.read_bytes()
    with pytest.raises(Failure, match=r"copy\.db is damaged"):
        backups.restore(copy, database)
    assert database.read_bytes() == before


@pytest.fixture
def migration(tmp_path, monkeypatch):
    """The next release's."""
    script = tmp_path / "next.sql"
    script.write_text("DELETE FROM macro")
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, script])
    return script


async def test_a_migration_is_backed_up_first(database, migration):
    async with open_database(database):
        assert not rows(database, "SELECT name FROM macro")
    [backup] = await asyncio.to_thread(list, database.parent.glob("backups/*-format-*.db"))
    assert rows(backup, "SELECT name FROM macro") == [("bow",)]
    assert files.format_of(backup) == files.format_of(database) - 1


def test_what_a_kill_leaves_of_the_backup_before_an_upgrade_goes_with_the_next_daily_one(database, monkeypatch):
    folder = backup_folder.usual_folder(database)

    def keep_a_copy(copy, _target):
        shutil.copytree(copy.parent, database.parent / "killed" / copy.parent.name)

    with monkeypatch.context() as patch:
        patch.setattr(backups, "_put_in_place", keep_a_copy)
        backups.before_upgrade(database, folder, 1)
    shutil.copytree(database.parent / "killed", folder, dirs_exist_ok=True)
    made = backups.daily(database, folder)
    assert list(folder.iterdir()) == [made]


async def test_there_is_no_migration_without_a_backup(database, migration):
    with pytest.raises(Failure, match="Cannot write"):
        async with open_database(database, backup_folder=migration):
            pass
    assert rows(database, "SELECT name FROM macro") == [("bow",)]


async def test_a_migration_that_fails_changes_nothing(database, migration):
    migration.write_text("DELETE FROM macro; DELETE FROM no_such_table")
    with pytest.raises(Failure, match="no_such_table"):
        async with open_database(database):
            pass
    assert rows(database, "SELECT name FROM macro") == [("bow",)]


def test_a_restored_backup_does_not_replace_the_one_from_before_the_upgrade(database):
    old, folder = database.with_name("old.db"), backup_folder.usual_folder(database)
    backups.take(database, old)
    alter(database, "INSERT INTO meta VALUES ('played since', '')")
    backups.before_upgrade(database, folder, 1)
    backups.restore(old, database)
    backups.before_upgrade(database, folder, 1)
    [kept] = folder.glob("*-format-1.db")
    assert rows(kept, "SELECT 1 FROM meta WHERE key = 'played since'")


def test_waits_from_before_the_upgrade_get_reminders_unless_their_table_has_fallen_silent(tmp_path):
    database = shutil.copy(FIXTURES / "database-1.sqlite", tmp_path / "old.db")
    now = time.time()
    alter(database, f"UPDATE journal SET at = iif(campaign = 1, {now - 3600}, 0)")
    with closing(connect(database)) as db:
        [(deadline,)] = db.execute("SELECT due FROM entity WHERE due")
        found = db.execute("SELECT campaign, kind, due FROM reminder ORDER BY campaign, kind").fetchall()
    tomorrow = pytest.approx(now + 23 * 3600, abs=1)
    assert found == [(1, "call", tomorrow), (1, "combat", tomorrow), (2, "rotation", deadline - 6 * 3600)]
