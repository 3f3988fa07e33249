"""Hazards, which are asked for as checks are and resisted as blows are (ruling C18)."""

from rules.core import Refusal
from rules.game import Question
from rules.play import Ask, Place, Play, Situation
from rules.titas import checks, harm
from rules.titas.catalogue import ATTRIBUTE_OF
from rules.titas.sheet import Character, Sheet


def check_or_resist(play: Play, character: Character, ask: Ask) -> Question | None:
    """Roll a check or resist a hazard. One that answers a call goes straight to its wound, with no question."""
    if not ask.resisting:
        checks.check(play, character, ask)
        return None
    ask = checks.spell_out(ask)
    if ask.called:
        ask = ask.but(braced=ask.braced or 0, attribute=ask.attribute or ATTRIBUTE_OF[ask.using])
    difficulty = ask.difficulty or checks.USUAL_DIFFICULTY
    danger = harm.hazard(ask.using, difficulty, ask.wound, ask.attribute, ask.damage, ask.alien)
    return harm.proceed(play, danger.but(braced=ask.braced, bonus=ask.bonus), None, character)


def other_ways(sheet: Sheet, ask: Ask, situation: Situation) -> dict[str, Ask]:
    """What a character may answer a call with, besides a plain roll."""
    if ask.wound == "Cosmetic" and sheet.has("Performance Combatant"):
        return {label: ask.but(braced=change) for label, change in harm.PERFORMANCES.items() if change}
    return checks.with_the_hive_mind(sheet, ask, situation)


def place(name: str, supplies: str, threats: str) -> Place:
    """A place, which is only a name: whatever is dangerous there is rolled as a hazard."""
    if supplies or threats:
        raise Refusal("Supplies and threats belong to Target 20. Here, set a hazard with /resist.")
    return Place(name)
