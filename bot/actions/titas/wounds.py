"""TITAS wounds outside an attack: giving, removing, treating, intensive care and death."""

from typing import Annotated

from pydantic import Field

from bot.engine import lookup, undo
from bot.engine.buttons import Press, while_dying
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may_let_die, require
from bot.engine.resolution import Resolution, Rolled
from bot.engine.results import Confirm, Confirmed, RefusalWithButton, Spent
from bot.engine.state import Character
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.core import Refusal
from rules.titas import wounds
from rules.titas.catalogue import Level
from rules.titas.game import TITAS
from rules.titas.sheet import Sheet


def _patient(table: Table, named: Named) -> Character:
    table.only(TITAS, "/wound", "Use /damage and /heal.")
    return lookup.alive(lookup.chosen(table, named))


def _dying(table: Table, named: Named) -> Character:
    character = _patient(table, named)
    if not character.sheet.dying:
        raise Spent(f"{character} is not dying.")
    return character


def give(table: Table, named: Named, level: Level, attribute: str = "") -> Rolled:
    """The World gives a wound, with no roll."""
    character, resolution = _patient(table, named), Resolution(table)
    require(table, Permission.WOUND)
    wounds.give(resolution.play, resolution.figure(character), level, attribute)
    return resolution.finish()


def remove(table: Table, named: Named, name: str = "") -> Rolled:
    """The World removes a wound. If it had erased others, the reply offers to undo it instead."""
    table.only(TITAS, "/wound", "Use /damage and /heal.")
    require(table, Permission.WOUND)
    character, resolution = lookup.find(table, named), Resolution(table)
    wound = wounds.take_away(resolution.play, resolution.figure(character), name, str(table.actor))
    if not wound.erased:
        return resolution.finish()

    def has_it(earlier: Character) -> bool:
        return isinstance(earlier.sheet, Sheet) and wound._replace(tried=()) in earlier.sheet.wounds

    return resolution.finish()._replace(undo_instead=undo.cause_of(table, character, has_it))


def treat(table: Table, named: Named, name: str = "", healer: Named = "", difficulty: int | None = None) -> Rolled:
    """Treat a wound, or else the worst. With a Difficulty of their own, the World can name any healer."""
    patient, resolution = _patient(table, named), Resolution(table)
    medic = lookup.alive(lookup.chosen(table, healer) if difficulty else lookup.own(table, healer))
    if difficulty:
        require(table, Permission.OVERRIDE)
    medic = lookup.brought_in(table, medic) if is_known(patient) else medic
    try:
        wounds.treat(resolution.play, resolution.actor(medic), resolution.figure(patient), name, difficulty)
    except wounds.CannotTreatWorst as why:
        instead = Treat(patient.id, str(why.instead), medic.id, difficulty)
        raise RefusalWithButton(str(why), f"Treat {why.instead} instead", instead) from None
    return resolution.finish()


def care(table: Table, named: Named) -> Rolled:
    """The World grants intensive care to someone who is dying."""
    resolution = Resolution(table)
    figure = resolution.figure(_dying(table, named))
    require(table, Permission.CARE)
    wounds.give_care(resolution.play, figure)
    return resolution.finish()


def die(table: Table, named: Named = "", sure: bool = False) -> Confirm | Confirmed:
    """Let a dying character die, after asking."""
    character = _dying(table, named)
    if not may_let_die(table, character):
        raise Refusal(f"Only the player of {character} can choose that.")
    if not sure:
        return Confirm(f"Let {character} die?", "Let them die", Die(character.id, sure=True))
    table.save(character.but(sheet=character.sheet.but(dead=True)))
    table.announce(f"{character} dies.")
    return Confirmed()


class Treat(Press, name="treat"):
    character: int
    wound: str = ""
    healer: int = 0
    difficulty: Annotated[int, Field(ge=1, le=1000)] | None = None

    def act(self, table: Table) -> object:
        if self.wound == "Fatal":
            _dying(table, self.character)
        return treat(table, self.character, self.wound, self.healer, self.difficulty)

    @property
    def moment(self) -> int:
        return while_dying(self.character) if self.wound == "Fatal" else 0


class GiveCare(Press, name="care"):
    character: int

    def act(self, table: Table) -> object:
        return care(table, self.character)

    @property
    def moment(self) -> int:
        return while_dying(self.character)


class Die(Press, name="die"):
    character: int
    sure: bool = False

    def act(self, table: Table) -> object:
        return die(table, self.character, self.sure)

    @property
    def moment(self) -> int:
        return while_dying(self.character)
