"""Passing game time, and what it does to the dying and the exposed. All scenes share one clock (rulings C11, T13)."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bot.engine import playing, views, whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.resolution import Resolution, Rolled
from bot.engine.results import Spent
from bot.engine.state import DYING, Character, Combat
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, is_known, sees_numbers
from bot.store.entities import new_id
from rules.core import Refusal
from rules.exported import LAST_MINUTE
from rules.play import Place, together
from rules.text.wording import duration

LONGEST_SPAN = 110_000 * 1440  # minutes
MOST_LINES = 10  # beyond which NPCs with the same fate share a line
MOST_ROLLS = 5000  # for one passing of time

Exposed = dict[int, tuple[Character, Place]]  # by the character's id


class HarmQuestion(NamedTuple):
    """Nothing has changed yet: the World is asked whether the time harms those who are exposed."""

    exposed: list[Character]
    time: str
    answer: Callable[[bool], Press]


class _CountedDice:
    """The table's dice, which refuse once so many are rolled that other servers would be kept waiting."""

    def __init__(self, table: Table) -> None:
        self._table, self._left = table, MOST_ROLLS

    def roll(self, count: int, sides: int) -> Sequence[int]:
        self._left -= 1
        if self._left < 0:
            raise Refusal(f"That much time would take more than {MOST_ROLLS:,} rolls to play out. Pass less at once.")
        return self._table.roll(count, sides)


def pass_time(table: Table, minutes: int, harms: bool | None = None) -> Rolled | HarmQuestion:
    """Move the clock. If anyone is exposed, ask first whether it `harms` them."""
    require(table, Permission.SCENE)
    if minutes <= 0:
        raise Refusal("Say how many minutes, hours or days pass.")
    if minutes > LONGEST_SPAN:
        raise Refusal(f"At most {LONGEST_SPAN // 1440:,} days can pass at once.")
    in_danger, moment = exposed(table), table.scene.moment
    if in_danger and harms is None:
        return question(in_danger, minutes, lambda answer: PassTime(moment, minutes, answer))
    resolution = Resolution(table)
    resolution.play.say(f"Time passes: {duration(minutes)}.")
    advance(resolution, minutes, in_danger if harms else {})
    return resolution.finish()


def question(in_danger: Exposed, minutes: int, answer: Callable[[bool], Press]) -> HarmQuestion:
    """Ask whether some time harms those in danger. `answer` makes the press for yes or no."""
    return HarmQuestion([character for character, _ in in_danger.values()], duration(minutes), answer)


def exposed(table: Table) -> Exposed:
    """Everyone in the party, a scene or a combat whom their own place harms, as far as the actor can tell."""
    if not table.game.has_needs:
        return {}
    placed = [(each, whereabouts.place_of(table, each)) for each in playing.party(table)]
    placed += [(each, scene.place) for scene in whereabouts.scenes(table) for each in whereabouts.npcs_in(table, scene)]
    for combat in table.entities.all(Combat):
        placed += [(each, table.place_in(combat.id)) for each in views.combatants(table, combat)]
    latest = {each.id: (each, place) for each, place in placed if is_known(each) and not each.sheet.dead}
    return {
        each.id: (each, place)
        for each, place in latest.values()
        if table.game.is_harmed_by(each.sheet, place) and sees_numbers(table, each, table.user)
    }


def advance(resolution: Resolution, minutes: int, harmed: Exposed) -> None:
    """Move the clock, and add to the resolution what that does to the harmed and the dying, apart from old NPCs."""
    table, play = resolution.table, resolution.play
    if table.scene.clock + minutes > LAST_MINUTE:
        raise Refusal(f"A campaign's clock stops at {LAST_MINUTE // 1440:,} days, and that would take it past.")
    table.save(table.scene.but(clock=table.scene.clock + minutes, moment=new_id()))
    play.dice = _CountedDice(table)
    for character, place in harmed.values():
        play.situation = table.situation._replace(place=place)
        table.game.endure(play, resolution.figure(character), minutes)
    play.situation = table.situation
    dying = [each for each in table.entities.in_state(Character, DYING) if each.id not in harmed]
    dying = [each for each in dying if not whereabouts.is_offstage(table, each)]
    for character in filter(is_known, dying):
        table.game.pass_time(play, resolution.figure(character), minutes)
    if len(play.steps) > MOST_LINES:
        play.steps = together(play.steps, {each.id: str(each) for each in dying if each.is_npc})
    _pass_unseen(table, [each for each in dying if not is_known(each)], minutes)


def _pass_unseen(table: Table, dying: Collection[Character], minutes: int) -> None:
    """Pass the time for dying NPCs that are unseen. Only their holders' journal tells of it."""
    apart, rolled = Resolution(table), table.undo.has_dice
    for character in dying:
        table.game.pass_time(apart.play, apart.figure(character), minutes)
    apart.save()
    apart.record(EVERYONE)
    table.undo.has_dice = rolled


def require_moment(table: Table, moment: int) -> None:
    """Refuse the answer to a `HarmQuestion` if time has passed since it was asked."""
    if table.scene.moment != moment:
        raise Spent("Time has passed since that was asked, or a combat has ended. Run the command again.")


class PassTime(Press, name="pass time"):
    asked_at: int  # the scene's moment
    minutes: int
    harms: bool

    @property
    def moment(self) -> int:
        return self.asked_at

    def act(self, table: Table) -> object:
        require_moment(table, self.asked_at)
        return pass_time(table, self.minutes, self.harms)
