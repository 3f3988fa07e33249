"""Everything that a campaign stores. These models are the stored format: change one only with a migration."""

from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field, NonNegativeInt

from bot.engine.tags import characters_in, tag, untagged
from bot.store.entities import DEAD, PUT_AWAY, Entity, Index
from bot.store.search import Texts
from rules.core import Dice, Recorded
from rules.dice.notation import parse
from rules.dice.rolling import Roll, roll
from rules.game import Question
from rules.games import AnySheet, Ruleset
from rules.play import Ask, Place, Step
from rules.rotation.cast import Aspect, Cast, Role
from rules.rotation.stages import Rotation
from rules.settings import Settings
from rules.sheet import Item, Kind
from rules.text.buildtext import Build, Problem
from rules.text.details import LONGEST_DESCRIPTION
from rules.text.names import LONGEST_NAME
from rules.turns import Order

WAITING = "waiting"  # the state of an attack, a call or a note that somebody has yet to answer
WALK_ON = "walk-on"
LONGEST_SIDE = 4000  # of a page: what the table may learn, or the secret

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]


class Campaign(Entity, frozen=True):
    KIND: ClassVar = "campaign"

    name: Name
    ruleset: Ruleset
    settings: Settings = Settings()


class Player(Entity, frozen=True):
    """The id is the Discord user's."""

    KIND: ClassVar = "player"

    name: Name
    organiser: bool = False
    away: bool = False
    gone: bool = False  # the bank and its ledger wait for their return
    bank: NonNegativeInt = 0
    last_pay: NonNegativeInt = 0
    held: tuple[tuple[Role, int], ...] = ()  # how often each role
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


class LedgerRow(Entity, frozen=True):
    KIND: ClassVar = "ledger"

    player: int
    amount: int
    reason: str

    def index(self) -> Index:
        return Index(owner=self.player)


class Session(Entity, frozen=True):
    """The game session that is running, or else the last one."""

    KIND: ClassVar = "session"

    number: NonNegativeInt = 0
    cast: Cast | None = None
    last_ended: int = 0  # an id from when a game session last ended: any revision below it is from before then


class Rest(NamedTuple):
    """A long rest, which others can still join while the scene's moment is the same."""

    moment: int
    hours: int
    characters: tuple[int, ...]


class Scene(Entity, frozen=True):
    """What all of a campaign's scenes share: the clock, and the latest place for a channel that has none."""

    KIND: ClassVar = "scene"

    place: Place = Place()
    clock: NonNegativeInt = 0  # minutes of game time
    moment: int = 0  # new when time passes or a combat ends; it stands for the fight of anyone in no tracker
    rest: Rest | None = None


class ChannelScene(Entity, frozen=True):
    """The scene of one channel or thread, whose id it has. It lapses when its game session ends."""

    KIND: ClassVar = "channel scene"

    place: Place
    episode: int
    step: int  # new whenever the scene is set
    page: int = 0  # the lore page that it was set from
    journey: int = 0  # its line of the travel log

    def index(self) -> Index:
        return Index(state=str(self.episode))


class Whereabouts(Entity, frozen=True):
    """The channel where the character with this id is. Id 0 is where the party began the game session."""

    KIND: ClassVar = "whereabouts"

    channel: int
    episode: int
    scene: int = 0  # the step of the channel's scene at the time

    def index(self) -> Index:
        return Index(owner=self.scene or None)


class LiveRotation(Entity, frozen=True):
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


class Secrecy(StrEnum):
    UNSEEN = "unseen"
    NAMED = "named"
    OPEN = "open"


class Character(Entity, frozen=True):
    KIND: ClassVar = "character"

    name: Name
    owner: int  # 0 for an NPC in play whose owner was erased, which whoever is the World runs
    shared: tuple[int, ...] = ()
    stand_ins: tuple[int, ...] = ()  # the borrowers who were lent it without its secret
    aspects: tuple[int, ...] = ()  # the players of Aspects that it is tied to, which `ties.py` keeps up to date
    secrecy: Secrecy = Secrecy.OPEN
    description: str = Field("", max_length=LONGEST_DESCRIPTION)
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
            state = "dying"
        return Index(self.name, self.owner, self.holders if self.unseen else None, state)


