"""A character's two sides, as a lore page has: its description and portrait for the table, and its secret."""

from typing import NamedTuple

from bot.actions.characters import creation, sheets
from bot.actions.characters.creation import Saved
from bot.actions.lore import pictures
from bot.actions.lore.writing import side
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.state import Character
from bot.engine.table import Table
from bot.engine.visibility import as_seen, secret_readers
from rules.core import Refusal
from rules.text.names import fold


class SecretView(NamedTuple):
    """One message's worth of a character's secret."""

    character: Character
    part: int


class DescriptionView(NamedTuple):
    """One message's worth of a description that is too long for the sheet."""

    character: Character
    part: int


class SidesForm(NamedTuple):
    """Asks for a character's description and secret."""

    character: Character


class Edit(NamedTuple):
    """The options of /character edit. Those that are empty change nothing, and "none" removes."""

    character: Named = ""
    name: str = ""
    description: str = ""
    portrait: str = ""
    secret: str = ""


def edit(table: Table, wanted: Edit, build: str = "", picture: bytes | None = None) -> object:
    """Keep a secret or an uploaded portrait, and leave the rest of an edit to `creation.edit`."""
    character = lookup.own(table, wanted.character)
    if picture and wanted.portrait:
        raise Refusal("Give the portrait as a picture or as an address, not both.")
    if wanted.secret:
        words = "" if fold(wanted.secret) == "none" else side(wanted.secret, "secret")
        character = table.save(_confided(table, character.id).but(secret=words))
        table.whisper(f"You {'write' if words else 'remove'} the secret of {character}.")
    if picture:
        pictures.keep(table, character.id, picture)
        character = table.save(character.but(portrait=""))
        table.whisper(f"You give {character} a new portrait.")
    elif wanted.portrait:
        pictures.remove(table, character.id)
    if (wanted.secret or picture) and not (wanted.name or wanted.description or wanted.portrait or build):
        return Saved(sheets.view(table, character), announce=False)
    return creation.edit(table, character.id, wanted.name, wanted.description, wanted.portrait, build)


def refuse_two_files(_table: Table) -> None:
    raise Refusal("Send the picture and the build's file one at a time.")


def _confided(table: Table, named: Named) -> Character:
    """A character whose secret side the player may read. The refusal is the same whether or not it has one."""
    character = lookup.own(table, named)
    if table.user not in secret_readers(character):
        raise Refusal(f"The secret side of {character} is for {table.tag(character.owner)}, who can lend or give it.")
    return character


class ReadSecret(Press, name="read secret"):
    character: int
    part: int = 0

    def act(self, table: Table) -> object:
        return SecretView(_confided(table, self.character), self.part)


class ReadDescription(Press, name="read description"):
    character: int
    part: int = 0

    def act(self, table: Table) -> object:
        return DescriptionView(as_seen(lookup.find(table, self.character), table.user), self.part)


class OpenSidesForm(Press, name="sides form"):
    character: int

    def act(self, table: Table) -> object:
        return SidesForm(_confided(table, self.character))


class SaveSides(Press, name="save sides"):
    character: int
    description: str = ""
    secret: str = ""

    def act(self, table: Table) -> object:
        """Save whichever side has changed. One that has been emptied is removed."""
        character = _confided(table, self.character)
        description = "" if self.description == character.description else self.description or "none"
        secret = "" if self.secret == character.secret else self.secret or "none"
        if not (description or secret):
            return Saved(sheets.view(table, character), announce=False)
        return edit(table, Edit(self.character, description=description, secret=secret))
