"""A TITAS sheet in words, with every Threshold worked out."""

from collections import Counter

from rules.game import Plan, Remedy, Section
from rules.play import Ask, Place, Situation
from rules.sheet import Item
from rules.text.names import counted
from rules.titas import attacks, builds, checks, items, psychics, wounds
from rules.titas.catalogue import ATTRIBUTE_OF, EQUIPMENT, HOME, LEVELS, PSYCHIC_ACTIONS, SKILLS, TRAITS
from rules.titas.sheet import Sheet
from rules.titas.text import label
from rules.working import total

_BEST_CHECKS = 3
_MOST_SKILL_LINES = 8


def describe(sheet: Sheet, situation: Situation) -> list[Section]:
    whole = sheet.profile
    other_gear = Counter(item for item in whole.gear if not items.stats_of(item).weapon)
    sections = [
        Section("Wounds", _troubles(sheet, situation)),
        Section("Attributes", [_attribute(sheet, focus) for focus in whole.focuses]),
        Section("Skills", _skills(sheet, situation)),
        Section("Attacks", [_attack(sheet, arm, situation) for arm in attacks.arms(sheet).values()]),
        Section("Gear", [_item(sheet, item, count) for item, count in other_gear.items()]),
        Section("Advantages and aspects", _traits(sheet)),
        Section("Psychics", _psychics(sheet, situation)),
        Section("", [builds.points(Plan(sheet.kind, sheet.build, situation.settings))]),
    ]
    return [section for section in sections if any(section.lines)]


def explain(sheet: Sheet) -> list[Section]:
    """What each trait and item does."""
    traits = [f"{label(pick)}: {TRAITS[pick.name].text}" for pick in sheet.build if pick.name in TRAITS]
    gear = [f"{item.name}: {items.explain(item) or 'no numbers'}" for item in dict.fromkeys(sheet.profile.gear)]
    return [Section(title, lines) for title, lines in (("Advantages and aspects", traits), ("Gear", gear)) if lines]


def status(sheet: Sheet, _numbers: bool = True) -> str:
    """Wounds are outcomes, so they show whether or not the numbers may."""
    if sheet.dead:
        return "dead"
    if not (sheet.wounds or sheet.dropped):
        return ""
    worst_first = sorted(sheet.wounds, key=lambda wound: -LEVELS.index(wound.level))
    names = Counter("dying" if wound.level == "Fatal" else str(wound) for wound in worst_first)
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in names.items()]
    return ", ".join(parts + (["disarmed"] if sheet.dropped and not sheet.wielded else []))


def remedies(sheet: Sheet, situation: Situation) -> list[Remedy]:
    if not sheet.dying:
        return []
    in_time = wounds.minutes_left(sheet, situation.clock) >= 0
    return [Remedy.TREAT, Remedy.CARE, Remedy.DIE] if in_time else [Remedy.CARE, Remedy.DIE]


def best_checks(sheet: Sheet) -> list[tuple[str, Ask]]:
    """The highest Thresholds: of Skills, each with the Focus that usually goes with it, and then of bare Focuses."""

    def threshold(ask: Ask) -> int:
        return total(checks.attribute_terms(sheet, ask.using)) + sheet.profile.skill(ask.skill)

    skilled = [Ask(using=using, skill=skill) for skill in sheet.profile.skills if (using := _usual_focus(skill))]
    used = {ask.using for ask in skilled}
    bare = [Ask(using=focus) for focus in sheet.profile.focuses if focus not in used]
    asks = sorted(skilled, key=threshold, reverse=True) + sorted(bare, key=threshold, reverse=True)
    return [(f"{ask.using} + {ask.skill}" if ask.skill else ask.using, ask) for ask in asks[:_BEST_CHECKS]]


def exposure(sheet: Sheet, place: Place) -> str:
    favoured = [pick.choice for pick in sheet.build if pick.name == "Favoured Environment"]
    bonus = 2 * sum(checks.is_in(choice, place.name) for choice in favoured)
    return f"is in a Favoured Environment: +{bonus} to every Threshold" if bonus else ""


