"""All that the bot asks of a ruleset."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, NamedTuple

from rules.core import Frozen, Refusal
from rules.exported import Condition
from rules.play import Aim, Ask, Figure, Place, Play, S, Situation
from rules.settings import Settings
from rules.sheet import Item, Kind, Sheet
from rules.text.buildtext import Build, Pick, Problem, amended
from rules.text.copied import Copied
from rules.text.names import Names
from rules.text.vocabulary import Vocabulary
from rules.working import Check


class Plan(NamedTuple):
    """A character being built or edited."""

    kind: Kind
    build: Build
    settings: Settings
    old: Sheet | None = None
    granted: bool = False  # the World is building, and may hand out points and gear
    species: Callable[[], Mapping[str, str]] = dict  # the World's own, as build text


class Verdict(NamedTuple):
    """Whether a build can be saved: it can if it has no problems, and nothing is missing."""

    points: str  # what is spent and what is left
    problems: list[str]
    missing: list[str]  # not wrong, only not chosen yet


class Option(NamedTuple):
    """A line of a builder's menu. It `does` one of three things.

    "set" puts its pick in the build. "open" shows further menus for it. "type" asks for its choice in a form, and
    then the pick's ranks are the most that can be taken.
    """

    label: str
    note: str
    pick: Pick
    does: Literal["set", "open", "type"] = "set"
    held: bool = False


class Menu(NamedTuple):
    """A menu of the builder."""

    prompt: str
    options: list[Option]
    most: int = 1  # options that can be chosen at once


class Section(NamedTuple):
    """A heading and its lines, as on a sheet."""

    title: str
    lines: list[str]


class SmallPrint(Section):
    """A section of a sheet that play seldom needs."""


class Remedy(StrEnum):
    """What can be done about a character who is dying."""

    TREAT = "Treat"
    CARE = "Intensive care"
    DIE = "Die"
    AID = "Aid"


class Answer(NamedTuple):
    """One way to answer a `Question`."""

    value: str
    chance: int | None = None  # a percentage


class Question(Frozen, frozen=True):
    """What an attack is waiting for. `state` is the ruleset's own, to go on from."""

    figure: int  # whose player answers; 0 for the World
    text: str
    choices: tuple[Answer, ...]
    state: str
    hint: str = ""  # what the choices do


class Pregen(NamedTuple):
    """A ready-made character."""

    name: str
    kind: Kind
    description: str
    build: str
    picks: Build  # that text, read


@dataclass(frozen=True)
class BuildRules(Generic[S]):
    """How a ruleset reads, judges and offers builds."""

    words: Vocabulary
    read: Callable[[str], tuple[Build, list[Problem]]]
    write: Callable[[Build], list[Section]]
    judge: Callable[[Plan], Verdict]
    make: Callable[[Plan], S]
    pages: Callable[[Plan], list[str]]
    menus: Callable[[Plan, str, Pick | None], list[Menu]]
    choose: Callable[[Plan, Sequence[Pick]], Build]
    pregens: Callable[[], Mapping[str, Pregen]]
    # Given a typed build and then the old one: whether it replaces that, or is only a list of changes for `amend`.
    is_whole: Callable[[Build, Build], bool] = lambda _typed, _old: True
    amend: Callable[[Build, Build], Build] = amended
    check_spelling: Callable[[Pick, Build], None] = lambda _pick, _build: (
        None
    )  # refuses a new pick that looks like a slip
    from_sheet: Callable[[str], Copied] = Copied  # build text for a sheet that was copied from Discord
    advice: Callable[[Plan, str], str] = lambda _plan, _page: ""  # for a newcomer, on a page of the builder


def _no_uses(_sheet: S, _item: Item) -> tuple[S, str]:
    raise Refusal("No item runs out in this game. Get rid of a spent one with /item take.")


@dataclass(frozen=True)
class Gear(Generic[S]):
    """How a ruleset's items are carried, handed over and used."""

    catalogue: Mapping[str, Item]
    explain: Callable[[Item], str]  # refuses stats that make no sense
    carried: Callable[[S], Sequence[Item]]
    weapons: Callable[[S], Sequence[str]]  # with bare hands last
    give: Callable[[S, Item, S | None], S]  # the third is the giver's sheet, before they gave it up
    take: Callable[[S, Item], S]
    equip: Callable[[S, Item], tuple[S, str]]  # gives the verb for it too, such as "wields"
    in_hand: Callable[[S], str] = lambda sheet: sheet.wielded  # what an attack is made with, unless another is named
    dropped: Callable[[S], Sequence[str]] = lambda _sheet: ()  # weapons that must be picked up first
    catches_several: Callable[[S, str], bool] = lambda _sheet, _weapon: False  # targets, in one attack
    use: Callable[[S, Item], tuple[S, str]] = _no_uses  # says how many uses are left too
    can_handle: Callable[[S], bool] = lambda _sheet: True
    check_stats: Callable[[Item], None] = lambda _item: None  # refuses new stats that hold something with no effect


