"""What a sheet adds to any roll, and the degree of a success (rulings C1 to C4 and C8)."""

import re
from collections.abc import Collection

from rules.play import Play, Situation
from rules.text.names import fold, squashed
from rules.titas.catalogue import ATTRIBUTE_OF, TRAITS
from rules.titas.sheet import Sheet, half
from rules.working import Check, Term, total


def attribute_terms(sheet: Sheet, using: str, resisting: bool = False) -> list[Term]:
    """The Attribute, and half as much again for the character's own Focus (ruling C2)."""
    attribute = ATTRIBUTE_OF[using]
    value = sheet.current(attribute, resisting)
    if using in sheet.profile.focuses:
        return [Term(attribute, value), Term(using, half(value))]
    return [Term(attribute, value)]


def trait_terms(sheet: Sheet, tags: Collection[str], situation: Situation) -> tuple[list[Term], list[Term]]:
    """What the character's traits add to the Threshold, and to the Difficulty, of a roll with these tags."""
    threshold, difficulty = [], []
    for pick in sheet.profile.adding:
        effect = TRAITS[pick.name].effect
        assert effect
        met = all(is_in(pick.choice, situation.place.name) if tag == "$choice" else tag in tags for tag in effect.when)
        if met and (not effect.any or not effect.any.isdisjoint(tags)):
            if effect.threshold:
                threshold.append(Term(pick.title, effect.threshold * pick.ranks))
            if effect.difficulty:
                difficulty.append(Term(pick.title, effect.difficulty * pick.ranks))
    return threshold, difficulty


def is_in(words: str, text: str) -> bool:
    """Whether a text holds these whole words, as `Dark forest, night` holds the Forest."""
    return bool(text and re.search(rf"(?<!\w){re.escape(fold(words))}(?!\w)", fold(text)))


def skill_terms(sheet: Sheet, skill: str) -> list[Term]:
    """The Skill, and the best tool for it."""
    whole = sheet.profile
    tools = [tool for helped, tool in whole.tools if helped == squashed(skill)]
    return [Term(skill, whole.skill(skill)), *sorted(tools, key=lambda tool: tool.value)[-1:]]


def prepare(sheet: Sheet, situation: Situation, using: str, skill: str, difficulty: int, aware: bool = False) -> Check:
    """A check that is yet to be rolled, with all that the sheet and the scene add."""
    threshold, harder = trait_terms(sheet, (skill,) if aware else (skill, "unaware"), situation)
    terms = [*attribute_terms(sheet, using), *(skill_terms(sheet, skill) if skill else ()), *threshold]
    return Check(tuple(terms), (Term("", difficulty), *harder))


def roll(play: Play, check: Check) -> Check:
    """Roll a check, and give a success its degree (ruling C4)."""
    check = check.rolled(play.dice)
    degree = max(1, total(check.terms) - check.roll + play.situation.settings.degree_plus_one)
    return check._replace(degree=degree) if check.passed else check
