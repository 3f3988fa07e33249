"""What every action starts from: who is acting, and their campaign within one transaction."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from bot.engine.state import Beat, Campaign, ChannelScene, Combat, Happening, LiveRotation, Player, Session, SharedScene
from bot.engine.undo_terms import Settled, UndoBy, UndoTerms
from bot.store import campaigns
from bot.store.database import Db
from bot.store.entities import E, Entities, new_id
from bot.store.journal import Line
from bot.store.readers import Readers
from rules.core import Dice, Refusal
from rules.game import Game
from rules.games import GAMES
from rules.play import Place, Situation
from rules.rotation.cast import Aspect, Cast, Role
from rules.settings import Settings


class Seat(NamedTuple):
    """Who is acting, where and when. A deadline acts as user 0."""

    user: int
    name: str
    server: int | None
    channel: int
    now: float
    interaction: int | None = None
    parent: int | None = None  # of a thread
    manager: bool = False
    campaign: int | None = None  # a button names its own
    answers: tuple[tuple[int, int], ...] = ()  # to what the action asked when it was last run: see `asking.py`


class NoCampaign(Refusal):
    """There is no one campaign to act in here."""


class NotJoined(Refusal):
    """The actor is not a player of this campaign. The reply offers Join."""


class Table:
    """An actor and their campaign. An action reads and saves through it, and records on it what happened."""

    def __init__(self, db: Db, seat: Seat, dice: Dice) -> None:
        self.db, self.seat, self.user = db, seat, seat.user
        self.lines: list[Line] = []  # of its journal entry
        self.asides: list[object] = []  # results to show after the action's own, whatever that is
        self.is_note = False  # the lines are a player's own note
        self.undo = UndoTerms()
        self.chose_unseen = False  # the actor named an unseen NPC, so their command must stay private
        self.guessed: dict[int, str] = {}  # characters found by default or by the start of a name, and what was typed
        self._dice = dice

    def roll(self, count: int, sides: int) -> Sequence[int]:
        """Roll dice, and note that for undo. Rules are given the table as their dice."""
        self.undo.has_dice = True
        return self._dice.roll(count, sides)

    def final(self, why: str) -> None:
        """Make this action one that cannot be undone. /undo gives the reason, a sentence that holds no secret."""
        self.undo.by, self.undo.why_final = UndoBy.NOBODY, why

    def settle(self) -> None:
        """Journal what has been done so far as a final action of its own, so that the rest can be undone without it."""
        written = {key: self.entities.get(*key) for key in self.entities.before}
        self.undo.settled = Settled(len(self.lines), written, self.undo.why_final)
        self.undo.by, self.undo.has_dice = UndoBy.ACTOR_OR_WORLD, False

    def record(self, text: str, readers: Readers, beat: Beat | None = None) -> None:
        """Add a line to this action's journal entry, for these readers. With a beat, it is part of the story too."""
        self.lines.append(Line(text, readers))
        if beat:
            self.chronicle(beat, text, readers)

    def chronicle(
        self, beat: Beat, text: str, readers: Readers, session: int | None = None, author: int | None = None
    ) -> Happening:
        """Add a sentence to the story alone: of this game session or, between two, of the next, unless one is given.

        It is an entity, so an undo takes it back with the rest of the action.
        """
        told = None if readers is None else tuple(readers)
        if author is None:
            author = self.user if beat.is_own_words else 0
        session = self.episode if session is None else session
        return self.save(Happening(id=new_id(), session=session, beat=beat, text=text, readers=told, author=author))

    def announce(self, text: str, beat: Beat | None = None) -> None:
        """Record a line for the whole table."""
        self.record(text, None, beat)

    def whisper(self, text: str) -> None:
        """Record a line for the actor alone."""
        self.record(text, [self.user])

    @property
    def server(self) -> int:
        if self.seat.server is None:
            raise NoCampaign("That needs a server that has this bot. /roll, /odds, /macro and /rules work anywhere.")
        return self.seat.server

    @cached_property
    def entities(self) -> Entities:
        """The campaign's stored state: a button's own campaign, the server's only one, or else the channel's."""
        known = campaigns.of_server(self.db, self.server)
        if self.seat.campaign is not None:
            if self.seat.campaign not in known:
                raise NoCampaign("That button belongs to a campaign that is not here any more.")
            return Entities(self.db, self.seat.campaign)
        if not known:
            raise NoCampaign("This server has no campaign yet. Start one with /campaign create.")
        places = filter(None, (self.seat.channel, self.seat.parent))
        chosen = (
            known[0] if len(known) == 1 else next(filter(None, (campaigns.of_channel(self.db, p) for p in places)), 0)
        )
        if chosen not in known:
            raise NoCampaign("This server has several campaigns. Choose this channel's with /campaign use.")
        return Entities(self.db, chosen)

    def in_campaign(self, campaign: int) -> "Table":
        """The same actor at another campaign's table, to read it."""
        there = Table(self.db, self.seat, self._dice)
        there.entities = Entities(self.db, campaign)
        return there

    @property
    def opened(self) -> bool:
        """Whether this action has looked at a campaign."""
        return "entities" in self.__dict__

    @property
    def has_campaign(self) -> bool:
        try:
            return bool(self.entities)
        except NoCampaign:
            return False

    def save(self, entity: E) -> E:
        return self.entities.save(entity)

    @property
    def campaign(self) -> Campaign:
        campaign = self.entities.get(Campaign)
        assert campaign
        return campaign

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.campaign.ruleset]

    def only(self, game: Game[Any], command: str, instead: str) -> None:
        """Refuse a command that belongs to another ruleset, and say what to use `instead`."""
        if self.game is not game:
            raise Refusal(f"{command} belongs to {game.name}, and this campaign plays {self.game.name}. {instead}")

    @property
    def session(self) -> Session:
        return self.entities.get(Session) or _NO_SESSION

    @property
    def scene(self) -> SharedScene:
        return self.entities.get(SharedScene) or _NO_SCENE

    @property
    def episode(self) -> int:
        """The number of the game session that is running or, between two, of the next."""
        return self.session.number if self.session.cast else self.session.number + 1

    def scene_in(self, channel: int) -> ChannelScene | None:
        """The scene of a channel or thread, if one has been set there since the last game session ended."""
        scene = self.entities.get(ChannelScene, channel)
        return scene if scene and scene.episode == self.episode else None

    def place_in(self, channel: int) -> Place:
        """Where a channel's play is: its own scene's place, or else the campaign's latest (ruling S1)."""
        return (self.scene_in(channel) or self.scene).place

    @property
    def combat(self) -> Combat | None:
        """The combat of this channel or thread, if there is one."""
        return self.entities.get(Combat, self.seat.channel)

    @property
    def fighting(self) -> set[int]:
        """The ids of the characters who are in any combat."""
        return {each for combat in self.entities.all(Combat) for each in combat.ids}

    @property
    def rotation(self) -> LiveRotation | None:
        return self.entities.get(LiveRotation)

    @property
    def deadline(self) -> float:
        """When a step of the rotation is due, if it starts now."""
        return self.seat.now + self.settings.deadline_hours * 3600

    @property
    def situation(self) -> Situation:
        return Situation(self.settings, self.scene.clock, self.place_in(self.seat.channel), self.session.number)

    @property
    def me(self) -> Player:
        """The actor as a player. It refuses someone who has not joined."""
        me = self.entities.get(Player, self.user)
        if me is None or me.gone:
            raise NotJoined(f"You are not in {self.campaign.name} yet. Press Join, or use /campaign join.")
        return me

    @property
    def actor(self) -> Player:
        """The actor, to be named in the journal. Someone with Manage Server can act without having joined."""
        return self.entities.get(Player, self.user) or Player(id=self.user, name=self.seat.name)

    def player(self, user: int) -> Player:
        player = self.entities.get(Player, user)
        if player is None or player.gone:
            raise Refusal(f"That person is not in {self.campaign.name}. They can join with /campaign join.")
        return player

    def tag(self, user: int) -> str:
        """A player's name, for a sentence."""
        return str(self.entities.get(Player, user) or "a former player")

    @property
    def players(self) -> list[Player]:
        """Those who have joined and not left, away or not."""
        return [player for player in self.entities.all(Player) if not player.gone]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.away]

    def reachable(self, users: Iterable[int]) -> list[int]:
        """Whom to ping for these players: those who are not away or, if all are, the World, who can act for them."""
        return self._present_among(users) or self._present_among(self.worlds)

    def _present_among(self, users: Iterable[int]) -> list[int]:
        return [each.id for each in self.entities.among(Player, users) if each.present]

    @property
    def cast(self) -> Cast | None:
        """The running game session's roles, or those picked so far for the next."""
        return self.session.cast or (self.rotation.rotation.cast if self.rotation else None)

    def role_of(self, user: int) -> Role | None:
        """A player's role in `cast`, if they have one."""
        cast = self.cast
        return cast.role_of(user) if cast else None

    @property
    def aspect(self) -> Aspect | None:
        """The Aspect that the actor plays, if any."""
        cast = self.cast
        return cast.aspect_of(self.user) if cast else None

    @property
    def seated_world(self) -> int | None:
        return self.cast.holder(Role.WORLD) if self.cast else None

    @property
    def worlds(self) -> list[int]:
        """The World or, while nobody is, the organisers who stand in."""
        seated = self.seated_world
        return [seated] if seated else [player.id for player in self.players if player.organiser]


_NO_SESSION, _NO_SCENE = Session(), SharedScene()
