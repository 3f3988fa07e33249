"""The folder of automatic backups: whose it is, which backups are in it, and when they may be deleted."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection as Db

from bot.store import files
from bot.store.failure import Failure

_DAY = r"\d{4}-\d\d-\d\d"
_PLACE = "place "  # starts a key in the meta table


def usual_folder(database: Path) -> Path:
    return database.parent / "backups"


def own(database: Path, chosen: Path, application: str) -> Path:
    """The chosen folder or, if another bot with a database of the same name has claimed it, one inside it.

    The application is empty where there is no token. The folder beside the database is then taken to be its own.
    """
    if not application and chosen.resolve() == usual_folder(database).resolve():
        return chosen
    owner = _owner(database, chosen, application)
    inside = chosen / f"{database.stem}-{owner}"
    with suppress(OSError):  # it cannot be read, which the first backup reports
        if inside.is_dir() or not (_is_free(database, chosen) or _claim_file(database, chosen).read_text() == owner):
            return inside
    return chosen


def claim(database: Path, chosen: Path, application: str) -> None:
    """Mark the folder as this bot's, unless another has, or this one has a folder inside it."""
    if not database.parent.is_dir():  # a mistyped path, or a disk that is not mounted: make no folder there
        return
    with suppress(OSError):  # another has just claimed it, or it cannot be written, which the first backup reports
        if own(database, chosen, application) == chosen and _is_free(database, chosen):
            chosen.mkdir(parents=True, exist_ok=True)
            path = _claim_file(database, chosen)
            with path.open("w" if path.exists() else "x") as file:
                file.write(_owner(database, chosen, application))


def _is_free(database: Path, folder: Path) -> bool:
    """Whether a folder is unclaimed, or claimed for this path with no application, as the usual one used to be."""
    path = _claim_file(database, folder)
    return not path.exists() or path.read_text() in ("", _owner(database, folder, ""))


def _claim_file(database: Path, folder: Path) -> Path:
    return folder / f".{database.stem}.owner"


def _owner(database: Path, folder: Path, application: str) -> str:
    """A name for a bot that outlasts losing its database, or moving the database and the folder together.

    Two containers can have the same paths, so only the application tells them apart.
    """
    way = os.path.relpath(database.resolve(), folder.resolve())
    return hashlib.sha256(f"{application} {way}".encode(errors="replace")).hexdigest()[:8]


def note_place(db: Db, database: Path, folder: Path) -> None:
    """Note in the database where it and its backups are today, so that those still expire if either is moved."""
    place = json.dumps([str(database.absolute()), str(folder.resolve())])
    db.execute("REPLACE INTO meta VALUES (?, ?)", (_PLACE + place, str(today())))


def _places(database: Path) -> Iterator[tuple[Path, Path]]:
    """Each path that a database has had, with its folder of backups, unless a copy of it is still there to use them.

    A copy in another container cannot be seen, but the backups that it has made since this database left can.
    """
    with files.reading(database) as db:
        rows = db.execute("SELECT key, value FROM meta WHERE key GLOB ?", (f"{_PLACE}*",)).fetchall()
    for key, last_day in rows:
        path, folder = map(Path, json.loads(key.removeprefix(_PLACE)))
        if any(str(day) > last_day for day in automatic(path, folder).values()):
            continue
        with suppress(Failure):  # what is there cannot be read, so it may be a copy
            if not files.size_of(path) or path.samefile(database) or files.origin_of(path) != files.origin_of(database):
                yield path, folder


def today() -> date:
    return datetime.now(UTC).date()


def name_for(database: Path, label: str = "") -> str:
    return f"{database.stem}-{today()}{label}.db"


def copied_from(backup: Path) -> Path:
    """The name of the database that a backup was taken of, as far as its own name tells."""
    return Path(re.sub(rf"-{_DAY}.*", ".db", backup.name))


def automatic(database: Path, folder: Path) -> dict[Path, date]:
    """The automatic backups with this database's name, and their days, oldest first."""
    return _named(database, folder, rf"(-format-\d+)?(-was-{_DAY})*")


def _named(database: Path, folder: Path, label: str) -> dict[Path, date]:
    name, found = re.compile(rf"{re.escape(database.stem)}-({_DAY}){label}\.db"), {}
    for path in folder.glob("*.db"):
        with suppress(ValueError):  # it is no date
            if match := name.fullmatch(path.name):
                found[path] = date.fromisoformat(match[1])
    return _oldest_first(found)


def _oldest_first(backups: dict[Path, date]) -> dict[Path, date]:
    # Within a day, one that has been redated comes first: its file's time is from a clock that was ahead.
    return dict(sorted(backups.items(), key=lambda it: (it[1], "-was-" not in it[0].name, it[0].stat().st_mtime)))


def require_no_backups(database: Path, folder: Path) -> None:
    """For a database that is missing or empty: refuse to start a new one where there are backups of an old one."""
    backups = _named(database, folder, ".*")
    if not backups:
        return
    latest_first = list(reversed(backups))
    latest_first.sort(key=lambda path: backups[path] > today())  # those from a clock that was ahead go last
    best = next(filter(files.is_sound, latest_first), latest_first[0])
    raise Failure(
        f"The database {database} is missing or empty, but it has backups: run `titas restore {files.quoted(best)}`,"
        f" or to start afresh move every {database.stem}-*.db out of {folder}."
    )


def of_this_database(database: Path, folder: Path) -> dict[Path, date]:
    """The automatic backups that are copies of this database, and not of an earlier one in its place.

    They include those that it made under another name or in another folder.
    """
    named = automatic(database, folder.resolve())
    for place in _places(database):
        named |= automatic(*place)
    origin, found = files.origin_of(database), {}
    for path, day in named.items():
        with suppress(Failure):  # it cannot be read, so nothing shows whose it is
            if files.origin_of(path) == origin:
                found[path] = day
    return _oldest_first(found)


def expire(database: Path, folder: Path, days: int, clock_is_right: bool) -> None:
    """Delete the backups that are `days` old. Call it only when today's has been made.

    The latest always stays, as the clock may have been set since it was made. Unless the clock is known to be right,
    the latest `days` of them stay however old they seem.
    """
    backups = of_this_database(database, folder)
    past = [path for path, day in backups.items() if day <= today()]
    spared = 1 if clock_is_right else max(days, 2)
    for path in reversed(past[:-spared]):  # an old folder that cannot be written must not hold up this one
        if backups[path] <= today() - timedelta(days):
            path.unlink(missing_ok=True)  # two folders may be mounts of one
    for path, day in backups.items():
        if clock_is_right and day > today() + timedelta(1):  # made by a clock that was ahead: its days start now
            path.rename(path.with_stem(f"{path.stem.replace(str(day), str(today()), 1)}-was-{day}"))
