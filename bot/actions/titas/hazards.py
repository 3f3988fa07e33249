"""Resisting a hazard, such as a fall or a poison."""

from bot.engine import lookup
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, require_for
from bot.engine.resolution import Resolution, Rolled
from bot.engine.table import Table
from rules.titas import harm, items
from rules.titas.game import TITAS


def resist(
    table: Table, using: str, difficulty: int, wound: str, attribute: str, damage: str, alien: bool, named: Named
) -> Rolled:
    table.only(TITAS, "/resist", "Use /save.")
    character = lookup.alive(lookup.chosen(table, named))
    require_for(table, character, Permission.WOUND)
    attribute = items.ATTRIBUTE_NAMES.find(attribute) if attribute else ""
    danger, resolution = (
        harm.hazard(items.USINGS.find(using), difficulty, wound, attribute, damage, alien),
        Resolution(table),
    )
    return resolution.finish(
        harm.proceed(resolution.play, danger, None, resolution.actor(character)), target=character.id
    )
