"""Copies of the database, made on a connection of their own so that play goes on."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.store import files
from bot.store.failure import Failure

_MARK = "copied without bids"


def usual_folder(database: Path) -> Path:
    return database.parent / "backups"


def today() -> date:
    return datetime.now(UTC).date()


def name_for(database: Path, label: str = "") -> str:
    return f"{database.stem}-{today()}{label}.db"


def take(database: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    _require_sound(database)
    with _writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_unfinished(database), dir=target.parent) as folder:
            _copy_without_bids(database, Path(folder, "copy"))
            _settle(Path(folder, "copy"), target)


def on_request(database: Path, path: Path) -> Path:
    """Overwrites nothing. In a folder it gets a name that is never rotated away."""
    with _writing(path):
        target = path / name_for(database, f"-{datetime.now(UTC):%H%M%S}") if path.is_dir() else path
        if target.exists():
            raise Failure(f"{target} exists already: give a new file's name, or a folder.")
    take(database, target)
    return target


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


def _unfinished(database: Path) -> str:
    return f".unfinished-{database.name}-"


def _copy_without_bids(database: Path, copy: Path) -> None:
    """The host is a player too, and a backup is there to be opened and passed around."""
    with files.reading(database) as source:
        try:
            source.execute("VACUUM INTO ?", (str(copy),))
            with closing(sqlite3.connect(copy, isolation_level=None)) as db:
                db.executescript("PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON; DELETE FROM bid")
                db.execute("REPLACE INTO meta VALUES (?, '')", (_MARK,))
        except sqlite3.OperationalError as error:  # the source has been checked, so the fault is the copy's
            raise OSError(error) from None


def _settle(copy: Path, target: Path) -> None:
    with copy.open("r+b") as file:
        os.fsync(file.fileno())
    copy.replace(target)


def just_restored(db: sqlite3.Connection) -> bool:
    """True once, the first time that a backup is used as the live database."""
    return bool(db.execute("DELETE FROM meta WHERE key = ?", (_MARK,)).rowcount)


def kept(database: Path, folder: Path) -> dict[Path, date]:
    """This database's automatic backups and their days, oldest first."""
    automatic = re.compile(rf"{re.escape(database.stem)}-(\d{{4}}-\d\d-\d\d)(-format-\d+)?\.db")
    matches = {path: automatic.fullmatch(path.name) for path in sorted(folder.glob("*.db"))}
    return {path: date.fromisoformat(match[1]) for path, match in matches.items() if match}


def daily(database: Path, folder: Path, days: int) -> Path | None:
    """Returns today's backup if it had to be made. Old ones go only once there is a good new one."""
    target = folder / name_for(database)
    if target.exists():
        return None
    for path in folder.glob(".unfinished-*"):  # left by a kill
        if path.name.startswith(_unfinished(database)):
            shutil.rmtree(path)
    take(database, target)
    for path, day in kept(database, folder).items():
        if day <= today() - timedelta(days):
            path.unlink()
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that was there has gone. Its log goes with it: replayed, it would ruin the backup."""
    _require_sound(backup)
    database = database.resolve()
    aside = files.beside(database, f".replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}")
    with _writing(database), files.exclusively(database), tempfile.TemporaryDirectory(dir=database.parent) as folder:
        _copy_without_bids(backup, Path(folder, "copy"))
        for suffix in ("", "-wal", "-shm"):
            if (old := files.beside(database, suffix)).is_file():
                old.rename(files.beside(aside, suffix))
        _settle(Path(folder, "copy"), database)
    return aside if aside.exists() else None
