"""TITAS wounds outside an attack: giving, removing, treating, intensive care and death."""

from bot.actions import finding
from bot.actions.bouts import Bout, Rolled
from bot.actions.finding import Named
from bot.actions.permissions import Deed
from bot.actions.results import Confirm, Confirmed
from bot.actions.table import Table
from bot.state import Character
from rules.core import Refusal
from rules.titas import items, wounds
from rules.titas.catalogue import Level
from rules.titas.game import TITAS


def _patient(table: Table, named: Named) -> Character:
    table.only(TITAS, "/wound", "Use /damage and /heal.")
    return finding.alive(finding.chosen(table, named))


def _dying(table: Table, named: Named) -> Character:
    character = _patient(table, named)
    if not character.sheet.dying:
        raise Refusal(f"{character} is not dying.")
    return character


def give(table: Table, named: Named, level: Level, attribute: str = "") -> Rolled:
    character, bout = _patient(table, named), Bout(table)
    table.require(Deed.WOUND)
    if wounds.lowers_an_attribute(level) and not attribute:
        raise Refusal(f"A {level} Wound needs an attribute: Sinew, Legerity, Reason or Spirit.")
    wounds.inflict(bout.play, bout.figure(character), level, items.ATTRIBUTE_NAMES.find(attribute) if attribute else "")
    return bout.finish()


def remove(table: Table, named: Named, name: str = "") -> Rolled:
    """Taking a Fatal Wound from the dead brings them back, for when the World overrules a death."""
    table.only(TITAS, "/wound", "Use /damage and /heal.")
    table.require(Deed.WOUND)
    bout = Bout(table)
    figure = bout.figure(finding.find(table, named))
    wound = wounds.find(figure, name)[0]
    revived = figure.sheet.dead and wound.level == "Fatal"
    figure.sheet = wounds.remove(figure.sheet, wound).but(dead=figure.sheet.dead and not revived)
    bout.play.say(f"{table.actor} removes a wound from {figure}: {wound}.{' They live.' if revived else ''}")
    return bout.finish()


def treat(table: Table, named: Named, name: str = "", healer: Named = "", difficulty: int | None = None) -> Rolled:
    patient, bout = _patient(table, named), Bout(table)
    medic = finding.alive(finding.chosen(table, healer) if difficulty else finding.own(table, healer))
    if difficulty:
        table.require(Deed.OVERRIDE)
    medic = finding.brought_in(table, medic) if not patient.unseen else medic
    wounds.treat(bout.play, bout.actor(medic), bout.figure(patient), name, difficulty)
    return bout.finish()


def care(table: Table, named: Named) -> Rolled:
    bout = Bout(table)
    figure = bout.figure(_dying(table, named))
    table.require(Deed.WOUND)
    figure.sheet = wounds.remove(figure.sheet, wounds.find(figure, "Fatal")[0])
    bout.play.say(f"{figure} is in intensive care, and will live.")
    return bout.finish()


def die(table: Table, named: Named = "", sure: bool = False) -> Confirm | Confirmed:
    """The player's choice. Only for one who is not here does the World make it."""
    character = _dying(table, named)
    present = {player.id for player in table.present}
    if not finding.controls(table, character) and not (table.is_world and present.isdisjoint(character.holders)):
        raise Refusal(f"Only the player of {character} can choose that.")
    if not sure:
        return Confirm(f"Let {character} die?", "Let them die", ("die", character.id, 1))
    table.save(character.but(sheet=character.sheet.but(dead=True)))
    table.record(f"{character} dies.")
    return Confirmed()
