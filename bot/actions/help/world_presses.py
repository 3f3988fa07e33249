"""The presses of /help for whoever runs the game. Each calls the same action as its command."""

import re
from typing import Literal

from bot.actions.checks import calls
from bot.actions.combat import copies, tracker
from bot.actions.dice.secrets import Visibility
from bot.actions.help.presses import Difficulty, bonus_in
from bot.actions.items import inventions
from bot.actions.rotation import sessions
from bot.actions.story import clock, scenes
from bot.actions.target20 import hitpoints
from bot.actions.titas import characters, wounds
from bot.actions.titas.options import Level
from bot.engine.buttons import Press
from bot.engine.results import Spent
from bot.engine.state import Secrecy
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.core import Refusal
from rules.play import FARTHEST_SCENE, Ask
from rules.turns import MOST_COMBATANTS


def _number(text: str, what: str, most: int) -> int:
    """A whole number from a form's box, which is 0 if it was left empty."""
    if not re.fullmatch(r"\d{0,9}", text := text.strip()) or int(text or 0) > most:
        raise Refusal(f"Give the {what} as a whole number up to {most:,}, in digits.")
    return int(text or 0)


def _someone(chosen: tuple[str, ...]) -> tuple[str, ...]:
    if not chosen:
        raise Refusal("Choose at least one character.")
    return chosen


def _year(text: str) -> int | None:
    if not text.strip():
        return None
    found = re.fullmatch(r"(?:ad|ce)?([-−])?(\d{1,12})(?:(bce?)|ad|ce)?", re.sub(r"[\s,.]", "", text.casefold()))
    if not found or int(found[2]) > FARTHEST_SCENE or re.search(r"\d[,.]\d{1,2}\b", text):
        raise Refusal(f"Give the year as in 1881 or 44 BCE, and at most {FARTHEST_SCENE:,}.")
    return -int(found[2]) if found[1] or found[3] else int(found[2])


class StartWithRoles(Press, name="start with roles"):
    world: int | None = None
    traveller: int | None = None

    def act(self, table: Table) -> object:
        return sessions.start(table, self.world, self.traveller)


class SetScene(Press, name="set scene"):
    ready: str = ""
    place: str = ""
    year: str = ""
    supplies: str = ""
    threats: str = ""

    def act(self, table: Table) -> object:
        year = _year(self.year)
        if year is not None and not (self.ready or self.place.strip() or self.supplies or self.threats):
            scenes.set_year(table, year)
            return None
        if bool(self.ready) == bool(self.place.strip()):
            raise Refusal("Give one place: either type it, or choose one that is ready.")
        return scenes.set_scene(table, self.ready or self.place, self.supplies, self.threats, year)


class MakeCall(Press, name="make call"):
    using: str = ""
    difficulty: Difficulty = None
    who: tuple[str, ...] = ()
    how: Visibility | Level = "public"  # who sees it or, for a hazard, what a failure brings
    reason: str = ""
    bonus: str = ""

    def act(self, table: Table) -> object:
        ask = Ask(using=self.using, difficulty=self.difficulty, reason=self.reason, bonus=bonus_in(self.bonus))
        who = ", ".join(self.who)
        match self.how:
            case "public" | "private" | "world" | "blind":
                return calls.call(table, ask, who, self.how)
            case _:
                return calls.call(table, ask.but(wound=self.how, resisting=True), who)


class StartFight(Press, name="start fight"):
    """Start a combat, unless one is running here, and add some NPCs to it."""

    foes: tuple[str, ...] = ()
    count: str = ""  # of each template or, if none is chosen, copies of each NPC

    def act(self, table: Table) -> None:
        count = _number(self.count, "count", MOST_COMBATANTS) or None
        if table.combat is None:
            tracker.start(table)
        elif not self.foes:
            raise Refusal("A combat is running here. Choose whom to add to it.")
        foes = {name: copies.source(table, name) for name in self.foes}
        copying_npcs = count not in (None, 1) and all(each.id for each in foes.values())
        for name, foe in foes.items():
            in_person = foe.id and not copying_npcs
            tracker.add(table, name, None if in_person else count, None if is_known(foe) else Secrecy.NAMED)


class EndFight(Press, name="end fight"):
    fight: int

    def act(self, table: Table) -> object:
        combat = table.combat
        if combat is None or combat.fight != self.fight:
            raise Spent("That combat is over.")
        return tracker.end(table)


class LetTimePass(Press, name="let time pass"):
    minutes: str = ""
    hours: str = ""
    days: str = ""

    def act(self, table: Table) -> object:
        spans = {"minutes": (self.minutes, 1), "hours": (self.hours, 60), "days": (self.days, 1440)}
        return clock.pass_time(table, sum(_number(text, it, 100_000) * each for it, (text, each) in spans.items()))


class GiveWound(Press, name="give wound"):
    character: str = ""
    level: Level = "Minor"
    attribute: str = ""

    def act(self, table: Table) -> object:
        return wounds.give(table, self.character, self.level, self.attribute)


class AwardPoints(Press, name="award points"):
    who: tuple[str, ...] = ()
    points: str = ""

    def act(self, table: Table) -> None:
        for name in _someone(self.who):
            characters.award(table, name, _number(self.points, "points", 100))


class MarkUnfamiliar(Press, name="mark unfamiliar"):
    who: tuple[str, ...] = ()
    topic: str = ""
    penalty: str = ""
    of_place: bool = True

    def act(self, table: Table) -> None:
        for name in _someone(self.who):
            characters.unfamiliar(table, name, self.topic, _number(self.penalty, "penalty", 7), self.of_place)


class DealDamage(Press, name="deal damage"):
    characters: tuple[str, ...] = ()
    amount: str = ""
    kind: Literal["plain", "seeking", "direct"] = "plain"

    def act(self, table: Table) -> object:
        return hitpoints.damage(table, self.amount, ", ".join(self.characters), self.kind)


class InventItem(Press, name="invent item"):
    name: str = ""
    stats: str = ""
    description: str = ""
    character: str = ""  # who is handed one

    def act(self, table: Table) -> object:
        return inventions.create(table, self.name, self.stats, self.description, self.character)
