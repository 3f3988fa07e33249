"""A TITAS sheet in words, with every Threshold worked out."""

from collections import Counter
from functools import lru_cache

from rules.game import Plan, Remedy, Section, SmallPrint
from rules.play import Ask, Place, Situation
from rules.sheet import Item
from rules.text.buildtext import Pick
from rules.text.wording import counted, stressed
from rules.titas import attacks, checks, items, psychics, thresholds, wounds
from rules.titas.catalogue import ATTRIBUTE_OF, ATTRIBUTES, EQUIPMENT, LOST, PSYCHIC_ACTIONS, SKILLS, TRAITS
from rules.titas.points import points
from rules.titas.sheet import Sheet
from rules.titas.skills import usual_focus
from rules.titas.writing import label
from rules.working import total

IN_HAND, BOUGHT = "Attacks and gear", "Advantages and equipment"
_BEST_CHECKS = 3
_MOST_SKILL_LINES = 8
_ITEMS_IN_A_LINE = 6  # a line that a sheet has no room for is left out whole
_NOT_IN_SMALL_PRINT = {*ATTRIBUTE_OF, *SKILLS, LOST}


@lru_cache(maxsize=128)  # a sheet is looked at more often than it changes
def describe(sheet: Sheet, situation: Situation) -> list[Section]:
    """What play needs, for one phone screen, and the rest of the build in small print. `copied.py` reads it back."""
    sections = [
        Section("", [f"Unfamiliar with {each.topic}: −{each.left}" for each in sheet.unfamiliar if each.left]),
        Section("Wounds", _wounds(sheet, situation)),
        Section("Attributes", _attributes(sheet)),
        Section("Skills", _skills(sheet, situation)),
        Section(IN_HAND, [*_attacks(sheet, situation), *_gear(sheet)]),
        Section("Psychics", _psychics(sheet, situation)),
        Section("Abilities", _abilities(sheet)),
        SmallPrint(BOUGHT, [", ".join(map(label, _bought(sheet)))]),
        SmallPrint("Points", [points(Plan(sheet.kind, sheet.build, situation.settings))]),
    ]
    return [section for section in sections if any(section.lines)]


def explain(sheet: Sheet) -> list[Section]:
    """What each trait and item does."""
    traits = [f"{label(pick)}: {TRAITS[pick.name].text}" for pick in sheet.build if pick.name in TRAITS]
    gear = [f"{item.name}: {items.explain(item) or 'no numbers'}" for item in dict.fromkeys(sheet.profile.gear)]
    return [Section(title, lines) for title, lines in (("Advantages and aspects", traits), ("Gear", gear)) if lines]


def status(sheet: Sheet, _numbers: bool) -> str:
    """A line of wounds for the tracker. They are outcomes, so they show whether or not the numbers may."""
    if sheet.dead:
        return "dead"
    if not (sheet.wounds or sheet.dropped):
        return ""
    parts = [_wound(level, attribute, count) for (level, attribute), count in _counted_wounds(sheet).items()]
    if sheet.dropped:
        parts.append("dropped a weapon" if sheet.item(sheet.wielded) else "disarmed")
    return ", ".join(parts)


def remedies(sheet: Sheet, situation: Situation) -> list[Remedy]:
    if not sheet.dying:
        return []
    in_time = wounds.minutes_left(sheet, situation.clock) >= 0
    return [Remedy.TREAT, Remedy.CARE, Remedy.DIE] if in_time else [Remedy.CARE, Remedy.DIE]


@lru_cache(maxsize=128)
def best_checks(sheet: Sheet) -> list[tuple[str, Ask]]:
    """The highest Thresholds: of Skills, each with the Focus that usually goes with it, and then of bare Focuses."""

    def threshold(ask: Ask) -> int:
        return total(thresholds.attribute_terms(sheet, ask.using)) + sheet.profile.skill(ask.skill)

    skilled = [Ask(using=using, skill=skill) for skill in sheet.profile.skills if (using := _usual_focus(skill))]
    asks = sorted(skilled, key=threshold, reverse=True)
    if len(asks) < _BEST_CHECKS:
        used = {ask.using for ask in skilled}
        focuses = map(sheet.profile.focus_of, ATTRIBUTES)
        asks += sorted((Ask(using=focus) for focus in focuses if focus not in used), key=threshold, reverse=True)
    return [(checks.label(ask), ask) for ask in asks[:_BEST_CHECKS]]


def exposure(sheet: Sheet, place: Place) -> str:
    favoured = [pick.choice for pick in sheet.build if pick.name == "Favoured Environment"]
    bonus = 2 * sum(thresholds.is_in(choice, place.name) for choice in favoured)
    return f"is in a Favoured Environment: +{bonus} to every Threshold" if bonus else ""


def _attributes(sheet: Sheet) -> list[str]:
    """A line for each, or one for all if there is nothing to say but their values."""
    lines = [_attribute(sheet, attribute) for attribute in ATTRIBUTES]
    return lines if sheet.profile.focuses or sheet.wounds else [", ".join(lines)]


def _attribute(sheet: Sheet, attribute: str) -> str:
    whole = sheet.profile
    bought, built, now = whole.ranks[attribute], whole.attributes[attribute], sheet.current(attribute)
    focus, parts = whole.focus_of(attribute), [f"{attribute} {now}{f' (of {built})' if now != built else ''}"]
    if focus != attribute:
        parts.append(f"{focus} {stressed(total(thresholds.attribute_terms(sheet, focus)))}")
    if sheet.wounds and (resisting := sheet.current(attribute, resisting=True)) != now:
        with_focus = total(thresholds.attribute_terms(sheet, focus, resisting=True))
        parts.append(f"resists at {resisting} and {with_focus}" if focus != attribute else f"resists at {resisting}")
    if bought != built:
        parts.append(f"bought at {bought}")
    return " · ".join(parts)


