"""What the World does to a TITAS sheet: awards, rebuilds and unfamiliarities (rulings B7 and C6)."""

from bot.engine import lookup
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, require
from bot.engine.table import Table
from bot.engine.visibility import change_readers
from rules.core import Refusal
from rules.game import Plan
from rules.text.cleaning import tidy
from rules.text.wording import counted
from rules.titas import builds, checks
from rules.titas.game import TITAS
from rules.titas.points import CHARACTER, purses
from rules.titas.sheet import Sheet, Unfamiliarity


def award(table: Table, named: Named, points: int) -> None:
    """Give a character Character Points to spend or, with a negative number, take some back."""
    table.only(TITAS, "/character award", "A new level is an edit, with /character edit.")
    require(table, Permission.AWARD)
    character = lookup.find(table, named)
    assert isinstance(character.sheet, Sheet)
    if not points:
        raise Refusal("Give the points to award, or a negative number to take some back.")
    sheet = table.save(character.but(sheet=builds.award(character.sheet, points))).sheet
    amount = counted(abs(points), "Character Point")
    text = f"{table.actor} awards {character} {amount}, to spend in /character edit."
    if points < 0:
        text = f"{table.actor} takes back {amount} from {character}."
        if (over := -purses(Plan(sheet.kind, sheet.build, table.settings))[CHARACTER].left) > 0:
            text += f" They have spent {over} too many, and can now give that up in /character edit."
            table.save(character.but(sheet=sheet.but(played=False)))
    table.record(text, change_readers(table, character))


def reopen(table: Table, named: Named) -> None:
    """Let a character who has played be rebuilt, until their next roll."""
    table.only(TITAS, "/character reopen", "Anything can be changed with /character edit.")
    require(table, Permission.AWARD)
    character = lookup.find(table, named)
    table.save(character.but(sheet=character.sheet.but(played=False)))
    table.announce(f"{table.actor} reopens {character} for a rebuild, until their next roll in a game session.")


def unfamiliar(table: Table, named: Named, topic: str, penalty: int, of_place: bool) -> None:
    """Set a character's penalty for an unfamiliar topic. A penalty of 0 ends it."""
    table.only(TITAS, "/character unfamiliar", "Give a roll a negative bonus instead.")
    require(table, Permission.OVERRIDE)
    character, strange = lookup.find(table, named), Unfamiliarity(tidy(topic, "topic"), penalty, of_place)
    assert isinstance(character.sheet, Sheet)
    table.save(character.but(sheet=checks.set_unfamiliar(character.sheet, strange)))
    state = f"is unfamiliar with {strange.topic}: −{penalty}" if penalty else f"has studied {strange.topic}"
    table.record(f"{character} {state}.", change_readers(table, character))
