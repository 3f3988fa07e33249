"""Lore pages, and the pictures of pages and characters."""

from typing import ClassVar, NamedTuple

from pydantic import Field

from bot.engine.state.common import LONGEST_SIDE, Name
from bot.store.entities import Entity, Index
from bot.store.search import Texts


class Addition(NamedTuple):
    """What a reader has written under a page."""

    author: int
    text: str
    id: int = 0


class LorePage(Entity, frozen=True):
    """A page about anything. `text` is what the table may learn, and `secret` is for its holders alone."""

    KIND: ClassVar = "page"

    name: Name
    owner: int
    aspects: tuple[int, ...] = ()  # the players of Aspects that it is tied to
    shown_to: tuple[int, ...] | None = ()  # None once the whole table has seen it
    text: str = Field("", max_length=LONGEST_SIDE)
    secret: str = Field("", max_length=LONGEST_SIDE)
    additions: tuple[Addition, ...] = ()
    year: int | None = None  # of a scene that is set from it

    @property
    def holders(self) -> tuple[int, ...]:
        return (self.owner, *self.aspects)

    @property
    def is_unrevealed(self) -> bool:
        """Whether nobody has been shown it but its holders."""
        return self.shown_to == ()

    @property
    def readers(self) -> set[int] | None:
        return None if self.shown_to is None else {*self.holders, *self.shown_to}

    def index(self) -> Index:
        return Index(self.name, self.owner, self.readers)

    def searched(self) -> Texts:
        open_side = "\n".join([self.name, self.text, *(each.text for each in self.additions)])
        return [(open_side, self.readers), (self.secret, self.holders)] if self.secret else [(open_side, self.readers)]


class Picture(Entity, frozen=True):
    """A small copy of an upload. The id is that of the character or page that it shows."""

    KIND: ClassVar = "picture"

    owner: int  # who uploaded it
    webp: str  # in base64

    def index(self) -> Index:
        return Index(owner=self.owner)
