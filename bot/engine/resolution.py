"""Puts characters through a rule, saves what it did to them, and shows each viewer only what they may see."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from bot.engine import lookup, whereabouts
from bot.engine.state import Character, Combat, Exchange
from bot.engine.table import Table
from bot.engine.tags import OWN_MARK
from bot.engine.visibility import (
    EVERYONE,
    is_known,
    knows_of,
    numbers_readers,
    seen_steps,
    seen_working,
    sees_numbers,
    sees_numbers_of,
)
from bot.engine.waiting import to_ask
from bot.store.entities import new_id
from bot.store.readers import Readers
from rules.core import Dice
from rules.game import Question, Remedy
from rules.play import Figure, Play, Step

_TOLD_ROLL = re.compile(rf"{OWN_MARK}\(Rolled (?P<roll>[^·;]+)(?: · \d+%(?P<degree> · degree \d+)?)?;.*\)$")


class Rolled(NamedTuple):
    """What a roll came to, as one audience may see it."""

    steps: list[Step]
    private: bool = False
    exchange: Exchange | None = None  # with its question as this audience may see it
    waiting: Collection[int] = ()  # for whose answer
    veiled: bool = False  # some working is left out
    remedies: tuple[tuple[Character, Remedy], ...] = ()
    replaces: bool = False  # the message whose button was pressed
    turn: int = 0  # the combat's step, if this finishes an attack by whoever is up
    undo_instead: int = 0  # an entry whose undoing would mend more than this did
    spends: bool = False  # the private prompt that was pressed
    on_card: bool = False  # the table's part of a private reply is on a live card already


class Resolution:
    """One use of the rules: hand characters to a rule as figures, then `finish`, or `save` and `record`."""

    def __init__(self, table: Table, dice: Dice | None = None) -> None:
        self.table, self.play = table, Play(dice or table, table.situation)
        self._figures: dict[int, tuple[Character, Figure[Any]]] = {}
        self._actors: list[Character] = []

    def figure(self, character: Character) -> Figure[Any]:
        """The character as a rule sees it: the same figure each time, so that its changes add up."""
        if character.id not in self._figures:
            self._figures[character.id] = character, Figure(character.id, str(character), character.sheet, self._fight)
        return self._figures[character.id][1]

    def actor(self, character: Character) -> Figure[Any]:
        """The figure of whoever acts. Rolling in a game session is what it means to have played (ruling B7)."""
        figure = self.figure(lookup.surely(self.table, character))
        self._actors.append(character)
        if self.table.session.cast and not figure.sheet.played:
            figure.sheet = figure.sheet.but(played=True)
        return figure

    def everyone(self) -> Iterator[Figure[Any]]:
        """Every character of the campaign. None is loaded until the first is asked for."""
        yield from map(self.figure, self.table.entities.all(Character))

    def _fight(self, character: int) -> int:
        """The fight of the character's combat or, if they are in none, the scene's moment."""
        combats = self.table.entities.all(Combat)
        fights = (combat.fight for combat in combats if character in combat.ids)
        return next(fights, self.table.scene.moment)

    def save(self) -> list[Character]:
        """Save every character that has changed, and return those whose sheets did."""
        changed = []
        for character, figure in self._figures.values():
            if figure.sheet != character.sheet:
                changed.append(self.table.save(character.but(sheet=figure.sheet)))
            elif character != self.table.entities.get(Character, character.id):  # it has been revealed by acting
                self.table.save(character)
        return changed

    def record(self, readers: Readers) -> None:
        """Journal each step for these readers, and its working for those who may see everyone's numbers in it."""
        if self._rolled_only_for_the_unseen():
            self.table.undo.has_dice = False  # asking for approval to undo those dice would give them away
        if readers is EVERYONE and all(is_known(each) for each, _ in self._figures.values()):
            whereabouts.put_here(self.table, self._actors)
            self._note_first_turn()
        for step in self.play.steps:
            entitled = numbers_readers(self.table, *self._about(step))
            is_unseen_alone = len(step.about) == 1 and not is_known(self._about(step)[0])
            if entitled is EVERYONE or is_unseen_alone:  # whoever may read of them may read their numbers
                self.table.record(told(step), readers)
                continue
            self.table.record(told(seen_working(self.table, step, EVERYONE)), readers)
            if step.check or step.detail:
                self.table.record(told(step._replace(text="")), entitled.intersection(readers or entitled))

    def seen_by_actor(self) -> list[Step]:
        """The steps so far, as the actor may see them."""
        return seen_steps(self.table, self.play.steps, self.table.user)

    def _note_first_turn(self) -> None:
        """Note that whoever goes first in a combat has acted, so that a faster newcomer does not take their turn."""
        combat = self.table.combat if self._actors else None
        if combat and not combat.is_under_way and any(each.id == combat.turn for each in self._actors):
            self.table.save(combat.but(acted=True))

    def _rolled_only_for_the_unseen(self) -> bool:
        """Whether every step with any working involves an unseen NPC."""
        worked_out = [step for step in self.play.steps if step.about]
        return bool(worked_out) and not any(all(map(is_known, self._about(step))) for step in worked_out)

    def _about(self, step: Step) -> list[Character]:
        return [self._figures[each][0] for each in step.about]

    def finish(self, question: Question | None = None, attacker: int = 0, target: int = 0, exchange: int = 0) -> Rolled:
        """Save, journal, and show the table; or only the actor, if someone in it is unseen.

        `exchange` is an id to store it under whatever comes of it, so that a button can tell that it has been used.
        """
        begun = Exchange(id=exchange, caller=self.table.user, steps=(), attacker=attacker, target=target)
        return self.continuing(begun.but(channel=self.table.seat.channel), question)

    def continuing(self, exchange: Exchange, question: Question | None) -> Rolled:
        """`finish`, for the steps that follow an answer. An exchange and its answers are undone as one thing."""
        table, changed = self.table, self.save()
        self.record(EVERYONE)
        exchange = exchange.but(steps=(*exchange.steps, *self.play.steps), question=question)
        involved = [character for character, _ in self._figures.values()]
        has_secret_working = any(is_known(each) and not sees_numbers(table, each, EVERYONE) for each in involved)
        if exchange.id or question or has_secret_working:
            exchange = table.save(exchange.but(id=exchange.id or new_id()))
            table.undo.group = exchange.id
        rolled = rolled_for(table, exchange, private=not all(map(is_known, involved)))
        return rolled._replace(remedies=self._remedies(changed), turn=self._turn_finished_by(exchange))

    def _remedies(self, characters: list[Character]) -> tuple[tuple[Character, Remedy], ...]:
        """What can be done for any of them who is dying."""
        situation, offered = self.play.situation, self.table.game.remedies
        known = [each for each in characters if knows_of(each, self.table.user)]
        return tuple((each, remedy) for each in known for remedy in offered(each.sheet, situation))

    def _turn_finished_by(self, exchange: Exchange) -> int:
        """The combat's step, if this is a finished attack by whoever is up."""
        if exchange.question or not exchange.attacker:
            return 0
        combat = self.table.combat
        return combat.step if combat and combat.turn == exchange.attacker else 0


