"""Taking wounds, dying, and being treated (rulings W1 to W7)."""

from collections.abc import Iterable

from rules.core import Refusal
from rules.play import Play
from rules.text.names import just_names
from rules.text.wording import counted
from rules.titas import thresholds
from rules.titas.catalogue import Level
from rules.titas.items import ATTRIBUTE_NAMES
from rules.titas.sheet import Character, Sheet, Wound

TREATMENT = {"Minor": 10, "Major": 15, "Grievous": 20, "Fatal": 30}
TREATABLE_MINUTES = 60
MOST_WOUNDS = 60


class CannotTreatWorst(Refusal):
    """No wound was named, and the worst cannot be treated now. `instead` is the worst that can."""

    def __init__(self, why: str, instead: Wound) -> None:
        super().__init__(why)
        self.instead = instead


def lowers_an_attribute(level: str) -> bool:
    return level in ("Minor", "Major", "Grievous")


def organs_would_ignore(character: Character, level: str) -> bool:
    """Whether Redundant Organs would absorb this wound, which they do once a fight (ruling W3)."""
    sheet = character.sheet
    return level in ("Major", "Grievous") and sheet.has("Redundant Organs") and sheet.organs_spent != character.fight


def would_kill(character: Character, level: str) -> bool:
    """Whether this wound would finish off someone who is dying."""
    return character.sheet.dying and level in ("Grievous", "Fatal")


def inflict(play: Play, character: Character, level: Level, attribute: str = "") -> None:
    """Give a wound that has not been resisted, and say what it did."""
    sheet = character.sheet
    if level == "Cosmetic":
        play.say(f"{character} takes a Cosmetic Wound: a hit, and no harm.")
    elif organs_would_ignore(character, level):
        character.sheet = sheet.but(organs_spent=character.fight)
        play.say(f"{character} shrugs off a {level} Wound.", character, detail="Redundant Organs, once a combat")
    elif would_kill(character, level):
        character.sheet = sheet.but(dead=True)
        play.say(f"{character} takes a {level} Wound while dying, and is dead.")
    elif level == "Fatal":
        character.sheet = sheet.but(wounds=(*sheet.wounds, Wound(level, at=play.situation.clock)))
        play.say(f"{character} takes a Fatal Wound and is dying. It can be treated for an hour.")
    else:
        _lower(play, character, level, attribute)


def _lower(play: Play, character: Character, level: Level, attribute: str) -> None:
    """Put a wound on an Attribute. A Grievous one erases that Attribute's Major Wounds (ruling W2)."""
    sheet = character.sheet
    if len(sheet.wounds) >= MOST_WOUNDS:
        raise Refusal(f"A character can carry at most {MOST_WOUNDS} wounds. Treat or remove some.")
    kept = list(sheet.wounds)
    if level == "Grievous":
        kept = [each for each in kept if (each.level, each.attribute) != ("Major", attribute)]
    wound = Wound(level, attribute, play.situation.clock, erased=len(sheet.wounds) - len(kept))
    character.sheet = sheet.but(wounds=(*kept, wound))
    resisting = level == "Minor"
    change = f"{sheet.current(attribute, resisting)} → {character.sheet.current(attribute, resisting)}"
    detail = f"{attribute} {change}{' when resisting' if resisting else ''}"
    play.say(f"{character} takes a {level} Wound to {attribute}.", character, detail=detail)


def minutes_left(sheet: Sheet, clock: int) -> int:
    """How long a dying character can still be treated. Below 0 it is too late."""
    wounded_at = next(wound.at for wound in sheet.wounds if wound.level == "Fatal")
    return TREATABLE_MINUTES - max(0, clock - wounded_at)


def find(character: Character, typed: str) -> list[Wound]:
    """The wounds that go by this name; with no name, all of them, worst first."""
    wounds = character.sheet.worst_first
    if not wounds:
        raise Refusal(f"{character} has no wounds.")
    name = just_names("wound", map(str, wounds)).find(typed) if typed else None
    return [wound for wound in wounds if name in (None, str(wound))]


def _without(sheet: Sheet, wound: Wound, *instead: Wound) -> Sheet:
    """The sheet without one wound, and with any others given in its place."""
    index = sheet.wounds.index(wound)
    return sheet.but(wounds=(*sheet.wounds[:index], *instead, *sheet.wounds[index + 1 :]))


