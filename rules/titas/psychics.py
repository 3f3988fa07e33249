"""The nine psychic actions (rulings P1 to P6)."""

from typing import NamedTuple

from rules.core import Refusal
from rules.game import Question
from rules.play import Play, Situation
from rules.sheet import Effect
from rules.text.names import Names
from rules.text.wording import counted
from rules.titas import harm, thresholds
from rules.titas.catalogue import PSYCHIC_ACTIONS, PsychicAction, WoundLine
from rules.titas.sheet import Character, Sheet
from rules.working import Check, Term

ACTIONS = Names("psychic action", PSYCHIC_ACTIONS)
BASE_DIFFICULTY, BREAK_FREE_DIFFICULTY = 50, 15
OCCLUMENT, PENETRATED, DOMINATED = "Occlument", "Penetrated", "Dominated"

_MIND = ("Reason", "Spirit")
_TEXT_OF = {"Message": "what is said", "Search Mind": "what is sought"}


class Reached(NamedTuple):
    """How an action came out, for the players who have to be told or asked."""

    mind: bool = False  # whether a mind was reached
    amount: int = 0
    question: Question | None = None


class Contact(NamedTuple):
    """What the player of a mind that has been reached is told, or asked."""

    heading: str
    wants_answer: bool = False
    dominates: bool = False


def psychic_check(psychic: Sheet, action: PsychicAction, situation: Situation) -> Check:
    """The check for an action, before anything that the target's mind adds (ruling P2)."""
    traits, _ = thresholds.trait_terms(psychic, (), situation)
    terms = (Term("Potential", psychic.profile.potential), psychic.highest(_MIND), *traits)
    return Check(terms, (Term("", BASE_DIFFICULTY), Term(action.name, action.value)))


def check_options(action: PsychicAction, has_target: bool, text: str, willing: bool) -> None:
    """Refuse options that an action lacks, or has no use for."""
    if action.aimed and not has_target:
        raise Refusal(f"{action.name} needs a target.")
    if not text and action.name in _TEXT_OF:
        raise Refusal(f"{action.name} needs its text: {_TEXT_OF[action.name]}.")
    if text and action.harm:
        raise Refusal(f"{action.name} is public, and would show its text to everyone. Leave the text out.")
    if willing and action.name != "Message":
        raise Refusal("Only a Message can do without its check for a willing mind.")


def allow(psychic: Character, action: PsychicAction, distance: int | None) -> None:
    """Refuse an action that is beyond the psychic's Potential or its range."""
    potential = psychic.sheet.profile.potential
    if potential < action.value:
        raise Refusal(f"{action.name} needs a Psychic Potential of {action.value}, and {psychic} has {potential}.")
    if action.range and (distance or 0) > action.range:
        raise Refusal(f"{action.name} reaches {action.range} feet, and that is {distance}. Get closer.")


def offer_message(play: Play, psychic: Character, target: Character) -> Reached:
    """Offer a Message with no check, for its recipient to let in. A Closed Mind never hears the offer."""
    play.say(f"{psychic} offers a Message to {target}, who may let it in.")
    return Reached(mind=not target.sheet.has("Closed Mind"))


def perform(play: Play, psychic: Character, action: PsychicAction, target: Character) -> Reached:
    """Roll an action and apply its effect. `target` is the psychic for one that is not aimed."""
    clock, ready = play.situation.clock, psychic_check(psychic.sheet, action, play.situation)
    effects = {effect.name: effect.degree for effect in target.sheet.effects_at(clock)} if action.aimed else {}
    wards = [Term(name, sign * effects[name]) for name, sign in ((OCCLUMENT, 1), (PENETRATED, -1)) if name in effects]
    result = thresholds.roll(play, ready._replace(die=(*ready.die, *wards)))
    outcome = f"{psychic} {'succeeds' if result.passed else 'fails'} at {action.name}"
    play.say(f"{outcome} on {target}." if action.aimed else f"{outcome}.", psychic, target, check=result)
    if not result.passed:
        return Reached()
    if target.sheet.has("Closed Mind"):
        play.say("It has no effect.", target, detail="Closed Mind")
        return Reached()
    if action.harm:
        level, difficulty = action.harm
        danger = _against_spirit(level, difficulty, psychic.sheet)
        return Reached(question=harm.proceed(play, danger, psychic, target))
    degree = result.degree
    lasting = {
        "Occlument": Effect(OCCLUMENT, degree, clock + 60, secret=True),
        "Penetrate Mind": Effect(PENETRATED, degree + effects.get(PENETRATED, 0), secret=True),
        "Dominate": Effect(DOMINATED, until=clock + 60 * degree, by=psychic.id, secret=True),
    }
    if action.name in lasting:
        target.sheet = target.sheet.but(effects=target.sheet.effects_with(lasting[action.name], clock))
    amount = degree * action.each
    play.say(worded(action.does, str(target), amount))
    return Reached(mind=True, amount=amount)


def contact(action: PsychicAction, psychic: str, target: str, amount: int, willing: bool) -> Contact:
    """What a successful action tells or asks the player of the mind that it reached. For Sense, that is the World."""
    if action.name == "Sense":
        heading = f"{psychic} senses minds within {amount} feet. Which are there? A Closed Mind is not found."
        return Contact(heading, wants_answer=True)
    if action.name == "Message":
        return Contact(f"{psychic} {'asks to speak' if willing else 'speaks'} in the mind of {target}.")
    effect = worded(action.asks or action.does, target, amount)
    return Contact(f"{psychic} uses {action.name}. {effect}", bool(action.asks), action.name == "Dominate")


def worded(text: str, target: str, amount: int) -> str:
    """An action's `does` or `asks`, filled in."""
    return text.format(target=target, amount=amount, days=counted(amount, "day"), hours=counted(amount, "hour"))


def domination(character: Character, clock: int) -> Effect:
    """The effect that dominates a character. It refuses if there is none."""
    found = next((effect for effect in character.sheet.effects_at(clock) if effect.name == DOMINATED), None)
    if found is None:
        raise Refusal(f"{character} is not dominated any more.")
    return found


def break_free(play: Play, character: Character, psychic: Character | None) -> None:
    """Resist a command. With no psychic left to hold them, the character is simply free."""
    effect = domination(character, play.situation.clock)
    if psychic:
        danger = _against_spirit("Hazard", BREAK_FREE_DIFFICULTY, psychic.sheet)
        result = harm.resistance(danger, "Hazard", psychic.sheet, character.sheet, play.situation).rolled(play.dice)
        play.say(f"{character} {'breaks free' if result.passed else 'must obey'}.", character, psychic, check=result)
        if not result.passed:
            return
    else:
        play.say(f"{character} is free: nobody holds their mind now.")
    character.sheet = character.sheet.but(effects=tuple(each for each in character.sheet.effects if each != effect))


def _against_spirit(blow: str, difficulty: int, psychic: Sheet) -> harm.Harm:
    line = WoundLine(("Spirit",), difficulty, (psychic.highest(_MIND).name,))
    return harm.Harm(lines={blow: (line,)}, damage=("psychic",), alien=psychic.alien, blow=blow)
