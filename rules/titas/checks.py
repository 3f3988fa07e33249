"""Thresholds and checks (rulings C1 to C10)."""

import re
from collections.abc import Collection
from functools import lru_cache

from rapidfuzz import fuzz

from rules.core import Refusal
from rules.play import Ask, Play, Situation
from rules.text.buildtext import choice_text
from rules.text.names import Names, counted, fold, listed
from rules.titas.catalogue import ATTRIBUTE_OF, SKILLS, TRAITS
from rules.titas.items import USINGS, stats_of
from rules.titas.profile import titled
from rules.titas.sheet import Character, Sheet, Unfamiliarity, half
from rules.working import Check, Term, total

USUAL_DIFFICULTY = 20
HIVE_MIND_EASE = 20
MOST_UNFAMILIAR = 10

_WITH_SUBSETS = Names("Skill with subsets", {name: name for name, skill in SKILLS.items() if skill.subsets})
_SUGGESTED = [f"{name} ({subset})" for name, skill in SKILLS.items() for subset in skill.subsets]
_PLAIN = [name for name, skill in SKILLS.items() if not skill.subsets]
_ALL_SKILLS = Names("Skill", {name: name for name in _PLAIN + _SUGGESTED})


def attribute_terms(sheet: Sheet, using: str, resisting: bool = False) -> list[Term]:
    attribute = ATTRIBUTE_OF[using]
    value = sheet.current(attribute, resisting)
    return [Term(attribute, value)] + ([Term(using, half(value))] if using in sheet.profile.focuses else [])


def modifiers(sheet: Sheet, tags: Collection[str], situation: Situation) -> tuple[list[Term], list[Term]]:
    """What the character's traits add to the Threshold, and to the Difficulty, of a roll with these tags."""
    threshold, difficulty = [], []
    for pick in sheet.profile.modifiers:
        effect = TRAITS[pick.name].effect
        assert effect
        met = all(is_in(pick.choice, situation.place.name) if tag == "$choice" else tag in tags for tag in effect.when)
        if met and (not effect.any or not effect.any.isdisjoint(tags)):
            if effect.threshold:
                threshold.append(Term(titled(pick), effect.threshold * pick.ranks))
            if effect.difficulty:
                difficulty.append(Term(titled(pick), effect.difficulty * pick.ranks))
    return threshold, difficulty


def is_in(environment: str, place: str) -> bool:
    """A scene in `Dark forest, night` is in the Forest."""
    return bool(place and re.search(rf"(?<!\w){re.escape(fold(environment))}(?!\w)", fold(place)))


def skill_terms(sheet: Sheet, skill: str) -> list[Term]:
    """The Skill, and the best tool for it."""
    tools = [
        Term(item.name, bonus)
        for item in sheet.profile.gear
        for helped, bonus in stats_of(item).tools
        if fold(helped) == fold(skill)
    ]
    return [Term(skill, sheet.profile.skill(skill)), *sorted(tools, key=lambda tool: tool.value)[-1:]]


def prepare(sheet: Sheet, situation: Situation, using: str, skill: str, difficulty: int, aware: bool = False) -> Check:
    threshold, harder = modifiers(sheet, (skill,) if aware else (skill, "unaware"), situation)
    terms = [*attribute_terms(sheet, using), *(skill_terms(sheet, skill) if skill else ()), *threshold]
    return Check(tuple(terms), (Term("", difficulty), *harder))


def roll(play: Play, check: Check) -> Check:
    check = check.rolled(play.dice)
    degree = max(1, total(check.terms) - check.roll + play.situation.settings.degree_plus_one)
    return check._replace(degree=degree) if check.passed else check


def skills_for(sheet: Sheet | None) -> Names[str]:
    """Every Skill to suggest, the character's own first."""
    return _skills(tuple(sheet.profile.skills)) if sheet else _ALL_SKILLS


@lru_cache(maxsize=64)
def _skills(held: tuple[str, ...]) -> Names[str]:
    return Names("Skill", {name: name for name in [*held, *_PLAIN, *_SUGGESTED]})


def find_skill(typed: str, sheet: Sheet | None) -> str:
    """Any subset can be named, bought or not; but one that nearly spells a bought one is taken for a slip."""
    names, held = skills_for(sheet), list(sheet.profile.skills) if sheet else []
    key = fold(typed)
    if found := names.get(typed):
        return found
    if len(own := [name for name in held if key in (fold(name.partition(" (")[0]), _subset(name))]) == 1:
        return own[0]
    parts = re.fullmatch(r"(\w+)(?:\s*[(:]\s*|\s+)([^()]+?)\s*\)?", typed.strip())
    if not parts or not (skill := _WITH_SUBSETS.get(parts[1])):
        return next((name for name in _SUGGESTED if _subset(name) == key), None) or names.find(typed)
    name = f"{skill} ({choice_text(parts[2], 'subset')})"
    if found := names.get(name):
        return found
    # A closed parenthesis is a whole name: Drive (Car) is not the start of Drive (Carriage).
    starts = [each for each in [*held, *_SUGGESTED] if fold(each).startswith(fold(name[:-1]))]
    if starts and not key.endswith(")"):
        return Names("Skill", {each: each for each in starts}).find(name[:-1])
    alike = [each for each in held if fold(each).startswith(f"{fold(skill)} ({_subset(name)[0]}")]
    if near := [each for each in alike if fuzz.ratio(_subset(each), _subset(name)) >= 82]:
        raise Refusal(f"There is no {name} on the sheet. Did you mean {listed(near, 'or')}? If not, leave it out.")
    return name


