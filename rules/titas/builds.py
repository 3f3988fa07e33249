"""Whether the book allows a build, and the sheet that it makes (rulings B1 to B8)."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from rules.core import Refusal
from rules.game import Plan, Verdict
from rules.sheet import ITEM, Kind
from rules.text.buildtext import MOST_PICKS, Build, Pick
from rules.text.names import fold
from rules.text.wording import counted, listed
from rules.titas import gear
from rules.titas.catalogue import (
    ATTRIBUTES,
    AWARDED,
    EQUIPMENT,
    FAMILY_OF,
    FARTHEST_YEAR,
    FOCUSES,
    FOCUSES_OF,
    HIGHEST_ATTRIBUTE,
    HIGHEST_SHIFTED,
    HIGHEST_SKILL,
    HOME,
    LOST,
    MOST_ALIKE,
    MOST_RANKS,
    POTENTIAL_BASE,
    PROFICIENCY,
    SKILLS,
    TRAITS,
)
from rules.titas.choices import PROFICIENCIES
from rules.titas.items import CATALOGUE, stats_of
from rules.titas.points import SOURCES, XENO, Purse, in_words, purse_of, purses
from rules.titas.profile import Profile, profile
from rules.titas.sheet import Sheet
from rules.titas.writing import GRANTED, label

_HIGHEST = {AWARDED: 1000, POTENTIAL_BASE: HIGHEST_SHIFTED, HOME: FARTHEST_YEAR}
_HIGHEST |= dict.fromkeys(ATTRIBUTES, HIGHEST_ATTRIBUTE)
# For each trait, those that cannot go with it. The data names each pair once.
_EXCLUDED = {
    name: [*trait.excludes, *(other for other in TRAITS if name in TRAITS[other].excludes)]
    for name, trait in TRAITS.items()
}
_BEARING_ON_ATTRIBUTES = ("Devoted Lobe", "Hive Mind Access", "Paradigm Shift")


def most_ranks(pick: Pick, whole: Profile) -> int:
    """The most ranks of a pick that this build can have."""
    if pick.name in ("Reason", "Spirit"):
        return max(0, HIGHEST_ATTRIBUTE - max(0, whole.ranks["Hive Mind Access"] - 1))
    if pick.name in TRAITS:
        return 1 if TRAITS[pick.name].distinct else TRAITS[pick.name].most or MOST_RANKS
    others = HIGHEST_SKILL if pick.name in SKILLS else MOST_ALIKE if pick.name in EQUIPMENT else 1
    return _HIGHEST.get(pick.name, others)


def obstacle(pick: Pick, kind: Kind, whole: Profile) -> str:
    """Why a character cannot have this, whatever their points. Empty if they can. An NPC needs no prerequisites."""
    trait, ranks = TRAITS.get(pick.name), whole.ranks
    if trait is None:
        return _out_of_range(pick.name, pick.ranks, whole) if pick.name in ATTRIBUTES else ""
    if kind is not Kind.NPC and purse_of(pick) == XENO and not ranks["Xenobiology"]:
        return f"{pick.name} needs a rank of Xenobiology."
    if kind is not Kind.NPC and trait.requires and not ranks[trait.requires]:
        return f"{pick.name} needs {trait.requires} first."
    for other in _EXCLUDED[pick.name]:
        if ranks[other]:
            return f"{listed(sorted([pick.name, other]))} cannot go together. Keep one."
    if pick.name == "Tenacious Normality" and kind is not Kind.COMPANION:
        other_kind = "an NPC" if kind is Kind.NPC else "a Traveller"
        return f"Tenacious Normality is for Human Companions, and this is {other_kind}. Leave it out."
    rival = {"Tenacious Normality": "Xenobiology", "Xenobiology": "Tenacious Normality"}.get(pick.name)
    if rival and ranks[rival]:
        return "Tenacious Normality is for Humans, so it cannot go with Xenobiology. Keep one."
    return ""


def _out_of_range(attribute: str, bought: int, whole: Profile) -> str:
    """Why an Attribute cannot be bought at this value, with what the character's aspects do to it (ruling B2)."""
    value = bought + whole.attributes[attribute] - whole.ranks[attribute]
    if value < 0:
        lobe = attribute == "Reason" and whole.ranks["Devoted Lobe"]
        return f"{'Devoted Lobe' if lobe else 'Paradigm Shift'} would take {attribute} below 0. Raise it first."
    if value > HIGHEST_SHIFTED >= bought:
        return f"Paradigm Shift cannot take {attribute} past {HIGHEST_SHIFTED}. Give up a rank of either."
    return ""


