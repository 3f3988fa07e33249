"""Puts characters through a rule, saves what it did to them, and shows each viewer only what they may see."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from bot.engine import lookup
from bot.engine.state import Character, Combat, Exchange, Secrecy
from bot.engine.table import Table
from bot.engine.tags import characters_in
from bot.store.entities import new_id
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

    def figure(self, character: Character) -> Figure[Any]:
        if character.id not in self._figures:
            self._figures[character.id] = character, Figure(character.id, str(character), character.sheet, self._fight)
        return self._figures[character.id][1]

    def actor(self, character: Character) -> Figure[Any]:
        """Rolling in a game session is what it means to have played (ruling B7)."""
        figure = self.figure(character)
        if self.table.session.cast and not figure.sheet.played:
            figure.sheet = figure.sheet.but(played=True)
        return figure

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

    def record(self, readers: Collection[int] | None = None) -> None:
        """Each step for its readers, and its working for those who may see the numbers of everyone in it."""
        for step in self.play.steps:
            hidden = [each for each in self._about(step) if each.secrecy is not Secrecy.OPEN]
            if not hidden:
                self.table.record(told(step), readers)
                continue
            self.table.record(step.text, readers)
            entitled = set.intersection(*(lookup.controllers(self.table, each) for each in hidden))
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
        self.record()
        exchange = exchange.but(steps=(*exchange.steps, *self.play.steps), question=question)
        secrecies = {character.secrecy for character, _ in self._figures.values()}
        if exchange.id or question or Secrecy.NAMED in secrecies:
            exchange = self.table.save(exchange.but(id=exchange.id or new_id()))
        situation, offered = self.play.situation, self.table.game.remedies
        known = [each for each in changed if not each.unseen or self.table.user in each.holders]
        remedies = tuple((each, remedy) for each in known for remedy in offered(each.sheet, situation))
        finished = exchange.attacker and not question
        combat = self.table.entities.get(Combat, self.table.seat.channel) if finished else None
        turn = combat.step if combat and combat.turn == exchange.attacker else 0
        return rolled_for(self.table, exchange, private=Secrecy.UNSEEN in secrecies)._replace(
            remedies=remedies, turn=turn
        )


def rolled_for(table: Table, exchange: Exchange, private: bool) -> Rolled:
    viewer, question = table.user if private else None, exchange.question
    steps = seen(table, exchange.steps, viewer)
    waiting: Collection[int] = ()
    if question:
        waiting = answerers(table, exchange)
        if not all(_open_to(table, each, viewer) for each in (exchange.attacker, exchange.target) if each):
            question = question.but(choices=tuple(choice._replace(chance=None) for choice in question.choices))
    veiled = steps != list(exchange.steps)
    return Rolled(steps, private, exchange.but(steps=(), question=question) if exchange.id else None, waiting, veiled)


def answerers(table: Table, exchange: Exchange) -> set[int]:
    assert exchange.question
    asked = table.entities.get(Character, exchange.question.figure)
    return lookup.controllers(table, asked) if asked else {exchange.caller, *table.worlds}


def seen(table: Table, steps: Iterable[Step], viewer: int | None) -> list[Step]:
    """The per-viewer filter for rolls. A viewer of None is the whole table."""
    visible = []
    for step in steps:
        named = (table.entities.get(Character, each) for each in characters_in(step.text))
        if any(each and each.unseen and viewer not in each.holders for each in named):
            continue
        open_to = [_open_to(table, each, viewer) for each in step.about]
        visible.append(step if all(open_to) else Step(step.text, detail=step.aside if open_to[0] else ""))
    return visible


def _open_to(table: Table, character: int, viewer: int | None) -> bool:
    found = table.entities.get(Character, character)
    return found is not None and lookup.sees_numbers(table, found, viewer)


def told(step: Step) -> str:
    """A step as one line of the journal."""
    check = step.check
    parts = [f"Rolled {check.roll} {check.against}", *check.sums] if check else []
    if step.detail:
        parts.append(step.detail)
    return f"{step.text} ({'; '.join(parts)})".lstrip() if parts else step.text
