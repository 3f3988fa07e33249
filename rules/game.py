"""The seam between the bot and a ruleset: everything that both games have."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, NamedTuple

from rules.core import Frozen
from rules.play import Aim, Ask, Figure, Place, Play, S, Situation
from rules.settings import Settings
from rules.sheet import Item, Kind, Sheet
from rules.text.buildtext import Build, Pick
from rules.text.names import Names


class Plan(NamedTuple):
    """A character being built or edited."""

    kind: Kind
    build: Build
    settings: Settings
    old: Sheet | None = None
    granted: bool = False  # the World is building, and may hand out points and gear
    species: Callable[[], Mapping[str, str]] = dict  # the World's own, as build text


class Verdict(NamedTuple):
    points: str  # what is spent and what is left
    problems: list[str]
    missing: list[str]  # not wrong, only not chosen yet


class Option(NamedTuple):
    """A line of a builder's menu. It sets its pick, opens it for a further choice, or asks for a choice typed.

    For the last, the pick's ranks are the most that can be taken.
    """

    label: str
    note: str
    pick: Pick
    does: Literal["set", "open", "type"] = "set"
    held: bool = False


class Menu(NamedTuple):
    prompt: str
    options: list[Option]
    most: int = 1


class Section(NamedTuple):
    title: str
    lines: list[str]


class Remedy(StrEnum):
    """What can be done about a character who is dying."""

    TREAT = "Treat"
    CARE = "Intensive care"
    DIE = "Die"
    AID = "Aid"


class Choice(NamedTuple):
    value: str
    chance: int | None = None  # a percentage


class Question(Frozen, frozen=True):
    """What an attack is waiting for. `state` is the ruleset's own, to go on from."""

    figure: int  # whose player answers; 0 for the World
    text: str
    choices: tuple[Choice, ...]
    state: str


class Pregen(NamedTuple):
    name: str
    kind: Kind
    description: str
    build: str


@dataclass(frozen=True)
class Building(Generic[S]):
    read: Callable[[str], tuple[Build, list[str]]]
    write: Callable[[Build], list[Section]]
    judge: Callable[[Plan], Verdict]
    make: Callable[[Plan], S]
    pages: Callable[[Plan], list[str]]
    menus: Callable[[Plan, str, Pick | None], list[Menu]]
    choose: Callable[[Plan, Sequence[Pick]], Build]
    pregens: Callable[[], Mapping[str, Pregen]]


@dataclass(frozen=True)
class Gear(Generic[S]):
    catalogue: Mapping[str, Item]
    explain: Callable[[Item], str]  # refuses stats that make no sense
    carried: Callable[[S], Sequence[Item]]
    weapons: Callable[[S], Sequence[str]]
    give: Callable[[S, Item, S | None], S]  # the last is the giver, as they were
    take: Callable[[S, Item], S]
    equip: Callable[[S, Item], tuple[S, str]]  # and the verb for what happened


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    has_traveller: bool
    building: Building[S]
    gear: Gear[S]

    describe: Callable[[S, Situation], list[Section]]
    explain: Callable[[S], list[Section]]
    status: Callable[[S, bool], str]  # with or without the numbers
    remedies: Callable[[S, Situation], list[Remedy]]

    usings: Names[str]
    label: Callable[[Ask], str]  # refuses a check that nobody could make
    best_checks: Callable[[S], list[tuple[str, Ask]]]
    other_ways: Callable[[S, Ask, Situation], dict[str, Ask]]  # what a player can choose to answer a call with
    check: Callable[[Play, Figure[S], Ask], None]
    attack: Callable[[Play, Figure[S], Sequence[Figure[S]], Aim], Question | None]

    initiative: Callable[[S], int]
    takes_turns: Callable[[S], bool]
    place: Callable[[str, str, str], Place]
    places: Sequence[str]
    plain_place: str  # what to say of one that is only a name
    exposure: Callable[[S, Place], str]
    end_round: Callable[[Play, Figure[S]], None]
    rewind: Callable[[S, S, S], S]  # a sheet, less what the end of a round changed from the second to the third
    end_combat: Callable[[S], S]
    pass_time: Callable[[Play, Figure[S], int], None]
    end_session: Callable[[S, Settings], S]