def rolled_for(table: Table, exchange: Exchange, private: bool) -> Rolled:
    """An exchange as the table may see it or, if it is private, as the actor may."""
    viewer, question = table.user if private else EVERYONE, exchange.question
    steps = seen_steps(table, exchange.steps, viewer)
    waiting: Collection[int] = ()
    if question:
        waiting = to_ask(table, exchange)
        if not sees_numbers_of(table, exchange.target, viewer):  # the chances are those of the target's own roll
            question = question.but(choices=tuple(choice._replace(chance=None) for choice in question.choices))
    veiled = steps != list(exchange.steps)
    return Rolled(steps, private, exchange.but(steps=(), question=question) if exchange.id else None, waiting, veiled)


def told(step: Step) -> str:
    """A step as one line of the journal."""
    check = step.check
    parts = [f"Rolled {check.roll} {check.against}", *check.sums] if check else []
    if step.detail:
        parts.append(step.detail)
    return f"{step.text} {OWN_MARK if check else ''}({'; '.join(parts)})".lstrip() if parts else step.text


def briefly(lines: Iterable[str]) -> list[str]:
    """Journal lines with each roll cut to its die and what it was against. The journal keeps the sums."""
    kept: list[str] = []
    for line in lines:
        if found := _TOLD_ROLL.search(line):
            roll = f"🎲 {found['roll']}{found['degree'] or ''}"
            if kept and kept[-1].endswith(roll) and not any(map(str.isalpha, line[: found.start()])):
                continue  # only the working of the line before, for those who may see it
            line = line[: found.start()] + roll
        kept.append(line)
    return kept
