"""Who holds which role in a game session, the Aspects on offer, and what each role is paid."""

import re
from enum import StrEnum

from pydantic import NonNegativeInt

from rules.core import Frozen, Refusal
from rules.settings import Settings
from rules.text.names import counted, fold, tidy

MOST_OFFERS = 10


class Role(StrEnum):
    WORLD = "World"
    TRAVELLER = "Traveller"
    COMPANION = "Companion"
    ASPECT = "Aspect"

    @property
    def phrase(self) -> str:
        return {Role.COMPANION: "a Companion", Role.ASPECT: "an Aspect"}.get(self, f"The {self}")


class Aspect(Frozen, frozen=True):
    name: str
    wage: NonNegativeInt

    def __str__(self) -> str:
        return f"{self.name} (wage {self.wage})"


class Part(Frozen, frozen=True):
    player: int
    role: Role
    aspect: Aspect | None = None

    def __str__(self) -> str:
        return f"the Aspect {self.aspect}" if self.aspect else self.role.phrase


class Cast(Frozen, frozen=True):
    has_traveller: bool
    parts: tuple[Part, ...] = ()
    offers: tuple[Aspect, ...] = ()
    requests: tuple[Part, ...] = ()  # Aspects asked for, awaiting the World's answer

    def holder(self, role: Role) -> int | None:
        return next((part.player for part in self.parts if part.role is role), None)

    def role_of(self, player: int) -> Role | None:
        return next((part.role for part in self.parts if part.player == player), None)

    @property
    def leads(self) -> tuple[Role, ...]:
        """The roles that exactly one player holds."""
        return (Role.WORLD, Role.TRAVELLER) if self.has_traveller else (Role.WORLD,)

    @property
    def vacant(self) -> list[Role]:
        return [role for role in self.leads if self.holder(role) is None]

    @property
    def aspects(self) -> list[Aspect]:
        return [part.aspect for part in self.parts if part.aspect]

    @property
    def wages(self) -> int:
        return sum(aspect.wage for aspect in self.aspects)

    def without(self, player: int) -> "Cast":
        return self.but(
            parts=tuple(part for part in self.parts if part.player != player),
            requests=tuple(part for part in self.requests if part.player != player),
        )

    def plus(self, part: Part) -> "Cast":
        rest = self.without(part.player)
        return rest.but(parts=(*rest.parts, part))


def seat(cast: Cast, player: int, role: Role) -> Cast:
    """Give a player a role. Whoever held The World or The Traveller takes the other one, or is a Companion."""
    if role is Role.TRAVELLER and not cast.has_traveller:
        raise Refusal("This ruleset has no Traveller. Choose World or Companion.")
    former, vacated = cast.holder(role) if role in cast.leads else None, cast.role_of(player)
    if former not in (None, player):
        cast = cast.plus(Part(player=former, role=vacated if vacated in cast.leads else Role.COMPANION))
    return cast.plus(Part(player=player, role=role))


def seat_the_rest(cast: Cast, players: list[int]) -> Cast:
    """Whoever has no role is a Companion, or The Traveller when there is nobody else to be."""
    for player in players:
        if cast.role_of(player) is None:
            forced = cast.vacant and len(players) == 2
            cast = cast.plus(Part(player=player, role=Role.TRAVELLER if forced else Role.COMPANION))
    return cast


def read_aspects(text: str, least_wage: int) -> list[Aspect]:
    """`The Duke 5, The Rebels` as Aspects. One with no wage gets the least."""
    if fold(text) in ("", "none", "no"):
        return []
    aspects = []
    for item in filter(str.strip, re.split(r"[;\n]|,(?!\s*\d+\s*(?:$|[,;\n]))", text)):
        wage = re.search(r"(?:(?:^|[\s,:=(])+(?:at |for |wage )?|\s-\s)(-?[0-9]{1,9})\)?\s*$", item)
        if wage and int(wage[1]) < 0:
            raise Refusal("A wage cannot be negative.")
        name = item[: wage.start()].rstrip(" -–") if wage else item
        aspects.append(named_aspect(name, int(wage[1]) if wage else least_wage))
    return aspects


def named_aspect(name: str, wage: int) -> Aspect:
    name = tidy(name, "Aspect's name")
    if fold(name).removeprefix("the ") in ("world", "traveller", "companion", "pass"):
        raise Refusal(f"An Aspect cannot be called {name}, because /role uses that word. Choose another name.")
    return Aspect(name=name, wage=wage)


def advertise(cast: Cast, aspects: list[Aspect], players: int, settings: Settings) -> Cast:
    """Replace the Aspects on offer (ruling R8)."""
    if any(aspect.wage < settings.least_wage for aspect in aspects):
        raise Refusal(f"An advertised wage is at least {settings.least_wage}. A player may ask for less themselves.")
    if len(aspects) > MOST_OFFERS:
        raise Refusal(f"At most {MOST_OFFERS} Aspects can be on offer at once.")
    if len({fold(aspect.name) for aspect in aspects}) < len(aspects):
        raise Refusal("Two of those Aspects have the same name. Give each its own.")
    _make_room(cast, aspects, players, settings)
    return cast.but(offers=tuple(aspects))


def ask(cast: Cast, player: int, aspect: Aspect, players: int, settings: Settings) -> Cast:
    _make_room(cast.without(player), [aspect], players, settings)
    others = tuple(request for request in cast.requests if request.player != player)
    return cast.but(requests=(*others, Part(player=player, role=Role.ASPECT, aspect=aspect)))


def hire(cast: Cast, player: int, aspect: Aspect, players: int, settings: Settings) -> Cast:
    """Give a player an Aspect. Offers that the World can no longer pay for are withdrawn."""
    _make_room(cast.without(player), [aspect], players, settings)
    cast = cast.plus(Part(player=player, role=Role.ASPECT, aspect=aspect))
    others = [offer for offer in cast.offers if fold(offer.name) != fold(aspect.name)]
    return cast.but(offers=tuple(offer for offer in others if has_room(cast, [offer], players, settings)))


def has_room(cast: Cast, aspects: list[Aspect], players: int, settings: Settings) -> bool:
    try:
        _make_room(cast, aspects, players, settings)
    except Refusal:
        return False
    return True


def _make_room(cast: Cast, aspects: list[Aspect], players: int, settings: Settings) -> None:
    spare = max(0, players - len(cast.leads))
    if aspects and len(cast.aspects) + len(aspects) > spare:
        raise Refusal(f"With {players} players there is room for {counted(spare, 'Aspect')}.")
    wages = cast.wages + sum(aspect.wage for aspect in aspects)
    if wages > settings.world_pay:
        raise Refusal(f"The wages would total {wages}, and The World's pay is {settings.world_pay}. Lower them.")


def pay(cast: Cast, settings: Settings) -> dict[int, int]:
    """Spotlight Points for each player, by the role held at the end (ruling R9)."""
    rates = {
        Role.WORLD: settings.world_pay - cast.wages,
        Role.TRAVELLER: settings.traveller_pay,
        Role.COMPANION: settings.companion_pay,
    }
    return {part.player: part.aspect.wage if part.aspect else rates[part.role] for part in cast.parts}
