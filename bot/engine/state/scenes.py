"""Where and when the game is."""

from typing import ClassVar, NamedTuple

from pydantic import NonNegativeInt

from bot.store.entities import Entity, Index
from rules.play import Place


class Rest(NamedTuple):
    """A long rest, which others can still join while the scene's moment is the same."""

    moment: int
    hours: int
    characters: tuple[int, ...]


class SharedScene(Entity, frozen=True):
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
