"""Copies of the database, made on a connection of their own so that play goes on."""

import glob
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.store import erasures, files
from bot.store.backup_folder import copied_from, name_for
from bot.store.failure import Failure

_MARK = "copied without bids"


def take(database: Path, target: Path, unfinished: str = ".copying-") -> None:
    """Back up to the target, which appears whole or not at all. `unfinished` starts the name of the working folder."""
    _require_sound(database)
    with files.reading(database) as source:
        _back_up(source, target, unfinished)


def rescue(db: sqlite3.Connection, database: Path, folder: Path) -> Path:
    """Back up a database whose file has been deleted, through the connection that still has it open."""
    target = folder / _lasting_name(database)
    _back_up(db, target, _unfinished(database))
    return target


def _back_up(source: sqlite3.Connection, target: Path, unfinished: str) -> None:
    with _writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=unfinished, dir=target.parent) as folder:
            _copy_without_bids(source, Path(folder, "copy"))
            _put_in_place(Path(folder, "copy"), target)


def _unfinished(database: Path) -> str:
    """The start of the name of the bot's own working folders. The daily backup deletes any that a kill has left."""
    return f".unfinished-{database.name}-"


def on_request(database: Path, path: Path) -> Path:
    """Back up for the host, to a new file or into a folder, under a name that never expires. Returns the file."""
    with _writing(path):
        target = path / _lasting_name(database) if path.is_dir() else path
        if target.exists():
            raise Failure(f"{target} exists already: give a new file's name, or a folder.")
    take(database, target)
    return target


def _lasting_name(database: Path) -> str:
    return name_for(database, f"-{datetime.now(UTC):%H%M%S}")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = error.strerror or error
        raise Failure(f"Cannot write {path} ({why}): it needs a writable folder, on a disk with room.") from None


def _require_sound(path: Path) -> None:
    if not files.size_of(path) or not files.format_of(path):
        raise Failure(f"There is no database to read at {path}: check the path.")
    files.check(path)


def _copy_without_bids(source: sqlite3.Connection, copy: Path) -> None:
    """Copy the database, less its sealed bids: the host is a player too, and may open a backup or pass it on."""
    try:
        source.execute("VACUUM INTO ?", (str(copy),))
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON; DELETE FROM bid")
            if db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'search'").fetchone():  # format 1 has none
                db.execute("INSERT INTO search (search) VALUES ('optimize')")  # drops the words of deleted texts
            db.execute("REPLACE INTO meta VALUES (?, '')", (_MARK,))
    except sqlite3.OperationalError as error:  # the source has been checked, so the fault is the copy's
        raise OSError(error) from None


def _put_in_place(copy: Path, target: Path) -> None:
    with copy.open("r+b") as file:
        os.fsync(file.fileno())
    copy.replace(target)


def just_restored(db: sqlite3.Connection) -> bool:
    """True once, the first time that a backup is used as the live database."""
    return bool(db.execute("DELETE FROM meta WHERE key = ?", (_MARK,)).rowcount)


def before_upgrade(database: Path, folder: Path, version: int) -> None:
    """Back up a database of an old format. One that was just restored does not replace today's such backup."""
    target = folder / name_for(database, f"-format-{version}")
    with files.reading(database) as db:
        is_a_backup = db.execute("SELECT 1 FROM meta WHERE key = ?", (_MARK,)).fetchone()
    if not (is_a_backup and files.is_sound(target)):
        take(database, target, _unfinished(database))


def daily(database: Path, folder: Path) -> Path | None:
    """See that there is a good backup of today. Returns it if it had to be made."""
    target = folder / name_for(database)
    if target.exists():
        if files.is_sound(target) and files.origin_of(target) == files.origin_of(database):
            return None
        target.rename(folder / _lasting_name(database))  # it is not this database's, so it is left to the host
    for path in folder.glob(f"{glob.escape(_unfinished(database))}*"):
        shutil.rmtree(path)
    take(database, target, _unfinished(database))
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that was there has been moved to.

    Its write-ahead log is moved with it, because replaying that would ruin the backup. The list of erasures beside the
    backup is added to the database's own, for the next start.
    """
    _require_sound(backup)
    own_list, backup_list = erasures.lists_of(database, backup.parent)
    _, under_old_name = erasures.lists_of(copied_from(backup), backup.parent)
    if under_old_name.is_file():
        backup_list = under_old_name
    database = database.resolve()
    aside = files.beside(database, f".replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}")
    with _writing(database), files.exclusively(database), tempfile.TemporaryDirectory(dir=database.parent) as folder:
        with files.reading(backup) as source:
            _copy_without_bids(source, Path(folder, "copy"))
        erasures.append(own_list, erasures.read(backup_list) - erasures.read(own_list))
        for suffix in ("", "-wal", "-shm"):
            if (old := files.beside(database, suffix)).is_file():
                old.rename(files.beside(aside, suffix))
        _put_in_place(Path(folder, "copy"), database)
    return aside if aside.exists() else None
