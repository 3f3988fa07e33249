"""Carrying, wielding and wearing (rulings A4, A9 and B6)."""

from collections.abc import Sequence

from rules.core import Refusal
from rules.sheet import Item
from rules.text.buildtext import Pick, without
from rules.titas.catalogue import LOST
from rules.titas.items import stats_of
from rules.titas.sheet import Sheet


def carried(sheet: Sheet) -> list[Item]:
    return sheet.profile.gear


def tidied(sheet: Sheet, had: Sequence[Item]) -> Sheet:
    """The sheet after its gear has changed from `had`: what is gone is let go, and a first weapon or armour is used."""
    names = [item.name for item in carried(sheet)]
    weapons = [item for item in carried(sheet) if stats_of(item).weapon]
    armours = [item for item in carried(sheet) if stats_of(item).armour]
    gone = [item.name for item in had if item.name not in names]
    wielded, worn = ("" if name in gone else name for name in (sheet.wielded, sheet.worn))
    if weapons and not wielded and not any(weapon in had for weapon in weapons):
        wielded = weapons[0].name
    if armours and not worn and not any(armour in had for armour in armours):
        worn = armours[0].name
    return sheet.but(wielded=wielded, worn=worn, dropped=tuple(name for name in sheet.dropped if name in names))


def give(sheet: Sheet, item: Item, _giver: Sheet | None = None) -> Sheet:
    return tidied(sheet.but(build=(*sheet.build, item.pick)), carried(sheet))


def take(sheet: Sheet, item: Item) -> Sheet:
    if item.augment:
        raise Refusal(f"The {item.name} is built in, and cannot be taken or dropped.")
    # What was bought stays in the build, because its points stay spent.
    build = without(sheet.build, item.pick) if item.pick in sheet.build else (*sheet.build, Pick(LOST, item.name))
    return tidied(sheet.but(build=build), carried(sheet))


def equip(sheet: Sheet, item: Item) -> tuple[Sheet, str]:
    """Wield or pick up a weapon, or put armour on or take it off. Returns the verb too."""
    weapon, armour, _ = stats_of(item)
    if weapon:
        dropped = tuple(name for name in sheet.dropped if name != item.name)
        verb = "picks up" if item.name in sheet.dropped else "wields"
        return sheet.but(wielded=item.name, dropped=dropped, worn=item.name if armour else sheet.worn), verb
    if not armour:
        raise Refusal(f"The {item.name} is neither a weapon nor armour. It works while it is carried.")
    return (sheet.but(worn=""), "takes off") if sheet.worn == item.name else (sheet.but(worn=item.name), "puts on")
