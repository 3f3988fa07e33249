"""Long rests, which take game time (ruling T10)."""

from bot.actions.story import clock
from bot.actions.story.clock import HarmQuestion
from bot.engine import lookup, playing, whereabouts
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may, require_for
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character, Rest
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.core import Refusal
from rules.target20 import rounds
from rules.target20.game import TARGET_20
from rules.text.wording import listed

LONGEST_REST = 168  # hours


def rest(table: Table, named: Named = "", hours: int = 8, harms: bool | None = None) -> Rolled | HarmQuestion:
    """Rest one character or, for the World, those who are here. Joining a rest that has just been taken is free."""
    table.only(TARGET_20, "/rest", "Pass time with /scene time, and treat wounds with /wound treat.")
    if not 1 <= hours <= LONGEST_REST:
        raise Refusal(f"A rest lasts from 1 to {LONGEST_REST} hours.")
    resting, resolution = _who_rests(table, named), Resolution(table)
    rounds.rest(resolution.play, [(resolution.figure(it), whereabouts.place_of(table, it)) for it in resting], hours)
    if not is_known(resting[0]):  # the clock is public, so it stays
        return resolution.finish()
    joined = _rest_to_join(table, resting)
    if (minutes := 60 * (hours - joined.hours)) > 0:
        in_danger, moment = clock.exposed(table), table.scene.moment
        _refuse_a_player(table, [*playing.dying_player_characters(table), *(each for each, _ in in_danger.values())])
        if in_danger and harms is None:
            who = resting[0].id if named else 0
            return clock.question(in_danger, minutes, lambda answer: TakeRest(moment, who, hours, answer))
        clock.advance(resolution, minutes, in_danger if harms else {})
    rested = (*joined.characters, *(each.id for each in resting))
    table.save(table.scene.but(rest=Rest(table.scene.moment, max(hours, joined.hours), rested)))
    return resolution.finish()


def _who_rests(table: Table, named: Named) -> list[Character]:
    if may(table, Permission.SCENE) and not named:
        resting = whereabouts.here_or_party(table)
    else:
        resting = [lookup.surely(table, lookup.alive(lookup.chosen(table, named)))]
        require_for(table, resting[0], Permission.WOUND)
    if not resting:
        raise Refusal("Nobody here has a character to rest.")
    fighting = table.fighting
    if busy := next((each for each in resting if each.id in fighting), None):
        raise Refusal(f"{busy} is in a combat, and cannot rest until it ends.")
    return resting


def _rest_to_join(table: Table, resting: list[Character]) -> Rest:
    """The rest that has just been taken, if none of these was in it. Otherwise one of no hours."""
    scene = table.scene
    if scene.rest and scene.rest.moment == scene.moment and not any(it.id in scene.rest.characters for it in resting):
        return scene.rest
    return Rest(scene.moment, 0, ())


def _refuse_a_player(table: Table, in_danger: list[Character]) -> None:
    """Refuse anyone but the World a rest whose hours could kill someone."""
    if in_danger and not may(table, Permission.SCENE):
        names = listed(dict.fromkeys(map(str, in_danger)))
        raise Refusal(f"A rest moves everyone's clock, and that would endanger {names}. Ask the World to run /rest.")


class TakeRest(Press, name="take rest"):
    asked_at: int  # the scene's moment
    character: int
    hours: int
    harms: bool

    @property
    def moment(self) -> int:
        return self.asked_at

    def act(self, table: Table) -> object:
        clock.require_moment(table, self.asked_at)
        return rest(table, self.character, self.hours, self.harms)
