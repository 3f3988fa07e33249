"""Target 20's saves, damage, healing and aid."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from bot.actions.checks import calls, checks
from bot.actions.dice.rolls import check_amount
from bot.actions.dice.secrets import SecretResult
from bot.engine import lookup, playing
from bot.engine.buttons import Press, while_dying
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may, require_for
from bot.engine.resolution import Resolution, Rolled
from bot.engine.results import Spent
from bot.engine.state import Character
from bot.engine.table import Table
from bot.engine.visibility import sees_numbers
from rules.core import Refusal
from rules.play import Ask
from rules.target20 import hitpoints, rolls
from rules.target20.game import TARGET_20


def save(table: Table, ask: Ask, named: str, party: bool) -> Rolled | SecretResult | None:
    """One character's save, or a call for it from those who are here."""
    table.only(TARGET_20, "/save", "Use /resist.")
    if ask.damage:
        check_amount(
            ask.damage, SaveReading(ask.using, named, party, ask.bonus, ask.effect, _fingerprint(table, named))
        )
    if not party:
        return checks.face_danger(table, ask, named)
    ask, announcement = rolls.for_the_party(Resolution(table).play, ask)
    calls.call(table, ask)
    if announcement:
        table.announce(announcement)
    return None


def damage(table: Table, amount: str, named: str, kind: hitpoints.DamageKind) -> Rolled:
    """Deal one roll of damage to each of some characters: the player's own, or anyone for the World."""
    table.only(TARGET_20, "/damage", "Use /wound give.")
    check_amount(amount, AmountReading(kind, named, _fingerprint(table, named)))
    resolution = Resolution(table)
    dealt = hitpoints.amount(resolution.play, amount)
    for character in lookup.find_several(table, named):
        require_for(table, lookup.alive(character), Permission.WOUND)
        hitpoints.damage(resolution.play, resolution.figure(character), dealt, kind)
    return resolution.finish()


def heal(table: Table, amount: str, named: str) -> Rolled:
    """Restore hitpoints. Anyone but a casualty may heal anyone: it is public, and the World can undo it."""
    table.only(TARGET_20, "/heal", "Use /wound treat.")
    character, resolution = lookup.alive(lookup.chosen(table, named)), Resolution(table)
    _require_able(table, playing.default_of(table, table.me), "heal anyone")
    check_amount(amount, AmountReading("heal", named, _fingerprint(table, named)))
    healed = hitpoints.amount(resolution.play, amount)
    hitpoints.heal(resolution.play, resolution.figure(character), healed, f"is healed by {table.me}")
    return resolution.finish()


def aid(table: Table, named: Named) -> Rolled:
    """Stabilise a casualty, with no roll."""
    table.only(TARGET_20, "Aid", "Use /wound treat.")
    character, resolution = lookup.alive(lookup.find(table, named)), Resolution(table)
    _require_able(table, None if may(table, Permission.WOUND) else lookup.own(table), "give aid")
    resolution.play.say(f"{table.actor} gives aid.")
    hitpoints.aid(resolution.play, resolution.figure(character))
    return resolution.finish()


def _fingerprint(table: Table, named: str) -> int:
    """A short number that changes when any of these characters does, so that a second tap does not harm them twice."""
    with suppress(Refusal):
        characters = lookup.find_several(table, named) if named else [lookup.chosen(table, named)]
        return sum(each.revision for each in characters if sees_numbers(table, each, table.user)) % 999_983
    return 0


def _require_unchanged(table: Table, named: str, state: int) -> None:
    if _fingerprint(table, named) != state:
        raise Spent("That has been rolled, or the character has changed since. Use the command again.")


def _require_able(table: Table, helper: Character | None, deed: str) -> None:
    """Refuse a player whose character is a casualty. The World needs no character."""
    if helper and not may(table, Permission.WOUND) and not table.game.takes_turns(helper.sheet):
        raise Refusal(f"{helper} is in no state to {deed}. Someone else must.")


class AmountReading(Press, name="amount"):
    """Runs /damage or /heal again with one likely reading of its dice."""

    kind: Literal[hitpoints.DamageKind, "heal"]
    characters: str = ""
    state: int = 0
    dice: str = ""

    def act(self, table: Table) -> object:
        _require_unchanged(table, self.characters, self.state)
        if self.kind == "heal":
            return heal(table, self.dice, self.characters)
        return damage(table, self.dice, self.characters, self.kind)


class SaveReading(Press, name="save for"):
    """Runs /save again with one likely reading of its damage."""

    against: str
    character: str = ""
    party: bool = False
    bonus: Annotated[int, Field(ge=-99, le=99)] = 0
    effect: str = ""
    state: int = 0
    dice: str = ""

    def act(self, table: Table) -> object:
        _require_unchanged(table, self.character, self.state)
        ask = Ask(using=self.against, bonus=self.bonus, effect=self.effect, damage=self.dice)
        return save(table, ask, self.character, self.party)


class Aid(Press, name="aid"):
    character: int

    def act(self, table: Table) -> object:
        if not (casualty := lookup.find(table, self.character)).sheet.dying:
            raise Spent(f"{casualty} is not an unstabilised casualty, and needs no aid.")
        return aid(table, self.character)

    @property
    def moment(self) -> int:
        return while_dying(self.character)
