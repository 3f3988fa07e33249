"""The presses of /help and its forms. Each calls the same action as its command."""

import re
from typing import Annotated, Literal

from pydantic import Field

from bot.actions.campaign import campaigns
from bot.actions.characters import creation
from bot.actions.checks import calls, checks
from bot.actions.combat import attacks, copies, tracker
from bot.actions.dice.secrets import Visibility
from bot.actions.items import inventions, items
from bot.actions.lore import pages
from bot.actions.rotation import sessions
from bot.actions.story import chronicle, clock, journals, scenes
from bot.actions.target20 import hitpoints, rests
from bot.actions.titas import psychics, wounds
from bot.actions.titas.options import Level
from bot.engine.buttons import UNREADABLE, Press
from bot.engine.results import Spent
from bot.engine.state import Secrecy
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.core import Refusal
from rules.play import FARTHEST_SCENE, Aim, Ask
from rules.sheet import Kind
from rules.turns import MOST_COMBATANTS

Difficulty = Annotated[int, Field(ge=1, le=1000)] | None


def _number(text: str, what: str, most: int) -> int:
    """A whole number from a form's box, which is 0 if it was left empty."""
    if not re.fullmatch(r"\d{0,9}", text := text.strip()) or int(text or 0) > most:
        raise Refusal(f"Give the {what} as a whole number up to {most:,}, in digits.")
    return int(text or 0)


def _year(text: str) -> int | None:
    if not text.strip():
        return None
    found = re.fullmatch(r"(?:ad|ce)?([-−])?(\d{1,12})(?:(bce?)|ad|ce)?", re.sub(r"[\s,.]", "", text.casefold()))
    if not found or int(found[2]) > FARTHEST_SCENE or re.search(r"\d[,.]\d{1,2}\b", text):
        raise Refusal(f"Give the year as in 1881 or 44 BCE, and at most {FARTHEST_SCENE:,}.")
    return -int(found[2]) if found[1] or found[3] else int(found[2])


class MakeCheck(Press, name="make check", menu="using"):
    using: str = ""
    difficulty: Difficulty = None
    reason: str = ""
    against: str = ""
    character: str = ""
    visibility: Visibility = "public"

    def act(self, table: Table) -> object:
        ask = Ask(using=self.using, difficulty=self.difficulty, reason=self.reason)
        return checks.check(table, ask, self.character, self.visibility, self.against)


class MakeAttack(Press, name="make attack"):
    target: str = ""
    weapon: str = ""
    character: str = ""

    def act(self, table: Table) -> object:
        return attacks.attack(table, self.target, Aim(self.weapon), self.character)


class RollDice(Press, name="roll dice"):
    """Handled in `cogs/dice.py`, as /roll is."""

    dice: str = ""
    visibility: Visibility = "public"


class WriteNote(Press, name="write note"):
    text: str = ""
    private: bool = False

    def act(self, table: Table) -> None:
        journals.note(table, self.text, self.private)


class UsePsychic(Press, name="use psychic"):
    action: str = ""
    target: str = ""
    text: str = ""

    def act(self, table: Table) -> object:
        return psychics.perform(table, self.action, self.target, self.text, "", willing=False, distance=None)


class TreatWorst(Press, name="treat worst"):
    character: str = ""

    def act(self, table: Table) -> object:
        return wounds.treat(table, self.character)


class Heal(Press, name="heal"):
    character: str = ""
    amount: str = ""

    def act(self, table: Table) -> object:
        return hitpoints.heal(table, self.amount, self.character)


class LongRest(Press, name="long rest"):
    def act(self, table: Table) -> object:
        return rests.rest(table)


class EquipItem(Press, name="equip item"):
    item: str = ""

    def act(self, table: Table) -> None:
        items.equip(table, self.item)


class UseItem(Press, name="use item"):
    item: str = ""

    def act(self, table: Table) -> None:
        items.use(table, self.item)


class GiveItem(Press, name="give item"):
    item: str = ""
    character: str = ""

    def act(self, table: Table) -> None:
        items.give(table, self.item, self.character)


class InventItem(Press, name="invent item"):
    name: str = ""
    stats: str = ""
    description: str = ""

    def act(self, table: Table) -> object:
        return inventions.create(table, self.name, self.stats, self.description)


class CreateCharacter(Press, name="create character"):
    kind: Kind = Kind.COMPANION
    name: str = ""
    build: str = ""
    like: str = ""

    def act(self, table: Table) -> object:
        return creation.create(table, self.name, self.kind, self.build, self.like)


class Search(Press, name="search"):
    words: str = ""
    in_lore: bool = True

    def act(self, table: Table) -> object:
        return pages.contents(table, self.words) if self.in_lore else chronicle.read(table, words=self.words)


class UseCampaign(Press, name="use campaign", menu="name"):
    name: str = ""

    def act(self, table: Table) -> object:
        return campaigns.use(table, self.name)


class ShowSettings(Press, name="settings"):
    def act(self, table: Table) -> object:
        return campaigns.settings(table, {})


class SwitchSetting(Press, name="switch setting"):
    setting: str
    on: bool

    def act(self, table: Table) -> object:
        if self.setting not in ("rotation", "reminders"):
            raise Refusal(UNREADABLE)
        return campaigns.settings(table, {self.setting: self.on})


class ShowStatus(Press, name="status"):
    def act(self, table: Table) -> object:
        return campaigns.status(table)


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
        if bool(self.ready) == bool(self.place.strip()):
            raise Refusal("Choose a place from the menu or type one: one of the two.")
        return scenes.set_scene(table, self.ready or self.place, self.supplies, self.threats, _year(self.year))


class MakeCall(Press, name="make call"):
    using: str = ""
    difficulty: Difficulty = None
    who: tuple[str, ...] = ()
    how: Visibility | Level = "public"  # who sees it or, for a hazard, what a failure brings
    reason: str = ""

    def act(self, table: Table) -> object:
        ask, who = Ask(using=self.using, difficulty=self.difficulty, reason=self.reason), ", ".join(self.who)
        match self.how:
            case "public" | "private" | "world" | "blind":
                return calls.call(table, ask, who, self.how)
            case _:
                return calls.call(table, ask.but(wound=self.how, resisting=True), who)


class StartFight(Press, name="start fight"):
    """Start a combat, unless one is running here, and add some NPCs to it."""

    foes: tuple[str, ...] = ()
    count: str = ""  # of each template

    def act(self, table: Table) -> None:
        count = _number(self.count, "count", MOST_COMBATANTS) or None
        if table.combat is None:
            tracker.start(table)
        elif not self.foes:
            raise Refusal("A combat is running here. Choose whom to add to it.")
        for name in self.foes:
            foe = copies.source(table, name)
            tracker.add(table, name, None if foe.id else count, None if is_known(foe) else Secrecy.NAMED)


class ShowTracker(Press, name="show tracker"):
    def act(self, table: Table) -> object:
        return tracker.show(table)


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


class DealDamage(Press, name="deal damage"):
    characters: tuple[str, ...] = ()
    amount: str = ""
    kind: Literal["plain", "seeking", "direct"] = "plain"

    def act(self, table: Table) -> object:
        return hitpoints.damage(table, self.amount, ", ".join(self.characters), self.kind)