def _problem(stored: object) -> object:
    """Older drafts hold only a problem's message."""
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
    KIND: ClassVar = "species"

    name: Name
    defaults: str


class Exchange(Entity, frozen=True):
    """An attack or hazard that waits for an answer, or whose working not everyone may see."""

    KIND: ClassVar = "exchange"

    caller: int
    steps: tuple[Step, ...]
    attacker: int = 0
    target: int = 0
    question: Question | None = None
    channel: int = 0

    def index(self) -> Index:
        return Index(state=WAITING if self.question else None)


class KeptRoll(NamedTuple):
    """Dice to be shown later: rolling the notation on these faces gives the same roll."""

    notation: str
    faces: tuple[tuple[int, int], ...]

    def again(self, dice: Dice) -> Roll:
        return roll(parse(self.notation), Recorded(dice, self.faces))


class Note(Entity, frozen=True):
    """A secret that waits behind a Read button."""

    KIND: ClassVar = "note"

    author: int
    readers: tuple[int, ...]
    heading: str
    text: str = ""
    steps: tuple[Step, ...] = ()
    roll: KeptRoll | None = None
    wants_answer: bool = False
    wants_consent: bool = False
    dominated: int = 0
    channel: int = 0  # where its Read button is
    unread: bool = False
    is_whisper: bool = False  # which may be answered, but need not be

    def index(self) -> Index:
        waiting = self.unread or (self.wants_answer and not self.is_whisper)
        return Index(readers=self.readers, state=WAITING if waiting else None)


class Combat(Entity, frozen=True):
    """The id is the channel's."""

    KIND: ClassVar = "combat"

    fight: int
    order: Order = ()
    round: int = Field(1, ge=1)
    turn: int = 0
    step: int = 0  # new with every turn; the Next button carries it
    begun: bool = False  # the first turn has been ended
    acted: bool = False  # whoever had the first turn has rolled in it
    copies: tuple[int, ...] = ()  # the NPCs that were made for this fight

    @property
    def is_under_way(self) -> bool:
        return self.begun or self.acted


class RoundEnd(Entity, frozen=True):
    """What the end of a round did, so that going back undoes it and going on again repeats it."""

    KIND: ClassVar = "round end"

    fight: int
    round: int
    faces: tuple[tuple[int, int], ...]
    changes: tuple[tuple[int, AnySheet, AnySheet], ...]  # a character, before and after

    def index(self) -> Index:
        return Index(owner=self.fight, state=f"{self.fight}:{self.round}")


class Call(Entity, frozen=True):
    """A check that waits for a press from each of some characters."""

    KIND: ClassVar = "call"

    channel: int
    ask: Ask
    label: str
    waiting: tuple[int, ...] = ()  # characters
    rolled: tuple[int, ...] = ()
    players: tuple[int, ...] = ()  # the first release asked players, each for their own character
    anyone: bool = True  # of the party may answer, asked or not
    challenge: tuple[int, Ask] | None = None  # the other side of an opposed check: a character, and what they roll
    answers: tuple[tuple[int, tuple[Step, ...]], ...] = ()  # by who pressed

    def index(self) -> Index:
        return Index(state=WAITING if self.waiting or set(self.players) - dict(self.answers).keys() else None)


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


class Addition(NamedTuple):
    """What a reader has written under a page."""

    author: int
    text: str


class LorePage(Entity, frozen=True):
    """A page about anything. `text` is what the table may learn, and `secret` is for its holders alone."""

    KIND: ClassVar = "page"

    name: Name
    owner: int
    aspects: tuple[int, ...] = ()  # as for a character
    shown_to: tuple[int, ...] | None = ()  # None once the whole table has seen it
    text: str = Field("", max_length=LONGEST_SIDE)
    secret: str = Field("", max_length=LONGEST_SIDE)
    additions: tuple[Addition, ...] = ()
    year: int | None = None  # of a scene that is set from it

    @property
    def holders(self) -> tuple[int, ...]:
        return (self.owner, *self.aspects)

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


KINDS: dict[str, type[Entity]] = {kind.KIND: kind for kind in Entity.__subclasses__()}
