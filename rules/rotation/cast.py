"""Who holds which role in a game session, the Aspects on offer, and what each role is paid."""

from enum import StrEnum

from pydantic import NonNegativeInt

from rules.core import Frozen, Refusal
from rules.settings import Settings
from rules.text.cleaning import tidy
from rules.text.names import fold, without_the
from rules.text.wording import counted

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
    """A part of the World that a player takes on, for a wage out of the World's pay."""

    name: str
    wage: NonNegativeInt
    pitch: str = ""
    brief: int = 0  # the id of what the World has prepared for it

    def __str__(self) -> str:
        return f"{self.name} (wage {self.wage})"


class Part(Frozen, frozen=True):
    """The role that one player has."""

    player: int
    role: Role
    aspect: Aspect | None = None

    def __str__(self) -> str:
        return f"the Aspect {self.aspect}" if self.aspect else self.role.phrase

    def is_same_role(self, other: "Part") -> bool:
        if self.aspect and other.aspect:
            return fold(self.aspect.name) == fold(other.aspect.name)
        return self.role is other.role


class Cast(Frozen, frozen=True):
    """Everyone's roles, and the Aspects that are on offer or asked for."""

    has_traveller: bool
    parts: tuple[Part, ...] = ()
    offers: tuple[Aspect, ...] = ()
    requests: tuple[Part, ...] = ()  # Aspects asked for, awaiting the World's answer
    absent: tuple[Part, ...] = ()  # the roles of those who have gone away, kept until someone else takes them
    missed: tuple[int, ...] = ()  # those of the absent who have not played this game session at all
    invited: int | None = None  # whom the World has asked to be The Traveller, until they answer

    def holder(self, role: Role) -> int | None:
        return next((part.player for part in self.parts if part.role is role), None)

    def role_of(self, player: int) -> Role | None:
        return next((part.role for part in self.parts if part.player == player), None)

    def aspect_of(self, player: int) -> Aspect | None:
        return next((part.aspect for part in self.parts if part.player == player), None)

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
        """What the World has promised, to those who are away as well."""
        return sum(part.aspect.wage for part in (*self.parts, *self.absent) if part.aspect)

    @property
    def played(self) -> list[Part]:
        """The roles that earn pay: those held now, and those of players who went away after the start."""
        return [*self.parts, *(part for part in self.absent if part.player not in self.missed)]

    def kept_for(self, player: int) -> Part | None:
        return next((part for part in self.absent if part.player == player), None)

    def without(self, player: int) -> "Cast":
        """The cast with no role held, kept or asked for by a player."""
        return self.but(
            absent=tuple(part for part in self.absent if part.player != player),
            invited=None if self.invited == player else self.invited,
            missed=tuple(other for other in self.missed if other != player),
            parts=tuple(part for part in self.parts if part.player != player),
            requests=tuple(part for part in self.requests if part.player != player),
        )

    def plus(self, part: Part) -> "Cast":
        """Give a player a role. Anyone who was away from that same role will come back as a Companion."""
        rest = self.without(part.player)
        absent = (Part(player=it.player, role=Role.COMPANION) if it.is_same_role(part) else it for it in rest.absent)
        invited = None if part.role is Role.TRAVELLER else rest.invited
        offers = (it for it in rest.offers if not (part.aspect and fold(it.name) == fold(part.aspect.name)))
        return rest.but(parts=(*rest.parts, part), absent=tuple(absent), invited=invited, offers=tuple(offers))

    def stepping_out(self, player: int) -> "Cast":
        """A player goes away, and their role is kept for them."""
        held = [part for part in self.parts if part.player == player]
        rest = self.without(player)
        return rest.but(absent=(*rest.absent, *held)) if held else self


def seat(cast: Cast, player: int, role: Role) -> Cast:
    """Give a player a role. Whoever held The World or The Traveller takes the other one, or is a Companion."""
    if role is Role.TRAVELLER and not cast.has_traveller:
        raise Refusal("This ruleset has no Traveller. Choose another role.")
    former = cast.holder(role) if role in cast.leads else None
    if former not in (None, player):
        vacated = cast.role_of(player)
        cast = cast.plus(Part(player=former, role=vacated if vacated in cast.leads else Role.COMPANION))
    return cast.plus(Part(player=player, role=role))


