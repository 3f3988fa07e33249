"""Checks, saves and hazards that are rolled at once, alone or against another character."""

from bot.actions.checks import calls, rolling
from bot.actions.combat.copies import made_to_roll
from bot.actions.dice.secrets import SecretResult, Visibility
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, controls, may, players_of, require_for
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.core import Refusal
from rules.play import Ask


def check(
    table: Table,
    ask: Ask,
    named: Named = "",
    visibility: Visibility = "public",
    against: Named = "",
    opposing: str = "",
) -> Rolled | SecretResult | None:
    """Roll for one of the player's characters or, blind and by the World, for anyone's."""
    if opposing and not against:
        raise Refusal("The opposing option is what another character rolls. Name them with against.")
    named, against = (made_to_roll(table, each, stays=False) for each in (named, against))
    blind_for_anyone = visibility == "blind" and may(table, Permission.CALL)
    character = lookup.chosen(table, named) if blind_for_anyone else lookup.own(table, named)
    ask, resolution = rolling.tidied(ask, visibility), Resolution(table)
    character = rolling.about_to_roll(table, character, ask)
    if not against:
        rolling.roll(resolution, character, ask)
    else:
        ask = rolling.spelt_out(table, ask.but(opposed=True), [character])
        opponent, answer = _other_side(table, character, ask, against, opposing)
        if not ask.secret and calls.must_press(table, opponent) and table.user not in players_of(table, opponent):
            calls.challenge(table, character, ask, opponent, answer)
            return None
        rolling.contest(resolution, character, ask, opponent, answer)
    rolling.give_reason(resolution, ask)
    if not controls(table, character):
        return rolling.behind_the_screen(resolution)
    return rolling.show(resolution, character, visibility)


def _other_side(table: Table, character: Character, ask: Ask, against: Named, opposing: str) -> tuple[Character, Ask]:
    """The opponent, and what they roll: the same unless it is named, in the same Difficulty and with no modifiers."""
    opponent = rolling.about_to_roll(table, lookup.find(table, against), ask)
    if opponent.id == character.id:
        raise Refusal(f"{character} cannot roll against themselves. Name someone else.")
    same = Ask(using=ask.using, skill=ask.skill, called=True)
    answer = rolling.spelt_out(table, Ask(using=opposing), [opponent]) if opposing else same
    return opponent, answer.but(
        difficulty=ask.difficulty, reason=ask.reason, secret=ask.secret, blind=ask.secret, opposed=True
    )


def face_danger(table: Table, ask: Ask, named: Named = "") -> Rolled | SecretResult:
    """Roll a save or resist a hazard, for one of the player's characters or, by the World, for anyone's."""
    character, resolution = lookup.chosen(table, made_to_roll(table, named, rolling.can_harm(ask))), Resolution(table)
    require_for(table, character, Permission.WOUND)
    character = rolling.about_to_roll(table, character, ask)
    question = rolling.roll(resolution, character, ask)
    if ask.resisting:
        return resolution.finish(question, target=character.id)
    return rolling.show(resolution, character, "public")


def best_check(table: Table, character: int, label: str) -> Rolled | SecretResult | None:
    """Roll from a sheet's button. An unseen NPC rolls in private, so that a slip of the thumb cannot name it."""
    own = lookup.own(table, character)
    ask = dict(table.game.best_checks(own.sheet)).get(label)
    if ask is None:
        raise Refusal("That sheet has changed since. Open it again with /sheet.")
    return check(table, ask, own.id, "public" if is_known(own) else "private")


class RollBestCheck(Press, name="best check"):
    character: int
    label: str

    def act(self, table: Table) -> object:
        return best_check(table, self.character, self.label)
