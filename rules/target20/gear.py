"""Carrying and using items. Whatever is carried works until it is stowed."""

from rules.buildtext import without
from rules.sheet import Item
from rules.target20.items import Weapon, stats_of
from rules.target20.sheet import Sheet

UNARMED = Weapon("Unarmed", "Aimed", "1d2")


def carried(sheet: Sheet) -> list[Item]:
    return sheet.body.gear


def weapons(sheet: Sheet) -> dict[str, Weapon]:
    held = [stats_of(item).weapon for item in carried(sheet)]
    return {weapon.name: weapon for weapon in (*held, UNARMED) if weapon}


def tidied(sheet: Sheet) -> Sheet:
    held, names = weapons(sheet), [item.name for item in carried(sheet)]
    wielded = sheet.wielded if sheet.wielded in held.keys() - {UNARMED.name} else next(iter(held))
    return sheet.but(wielded=wielded, stowed=tuple(name for name in sheet.stowed if name in names))


def give(sheet: Sheet, item: Item) -> Sheet:
    return tidied(sheet.but(build=(*sheet.build, item.pick)))


def take(sheet: Sheet, item: Item) -> Sheet:
    """The damage that an item has taken goes with it, so that its replacement is whole."""
    gone = stats_of(item).defenses
    return tidied(
        sheet.but(
            build=without(sheet.build, item.pick),
            shields_lost=max(0, sheet.shields_lost - gone["Shields"]),
            armour_lost=max(0, sheet.armour_lost - gone["Armour"]),
        )
    )


def equip(sheet: Sheet, item: Item) -> tuple[Sheet, str]:
    if stats_of(item).weapon:
        return sheet.but(wielded=item.name), "wields"
    if item.name in sheet.stowed:
        return sheet.but(stowed=tuple(name for name in sheet.stowed if name != item.name)), "puts on"
    return sheet.but(stowed=(*sheet.stowed, item.name)), "stows"