def _attribute(sheet: Sheet, focus: str) -> str:
    attribute = ATTRIBUTE_OF[focus]
    built, now = sheet.profile.attributes[attribute], sheet.current(attribute)
    usual, resisting = (total(checks.attribute_terms(sheet, focus, resisting)) for resisting in (False, True))
    text = f"{attribute} {now}{f' (of {built})' if now != built else ''} · {focus} {usual}"
    return text if usual == resisting else f"{text} · resists at {sheet.current(attribute, True)} and {resisting}"


def _usual_focus(skill: str) -> str:
    """Nothing for fighting, which has /attack."""
    return "" if skill in ("Close Combat", "Ranged Combat") else SKILLS[skill.partition(" (")[0]].usual


def _skills(sheet: Sheet, situation: Situation) -> list[str]:
    skills = sheet.profile.skills
    if len(skills) > _MOST_SKILL_LINES:
        return [", ".join(f"{skill} {ranks}" for skill, ranks in skills.items())]
    lines = []
    for skill, ranks in skills.items():
        line = f"{skill} {ranks}"
        if using := _usual_focus(skill):
            check = checks.prepare(sheet, situation, using, skill, checks.USUAL_DIFFICULTY)
            line += f" · {total(check.terms)} with {using}"
        lines.append(line)
    return lines


def _traits(sheet: Sheet) -> list[str]:
    """Those with arithmetic apply by themselves. The rest are for the table to remember, so they are spelt out."""
    picks = [pick for pick in sheet.build if pick.name in TRAITS]
    automatic = ", ".join(label(pick) for pick in picks if not TRAITS[pick.name].narrative)
    narrative = [f"{label(pick)}: {TRAITS[pick.name].text}" for pick in picks if TRAITS[pick.name].narrative]
    home = [label(pick) for pick in sheet.build if pick.name == HOME]
    return [line for line in (automatic, *narrative, *home) if line]


def _attack(sheet: Sheet, arm: attacks.Arm, situation: Situation) -> str:
    check, name = attacks.attack_check(sheet, arm, situation), arm.weapon.name
    wielded = name == sheet.wielded and not arm.body
    state = " (dropped)" if sheet.has_dropped(name) else " (wielded)" if wielded else ""
    reach = f", {arm.weapon.range} feet" if arm.weapon.range else ""
    return f"{name}{state}: Threshold {total(check.terms)}, D{check.sides}{reach}"


def _item(sheet: Sheet, item: Item, count: int) -> str:
    notes = (
        (["worn"] if item.name == sheet.worn else [])
        + (["built in"] if item.augment else [])
        + ([f"×{count}"] if count > 1 else [])
    )
    text = f"{item.name} ({', '.join(notes)})" if notes else item.name
    # The book's armour is explained on request; what the World invented is not known by heart.
    return text if item.stats in EQUIPMENT or not item.stats else f"{text}: {items.explain(item)}"


def _troubles(sheet: Sheet, situation: Situation) -> list[str]:
    lines = [status(sheet)] if sheet.dead or sheet.wounds else []
    if sheet.dying:
        left = wounds.minutes_left(sheet, situation.clock)
        lines.append(f"{counted(left, 'minute')} left for treatment" if left >= 0 else "Needs intensive care")
    return lines + [f"Unfamiliar with {each.topic}: −{each.penalty}" for each in sheet.unfamiliar]


def _psychics(sheet: Sheet, situation: Situation) -> list[str]:
    lines = []
    if known := [action for action in PSYCHIC_ACTIONS.values() if action.value <= sheet.profile.potential]:
        threshold = total(psychics.psychic_check(sheet, known[0], situation).terms)
        lines.append(f"Potential {sheet.profile.potential}, Threshold {threshold}")
        lines.append(", ".join(f"{action.name} D{psychics.BASE_DIFFICULTY + action.value}" for action in known))
    if sheet.has("Hive Mind Access"):
        lines.append(f"Hive mind: {counted(checks.hive_uses_left(sheet, situation.session), 'use')} left")
    return lines
