"""Attacks, and the answers that carry an attack or a hazard on to its end."""

from bot.actions.combat.copies import made_to_roll
from bot.engine import lookup, waiting
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.resolution import Resolution, Rolled, rolled_for
from bot.engine.results import Spent
from bot.engine.state import Character, Exchange
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, seen_steps
from rules.core import Refusal
from rules.play import Aim, Step


def attack(table: Table, target: Named | tuple[int, ...], aim: Aim, named: Named = "", exchange: int = 0) -> Rolled:
    """Attack, which brings in any unseen NPC that is named. `exchange` is an id to store the attack under."""
    attacker = lookup.brought_in(table, lookup.alive(lookup.own(table, made_to_roll(table, named))))
    targets = [lookup.brought_in(table, lookup.alive(each)) for each in lookup.find_several(table, target)]
    if any(each.id == attacker.id for each in targets):
        raise Refusal(f"{attacker} cannot attack themselves. Choose another target.")
    resolution = Resolution(table)
    question = table.game.attack(
        resolution.play, resolution.actor(attacker), [resolution.figure(each) for each in targets], aim
    )
    return resolution.finish(question, attacker.id, targets[0].id, exchange)


def _still_waiting(table: Table, exchange: int, revision: int | None = None) -> Exchange:
    """An exchange whose question the actor may answer now."""
    found = table.entities.get(Exchange, exchange)
    if found is None or found.question is None or revision not in (None, found.revision):
        raise Spent("That has been answered already, or its combat or game session is over.")
    if _still_here(table, found.target).sheet.dead:
        raise Spent("Its target is dead, so there is nothing left to choose.")
    if not waiting.may_answer(table, found):
        asked = " or ".join(map(table.tag, sorted(waiting.answerers(table, found))))
        raise Refusal(f"That choice is for {asked}. The World can make it for them.")
    return found


def show_question(table: Table, exchange: int) -> Rolled:
    """A private copy of a question that waits, as its message may be far up the channel by now."""
    return rolled_for(table, _still_waiting(table, exchange), private=True)._replace(waiting=[table.user], veiled=False)


def answer(table: Table, exchange: int, revision: int, index: int) -> Rolled:
    """Make the choice that an attack or hazard waits for. The revision makes each question answerable once."""
    found = _still_waiting(table, exchange, revision)
    assert found.question
    if not 0 <= index < len(found.question.choices):
        raise Refusal("That is not one of the choices.")
    resolution, target = Resolution(table), _still_here(table, found.target)
    attacker = resolution.figure(_still_here(table, found.attacker)) if found.attacker else None
    choice = found.question.choices[index].value
    question = table.game.answer(
        resolution.play, found.question, choice, attacker, resolution.figure(lookup.alive(target))
    )
    chooses = f"{table.me} chooses {choice} for {target}."
    if table.user not in waiting.answerers(table, found):  # the message shows that the World settled it
        resolution.play.steps.insert(0, Step(chooses))
    elif not resolution.play.steps:
        table.announce(chooses)
    return resolution.continuing(found, question)._replace(replaces=True, spends=True)


def _still_here(table: Table, character: int) -> Character:
    found = table.entities.get(Character, character)
    if found is None:
        raise Spent("Someone in that attack is not here any more.")
    return found


def working(table: Table, exchange: int) -> Rolled:
    """What a public reply left out, for those who run the NPC."""
    found = table.entities.get(Exchange, exchange)
    if found is None:
        raise Spent("That game session is over. /journal still has the working, for those who may see it.")
    full = rolled_for(table, found, private=True)
    if full.steps == seen_steps(table, found.steps, EVERYONE):
        raise Refusal("The rest of the working would show the numbers of an NPC that is not open.")
    return full._replace(waiting=(), veiled=False)


class AnswerQuestion(Press, name="answer"):
    exchange: int
    revision: int
    choice: int

    def act(self, table: Table) -> object:
        return answer(table, self.exchange, self.revision, self.choice)

    @property
    def moment(self) -> int:
        return self.revision


class ShowWorking(Press, name="working"):
    exchange: int

    def act(self, table: Table) -> object:
        return working(table, self.exchange)


class ShowQuestion(Press, name="question"):
    exchange: int

    def act(self, table: Table) -> object:
        return show_question(table, self.exchange)
