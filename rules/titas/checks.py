"""A check that a player asks for: its names, its context, and the hive mind (rulings C5 to C10)."""

from collections.abc import Sequence
from functools import lru_cache

from rules.core import Refusal
from rules.play import Ask, Play, Situation
from rules.sheet import Kind
from rules.text.names import Names, fold, likeness
from rules.text.wording import counted
from rules.titas import skills
from rules.titas.catalogue import ATTRIBUTE_OF
from rules.titas.items import USINGS
from rules.titas.sheet import Character, Sheet, Unfamiliarity
from rules.titas.thresholds import is_in, prepare, roll
from rules.working import Check, Term

USUAL_DIFFICULTY = 20
HIVE_MIND_EASE = 20
MOST_UNFAMILIAR = 10
DIFFICULTIES = (("Easy", 10), ("Fair", 15), ("Usual", 20), ("Hard", 30), ("Daunting", 40), ("All but impossible", 60))
_USING_SLIP, _TOPIC_SLIP = 75, 85  # the likeness at which a word is taken for one of these, misspelt


def spell_out(ask: Ask, sheets: Sequence[Sheet] = ()) -> Ask:
    """The check with its names in full, and its Skill as one of the sheets spells it."""
    if ask.called:
        return ask
    if not ask.skill and not USINGS.starting(ask.using):
        ask = _from_a_skill(ask, sheets)
    if foreign := ask.given("effect") or (not ask.resisting and ask.given("damage")):
        raise Refusal(f"The {foreign[0]} option belongs to Target 20. In TITAS, set a hazard with /resist.")
    if ask.resisting and ask.given("skill", "barrier"):
        raise Refusal("A hazard is resisted with an Attribute or a Focus alone. Leave out the Skill or the barrier.")
    if not ask.skill and (needless := ask.given("reduce", "withhold", "topic")):
        raise Refusal(f"The {needless[0]} option acts on a Skill bonus. Name a skill too.")
    return ask.but(using=USINGS.find(ask.using), skill=ask.skill and skills.find(ask.skill, sheets))


def _from_a_skill(ask: Ask, sheets: Sequence[Sheet]) -> Ask:
    """Read `using` as a Skill alone, or as `Charisma + Bluff`."""
    using, plus, skill = ask.using.partition("+")
    if plus and USINGS.starting(using):
        return ask.but(using=using, skill=skill)
    try:
        skill = skills.find(ask.using, sheets)
    except Refusal:
        if any(likeness(ask.using, each) >= _USING_SLIP for each in ATTRIBUTE_OF):  # refused as an Attribute
            return ask
        raise
    return ask.but(using=skills.usual_focus(skill), skill=skill)


@lru_cache(maxsize=128)  # /help and each keystroke of /check ask for them
def usual_checks(sheet: Sheet, situation: Situation) -> dict[str, Check]:
    """The character's own Skills, each with its usual Focus, and then their Focuses."""
    own = {skill: (skills.usual_focus(skill), skill) for skill in sheet.profile.skills}
    own |= {focus: (focus, "") for focus in sheet.profile.focuses}
    return {name: prepare(sheet, situation, *pair, USUAL_DIFFICULTY) for name, pair in own.items()}


def label(ask: Ask) -> str:
    """`Charisma + Bluff`, `Grace` or `Grace Resistance`."""
    if ask.resisting:
        return f"{ask.using} Resistance"
    return f"{ask.using} + {ask.skill}" if ask.skill else ask.using


def check(play: Play, character: Character, ask: Ask) -> None:
    """Roll a check. An unfamiliar topic wears off, unless the check is blind (ruling C6)."""
    sheet, ask = character.sheet, spell_out(ask, [character.sheet])
    name, using, skill = label(ask), ask.using, ask.skill
    ready = prepare(sheet, play.situation, using, skill, ask.difficulty or USUAL_DIFFICULTY, ask.aware)
    strange = _unfamiliar(sheet, ask)
    extra = _context(sheet, sheet.profile.skill(skill), ask, strange)
    if ask.bonus:
        extra.append(Term("bonus", ask.bonus))
    hive = _use_hive_mind(character, skill, play.situation.session) if ask.hive_mind else ()
    result = roll(play, Check((*ready.terms, *extra), (*ready.die, *hive)))
    play.say(f"{character} {'succeeds' if result.passed else 'fails'} at {name}.", character, check=result)
    if strange and not ask.blind:
        left = 0 if result.passed else max(0, strange.left - 1)
        after = strange._replace(worn=strange.penalty - left) if ask.secret else strange._replace(penalty=left, worn=0)
        character.sheet = set_unfamiliar(character.sheet, after)
        play.say(f"{character} {'grows more' if left else 'is now'} familiar with {strange.topic}.")


