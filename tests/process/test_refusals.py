"""A database that the bot cannot use is refused, and left as it was."""

from pathlib import Path

import pytest

from bot.store import backups
from bot.store.database import open_database
from bot.store.failure import Failure
from tests.process.host import AT_ONCE, alter, damage


def foreign(version):
    def replace(path):
        path.unlink()
        alter(path, f"CREATE TABLE recipe (name); PRAGMA user_version = {version}")

    return replace


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: alter(path, "PRAGMA user_version = 999"), "newer release"),
        (damage, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (lambda path: path.write_text("A shopping list. " * 100), "not a TITAS database"),
        (lambda path: path.write_text("\n"), "not a TITAS database"),
        (foreign(0), "not a TITAS database"),
        (foreign(1), "not a TITAS database"),
    ],
)
async def test_it_is_refused_untouched(database, spoil, words):
    spoil(database)
    before = database.read_bytes()
    with pytest.raises(Failure, match=words):
        async with open_database(database):
            pass
    assert database.read_bytes() == before


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_a_lost_database_is_not_replaced_by_a_blank_one(database, tmp_path, lose):
    good, damaged, misdated = (tmp_path / "backups" / f"titas-{year}-01-01.db" for year in (2001, 2002, 2999))
    for backup in (good, damaged, misdated):
        backups.take(database, backup)
    damage(damaged)
    lose(database)
    with pytest.raises(Failure, match=f"missing or empty.*`titas restore {good}`.*start afresh"):
        async with open_database(database):
            pass
    good.parent.rename(tmp_path / "elsewhere")
    async with open_database(database):
        pass


async def test_an_old_sqlite_is_refused_with_the_reason(database, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(Failure, match=r"too old: the bot needs 3\.35"):
        async with open_database(database):
            pass


async def test_a_read_only_file_is_named_and_no_log_is_left_beside_it(database, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: path != database)  # root could write it whatever its mode
    with pytest.raises(Failure, match=r"Cannot write \S+titas.db: give it"):
        async with open_database(database):
            pass
    assert not list(database.parent.glob("titas.db-*"))


async def test_a_link_does_not_get_round_the_lock(database, tmp_path):
    link = tmp_path / "link.db"
    link.symlink_to(database)
    async with open_database(database):
        with pytest.raises(Failure, match="Another bot"):
            async with open_database(link):
                pass


async def test_damage_in_a_large_database_stops_the_bot_and_then_keeps_it_from_starting(host, database):
    alter(database, "INSERT INTO meta VALUES ('ballast', zeroblob(17000000))")
    damage(database)
    first = await host.titas("run", before=AT_ONCE)
    assert first.code == 1
    assert "is damaged" in first.err.splitlines()[-1]
    before = database.read_bytes()
    assert (await host.titas("run")).fails("is damaged")
    assert database.read_bytes() == before
