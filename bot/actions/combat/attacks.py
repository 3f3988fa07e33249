"""Attacks, and the answers that carry an attack or a hazard on to its end."""

from typing import NamedTuple

from bot.engine import cards, lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import controls, is_the_world
from bot.engine.resolution import Resolution, Rolled, rolled_for
from bot.engine.state import Character, Combat, Exchange
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, is_known, seen_steps
from bot.engine.waiting import answerers
from rules.core import Refusal
from rules.play import Aim


class Targets(NamedTuple):
    attacker: Character
    targets: list[Character]


def attack(table: Table, target: Named, aim: Aim, named: Named = "") -> Rolled:
    attacker = lookup.brought_in(table, lookup.alive(lookup.own(table, named)))
    targets = [lookup.brought_in(table, lookup.alive(each)) for each in lookup.find_several(table, target)]
    if any(each.id == attacker.id for each in targets):
        raise Refusal(f"{attacker} cannot attack themselves. Choose another target.")
    resolution = Resolution(table)
    question = table.game.attack(
        resolution.play, resolution.actor(attacker), [resolution.figure(each) for each in targets], aim
    )
    return resolution.finish(question, attacker.id, targets[0].id)


def choose_target(table: Table) -> Targets | Rolled:
    """The tracker's Attack button. The other side is offered first, and a lone enemy is attacked at once."""
    combat = table.entities.get(Combat, table.seat.channel)
    if combat is None:
        raise Refusal("That combat is over. /attack works without one.")
    attacker = lookup.alive(_at_the_tracker(table, combat))
    others = [each for each in cards.combatants(table, combat) if each.id != attacker.id]
    targets = [each for each in others if is_known(each) and not each.sheet.dead]
    if not targets:
        raise Refusal("There is nobody to attack. The World adds combatants with /combat add.")
    enemies = [each for each in targets if each.is_npc != attacker.is_npc]
    if len(enemies) == 1 and is_known(attacker):
        return attack(table, enemies[0].id, Aim(), attacker.id)
    return Targets(attacker, enemies + [each for each in targets if each.is_npc == attacker.is_npc])


def _at_the_tracker(table: Table, combat: Combat) -> Character:
    """Whoever is up, for their player. Anyone else acts out of turn, with their own character."""
    up = table.entities.get(Character, combat.turn)
    if up and controls(table, up):
        return up
    if is_the_world(table):
        raise Refusal("None of your NPCs is up. To act out of turn, use /attack and name the character.")
    return lookup.surely(table, lookup.own(table))


def answer(table: Table, exchange: int, revision: int, index: int) -> Rolled:
    """The revision makes each question answerable once."""
    found = table.entities.get(Exchange, exchange)
    if found is None or found.question is None or found.revision != revision:
        raise Refusal("That has been answered already, or its game session is over.")
    if table.me.id not in (asked := answerers(table, found)):
        raise Refusal(f"That choice is for {' or '.join(map(table.tag, sorted(asked)))}.")
    if not 0 <= index < len(found.question.choices):
        raise Refusal("That is not one of the choices.")
    resolution, target = Resolution(table), _still_here(table, found.target)
    attacker = resolution.figure(_still_here(table, found.attacker)) if found.attacker else None
    choice = found.question.choices[index].value
    question = table.game.answer(
        resolution.play, found.question, choice, attacker, resolution.figure(lookup.alive(target))
    )
    if not resolution.play.steps:
        table.whisper(f"{table.me} chooses {choice}.")
    return resolution.continuing(found, question)._replace(replaces=True)


def _still_here(table: Table, character: int) -> Character:
    found = table.entities.get(Character, character)
    if found is None:
        raise Refusal("Someone in that attack is not here any more.")
    return found


def working(table: Table, exchange: int) -> Rolled:
    """What a public reply left out, for those who run the NPC."""
    found = table.entities.get(Exchange, exchange)
    if found is None:
        raise Refusal("That game session is over. /journal still has the working, for those who may see it.")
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


class ChooseTarget(Press, name="choose target"):
    def act(self, table: Table) -> object:
        return choose_target(table)


class AttackTarget(Press, name="attack", menu="target"):
    attacker: int
    row: int  # only so that each menu has its own id
    target: int = 0

    def act(self, table: Table) -> object:
        return attack(table, self.target, Aim(), self.attacker)
