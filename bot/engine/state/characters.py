"""Characters, their drafts, and what a World has invented for them."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from bot.engine.state.common import DYING, LONGEST_SIDE, Name
from bot.engine.tags import tag
from bot.store.entities import DEAD, PUT_AWAY, Entity, Index
from rules.games import AnySheet
from rules.sheet import Kind
from rules.text.buildtext import Build, Problem
from rules.text.details import LONGEST_NPC_DESCRIPTION

WALK_ON = "walk-on"


class Secrecy(StrEnum):
    """How much the table knows of a character: nothing, all but its numbers, or everything."""

    UNSEEN = "unseen"
    NAMED = "named"
    OPEN = "open"


class Character(Entity, frozen=True):
    """A Companion, a persona of The Traveller, or an NPC. Its ruleset's numbers are in `sheet`."""

    KIND: ClassVar = "character"

    name: Name
    owner: int  # 0 for an NPC in play whose owner was erased, which whoever is the World runs
    shared: tuple[int, ...] = ()
    stand_ins: tuple[int, ...] = ()  # the borrowers who were lent it without its secret
    aspects: tuple[int, ...] = ()  # the players of Aspects that it is tied to, which `ties.py` keeps up to date
    secrecy: Secrecy = Secrecy.OPEN
    description: str = Field("", max_length=LONGEST_NPC_DESCRIPTION)
    portrait: str = ""
    veiled: bool = False  # it came into play with no preview, so the table has yet to see its description and portrait
    secret: str = Field("", max_length=LONGEST_SIDE)
    retired: bool = False
    walk_on: bool = False  # a template that has rolled. It is kept for its rolls' working, and is in no list
    sheet: AnySheet

    def __str__(self) -> str:
        return tag("c", self.id, self.name)

    @property
    def holders(self) -> tuple[int, ...]:
        """Its owner and its borrowers."""
        return tuple(filter(None, dict.fromkeys((self.owner, *self.shared, *self.aspects))))

    @property
    def borrowers(self) -> tuple[int, ...]:
        """Those it is lent to, by its owner or with an Aspect."""
        return tuple(dict.fromkeys((*self.shared, *self.aspects)))

    @property
    def unseen(self) -> bool:
        return self.secrecy is Secrecy.UNSEEN

    @property
    def is_npc(self) -> bool:
        return self.sheet.kind is Kind.NPC

    @property
    def is_active(self) -> bool:
        """Whether it is neither dead nor retired."""
        return not (self.retired or self.sheet.dead)

    @property
    def put_away(self) -> bool:
        """Whether this is a retired NPC, which lists, suggestions and the news leave out."""
        return self.retired and self.is_npc

    def index(self) -> Index:
        if self.walk_on:
            return Index(state=WALK_ON)
        state = None
        if self.put_away:
            state = PUT_AWAY
        elif self.sheet.dead:
            state = DEAD
        elif self.sheet.dying and not self.retired:
            state = DYING
        return Index(self.name, self.owner, self.holders if self.unseen else None, state)


def _problem(stored: object) -> object:
    """Read a draft's problem. Older drafts hold only its message."""
    return Problem(stored) if isinstance(stored, str) else stored


class Draft(Entity, frozen=True):
    """A character in the builder."""

    KIND: ClassVar = "draft"

    owner: int
    name: Name
    kind: Kind
    build: Build = ()
    description: str = ""
    portrait: str = ""
    character: int = 0  # the one being edited
    base: Build = ()  # its build when the draft was opened
    text: str = ""  # as pasted, while it still has mistakes
    unread: tuple[Annotated[Problem, BeforeValidator(_problem)], ...] = ()
    notes: tuple[str, ...] = ()  # how the text was read, where that is not plain
    late_form: tuple[str, str] | None = None  # the name and text of a form that was opened before the last change

    def index(self) -> Index:
        return Index(owner=self.owner)


class Invention(Entity, frozen=True):
    """An item that the World has defined. Only they know of it until it is given."""

    KIND: ClassVar = "invention"

    name: Name
    stats: str
    author: int | None
    description: str = ""
    readings: tuple[str, ...] = ()  # if its stats were unclear. Until its author takes one, it is no item yet

    def index(self) -> Index:
        if self.readings:
            return Index(owner=self.author)
        return Index(self.name, readers=None if self.author is None else [self.author])


class Species(Entity, frozen=True):
    """A species that a World has defined, with its defaults as build text."""

    KIND: ClassVar = "species"

    name: Name
    defaults: str
