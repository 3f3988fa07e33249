"""Game sessions, the rotation between them, and Aspects."""

from typing import ClassVar

from pydantic import NonNegativeInt

from bot.engine.state.common import Name
from bot.store.entities import Entity, Index
from rules.rotation.cast import Aspect, Cast
from rules.rotation.stages import Rotation


class Session(Entity, frozen=True):
    """The game session that is running, or else the last one."""

    KIND: ClassVar = "session"

    number: NonNegativeInt = 0
    cast: Cast | None = None  # None once it has ended
    last_ended: int = 0  # an id from when a game session last ended: any revision below it is from before then
    clock_then: int = 0  # the game clock at that moment, which scenes' cards count from


class LedgerRow(Entity, frozen=True):
    """One change to a player's Spotlight bank."""

    KIND: ClassVar = "ledger"

    player: int
    amount: int
    reason: str

    def index(self) -> Index:
        return Index(owner=self.player)


class LiveRotation(Entity, frozen=True):
    """The rotation that is running, with its card's channel and its deadline."""

    KIND: ClassVar = "rotation"

    rotation: Rotation
    channel: int
    step: int = 0  # new whenever the question changes; buttons carry it
    due: float | None = None
    canceller: int | None = None  # who has asked, in this step, to cancel it
    last_closed: float | None = None  # when the latest round was settled
    last_bidders: tuple[int, ...] = ()  # and who had bid in it, which is public

    def index(self) -> Index:
        return Index(due=self.due)


class UnclearAdvert(Entity, frozen=True):
    """An advert for Aspects that can be read in several ways, until the World chooses one."""

    KIND: ClassVar = "unclear advert"

    text: str
    readings: tuple[tuple[Aspect, ...], ...]
    pitch: str = ""


class Brief(Entity, frozen=True):
    """What a World has prepared for an Aspect. It is kept, for when they advertise that name again."""

    KIND: ClassVar = "brief"

    name: Name
    owner: int
    pitch: str = ""
    text: str = ""
    ties: tuple[int, ...] = ()  # NPCs and pages

    def index(self) -> Index:
        return Index(owner=self.owner)


class Loans(Entity, frozen=True):
    """The NPCs and pages that Aspects hold now, so that they can be found to take back."""

    KIND: ClassVar = "loans"

    ids: tuple[int, ...] = ()