def _subset(skill: str) -> str:
    return fold(skill.partition(" (")[2].removesuffix(")"))


def spell_out(ask: Ask, sheet: Sheet | None = None) -> Ask:
    """The check with its names in full. A Skill is matched against the sheet's own, if there is one."""
    if foreign := ask.given("effect", "damage"):
        raise Refusal(f"The {foreign[0]} option belongs to Target 20. In TITAS, set a hazard with /resist.")
    if not ask.skill and (needless := ask.given("reduce", "withhold", "topic")):
        raise Refusal(f"The {needless[0]} option acts on a Skill bonus. Name a skill too.")
    return ask.but(using=USINGS.find(ask.using), skill=ask.skill and find_skill(ask.skill, sheet))


def label(ask: Ask) -> str:
    return f"{ask.using} + {ask.skill}" if ask.skill else ask.using


def check(play: Play, character: Character, ask: Ask) -> None:
    sheet, ask = character.sheet, spell_out(ask, character.sheet)
    name, using, skill = label(ask), ask.using, ask.skill
    ready = prepare(sheet, play.situation, using, skill, ask.difficulty or USUAL_DIFFICULTY, ask.aware)
    strange = _unfamiliar(sheet, ask.topic)
    extra = _context(sheet, sheet.profile.skill(skill), ask, strange) + (
        [Term("bonus", ask.bonus)] if ask.bonus else []
    )
    hive = _use_hive_mind(character, skill, play.situation.session) if ask.hive_mind else ()
    result = roll(play, Check((*ready.terms, *extra), (*ready.die, *hive)))
    play.say(f"{character} {'succeeds' if result.passed else 'fails'} at {name}.", character, check=result)
    if strange:
        left = 0 if result.passed else strange.penalty - 1
        character.sheet = set_unfamiliar(character.sheet, strange._replace(penalty=left))
        play.say(f"{strange.topic} {'grows more familiar' if left else 'is familiar now'}.")


def _context(sheet: Sheet, skill_bonus: int, ask: Ask, strange: Unfamiliarity | None) -> list[Term]:
    """A penalty that a trait cancels is still shown, so that the trait is seen to earn its points."""
    terms = []
    for name, loss in (("Skill withheld", skill_bonus if ask.withhold else 0), ("context", ask.reduce)):
        if lost := min(loss, skill_bonus):
            terms.append(Term(name, -lost))
            skill_bonus -= lost
    if strange and (lost := min(strange.penalty, skill_bonus)):
        terms.append(Term(f"unfamiliar {strange.topic}", -lost))
        if strange.of_place and sheet.has("Seasoned Traveller"):
            terms.append(Term("Seasoned Traveller", lost))
    if ask.barrier:
        terms.append(Term("species barrier", -ask.barrier))
        if sheet.has("Universal Egalitarian"):
            terms.append(Term("Universal Egalitarian", ask.barrier))
    return terms


def _unfamiliar(sheet: Sheet, topic: str) -> Unfamiliarity | None:
    """A topic called for the whole party is strange only to some, so only a likely slip is refused."""
    key = fold(topic)
    meant = {
        each.topic: each
        for each in sheet.unfamiliar
        if fold(each.topic).startswith(key) or fuzz.ratio(key, fold(each.topic)) >= 85
    }
    return Names("unfamiliar topic", meant).find(topic) if key and meant else None


def set_unfamiliar(sheet: Sheet, strange: Unfamiliarity) -> Sheet:
    """A penalty of 0 ends it."""
    others = [each for each in sheet.unfamiliar if fold(each.topic) != fold(strange.topic)]
    if strange.penalty and len(others) >= MOST_UNFAMILIAR:
        raise Refusal(f"A character can have at most {MOST_UNFAMILIAR} unfamiliar topics. End one first.")
    return sheet.but(unfamiliar=tuple(others + ([strange] if strange.penalty else [])))


def hive_uses_left(sheet: Sheet, session: int) -> int:
    return sheet.profile.ranks["Hive Mind Access"] - (sheet.hive_uses[1] if sheet.hive_uses[0] == session else 0)


def other_ways(sheet: Sheet, ask: Ask, situation: Situation) -> dict[str, Ask]:
    helps = ask.skill.startswith("Knowledge") and hive_uses_left(sheet, situation.session) > 0
    return {"With the hive mind": ask.but(hive_mind=True)} if helps else {}


def _use_hive_mind(character: Character, skill: str, session: int) -> tuple[Term]:
    ranks, left = character.sheet.profile.ranks["Hive Mind Access"], hive_uses_left(character.sheet, session)
    if not ranks or not skill.startswith("Knowledge"):
        raise Refusal("The hive mind helps only a Knowledge check, by a character with Hive Mind Access.")
    if left <= 0:
        raise Refusal(
            f"{character} has had this game session's {counted(ranks, 'use')} of the hive mind. Roll without."
        )
    character.sheet = character.sheet.but(hive_uses=(session, ranks - left + 1))
    return (Term("Hive Mind Access", -HIVE_MIND_EASE),)
