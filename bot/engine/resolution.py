"""Puts characters through a rule, saves what it did to them, and shows each viewer only what they may see."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from bot.engine import lookup, whereabouts
from bot.engine.permissions import controllers
from bot.engine.state import Character, Combat, Exchange
from bot.engine.table import Table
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
from bot.store.entities import new_id
from bot.store.readers import Readers
from rules.core import Dice
from rules.game import Question, Remedy
from rules.play import Figure, Play, Step


class Rolled(NamedTuple):
    steps: list[Step]
    private: bool = False
    exchange: Exchange | None = None  # with its question as this audience may see it
    waiting: Collection[int] = ()  # for whose answer
    veiled: bool = False  # some working is left out
    remedies: tuple[tuple[Character, Remedy], ...] = ()
    replaces: bool = False  # the message whose button was pressed
    turn: int = 0  # the combat's step, if this finishes an attack by whoever is up


class Resolution:
    def __init__(self, table: Table, dice: Dice | None = None) -> None:
        self.table, self.play = table, Play(dice or table, table.situation)
        self._figures: dict[int, tuple[Character, Figure[Any]]] = {}
        self._actors: list[Character] = []

    def figure(self, character: Character) -> Figure[Any]:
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
        combats = self.table.entities.all(Combat)
        fights = (combat.fight for combat in combats if any(each.id == character for each in combat.order))
        return next(fights, self.table.scene.moment)

    def save(self) -> list[Character]:
        """Returns those whose sheets changed."""
        changed = []
        for character, figure in self._figures.values():
            if figure.sheet != character.sheet:
                changed.append(self.table.save(character.but(sheet=figure.sheet)))
            elif character != self.table.entities.get(Character, character.id):
                self.table.save(character)
        return changed

    def record(self, readers: Readers) -> None:
        """Each step for its readers, and its working for those who may see the numbers of everyone in it."""
        if readers is EVERYONE and all(is_known(each) for each, _ in self._figures.values()):
            whereabouts.put_here(self.table, self._actors)
        for step in self.play.steps:
            entitled = numbers_readers(self.table, *self._about(step))
            if entitled is EVERYONE:
                self.table.record(told(step), readers)
                continue
            self.table.record(told(seen_working(self.table, step, EVERYONE)), readers)
            if step.check or step.detail:
                self.table.record(told(step._replace(text="")), entitled.intersection(readers or entitled))

    def _about(self, step: Step) -> list[Character]:
        return [self._figures[each][0] for each in step.about]

    def finish(self, question: Question | None = None, attacker: int = 0, target: int = 0) -> Rolled:
        """Save, journal, and show the table; or only the actor, if someone in it is unseen."""
        exchange = Exchange(caller=self.table.user, steps=(), attacker=attacker, target=target)
        return self.continuing(exchange, question)

    def continuing(self, exchange: Exchange, question: Question | None) -> Rolled:
        changed = self.save()
        self.record(EVERYONE)
        exchange = exchange.but(steps=(*exchange.steps, *self.play.steps), question=question)
        involved = [character for character, _ in self._figures.values()]
        has_secret_working = any(is_known(each) and not sees_numbers(self.table, each, EVERYONE) for each in involved)
        if exchange.id or question or has_secret_working:
            exchange = self.table.save(exchange.but(id=exchange.id or new_id()))
        situation, offered = self.play.situation, self.table.game.remedies
        known = [each for each in changed if knows_of(each, self.table.user)]
        remedies = tuple((each, remedy) for each in known for remedy in offered(each.sheet, situation))
        finished = exchange.attacker and not question
        combat = self.table.entities.get(Combat, self.table.seat.channel) if finished else None
        turn = combat.step if combat and combat.turn == exchange.attacker else 0
        return rolled_for(self.table, exchange, private=not all(map(is_known, involved)))._replace(
            remedies=remedies, turn=turn
        )


def rolled_for(table: Table, exchange: Exchange, private: bool) -> Rolled:
    viewer, question = table.user if private else EVERYONE, exchange.question
    steps = seen_steps(table, exchange.steps, viewer)
    waiting: Collection[int] = ()
    if question:
        waiting = answerers(table, exchange)
        if not sees_numbers_of(table, exchange.target, viewer):  # the chances are those of the target's own roll
            question = question.but(choices=tuple(choice._replace(chance=None) for choice in question.choices))
    veiled = steps != list(exchange.steps)
    return Rolled(steps, private, exchange.but(steps=(), question=question) if exchange.id else None, waiting, veiled)


def answerers(table: Table, exchange: Exchange) -> set[int]:
    assert exchange.question
    asked = table.entities.get(Character, exchange.question.figure)
    return controllers(table, asked) if asked else {exchange.caller, *table.worlds}


def told(step: Step) -> str:
    """A step as one line of the journal."""
    check = step.check
    parts = [f"Rolled {check.roll} {check.against}", *check.sums] if check else []
    if step.detail:
        parts.append(step.detail)
    return f"{step.text} ({'; '.join(parts)})".lstrip() if parts else step.text
