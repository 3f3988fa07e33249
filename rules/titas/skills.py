"""Finding the Skill that a player means, among the book's and those on some sheets."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.core import Refusal
from rules.text.buildtext import choice_text
from rules.text.names import Names, fold, just_names, likeness, squashed
from rules.text.wording import listed
from rules.titas.catalogue import SKILLS
from rules.titas.sheet import Sheet

_WITH_SUBSETS = just_names("Skill with subsets", (name for name, skill in SKILLS.items() if skill.subsets))
_SUGGESTED = [f"{name} ({subset})" for name, skill in SKILLS.items() for subset in skill.subsets]
_PLAIN = [name for name, skill in SKILLS.items() if not skill.subsets]
_SLIP = 82  # the likeness at which a subset is taken for one on the sheet, misspelt


def usual_focus(skill: str) -> str:
    """The Focus that a Skill goes with when it is named alone (ruling C16)."""
    return SKILLS[skill.partition(" (")[0]].usual


def for_sheets(sheets: Sequence[Sheet]) -> Names[str]:
    """Every Skill to suggest, the sheets' own first."""
    return _names(_held(sheets))


def _held(sheets: Sequence[Sheet]) -> tuple[str, ...]:
    """The Skills on these sheets, in one spelling each."""
    return tuple({squashed(skill): skill for sheet in sheets for skill in sheet.profile.skills}.values())


@lru_cache(maxsize=64)
def _names(held: tuple[str, ...]) -> Names[str]:
    return just_names("Skill", [*held, *_PLAIN, *_SUGGESTED])


def find(typed: str, sheets: Sequence[Sheet]) -> str:
    """The Skill that was typed. Any subset can be named, but one that nearly spells a bought one is refused."""
    held = _held(sheets)
    names, key = _names(held), squashed(typed)
    if found := names.get(typed):
        return found
    own = [name for name in held if key and key in (squashed(name.partition(" (")[0]), _subset(name))]
    if len(own) == 1:
        return own[0]
    parts = re.fullmatch(r"(\w+)[\s(:]+([^()\s:][^()]*)\)?", typed.strip())
    if not parts or not (skill := _WITH_SUBSETS.get(parts[1])):
        return next((name for name in _SUGGESTED if _subset(name) == key), None) or names.find(typed)
    return _with_subset(skill, choice_text(parts[2], "subset"), held, whole=key.endswith(")"))


def _with_subset(skill: str, subset: str, held: Sequence[str], whole: bool) -> str:
    """A Skill with its subset. A closed parenthesis makes it `whole`: Drive (Car) is not Drive (Carriage)."""
    name, known = f"{skill} ({subset})", [*held, *_SUGGESTED]
    if same := next((each for each in known if squashed(each) == squashed(name)), None):
        return same
    starts = [each for each in known if fold(each).startswith(fold(name[:-1]))]
    if starts and not whole:
        return just_names("Skill", starts).find(name[:-1])
    alike = [each for each in held if fold(each).startswith(f"{fold(skill)} ({fold(subset)[0]}")]
    if near := [each for each in alike if likeness(_subset(each), _subset(name)) >= _SLIP]:
        raise Refusal(f"There is no {name} on the sheet. Did you mean {listed(near, 'or')}? If not, leave it out.")
    return name


def _subset(skill: str) -> str:
    return squashed(skill.partition(" (")[2].removesuffix(")"))
