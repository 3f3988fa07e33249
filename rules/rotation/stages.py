"""A rotation from the first bid to the last pick. `advance` takes every step that needs nobody's answer."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from pydantic import NonNegativeInt

from rules.core import Dice, Frozen, Refusal
from rules.rotation.auction import Entrant, winner
from rules.rotation.cast import Aspect, Cast, Part, Role, has_room, hire
from rules.settings import Settings


class Stage(StrEnum):
    AUCTION = "Auction"
    WORLD = "Choosing The World"
    ADVERTISING = "Advertising Aspects"
    PICKING = "Picking roles"
    DONE = "Roles are picked"


class Placing(Frozen, frozen=True):
    """A place in the picking order, and what was paid for it."""

    player: int
    price: NonNegativeInt = 0


class Rotation(Frozen, frozen=True):
    """How far the auction and the picking of roles have got."""

    players: tuple[int, ...]  # those who are here
    cast: Cast
    stage: Stage = Stage.AUCTION
    order: tuple[Placing, ...] = ()  # every place that has been won, whether or not its winner is here
    passed: tuple[int, ...] = ()  # on The World, or away when it was their turn for it
    answered: tuple[int, ...] = ()  # who has done anything at all in this rotation
    skipped: tuple[int, ...] = ()  # away when their pick of role came, so they pick last
    interrupted: Cast | None = None  # the picks as they stood when The World went away
    interrupted_at: Stage = Stage.WORLD

    @property
    def paused(self) -> bool:
        """Whether it waits for a second player to come back."""
        return len(self.players) < 2

    @property
    def next_place(self) -> int:
        """The place that the auction is selling, counted from 1."""
        return len(self.order) + 1

    def place_of(self, player: int) -> int:
        return [place.player for place in self.order].index(player) + 1

    @property
    def line(self) -> list[int]:
        """Those who are here, in the order of their places."""
        return [place.player for place in self.order if place.player in self.players]

    @property
    def bidders(self) -> list[int]:
        placed = {place.player for place in self.order}
        return [player for player in self.players if player not in placed]

    @property
    def queue(self) -> list[int]:
        """Who has yet to answer in this pass, in picking order."""
        done = self.passed if self.stage is Stage.WORLD else [part.player for part in self.cast.parts]
        return sorted((player for player in self.line if player not in done), key=lambda each: each in self.skipped)

    @property
    def turn(self) -> int | None:
        """The one player being waited for, after the auction."""
        if self.paused or self.stage in (Stage.AUCTION, Stage.DONE):
            return None
        if self.stage is Stage.ADVERTISING or self.cast.requests:
            return self.cast.holder(Role.WORLD)
        return self.queue[0]

    def waiting_for(self, entrants: Mapping[int, Entrant]) -> list[int]:
        if self.stage is Stage.AUCTION and not self.paused:
            return [player for player in self.bidders if entrants[player].must_be_asked]
        return [] if self.turn is None else [self.turn]

    def heard_from(self, player: int) -> "Rotation":
        return self if player in self.answered else self.but(answered=(*self.answered, player))


class Passed(NamedTuple):
    """A player has passed on The World."""

    player: int


class Took(NamedTuple):
    """A player has taken a role."""

    part: Part
    fell: bool = False  # nobody else would have it


Event = Placing | Passed | Took


def answer_world(rotation: Rotation, player: int, take: bool) -> tuple[Rotation, Event]:
    """A player takes The World, or passes on it."""
    if not take:
        return rotation.but(passed=(*rotation.passed, player)), Passed(player)
    part = Part(player=player, role=Role.WORLD)
    return rotation.but(cast=rotation.cast.plus(part), stage=Stage.ADVERTISING, interrupted=None), Took(part)


def pick(cast: Cast, player: int, choice: Role | Aspect, players: int, settings: Settings) -> tuple[Cast, Took]:
    """A player takes a role or an Aspect, if it is free."""
    if isinstance(choice, Aspect):
        cast = hire(cast, player, choice, players, settings)
    elif choice is Role.COMPANION or choice in cast.vacant:
        cast = cast.plus(Part(player=player, role=choice))
    else:
        raise Refusal(f"The {choice} is not free to take. Choose another role.")
    return cast, Took(cast.parts[-1])


def silent(rotation: Rotation, entrants: Mapping[int, Entrant]) -> list[int]:
    """Those whom a missed deadline marks away: asked, and never heard from in this rotation (ruling R4)."""
    waiting = rotation.waiting_for(entrants)
    return [player for player in waiting if player not in rotation.answered and not entrants[player].prefers]


def miss_deadline(rotation: Rotation, entrants: dict[int, Entrant], dice: Dice) -> tuple[Rotation, list[Event]]:
    """Bid 0, pass, advertise nothing, decline or take Companion for whoever has not answered."""
    if rotation.stage is Stage.AUCTION:
        return _settle(rotation, entrants, dice)
    if rotation.stage is Stage.ADVERTISING:
        return rotation.but(stage=Stage.PICKING), []
    if rotation.cast.requests:
        return rotation.but(cast=rotation.cast.but(requests=())), []
    if rotation.stage is Stage.WORLD:
        rotation, event = answer_world(rotation, rotation.queue[0], take=False)
        return rotation, [event]
    part = Part(player=rotation.queue[0], role=Role.COMPANION)
    return rotation.but(cast=rotation.cast.plus(part)), [Took(part)]


def advance(
    rotation: Rotation, entrants: dict[int, Entrant], settings: Settings, dice: Dice
) -> tuple[Rotation, list[Event]]:
    """Go on until somebody must answer. `entrants` is left holding only the bids that still count."""
    events: list[Event] = []
    while step := _step(rotation, entrants, settings, dice):
        rotation = step[0]
        events += step[1]
    return _skip_absent(rotation), events


def _skip_absent(rotation: Rotation) -> Rotation:
    """Note whose turn has gone by while they were away, so that coming back takes nobody else's (ruling R10)."""
    if rotation.stage not in (Stage.WORLD, Stage.PICKING, Stage.DONE):
        return rotation
    ahead = rotation.order[: rotation.place_of(rotation.queue[0]) - 1] if rotation.queue else rotation.order
    absent = [place.player for place in ahead if place.player not in rotation.players]
    if rotation.stage is Stage.WORLD:
        return rotation.but(passed=tuple(dict.fromkeys([*rotation.passed, *absent])))
    return rotation.but(skipped=tuple(dict.fromkeys([*rotation.skipped, *absent])))


