"""Resisting a hazard, such as a fall or a poison."""

from bot.actions.checks import checks
from bot.actions.dice.secrets import SecretResult
from bot.engine.lookup import Named
from bot.engine.resolution import Rolled
from bot.engine.table import Table
from rules.play import Ask
from rules.titas.game import TITAS


def resist(table: Table, ask: Ask, named: Named = "") -> Rolled | SecretResult:
    table.only(TITAS, "/resist", "Use /save.")
    return checks.face_danger(table, ask.but(resisting=True), named)
