"""What a place does to those in it, and what each round or exploration turn does to a casualty (rulings T7, T8)."""

from collections.abc import Sequence

from rules.core import Refusal
from rules.play import Place, Play
from rules.target20 import hitpoints, rolls
from rules.target20.items import DATA, stats_of
from rules.target20.sheet import Character, Sheet
from rules.text.buildtext import words_of
from rules.text.names import Names, counted

EXPLORATION_TURN = 10  # minutes
PLACES: dict[str, dict[str, str]] = DATA["places"]

_READY_MADE = Names("place", {name: name for name in PLACES})


def place(name: str, supplies: str, threats: str) -> Place:
    """A ready-made place, or a habitable one, changed by whatever is given."""
    known = _READY_MADE.get(name)
    if not (known or supplies or threats):
        return Place(name)
    base = PLACES[known or "Habitable"]
    return Place(known or name, _tags(supplies or base["supplies"]), _tags(threats or base["threats"]))


def _tags(text: str) -> tuple[str, ...]:
    return tuple(tag for tag in words_of(text) if tag not in ("none", "nothing"))


def unmet(sheet: Sheet, where: Place) -> list[str]:
    if where.supplies is None:
        return []
    gear = [stats_of(item) for item in sheet.in_use]
    supplied = {*where.supplies, *(tag for item in gear for tag in item.supplies)}
    threats = set(where.threats) - {tag for item in gear for tag in item.cancels}
    lacking = [f"no {need}" for need in sheet.body.tags("Needs") if need not in supplied]
    return [hazard for hazard in sheet.body.tags("Hazards") if hazard in threats] + lacking


def exposure(sheet: Sheet, where: Place) -> str:
    return f"is exposed: {', '.join(troubles)}" if (troubles := unmet(sheet, where)) else ""


def end_round(play: Play, character: Character) -> None:
    if troubles := unmet(character.sheet, play.situation.place):
        dice = len(troubles) if play.situation.settings.damage_for_each_hazard else 1
        dealt = hitpoints.amount(play, f"{dice}d2")
        what = f"{character} takes {dealt.points} damage from the environment"
        hitpoints.lose(play, character, dealt.points, what, dealt.working)
    if character.sheet.dying:
        rolls.hold_on(play, character)


def rewind(sheet: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """Whatever else has happened since the round ended still stands."""
    if (sheet.hp, sheet.stabilised, sheet.dead) == (after.hp, after.stabilised, after.dead):
        return sheet.but(hp=before.hp, stabilised=before.stabilised, dead=before.dead)
    lost = max(0, before.hp - after.hp)  # a casualty who stabilised and has been healed since keeps the healing
    hp = min(sheet.body.most_hp, sheet.hp + lost)
    slain_outright = sheet.dead and sheet.hp > -sheet.body.hit_dice_most
    return sheet.but(
        hp=hp, stabilised=sheet.stabilised and hp > 0, dead=slain_outright or hp <= -sheet.body.hit_dice_most
    )


def pass_time(play: Play, character: Character, minutes: int) -> None:
    """Called for casualties, once the clock has moved."""
    clock = play.situation.clock
    for _ in range(clock // EXPLORATION_TURN - (clock - minutes) // EXPLORATION_TURN):
        if not character.sheet.dying:
            return
        rolls.hold_on(play, character)


def rest(play: Play, characters: Sequence[Character], hours: int) -> None:
    """A long rest for all of them, which needs a place where none is exposed."""
    if exposed := next((each for each in characters if unmet(each.sheet, play.situation.place)), None):
        raise Refusal(f"A long rest needs a safe place, and {exposed} is exposed here. The World can /scene set one.")
    play.say(f"A long rest of {counted(hours, 'hour')}.")
    for character in characters:
        hitpoints.rest(play, character, hours)