Move = tuple[Rotation, list[Event]]  # the rotation after one step, and what happened in it


def _step(rotation: Rotation, entrants: dict[int, Entrant], settings: Settings, dice: Dice) -> Move | None:
    """The next step that needs nobody's answer, if there is one."""
    bidders = rotation.bidders
    if rotation.stage is Stage.AUCTION:
        if not bidders:
            return rotation.but(stage=Stage.WORLD), []
        return None if len(bidders) > 1 and rotation.waiting_for(entrants) else _settle(rotation, entrants, dice)
    if bidders:  # a latecomer goes to the end of the order
        place = Placing(player=bidders[0])
        return rotation.but(order=(*rotation.order, place)), [place]
    if rotation.stage is Stage.WORLD:
        return _offer_world(rotation, entrants)
    if rotation.stage is Stage.ADVERTISING:
        cheapest = Aspect(name="", wage=settings.least_wage)
        room = has_room(rotation.cast, [cheapest], len(rotation.players), settings)
        return None if room else (rotation.but(stage=Stage.PICKING), [])
    return _offer_role(rotation, entrants, settings)


def _settle(rotation: Rotation, entrants: dict[int, Entrant], dice: Dice) -> Move:
    """Give the next place to the highest bidder. The last player is placed free."""
    bidders = rotation.bidders
    if not bidders:
        return rotation, []
    player = winner(bidders, entrants, dice)
    place = Placing(player=player, price=entrants[player].offer if len(bidders) > 1 else 0)
    entrants.update({other: entrants[other].next_round() for other in bidders})
    entrants[player] = entrants[player]._replace(bid=None)
    return rotation.but(order=(*rotation.order, place)), [place]


def _offer_world(rotation: Rotation, entrants: Mapping[int, Entrant]) -> Move | None:
    """The World falls to the last player, or is taken or passed on by a preference."""
    queue, last = rotation.queue, rotation.line[-1]
    if queue in ([], [last]):
        rotation, _ = answer_world(rotation, last, take=True)
        return rotation, [Took(rotation.cast.parts[-1], fell=True)]
    if prefers := entrants[queue[0]].prefers:
        rotation, event = answer_world(rotation, queue[0], take=prefers[0] is Role.WORLD)
        return rotation, [event]
    return None


def _offer_role(rotation: Rotation, entrants: Mapping[int, Entrant], settings: Settings) -> Move | None:
    """The Traveller falls to the last picker, the picking ends, or a preference picks."""
    cast, queue, players = rotation.cast, rotation.queue, len(rotation.players)
    if cast.vacant and len(queue) <= 1:
        last = (queue or [player for player in rotation.line if cast.role_of(player) is not Role.WORLD])[-1]
        part = Part(player=last, role=Role.TRAVELLER)
        return rotation.but(cast=cast.plus(part)), [Took(part, fell=True)]
    stage = Stage.PICKING if queue else Stage.DONE
    if stage is not rotation.stage:
        return rotation.but(stage=stage), []
    if not queue or cast.requests:
        return None
    free: dict[Role, Role | Aspect] = {role: role for role in (*cast.vacant, Role.COMPANION)}
    if offers := [offer for offer in cast.offers if has_room(cast, [offer], players, settings)]:
        free[Role.ASPECT] = max(offers, key=lambda offer: offer.wage)
    for role in entrants[queue[0]].prefers:
        if role in free:
            cast, took = pick(cast, queue[0], free[role], players, settings)
            return rotation.but(cast=cast), [took]
    return None