def _usual_focus(skill: str) -> str:
    """The Focus that a Skill usually goes with. Nothing for fighting, which has /attack."""
    return "" if skill in ("Close Combat", "Ranged Combat") else usual_focus(skill)


def _skills(sheet: Sheet, situation: Situation) -> list[str]:
    """A line for each with its Threshold, and then one for those of fighting, whose Thresholds are the attacks'."""
    skills = sheet.profile.skills
    lines, bare = [], []
    for skill, ranks in skills.items():
        if len(skills) <= _MOST_SKILL_LINES and (using := _usual_focus(skill)):
            check = thresholds.prepare(sheet, situation, using, skill, checks.USUAL_DIFFICULTY)
            lines.append(f"{skill} {ranks} · {stressed(total(check.terms))} with {using}")
        else:
            bare.append(f"{skill} {ranks}")
    return [*lines, ", ".join(bare)] if bare else lines


def _bought(sheet: Sheet) -> list[Pick]:
    """The rest of the build, less any equipment that has been lost."""
    carried, picks = Counter(sheet.profile.gear), []
    for pick in sheet.build:
        if pick.name in EQUIPMENT:
            if left := min(pick.ranks, carried[Item(pick.choice or pick.name, pick.name, pick.augment)]):
                picks.append(pick._replace(ranks=left))
        elif pick.name not in _NOT_IN_SMALL_PRINT:
            picks.append(pick)
    return picks


def _abilities(sheet: Sheet) -> list[str]:
    """The traits that the table must remember, spelt out. Timesense and those with arithmetic apply by themselves."""
    picks = [pick for pick in sheet.build if pick.name in TRAITS and TRAITS[pick.name].narrative]
    lines = [f"{label(pick)}: {TRAITS[pick.name].text}" for pick in picks if pick.name != "Timesense"]
    if sheet.has("Timesense") and sheet.profile.home is None:
        lines.append("Timesense needs a home year: use /character edit, with a build such as Home 1881.")
    return lines


def _attacks(sheet: Sheet, situation: Situation) -> list[str]:
    """A line for each, with what is wielded first."""
    arms = sorted(attacks.arms(sheet).values(), key=lambda arm: arm.body or arm.weapon.name != sheet.wielded)
    return [_attack(sheet, arm, situation) for arm in arms]


def _attack(sheet: Sheet, arm: attacks.Arm, situation: Situation) -> str:
    check, name = attacks.attack_check(sheet, arm, situation), arm.weapon.name
    wielded = name == sheet.wielded and not arm.body
    state = " (dropped)" if sheet.has_dropped(name) else " (wielded)" if wielded else ""
    reach = f", {arm.weapon.range} feet" if arm.weapon.range else ""
    return f"{name}{state}: Threshold {stressed(total(check.terms))}, D{check.sides}{reach}"


def _gear(sheet: Sheet) -> list[str]:
    """All that is not a weapon: a line for each item with numbers, and the rest several to a line."""
    carried = Counter(item for item in sheet.profile.gear if not items.stats_of(item).weapon)
    lines = [f"{_item(sheet, item, count)}: {items.explain(item)}" for item, count in carried.items() if item.stats]
    others = [_item(sheet, item, count) for item, count in carried.items() if not item.stats]
    return lines + [", ".join(others[at : at + _ITEMS_IN_A_LINE]) for at in range(0, len(others), _ITEMS_IN_A_LINE)]


def _item(sheet: Sheet, item: Item, count: int) -> str:
    notes = []
    if item.name == sheet.worn:
        notes.append("worn")
    if item.augment:
        notes.append("built in")
    if count > 1:
        notes.append(f"×{count}")
    return f"{item.name} ({', '.join(notes)})" if notes else item.name


def _wounds(sheet: Sheet, situation: Situation) -> list[str]:
    """Each kind of wound, worst first, with what it costs (ruling W1)."""
    if sheet.dead:
        return [stressed("dead")]
    lines = []
    for (level, attribute), count in _counted_wounds(sheet).items():
        if level == "Fatal":
            left = wounds.minutes_left(sheet, situation.clock)
            cost = f"{counted(left, 'minute')} left for treatment" if left >= 0 else "needs intensive care"
        elif level == "Grievous":
            cost = f"{attribute} halved" + (f" {count} times" if count > 1 else "")
        else:
            cost = f"{attribute} −{count}" if level == "Major" else f"−{count} when resisting"
        lines.append(f"{stressed(_wound(level, attribute, count))}: {cost}")
    return lines


def _counted_wounds(sheet: Sheet) -> Counter[tuple[str, str]]:
    """How many wounds there are of each level and Attribute, worst first."""
    return Counter((wound.level, wound.attribute) for wound in sheet.worst_first)


def _wound(level: str, attribute: str, count: int) -> str:
    name = "dying" if level == "Fatal" else f"{level} ({attribute})"
    return name if count == 1 else f"{name} ×{count}"


def _psychics(sheet: Sheet, situation: Situation) -> list[str]:
    lines, potential = [], sheet.profile.potential
    if known := [action for action in PSYCHIC_ACTIONS.values() if action.value <= potential]:
        threshold = total(psychics.psychic_check(sheet, known[0], situation).terms)
        lines.append(f"Potential {potential}, Threshold {stressed(threshold)}")
        lines.append(", ".join(f"{action.name} D{psychics.BASE_DIFFICULTY + action.value}" for action in known))
    if sheet.has("Hive Mind Access"):
        lines.append(f"Hive mind: {counted(checks.hive_uses_left(sheet, situation.session), 'use')} left")
    return lines
