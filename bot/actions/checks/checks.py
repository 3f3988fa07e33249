"""Checks and saves that a player makes unasked."""

from bot.actions.dice import secrets
from bot.actions.dice.secrets import Kept, Secret, Visibility
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, is_known, seen_steps, sees_numbers
from rules.core import Refusal
from rules.play import Ask


def check(table: Table, ask: Ask, named: Named = "", visibility: Visibility = "public") -> Rolled | Secret:
    return make(table, ask, lookup.own(table, named), visibility)


def make(table: Table, ask: Ask, character: Character, visibility: Visibility) -> Rolled | Secret:
    resolution = Resolution(table)
    character = lookup.brought_in(table, character) if visibility == "public" else character
    table.game.check(resolution.play, resolution.actor(lookup.alive(character)), ask)
    if visibility == "public" and sees_numbers(table, character, EVERYONE):
        return resolution.finish()
    resolution.save()
    if visibility == "public":  # a public reply would show the options, which are part of the working
        resolution.record(EVERYONE)
        return Rolled(seen_steps(table, resolution.play.steps, table.user), private=True)
    resolution.record(secrets.readers_of(table, visibility))
    return secrets.hide(table, visibility, Kept(steps=tuple(resolution.play.steps)), "a check")


def best_check(table: Table, character: int, label: str) -> Rolled | Secret:
    """From a sheet's button, which must not name an unseen NPC by a slip of the thumb."""
    own = lookup.own(table, character)
    ask = dict(table.game.best_checks(own.sheet)).get(label)
    if ask is None:
        raise Refusal("That sheet has changed since. Open it again with /sheet.")
    return make(table, ask, own, "public" if is_known(own) else "private")


class RollBestCheck(Press, name="best check"):
    character: int
    label: str

    def act(self, table: Table) -> object:
        return best_check(table, self.character, self.label)
