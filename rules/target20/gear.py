"""Carrying and using items. Whatever is carried works until it is stowed."""

from rules.core import Refusal
from rules.sheet import Item
from rules.target20.items import USES, Weapon, stats_of
from rules.target20.sheet import Sheet
from rules.text.buildtext import without
from rules.text.wording import counted

UNARMED = Weapon("Unarmed", "Aimed", "1d2")


def carried(sheet: Sheet) -> list[Item]:
    return sheet.body.gear


def weapons(sheet: Sheet) -> dict[str, Weapon]:
    """The weapons carried, and bare hands, by name."""
    held = [stats_of(item).weapon for item in carried(sheet)]
    return {weapon.name: weapon for weapon in (*held, UNARMED) if weapon}


def tidied(sheet: Sheet) -> Sheet:
    """The sheet with nothing wielded, stowed or damaged that it does not carry."""
    held, names = weapons(sheet), [item.name for item in carried(sheet)]
    wielded = sheet.wielded if sheet.wielded in held.keys() - {UNARMED.name} else next(iter(held))
    losses = tuple(loss for loss in sheet.losses if loss.item in (*names, ""))
    return sheet.but(wielded=wielded, stowed=tuple(name for name in sheet.stowed if name in names), losses=losses)


def give(sheet: Sheet, item: Item, giver: Sheet | None = None) -> Sheet:
    """Add an item. One that comes from a giver keeps its damage and its spent uses."""
    for defense, points in _damage_to(item, giver) if giver else ():
        sheet = sheet.with_loss(item.name, defense, points)
    return tidied(sheet.but(build=(*sheet.build, item.pick)))


def take(sheet: Sheet, item: Item) -> Sheet:
    """Remove an item, and its share of the damage and spent uses."""
    for defense, points in _damage_to(item, sheet):
        sheet = sheet.with_loss(item.name, defense, -points)
    return tidied(sheet.but(build=without(sheet.build, item.pick)))


def _damage_to(item: Item, sheet: Sheet) -> list[tuple[str, int]]:
    """What an item has lost of each Defense, and of its uses. Of two alike, this is the more worn."""
    whole = {**stats_of(item).defenses, USES: stats_of(item).uses}
    return [
        (loss.defense, min(loss.points, whole.get(loss.defense, 0))) for loss in sheet.losses if loss.item == item.name
    ]


def equip(sheet: Sheet, item: Item) -> tuple[Sheet, str]:
    """Wield a weapon, or stow or put on anything else. Returns the verb too."""
    if stats_of(item).weapon:
        return sheet.but(wielded=item.name), "wields"
    if item.name in sheet.stowed:
        return sheet.but(stowed=tuple(name for name in sheet.stowed if name != item.name)), "puts on"
    return sheet.but(stowed=(*sheet.stowed, item.name)), "stows"


def uses_left(sheet: Sheet, item: Item) -> int:
    """The uses left in all the items of this name together."""
    spent = sum(loss.points for loss in sheet.losses if (loss.item, loss.defense) == (item.name, USES))
    return sum(stats_of(each).uses for each in carried(sheet) if each.name == item.name) - spent


def use(sheet: Sheet, item: Item) -> tuple[Sheet, str]:
    """Spend one use, and say what is left. An item whose last use is spent is gone (ruling T14)."""
    uses = stats_of(item).uses
    if not uses:
        raise Refusal(f"The {item.name} never runs out, so there is nothing to count. /item take gets rid of it.")
    sheet = sheet.with_loss(item.name, USES, 1)
    left = uses_left(sheet, item)
    if dict(_damage_to(item, sheet))[USES] >= uses:
        sheet = take(sheet, item)
    return sheet, f"{counted(left, 'use')} left" if left > 0 else "that was its last use"
