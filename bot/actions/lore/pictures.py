"""The pictures that are kept for characters and pages, as Discord's links to uploads expire."""

from base64 import b64decode, b64encode

from bot.engine.state import Character, Picture
from bot.engine.table import Table
from bot.engine.visibility import Viewer, sees_looks
from rules.core import Refusal

MOST_PICTURES = 200  # for each player, so that a refusal says nothing of anyone else's


def of(table: Table, subject: int) -> bytes | None:
    """The picture of a character or a page, by its id."""
    picture = table.entities.get(Picture, subject)
    return b64decode(picture.webp) if picture else None


def portrait(table: Table, character: Character, viewer: Viewer) -> bytes | None:
    """A character's uploaded portrait, unless the viewer may not see it, or an address has taken its place."""
    return of(table, character.id) if sees_looks(character, viewer) and not character.portrait else None


def keep(table: Table, subject: int, webp: bytes) -> None:
    old = table.entities.get(Picture, subject)
    replaces_own = old is not None and old.owner == table.user
    if not replaces_own and table.entities.count(Picture, table.user) >= MOST_PICTURES:
        raise Refusal(f"A player can keep at most {MOST_PICTURES} pictures in a campaign. Remove one first.")
    table.save(Picture(id=subject, owner=table.user, webp=b64encode(webp).decode()))


def remove(table: Table, subject: int) -> None:
    if picture := table.entities.get(Picture, subject):
        table.entities.delete(picture)