def _no_species(_name: str, _defaults: str) -> tuple[str, str]:
    raise Refusal("This game has no species.")


def _no_needs(name: str, supplies: str, threats: str) -> Place:
    if supplies or threats:
        raise Refusal("A place has no supplies or threats in this game.")
    return Place(name)


@dataclass(frozen=True)
class Game(Generic[S]):
    """A ruleset. The parts that have defaults are those that a simple one can do without."""

    name: str
    builds: BuildRules[S]
    gear: Gear[S]
    condition: type[Condition]  # its part of an export
    describe: Callable[[S, Situation], list[Section]]  # the sheet
    status: Callable[[S, bool], str]  # a line for the tracker, with or without the numbers

    usings: Names[str]  # what a check can be made with
    spell_out: Callable[[Ask], Ask]  # with every name in full; refuses a check that nobody could make
    label: Callable[[Ask], str]  # the name of a check that has been spelt out, such as "Smarts + Bluff"
    check: Callable[[Play, Figure[S], Ask], Question | None]  # only a hazard has a question
    attack: Callable[[Play, Figure[S], Sequence[Figure[S]], Aim], Question | None]
    initiative: Callable[[S], int]
    takes_turns: Callable[[S], bool]

    has_traveller: bool = False
    rotates: bool = True  # whether a new campaign starts with the rotation on
    # What a character senses on arriving in a year, given the years that they have visited within any span.
    sense_time: Callable[[S, int, Callable[[int, int], list[int]]], str] = lambda _sheet, _year, _visited: ""
    explain: Callable[[S], list[Section]] = lambda _sheet: []  # what its traits and gear do
    remedies: Callable[[S, Situation], list[Remedy]] = lambda _sheet, _situation: []
    is_hurt: Callable[[S], bool] = lambda _sheet: False  # whether there is anything to treat or heal
    best_checks: Callable[[S], list[tuple[str, Ask]]] = lambda _sheet: []  # for the sheet's buttons
    usual_checks: Callable[[S, Situation], Mapping[str, Check]] = lambda _sheet, _situation: {}  # to suggest
    skills: Callable[[Sequence[S]], Names[str]] = lambda _sheets: Names("Skill", {})  # the sheets' own first
    match_skill: Callable[[Ask, Sequence[S]], Ask] = lambda ask, _sheets: ask  # as one of the sheets spells it
    difficulties: Sequence[tuple[str, int]] = ()  # a guide, from the easiest
    # What else a player may answer a call with.
    other_ways: Callable[[S, Ask, Situation], dict[str, Ask]] = lambda _sheet, _ask, _situation: {}
    # Goes on from a question of its own, given the choice, the attacker if there is one, and the target.
    answer: Callable[[Play, Question, str, Figure[S] | None, Figure[S]], Question | None] = lambda *_: None
    species: Callable[[str, str], tuple[str, str]] = _no_species  # a name and its defaults, as they are stored

    has_needs: bool = False  # whether a place has supplies and threats
    place: Callable[[str, str, str], Place] = _no_needs  # from its name, supplies and threats
    places: Sequence[str] = ()
    plain_place: str = ""  # what to say of a place that is only a name
    likely_place: Callable[[str], str] = lambda _name: ""  # the one of `places` that such a name may have meant
    exposure: Callable[[S, Place], str] = lambda _sheet, _place: ""  # how a place helps or harms, in words
    is_harmed_by: Callable[[S, Place], bool] = lambda _sheet, _place: False

    end_round: Callable[[Play, Figure[S]], None] = lambda _play, _figure: None
    # Takes back the end of a round, given the sheet as it is now, as it was before that, and as that left it.
    rewind: Callable[[S, S, S], S] = lambda sheet, _before, _after: sheet
    end_combat: Callable[[S], S] = lambda sheet: sheet
    # After the clock moves by some minutes, `endure` is called for whoever their place harms, and `pass_time` for
    # anyone else who is dying.
    pass_time: Callable[[Play, Figure[S], int], None] = lambda _play, _figure, _minutes: None
    endure: Callable[[Play, Figure[S], int], None] = lambda _play, _figure, _minutes: None
    # It is given every character, but they are loaded only if it goes through them.
    end_session: Callable[[Play, Iterable[Figure[S]]], None] = lambda _play, _figures: None

    def name_for(self, kind: Kind) -> str:
        """A kind of character in this ruleset's words. Only a Traveller has Companions."""
        return "player character" if kind is Kind.COMPANION and not self.has_traveller else kind
