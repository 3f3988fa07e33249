"""The World ending an effect or a condition."""

from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, require
from bot.engine.table import Table
from bot.engine.visibility import effect_readers, seen_effects
from rules.text.names import Names


def end_effect(table: Table, named: Named, name: str) -> None:
    require(table, Permission.OVERRIDE)
    character = lookup.find(table, named)
    effect = Names("effect", {each.name: each for each in seen_effects(table, character, table.user)}).find(name)
    remaining = tuple(each for each in character.sheet.effects if each != effect)
    table.save(character.but(sheet=character.sheet.but(effects=remaining)))
    table.record(f"{table.actor} ends {effect.name} on {character}.", effect_readers(table, character, effect))


class EndEffect(Press, name="end effect"):
    character: int
    effect: str

    def act(self, table: Table) -> None:
        end_effect(table, self.character, self.effect)