def _context(sheet: Sheet, skill_bonus: int, ask: Ask, strange: Unfamiliarity | None) -> list[Term]:
    """The penalties of the context. One that a trait cancels is still shown, and the trait after it."""
    terms = []
    for name, loss in (("Skill withheld", skill_bonus if ask.withhold else 0), ("context", ask.reduce)):
        if lost := min(loss, skill_bonus):
            terms.append(Term(name, -lost))
            skill_bonus -= lost
    if strange and (lost := min(strange.left, skill_bonus)):
        terms.append(Term(f"unfamiliar {strange.topic}", -lost))
        if strange.of_place and sheet.has("Seasoned Traveller"):
            terms.append(Term("Seasoned Traveller", lost))
    if ask.barrier:
        terms.append(Term("species barrier", -ask.barrier))
        if sheet.has("Universal Egalitarian"):
            terms.append(Term("Universal Egalitarian", ask.barrier))
    return terms


def _unfamiliar(sheet: Sheet, ask: Ask) -> Unfamiliarity | None:
    """The unfamiliarity that a check's topic names. A likely slip is refused, but in a call it is forgiven."""
    key = fold(ask.topic)
    if not key:
        return None if sheet.kind is Kind.NPC else _mentioned(sheet, ask.reason)  # a guess must not probe an NPC
    meant = {
        each.topic: each
        for each in sheet.unfamiliar
        if fold(each.topic).startswith(key) or likeness(key, each.topic) >= _TOPIC_SLIP
    }
    if not meant:
        return None
    if ask.called:
        return max(meant.values(), key=lambda each: likeness(key, each.topic))
    return Names("unfamiliar topic", meant).find(ask.topic)


def _mentioned(sheet: Sheet, reason: str) -> Unfamiliarity | None:
    """The worst unfamiliarity whose topic is in a check's reason, in whole words."""
    found = [each for each in sheet.unfamiliar if is_in(each.topic, reason)]
    return max(found, key=lambda each: each.left, default=None)


def set_unfamiliar(sheet: Sheet, strange: Unfamiliarity) -> Sheet:
    """The sheet with this unfamiliarity in place of any on its topic. A penalty of 0 ends it."""
    others = [each for each in sheet.unfamiliar if fold(each.topic) != fold(strange.topic)]
    if strange.penalty and len(others) >= MOST_UNFAMILIAR:
        raise Refusal(f"A character can have at most {MOST_UNFAMILIAR} unfamiliar topics. End one first.")
    return sheet.but(unfamiliar=tuple(sorted([*others, strange]) if strange.penalty else others))


def hive_uses_left(sheet: Sheet, session: int) -> int:
    last_session, used = sheet.hive_uses
    return sheet.profile.ranks["Hive Mind Access"] - (used if last_session == session else 0)


def with_the_hive_mind(sheet: Sheet, ask: Ask, situation: Situation) -> dict[str, Ask]:
    """The hive mind as an answer to a call, if the character has a use left and it would help."""
    helps = ask.skill.startswith("Knowledge") and hive_uses_left(sheet, situation.session) > 0
    return {"With the hive mind": ask.but(hive_mind=True)} if helps else {}


def _use_hive_mind(character: Character, skill: str, session: int) -> tuple[Term]:
    """Spend a use, and return what it takes off the Difficulty."""
    ranks, left = character.sheet.profile.ranks["Hive Mind Access"], hive_uses_left(character.sheet, session)
    if not ranks or not skill.startswith("Knowledge"):
        raise Refusal("The hive mind helps only a Knowledge check, by a character with Hive Mind Access.")
    if left <= 0:
        raise Refusal(
            f"{character} has had this game session's {counted(ranks, 'use')} of the hive mind. Roll without."
        )
    character.sheet = character.sheet.but(hive_uses=(session, ranks - left + 1))
    return (Term("Hive Mind Access", -HIVE_MIND_EASE),)
