"""The story: what happened and was said, the travel log, and the time machine's stores."""

from enum import StrEnum
from typing import ClassVar

from pydantic import NonNegativeInt

from bot.engine.state.characters import Character
from bot.engine.tags import characters_in, untagged
from bot.store.entities import Entity, Index
from bot.store.search import Texts
from rules.sheet import Item


class Beat(StrEnum):
    """The kinds of thing that a story is made of."""

    TITLE = "title"
    SUMMARY = "summary"
    ROLES = "roles"
    PERSONA = "persona"
    SCENE = "scene"
    MET = "met"
    LEARNED = "learned"
    GAINED = "gained"
    LOST = "lost"
    HURT = "hurt"
    DIED = "died"
    NOTE = "note"
    SPEECH = "speech"
    LOOSE_END = "loose end"
    TIED_UP = "tied up"

    @property
    def is_own_words(self) -> bool:
        """Whether a player wrote it, so that it goes if they are erased."""
        return self in (Beat.TITLE, Beat.SUMMARY, Beat.NOTE, Beat.SPEECH, Beat.LOOSE_END)


class Happening(Entity, frozen=True):
    """One sentence of the campaign's story. Previously and the chronicle are written from these."""

    KIND: ClassVar = "happening"
    OPEN: ClassVar = "open"  # the state of a loose end, until it is tied up

    session: NonNegativeInt
    beat: Beat
    text: str
    readers: tuple[int, ...] | None = None
    author: int = 0  # the player whose own words it is

    @staticmethod
    def recapped_in(session: int) -> str:
        """The state of most of a game session's happenings. Speech has none, as Previously leaves it out."""
        return f"recap {session}"

    @staticmethod
    def heading(session: int) -> str:
        """The state of a game session's title and summary, which Previously finds however much else has happened."""
        return f"heading {session}"

    @staticmethod
    def word_for_character(character: int) -> str:
        """The search word of every happening that names this character."""
        return f"0c{character}x"

    @staticmethod
    def word_for_session(session: int) -> str:
        return f"0s{session}x"

    @property
    def place(self) -> str:
        """Where and when a scene is."""
        return self.text.removeprefix("The scene: ").removesuffix(".")

    def index(self) -> Index:
        heading = self.heading(self.session)
        states = {Beat.SPEECH: None, Beat.LOOSE_END: self.OPEN, Beat.TITLE: heading, Beat.SUMMARY: heading}
        state = states.get(self.beat, self.recapped_in(self.session))
        return Index(owner=self.session, readers=self.readers, state=state)

    def searched(self) -> Texts:
        filters = [self.word_for_session(self.session), *map(self.word_for_character, characters_in(self.text))]
        return [(" ".join([untagged(self.text), *filters]), self.readers)]


class Speech(Entity, frozen=True):
    """What was said with /say, so that it can be mended. The id is its happening's.

    Words that wait for their speaker to answer a question have the speaker's id instead.
    """

    KIND: ClassVar = "speech"

    speaker: int
    text: str
    character: int = 0
    voice: str = ""  # the name of someone who has no sheet; with neither, it is narration
    interaction: int | None = None  # finds its journal entry


class Journey(Entity, frozen=True):
    """A line of the travel log: a scene that had a year, and who was there."""

    KIND: ClassVar = "journey"

    place: str
    year: int
    session: NonNegativeInt
    travellers: tuple[str, ...] = ()  # as tags, which outlast their characters
    told: tuple[str, ...] = ()  # likewise, those whom Timesense has told of it

    def was_made_by(self, character: Character) -> bool:
        return character.id in characters_in(" ".join(self.travellers))

    def index(self) -> Index:
        return Index(owner=self.year)


class Stores(Entity, frozen=True):
    """What the time machine holds."""

    KIND: ClassVar = "stores"

    items: tuple[Item, ...] = ()


class LastPersona(Entity, frozen=True):
    """The persona that the table last knew The Traveller by."""

    KIND: ClassVar = "last persona"

    named: str  # as a tag
    session: int
