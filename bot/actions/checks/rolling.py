"""The one path of every check, save and hazard: spell it out, roll it, and show it to its audience."""

from collections.abc import Sequence

from bot.actions.dice import secrets
from bot.actions.dice.secrets import KeptResult, SecretResult, Visibility
from bot.engine import lookup, whereabouts
from bot.engine.permissions import controls
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, sees_numbers
from rules import opposed
from rules.game import Question
from rules.play import Ask
from rules.text.cleaning import tidy

LONGEST_REASON = 100


def tidied(ask: Ask, visibility: Visibility) -> Ask:
    """A check as it was typed, with its reason tidied and marked if it is secret."""
    reason = tidy(ask.reason, "reason", LONGEST_REASON, optional=True)
    return ask.but(reason=reason, secret=visibility != "public", blind=visibility == "blind")


def can_harm(ask: Ask) -> bool:
    """Whether a failure leaves a mark on the sheet."""
    return bool(ask.resisting or ask.effect or ask.damage)


def spelt_out(table: Table, ask: Ask, characters: Sequence[Character]) -> Ask:
    """A check spelt out for others to roll. Only sheets that the actor may read help to spell it."""
    sheets = [each.sheet for each in characters if sees_numbers(table, each, table.user)]
    return table.game.spell_out(table.game.match_skill(ask, sheets)).but(called=True)


def about_to_roll(table: Table, character: Character, ask: Ask) -> Character:
    """Check that a character can roll. A public check or save brings an unseen NPC into play; a hazard does not."""
    lookup.surely(table, lookup.alive(character))
    return character if ask.secret or ask.resisting else lookup.brought_in(table, character)


def roll(resolution: Resolution, character: Character, ask: Ask) -> Question | None:
    """Roll for one character. A secret roll that someone else asked for leaves no mark of having played.

    Nor does it move them, so it is made in the scene where they are, if they are in one.
    """
    table, play = resolution.table, resolution.play
    if not (ask.secret and (ask.called or not controls(table, character))):
        return table.game.check(play, resolution.actor(character), ask)
    here, scene = play.situation, table.scene_in(whereabouts.channel_of(table, character) or 0)
    play.situation = here._replace(place=scene.place) if scene and not character.is_npc else here
    question = table.game.check(play, resolution.figure(character), ask)
    play.situation = here
    return question


def contest(resolution: Resolution, first: Character, ask: Ask, second: Character, opposing: Ask) -> None:
    """Roll both sides of an opposed check, and put the winner's name first."""
    steps = resolution.play.steps
    roll(resolution, first, ask)
    middle = len(steps)
    roll(resolution, second, opposing)
    steps.insert(0, opposed.verdict(str(first), steps[:middle], str(second), steps[middle:]))


def give_reason(resolution: Resolution, ask: Ask) -> None:
    """Add what the roll was for to its first line."""
    steps = resolution.play.steps
    if ask.reason and steps:
        steps[0] = steps[0]._replace(text=f"{steps[0].text.removesuffix('.')} ({ask.reason}).")


def show(resolution: Resolution, roller: Character, visibility: Visibility) -> Rolled | SecretResult:
    """Save and journal what was rolled, and answer whoever the visibility allows."""
    table = resolution.table
    if visibility == "public" and sees_numbers(table, roller, EVERYONE):
        return resolution.finish()
    resolution.save()
    if visibility == "public":  # a public reply would show the options, which are part of an NPC's working
        resolution.record(EVERYONE)
        return Rolled(resolution.seen_by_actor(), private=True)
    resolution.record(secrets.readers_of(table, visibility))
    return secrets.hide(table, visibility, KeptResult(steps=tuple(resolution.play.steps)), "a check")


def behind_the_screen(resolution: Resolution) -> Rolled:
    """Show the World what they rolled for others. No sheet changes, and nobody is told that anything happened."""
    table = resolution.table
    resolution.record([table.user])
    table.final("A blind roll changes nothing, and asking to take it back would give it away.")
    return Rolled(resolution.seen_by_actor(), private=True)
