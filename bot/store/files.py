"""The database as a file: whether it is ours and sound, and keeping a second bot off it. Nothing here writes to it."""

import os
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from bot.store.failure import Failure

MIGRATIONS = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
OUR_TABLES = {"campaign", "entity", "journal", "meta"}
ORIGIN = "origin"  # the key of a random name that a database is given when it is made, and that its backups share
OLDEST_SQLITE = (3, 35)
CHECKED_AT_START = 16 << 20  # bytes; reading more would delay the first answer, so it is checked during play


class Damaged(Failure):
    def __init__(self, path: Path) -> None:
        super().__init__(f"The database {path} is damaged: put a good backup in its place with `titas restore`.")


def require_usable_sqlite() -> None:
    """Refuse a SQLite that lacks what the store uses: `RETURNING` and other recent SQL, JSON and full-text search."""
    fault = "is too old" if sqlite3.sqlite_version_info < OLDEST_SQLITE else ""
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.executescript("SELECT json(1); CREATE VIRTUAL TABLE probe USING fts5(words)")
        except sqlite3.OperationalError as error:
            fault = fault or f"is incomplete ({error})"
    if fault:
        raise Failure(
            f"This Python's SQLite {sqlite3.sqlite_version} {fault}: the bot needs {'.'.join(map(str, OLDEST_SQLITE))}"
            " or newer with JSON and FTS5, so use a newer system or the Docker image."
        )


def quoted(path: Path) -> str:
    """A path for the host to paste into a command."""
    return shlex.quote(str(path))


def beside(path: Path, suffix: str) -> Path:
    """A file next to the real database, as SQLite's own are, so that every link to it leads to the same one."""
    return Path(f"{path.resolve()}{suffix}")


@contextmanager
def explained(path: Path, busy: str = "") -> Iterator[None]:
    """Turns a fault of the storage into a sentence for the host."""
    try:
        yield
    except sqlite3.Error as error:
        match error.sqlite_errorcode & 0xFF:
            case sqlite3.SQLITE_CORRUPT:
                raise Damaged(path) from None
            case sqlite3.SQLITE_NOTADB:
                raise _foreign(path) from None
            case sqlite3.SQLITE_BUSY:
                raise Failure(busy or f"Another program has locked the database {path}: close it first.") from None
        raise Failure(
            f"Cannot write the database {path} ({error}): set TITAS_DATABASE to a writable file on a disk with room."
        ) from None


def _foreign(path: Path) -> Failure:
    return Failure(f"{path} is not a TITAS database: check the path, or use `titas restore` if it once was one.")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(path), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        yield db


def format_of(path: Path) -> int:
    """How many migrations the file has had. Refuses a file that this release cannot use."""
    with reading(path) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
    is_blank = not version and not tables and size_of(path) != 1  # SQLite takes any one byte for an empty file
    if not is_blank and (version < 1 or not tables >= OUR_TABLES):
        raise _foreign(path)
    if version > len(MIGRATIONS):
        raise Failure(f"The database {path} is from a newer release: upgrade the bot, or restore an older backup.")
    return int(version)


def check(path: Path) -> None:
    """Read every page, and raise `Damaged` if one is."""
    with reading(path) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged(path)


def is_sound(path: Path) -> bool:
    """Whether a file is a whole database that this release can use."""
    try:
        check(path)
        return format_of(path) > 0
    except Failure:
        return False


def origin_of(path: Path) -> str:
    """The name that a database shares with its backups. One made in format 1 goes by the application that it served."""
    application = "SELECT min(key) FROM meta WHERE key GLOB 'commands *'"
    query = f"SELECT coalesce((SELECT value FROM meta WHERE key = ?), ({application}), '')"
    with reading(path) as db:
        return str(db.execute(query, (ORIGIN,)).fetchone()[0])


def size_of(path: Path) -> int:
    """A file's size, or 0 where there is none that can be seen."""
    try:
        return path.stat().st_size if path.is_file() else 0
    except OSError:
        return 0


def require_writable(path: Path) -> None:
    """Refuse a read-only database. Ask before reading it, or SQLite leaves read-only logs beside it as well."""
    for file in (beside(path, suffix) for suffix in ("", "-wal", "-shm", ".lock")):
        if file.exists() and not os.access(file, os.W_OK):
            raise Failure(f"Cannot write {file}: give it to the user who runs the bot, and let them write it.")


def admit(path: Path) -> int:
    """The format of a database that is fit to open, or 0 where there is none yet."""
    if not (size := size_of(path)):  # opening it will make it, or say what is wrong
        return 0
    require_writable(path)
    version, suspect = format_of(path), beside(path, ".damaged")
    if size <= CHECKED_AT_START or suspect.exists():
        check(path)
        suspect.unlink(missing_ok=True)
    return version


def mark_damaged(path: Path) -> None:
    """Make the next start check the whole file first, however large it is."""
    beside(path, ".damaged").touch()


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Keep other bots off the database. The lock is SQLite's, on an empty file, and ends with the process."""
    with explained(path):
        lock = sqlite3.connect(beside(path, ".lock"), timeout=0)
    with closing(lock):
        with explained(path, busy=f"Another bot is running on the database {path}: stop it first."):
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield
