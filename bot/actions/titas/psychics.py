"""Psychic actions. Mind Blast and Mind Crush are public; the rest are for the psychic and the World (ruling P6)."""

from bot.actions.dice.secrets import SecretResult
from bot.actions.whispers import notes
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.notes import leave_note
from bot.engine.permissions import controllers, players_of
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character, Note
from bot.engine.table import Table
from bot.engine.visibility import is_known, secret_keepers, with_the_world
from rules.core import Refusal
from rules.text.cleaning import tidy
from rules.titas import psychics
from rules.titas.catalogue import PSYCHIC_ACTIONS, PsychicAction
from rules.titas.game import TITAS
from rules.titas.sheet import Sheet

WHAT_EACH_DOES = {name: action.text for name, action in PSYCHIC_ACTIONS.items()}


def open_to(character: Character) -> list[str]:
    """The psychic actions that a character has the Potential for."""
    potential = character.sheet.profile.potential if isinstance(character.sheet, Sheet) else 0
    return [name for name, action in PSYCHIC_ACTIONS.items() if action.value <= potential]


def perform(
    table: Table, name: str, target: Named, text: str, named: Named, willing: bool, distance: int | None
) -> Rolled | SecretResult:
    """Roll a psychic action, and tell or ask the player of the mind that it reaches."""
    table.only(TITAS, "/psychic", "Mental force is a /check using Will.")
    action, psychic = psychics.ACTIONS.find(name), lookup.alive(lookup.own(table, named))
    text = tidy(text, "text", notes.LONGEST_MESSAGE, optional=True)
    psychics.check_options(action, bool(target), text, willing)
    mind = lookup.alive(lookup.find(table, target)) if action.aimed else psychic
    if action.aimed and mind.id == psychic.id:
        raise Refusal(f"{action.name} is aimed at someone else.")
    if target and not action.aimed and lookup.find(table, target).id != psychic.id:
        raise Refusal(f"{action.name} is not aimed at anyone else. Leave the target out.")
    if action.harm:
        psychic, mind = lookup.brought_in(table, psychic), lookup.brought_in(table, mind)
    resolution = Resolution(table)
    actor = resolution.actor(psychic)
    psychics.allow(actor, action, distance)
    if willing:
        reached = psychics.offer_message(resolution.play, actor, resolution.figure(mind))
    else:
        reached = psychics.perform(resolution.play, actor, action, resolution.figure(mind))
    if action.harm:
        return resolution.finish(reached.question, psychic.id, mind.id)
    resolution.save()
    resolution.record(with_the_world(table, table.user))
    note = _note(table, action, psychic, mind, text, reached.amount, willing) if reached.mind else None
    if note and not note.dominated:
        table.final("What a psychic sends may have been read.")
    if note and note.wants_answer:
        resolution.play.say("The question has been put privately. You will be pinged when it is answered.")
    return SecretResult(steps=resolution.seen_by_actor(), notice=note)


def _note(
    table: Table, action: PsychicAction, psychic: Character, mind: Character, text: str, amount: int, willing: bool
) -> Note | None:
    """What the player of the mind that was reached is told, or asked. For Sense, that is the World."""
    who = str(psychic) if is_known(psychic) else "An unknown mind"
    readers = _told_of(table, action, mind) - {table.user}
    if not readers:
        return None
    contact = psychics.contact(action, who, str(mind), amount, willing)
    return leave_note(
        table,
        readers,
        contact.heading,
        text=text,
        wants_answer=contact.wants_answer,
        wants_consent=willing,
        dominated=mind.id if contact.dominates else 0,
    )


def _told_of(table: Table, action: PsychicAction, mind: Character) -> set[int]:
    if action.name == "Sense":
        return set(secret_keepers(table))
    if not action.aimed:
        return set()
    return players_of(table, mind)


def break_free(table: Table, named: Named) -> SecretResult:
    """A dominated character resists a command. The psychic's player is told how it went."""
    table.only(TITAS, "Break Free", "The World ends a condition from the character's /sheet.")
    character, resolution = lookup.alive(lookup.own(table, named)), Resolution(table)
    figure = resolution.actor(character)
    psychic = table.entities.get(Character, psychics.domination(figure, table.scene.clock).by)
    psychics.break_free(
        resolution.play, figure, resolution.figure(psychic) if psychic and not psychic.sheet.dead else None
    )
    told = controllers(table, psychic) - {table.user} if psychic else set()
    resolution.save()
    resolution.record(with_the_world(table, table.user, *told))
    heading = f"{character} refuses a command."
    note = leave_note(table, told, heading, steps=tuple(resolution.play.steps)) if told else None
    return SecretResult(steps=resolution.seen_by_actor(), notice=note)


class BreakFree(Press, name="break free"):
    character: int

    def act(self, table: Table) -> object:
        return break_free(table, self.character)
