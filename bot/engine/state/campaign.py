"""A campaign and its players."""

from typing import ClassVar

from pydantic import NonNegativeInt

from bot.engine.state.characters import Character
from bot.engine.state.common import Name
from bot.engine.tags import tag
from bot.store.entities import Entity
from rules.games import Ruleset
from rules.rotation.cast import Role
from rules.settings import Settings
from rules.sheet import Kind


class Campaign(Entity, frozen=True):
    KIND: ClassVar = "campaign"

    name: Name
    ruleset: Ruleset
    settings: Settings = Settings()


class Player(Entity, frozen=True):
    """A member of a campaign. The id is the Discord user's."""

    KIND: ClassVar = "player"

    name: Name
    organiser: bool = False
    away: bool = False
    gone: bool = False  # they have left; their bank and its ledger wait for their return
    bank: NonNegativeInt = 0
    last_pay: NonNegativeInt = 0
    held: tuple[tuple[Role, int], ...] = ()  # how often they have had each role
    prefers: tuple[Role, ...] = ()
    using: tuple[tuple[Kind, int], ...] = ()  # their character of each kind, latest first

    def __str__(self) -> str:
        return tag("p", self.id, self.name)

    @property
    def present(self) -> bool:
        return not (self.away or self.gone)

    def using_now(self, character: "Character") -> "Player":
        """The player with this character as their default of its kind."""
        kind = character.sheet.kind
        return self.but(using=((kind, character.id), *(each for each in self.using if each[0] is not kind)))