def give(play: Play, character: Character, level: Level, attribute: str) -> None:
    """A wound that the World hands out, with no roll."""
    if lowers_an_attribute(level) and not attribute:
        raise Refusal(f"A {level} Wound needs an attribute: Sinew, Legerity, Reason or Spirit.")
    inflict(play, character, level, attribute and ATTRIBUTE_NAMES.find(attribute))


def take_away(play: Play, character: Character, typed: str, by: str) -> Wound:
    """Remove a wound outright. Taking a Fatal one from the dead brings them back, as the World may overrule a death."""
    wound = find(character, typed)[0]
    revived = character.sheet.dead and wound.level == "Fatal"
    character.sheet = _without(character.sheet, wound).but(dead=character.sheet.dead and not revived)
    play.say(f"{by} removes a wound from {character}: {wound}.{' They live.' if revived else ''}")
    if wound.erased:
        play.say(f"It had erased {counted(wound.erased, 'Major Wound')}, which only undoing it would bring back.")
    return wound


def give_care(play: Play, character: Character) -> None:
    """Intensive care, which removes a Fatal Wound however old it is (ruling W6)."""
    character.sheet = _without(character.sheet, find(character, "Fatal")[0])
    play.say(f"{character} is in intensive care, and will live.")


def _to_treat(healer: Character, patient: Character, typed: str, clock: int) -> Wound:
    """The wound that was named, or else the worst. A lesser one is never taken in its place unasked."""
    wounds = find(patient, typed)
    worst = wounds[0]
    in_time = [each for each in wounds if each.level != "Fatal" or minutes_left(patient.sheet, clock) >= 0]
    treatable = next((each for each in in_time if (healer.id, clock) not in each.tried), None)
    if treatable and treatable.level == worst.level:
        return treatable
    why = f"{healer} has just failed at that {worst.level} Wound. Let someone else try, or wait for game time to pass."
    if worst not in in_time:
        why = "The hour has passed. Only intensive care, granted by the World with /wound care, can help now."
    raise CannotTreatWorst(why, treatable) if treatable else Refusal(why)


def treat(play: Play, healer: Character, patient: Character, typed: str, difficulty: int | None) -> None:
    """Try to treat one wound. A failure is noted on it, as that healer must wait to try again (ruling W5)."""
    clock = play.situation.clock
    wound = _to_treat(healer, patient, typed, clock)
    difficulty = difficulty or TREATMENT[wound.level]
    result = thresholds.roll(
        play, thresholds.prepare(healer.sheet, play.situation, "Smarts", "Craft (Medicine)", difficulty)
    )
    if result.passed:
        patient.sheet = _without(patient.sheet, wound)
    else:
        others = [(who, when) for who, when in wound.tried if when == clock]
        patient.sheet = _without(patient.sheet, wound, wound._replace(tried=(*others, (healer.id, clock))))
    where = f" to {wound.attribute}" if wound.attribute else ""
    whose = "their own" if healer is patient else f"{patient}’s"
    verb = "treats" if result.passed else "fails to treat"
    play.say(f"{healer} {verb} {whose} {wound.level} Wound{where}.", healer, check=result)
    if wound.level == "Fatal" and not patient.sheet.dying:
        play.say(f"{patient} will live.")


def pass_time(play: Play, character: Character, minutes: int) -> None:
    """Say how a dying character stands, once the clock has moved."""
    left = minutes_left(character.sheet, play.situation.clock)
    if left >= 0:
        play.say(f"{character} is dying, with {counted(left, 'minute')} left for treatment.")
    elif left + minutes >= 0:
        play.say(f"It is too late to treat {character}: only intensive care can save them now.")


def end_session(play: Play, characters: Iterable[Character]) -> None:
    """Clear all but Fatal Wounds, if the campaign's settings say so (ruling W7)."""
    if not play.situation.settings.wounds_clear:
        return
    for character in characters:
        if not character.sheet.dead:
            fatal = tuple(wound for wound in character.sheet.wounds if wound.level == "Fatal")
            character.sheet = character.sheet.but(wounds=fatal)