def entries_in(build: Build) -> int:
    """How many picks count towards a full sheet. Awards and losses do not, so that a full sheet can still have them."""
    return sum(pick.name not in (AWARDED, LOST, POTENTIAL_BASE) for pick in build)


def judge(plan: Plan) -> Verdict:
    """What a build spends, what is wrong with it, and what has yet to be chosen."""
    spending = purses(plan)
    return Verdict(in_words(spending), _problems(plan, spending), _missing(plan, profile(plan.build)))


def _problems(plan: Plan, spending: dict[str, Purse]) -> list[str]:
    whole = profile(plan.build)
    problems = [
        *(problem for pick in plan.build for problem in _pick_problems(pick, plan, whole)),
        *_combined_problems(plan.build, whole),
        *_unknown_weapons(plan),
        *_overspending(spending),
        *_edit_problems(plan),
    ]
    return list(dict.fromkeys(problems))


def new_problem(plan: Plan, changed: Build) -> str:
    """The first problem that a change to the build would bring, if any. Overspending by less than before is not one."""
    after, had = plan._replace(build=changed), purses(plan)
    poorer = {name: purse for name, purse in purses(after).items() if purse.left < had[name].left}
    problems = _problems(after, poorer)
    known = _problems(plan, {}) if problems else []
    return next((problem for problem in problems if problem not in known), "")


def bears_on_the_rest(pick: Pick, plan: Plan, whole: Profile) -> bool:
    """Whether a trait that has no `obstacle`, and is affordable, could still bring a problem.

    The builder asks this first, to save judging the whole build for each option that it lists.
    """
    if pick.name in _BEARING_ON_ATTRIBUTES or len(plan.build) >= MOST_PICKS:
        return True
    return whole.ranks[pick.name] > held(plan.build, pick) or bool(plan.old and plan.old.played and _is_fixed(pick))


def _missing(plan: Plan, whole: Profile) -> list[str]:
    if plan.kind is Kind.NPC:
        return [] if plan.build or plan.old else ["An NPC needs only what it will roll, such as Spirit 5 and Bluff 6."]
    unfocused = [
        f"{attribute} ({listed(pair, 'or')})"
        for attribute, pair in FOCUSES_OF.items()
        if whole.focus_of(attribute) == attribute
    ]
    which = "each Attribute" if len(unfocused) == len(FOCUSES_OF) else listed(unfocused)
    return [f"Choose a Focus for {which}, on the Skills page."] if unfocused else []


def _pick_problems(pick: Pick, plan: Plan, whole: Profile) -> Iterator[str]:
    most = most_ranks(pick, whole)
    capped_in_all = pick.name in TRAITS and TRAITS[pick.name].most
    if (whole.ranks[pick.name] if capped_in_all else pick.ranks) > most:
        hive = " with that much Hive Mind Access" if pick.name in ATTRIBUTES and most < HIGHEST_ATTRIBUTE else ""
        limit = "is taken only once" if most == 1 and not hive else f"can be at most {most}{hive}"
        yield f"{pick.name if capped_in_all else pick.title} {limit}. Lower it."
    if why := obstacle(pick, plan.kind, whole):
        yield why


def _unknown_weapons(plan: Plan) -> Iterator[str]:
    """A problem for each proficiency in a weapon that is neither the book's nor one that the character has had."""
    own = [pick for pick in plan.build if pick.name == PROFICIENCY and not PROFICIENCIES.get(pick.choice)]
    if not own:
        return
    carried = {
        fold(pick.choice.partition(":")[0]) for pick in plan.build if pick.name == ITEM or pick.name in EQUIPMENT
    }
    for pick in own:
        if fold(pick.choice) not in carried and not (plan.old and pick in plan.old.build):
            yield f"There is no weapon or group called “{pick.choice}”. Name one of the book's, or one that they carry."


def _combined_problems(build: Build, whole: Profile) -> Iterator[str]:
    """What is wrong with picks together, though each may be sound alone."""
    if entries_in(build) > MOST_PICKS:
        yield f"A build can hold at most {MOST_PICKS} items. Remove some."
    for attribute, pair in FOCUSES_OF.items():
        if all(focus in whole.focuses for focus in pair):
            yield f"{listed(pair)} are both Focuses of {attribute}. Keep one."
        if why := _out_of_range(attribute, whole.ranks[attribute], whole):
            yield why
    for venom in ("Minor Venom", "Major Venom"):
        if whole.ranks[venom] > 1 and len({pick.choice for pick in build if pick.name == venom}) > 1:
            yield f"{venom} keeps its first Attribute. Give every rank the same one."
    for name, ranks in whole.ranks.items():
        if ranks > 1 and name in TRAITS and TRAITS[name].distinct:
            choices = [fold(pick.choice) for pick in build if pick.name == name]
            if len(set(choices)) < len(choices):
                yield f"{name} takes a different choice each time. Change or remove the repeat."