def seat_the_rest(cast: Cast, players: list[int]) -> Cast:
    """Whoever has no role is a Companion, or The Traveller when there is nobody else to be."""
    for player in players:
        if cast.role_of(player) is None:
            forced = cast.vacant and len(players) == 2
            cast = cast.plus(Part(player=player, role=Role.TRAVELLER if forced else Role.COMPANION))
    return cast


def named_aspect(name: str, wage: int) -> Aspect:
    """An Aspect with a name that a player typed, which must not be a role's."""
    name = tidy(name, "Aspect's name")
    if without_the(name) in ("world", "traveller", "companion", "pass"):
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
    _check_room(cast, aspects, players, settings)
    return cast.but(offers=tuple(aspects))


def possible_adverts(cast: Cast, readings: list[list[Aspect]], players: int, settings: Settings) -> list[list[Aspect]]:
    """The readings of an advert that could be offered. If there is none, the first one's refusal is raised."""
    possible, refusals = [], []
    for reading in readings:
        try:
            advertise(cast, reading, players, settings)
            possible.append(reading)
        except Refusal as why:
            refusals.append(why)
    if not possible:
        raise refusals[0]
    return possible


def ask(cast: Cast, player: int, aspect: Aspect, players: int, settings: Settings) -> Cast:
    """The cast with a player's request for an Aspect, in place of any earlier one."""
    _check_room(cast.without(player), [aspect], players, settings)
    others = tuple(request for request in cast.requests if request.player != player)
    return cast.but(requests=(*others, Part(player=player, role=Role.ASPECT, aspect=aspect)))


def hire(cast: Cast, player: int, aspect: Aspect, players: int, settings: Settings) -> Cast:
    """Give a player an Aspect. Offers that the World can no longer pay for are withdrawn."""
    _check_room(cast.without(player), [aspect], players, settings)
    cast = cast.plus(Part(player=player, role=Role.ASPECT, aspect=aspect))
    return cast.but(offers=tuple(offer for offer in cast.offers if has_room(cast, [offer], players, settings)))


def has_room(cast: Cast, aspects: list[Aspect], players: int, settings: Settings) -> bool:
    """Whether there are players enough for these Aspects, and pay enough for their wages."""
    try:
        _check_room(cast, aspects, players, settings)
    except Refusal:
        return False
    return True


def room_for_aspects(cast: Cast, players: int) -> int:
    """How many more Aspects there are players for."""
    return max(0, players - len(cast.leads) - len(cast.aspects))


def _check_room(cast: Cast, aspects: list[Aspect], players: int, settings: Settings) -> None:
    """Refuse Aspects that there are too few players for, or that the World's pay cannot cover."""
    if len(aspects) > room_for_aspects(cast, players):
        spare = max(0, players - len(cast.leads))
        raise Refusal(f"With {players} players there is room for {counted(spare, 'Aspect')}.")
    names = {fold(aspect.name) for aspect in aspects}  # whoever takes an absent player's Aspect takes its wage too
    kept = [part.aspect for part in cast.absent if part.aspect and fold(part.aspect.name) not in names]
    wages = sum(aspect.wage for aspect in (*cast.aspects, *kept, *aspects))
    if wages > settings.world_pay:
        raise Refusal(f"The wages would total {wages}, and The World's pay is {settings.world_pay}. Lower them.")


def pay(cast: Cast, settings: Settings) -> dict[int, int]:
    """Spotlight Points for each player who played, by the role that they held last (ruling R9)."""
    wages = sum(part.aspect.wage for part in cast.played if part.aspect)
    rates = {
        Role.WORLD: settings.world_pay - wages,
        Role.TRAVELLER: settings.traveller_pay,
        Role.COMPANION: settings.companion_pay,
    }
    return {part.player: part.aspect.wage if part.aspect else rates[part.role] for part in cast.played}
