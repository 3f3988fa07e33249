"""What a round, an exploration turn or a long rest does to the exposed and to casualties (rulings T7 and T8)."""

from collections.abc import Sequence

from rules.core import Refusal
from rules.play import Place, Play
from rules.sheet import Kind
from rules.target20 import hitpoints, rolls
from rules.target20.places import unmet
from rules.target20.sheet import Character, Sheet
from rules.text.wording import counted

EXPLORATION_TURN = 10  # minutes


def end_round(play: Play, character: Character) -> None:
    """The environment's damage and then a casualty's save, told in one short line."""
    before, deeds = character.sheet, []
    if dice := _dice_of_damage(play, character):
        dealt = sum(play.dice.roll(dice, 2))
        deeds.append(f"takes {dealt} damage from the environment{hitpoints.take_off(character, dealt)}")
    if character.sheet.dying:
        save = rolls.prepare(character.sheet, "Instadeath").rolled(play.dice)
        rolled = "" if before.kind is Kind.NPC else f" ({save.roll}, total {save.score})"
        if save.passed:
            character.sheet = character.sheet.but(hp=1, stabilised=True)
            deeds.append(f"makes the save{rolled} and is stabilised")
        else:
            deeds.append(f"fails the save{rolled} and loses 1 HP{hitpoints.take_off(character, 1)}")
    if deeds:
        play.say(f"{character} {', then '.join(deeds)}.", character, detail=hitpoints.in_words(character.sheet))


def _dice_of_damage(play: Play, character: Character) -> int:
    """How many d2 the place deals a character each round."""
    troubles = len(unmet(character.sheet, play.situation.place))
    return troubles if play.situation.settings.damage_for_each_hazard else min(troubles, 1)


def rewind(sheet: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """A sheet, less what the end of a round did to it from `before` to `after`. Damage, aid and healing since stand."""
    if before.dying and sheet.tended != after.tended:  # that would have stabilised them, whatever the round did
        return sheet
    as_before = sheet.but(hp=before.hp, stabilised=before.stabilised, dead=before.dead)
    if (sheet.hp, sheet.stabilised, sheet.dead) == (after.hp, after.stabilised, after.dead):
        return as_before
    if after.hp <= 0 and sheet.hp > after.hp:  # aided since, which gives 1 HP whatever the round had taken
        return as_before if before.hp > 0 and sheet.stabilised else sheet
    if before.dying and sheet.hp > after.hp:  # stabilised by the round, and healed since
        return sheet
    hp = min(sheet.body.most_hp, sheet.hp + before.hp - after.hp)
    slain_outright = sheet.dead and sheet.hp > -sheet.body.hit_dice_most
    return sheet.but(
        hp=hp, stabilised=sheet.stabilised and hp > 0, dead=slain_outright or hp <= -sheet.body.hit_dice_most
    )


def pass_time(play: Play, character: Character, minutes: int) -> None:
    """A casualty's save for each exploration turn that has just passed."""
    turns = _turns(play, minutes)
    if turns == 1:
        rolls.hold_on(play, character)
    elif turns:
        _sum_up(play, character, turns, dice=0)


def endure(play: Play, character: Character, minutes: int) -> None:
    """A round of exposure for each exploration turn that has just passed (ruling T13)."""
    turns = _turns(play, minutes)
    if turns == 1:
        end_round(play, character)
    elif turns:
        _sum_up(play, character, turns, _dice_of_damage(play, character))


def _turns(play: Play, minutes: int) -> int:
    clock = play.situation.clock
    return clock // EXPLORATION_TURN - (clock - minutes) // EXPLORATION_TURN


def _sum_up(play: Play, character: Character, turns: int, dice: int) -> None:
    """Play out many turns, each with this many dice of damage, and tell only how they ended."""
    sheet = character.sheet
    hp, stabilised, death = sheet.hp, sheet.stabilised, -sheet.body.hit_dice_most
    needed = rolls.face_needed(sheet, "Instadeath")
    played = 0
    if not dice and needed > 20:  # no save can be made, so none is rolled
        played = min(turns, hp - death)
        hp -= played
    while played < turns and hp > death and (dice or hp <= 0):
        played += 1
        hp -= sum(play.dice.roll(dice, 2)) if dice else 0
        if death < hp <= 0:
            stabilised = play.dice.roll(1, 20)[0] >= needed
            hp = 1 if stabilised else hp - 1
    after = character.sheet = sheet.but(hp=hp, stabilised=stabilised and hp > 0, dead=hp <= death)
    detail = f"{counted(played, 'exploration turn')} · {sheet.hp} → {hitpoints.in_words(after)}"
    play.say(f"{character} {_outcome(after)}{', from exposure' if dice else ''}.", character, detail=detail)


def _outcome(sheet: Sheet) -> str:
    if sheet.dead:
        return "is dead"
    if sheet.dying:
        return "is a casualty"
    return "is stabilised" if sheet.stabilised else "is hurt"


def rest(play: Play, resting: Sequence[tuple[Character, Place]], hours: int) -> None:
    """A long rest for some characters, each in their own place. None may be exposed there."""
    if exposed := next((each for each, where in resting if unmet(each.sheet, where)), None):
        raise Refusal(f"A long rest needs a safe place, and {exposed} is exposed here. The World can /scene set one.")
    play.say(f"A long rest of {counted(hours, 'hour')}.")
    for character, _ in resting:
        hitpoints.rest(play, character, hours)
