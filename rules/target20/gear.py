"""Carrying and using items. Whatever is carried works until it is stowed."""

from rules.sheet import Item
from rules.target20.items import Weapon, stats_of
from rules.target20.sheet import Sheet
from rules.text.buildtext import without

UNARMED = Weapon("Unarmed", "Aimed", "1d2")


def carried(sheet: Sheet) -> list[Item]:
    return sheet.body.gear


def weapons(sheet: Sheet) -> dict[str, Weapon]:
    held = [stats_of(item).weapon for item in carried(sheet)]
    return {weapon.name: weapon for weapon in (*held, UNARMED) if weapon}


def tidied(sheet: Sheet) -> Sheet:
    held, names = weapons(sheet), [item.name for item in carried(sheet)]
    wielded = sheet.wielded if sheet.wielded in held.keys() - {UNARMED.name} else next(iter(held))
    losses = tuple(loss for loss in sheet.losses if loss.item in (*names, ""))
    return sheet.but(wielded=wielded, stowed=tuple(name for name in sheet.stowed if name in names), losses=losses)


def give(sheet: Sheet, item: Item, giver: Sheet | None = None) -> Sheet:
    for defense, points in _damage_to(item, giver) if giver else ():
        sheet = sheet.with_loss(item.name, defense, points)
    return tidied(sheet.but(build=(*sheet.build, item.pick)))


def take(sheet: Sheet, item: Item) -> Sheet:
    for defense, points in _damage_to(item, sheet):
        sheet = sheet.with_loss(item.name, defense, -points)
    return tidied(sheet.but(build=without(sheet.build, item.pick)))


def _damage_to(item: Item, sheet: Sheet) -> list[tuple[str, int]]:
    """Of two alike, this is the more damaged."""
    whole = stats_of(item).defenses
    return [(loss.defense, min(loss.points, whole[loss.defense])) for loss in sheet.losses if loss.item == item.name]


def equip(sheet: Sheet, item: Item) -> tuple[Sheet, str]:
    if stats_of(item).weapon:
        return sheet.but(wielded=item.name), "wields"
    if item.name in sheet.stowed:
        return sheet.but(stowed=tuple(name for name in sheet.stowed if name != item.name)), "puts on"
    return sheet.but(stowed=(*sheet.stowed, item.name)), "stows"