def _overspending(spending: dict[str, Purse]) -> Iterator[str]:
    for name, purse in spending.items():
        if purse.left < 0:
            source, each = SOURCES.get(name, ("", 1))
            more = f", or take {counted(ceil(-purse.left / each), 'more rank')} of {source}" if source else ""
            yield f"That costs {purse.spent} of {purse.budget} {name}. Give up {-purse.left}{more}."


def _edit_problems(plan: Plan) -> Iterator[str]:
    """What an edit may not do: only the World grants, and points stay spent once a character has played (B7)."""
    if plan.granted or plan.kind is Kind.NPC:
        return
    old = plan.old.build if plan.old else ()
    granted = Counter(pick for pick in plan.build if pick.name in GRANTED)
    granted.subtract(pick for pick in old if pick.name in GRANTED)
    yield from (f"Only the World can grant {label(pick)}. Remove it, or ask them." for pick in +granted)
    yield from (f"Only the World can remove {label(pick)}. Put it back." for pick in -granted)
    if not (plan.old and plan.old.played):
        return
    reopen = "once a character has played. The World can reopen them with /character reopen"
    for pick in old:
        if pick.name not in (*GRANTED, HOME) and held(plan.build, pick) < pick.ranks and not _widened(pick, plan):
            yield f"{label(pick)} is kept {reopen}."
    for pick in plan.build:
        if _is_fixed(pick) and pick.ranks > held(old, pick):
            yield f"{'Focuses' if pick.name in FOCUSES else 'Xenobiology and its aspects'} are fixed {reopen}."


def _is_fixed(pick: Pick) -> bool:
    """Whether it can be taken only before the character has played."""
    return pick.name in (*FOCUSES, "Xenobiology") or purse_of(pick) == XENO


def _widened(pick: Pick, plan: Plan) -> bool:
    """Whether a proficiency was traded for a wider one that covers it, as tier prices are totals (ruling B3)."""
    if pick.name != PROFICIENCY:
        return False
    known = (CATALOGUE.get(pick.choice), *profile(plan.build).gear)
    weapon = next((stats_of(item).weapon for item in known if item and fold(item.name) == fold(pick.choice)), None)
    group = weapon.group if weapon else pick.choice
    return any(held(plan.build, Pick(PROFICIENCY, wider)) for wider in (group, FAMILY_OF.get(group, group)))


def held(build: Build, pick: Pick) -> int:
    """How many ranks of this pick the build has."""
    return next((other.ranks for other in build if other.name == pick.name and other.subject == pick.subject), 0)


def make(plan: Plan) -> Sheet:
    """The sheet for a build that has been judged sound."""
    if not isinstance(plan.old, Sheet):
        return gear.tidied(Sheet(kind=plan.kind, build=plan.build), ())
    build, was = plan.build, plan.old.profile
    unfixed = tuple(pick for pick in build if pick.name != POTENTIAL_BASE)
    if plan.old.played and was.ranks["Psychic Potential"] and profile(build).potential_base != was.potential_base:
        # Later Attributes do not raise Potential (ruling P1).
        build = (*unfixed, Pick(POTENTIAL_BASE, "", was.potential_base))
    elif not plan.old.played and profile(build).attributes != was.attributes:
        build = unfixed  # but those of a rebuild do
    return gear.tidied(plan.old.but(build=build), was.gear)


def award(sheet: Sheet, amount: int) -> Sheet:
    """The sheet with more points to spend or, for a negative amount, with some of an earlier award taken back."""
    awarded = sheet.profile.ranks[AWARDED]
    if awarded + amount < 0:
        raise Refusal(f"Only awarded points can be taken back, and this character has been awarded {awarded}.")
    if awarded + amount > _HIGHEST[AWARDED]:
        raise Refusal(f"A character can be awarded at most {_HIGHEST[AWARDED]:,} points in all.")
    rest = tuple(pick for pick in sheet.build if pick.name != AWARDED)
    return sheet.but(build=(*rest, Pick(AWARDED, "", awarded + amount)) if awarded + amount else rest)
