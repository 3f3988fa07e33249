"""Build text into a TITAS build: names, choices, ranks, and prices as the book prints them."""

import re
from collections.abc import Iterator

from rules.core import Refusal, Unclear
from rules.sheet import ITEM
from rules.text.buildtext import MOST_PICKS, TOO_MANY_PICKS, Build, Pick, Problem, Written, amended
from rules.text.names import fold, just_names, nearest
from rules.text.tokens import PRICE
from rules.text.vocabulary import Vocabulary
from rules.titas.builds import entries_in, most_ranks
from rules.titas.catalogue import (
    ASPECTS,
    ATTRIBUTE_OF,
    ATTRIBUTES,
    AUGMENTS,
    EQUIPMENT,
    FOCUSES,
    FOCUSES_OF,
    HOME,
    LOST,
    PROFICIENCY,
    SKILLS,
    SUBSTITUTES,
    TRAITS,
    spellings,
)
from rules.titas.choices import CHOOSING, ONE_AT_A_TIME, PROFICIENCIES, chosen, tier
from rules.titas.points import price
from rules.titas.profile import profile
from rules.titas.sheet import half
from rules.titas.writing import GRANTED, RATED, label

_MOST_ENTRIES = 11 * MOST_PICKS + 2  # a full sheet, with ten of everything lost, an award and a Potential Base
# What other games call our Skills. These are only ever offered.
_HINTS = {
    **dict.fromkeys(("Melee", "Brawl", "Fighting"), "Close Combat"),
    **dict.fromkeys(("Shooting", "Firearms", "Guns", "Archery"), "Ranged Combat"),
    **dict.fromkeys(("Sleight of Hand", "Pickpocket", "Stealth"), "Legerdemain"),
    **dict.fromkeys(("Deception", "Lying"), "Bluff"),
    **dict.fromkeys(("First Aid", "Healing"), "Craft (Medicine)"),
    **{subject: f"Knowledge ({subject})" for subject in ("History", "Science")},
    **{subset: f"{name} ({subset})" for name, skill in SKILLS.items() for subset in skill.subsets},
}
WORDS = Vocabulary(
    spellings([*ATTRIBUTES, *FOCUSES, *SKILLS, *TRAITS, *EQUIPMENT, *SUBSTITUTES, *GRANTED, HOME])
    | {"Cybernetic Augment": AUGMENTS, "Proficiency": PROFICIENCY, "Found": ITEM, "Souvenirs": "Souvenir"}
    | {"Weapon Proficiencies": PROFICIENCY, "Knives": "Knife", "Home Year": HOME},
    choosing=CHOOSING,
    hints=_HINTS,
    subjects=[name for name, skill in SKILLS.items() if skill.subsets],
    priced=True,
    remarks=["X+2", "Must be a Human Companion", *(f"Requires {it.requires}" for it in TRAITS.values() if it.requires)],
    most=_MOST_ENTRIES,
)
_BETWEEN_CHOICES = re.compile(r"[,;](?! ?\d+ ?(?:$|[,;]))")
_AFTER_A_RATING = re.compile(r"(?<=[ :=(+x-]\d)\)?(?: ?[/&] ?| and | )(?=[^\W\d])")
_LAST_NUMBER = re.compile(r"(?<=[ :=(,-])[+x]?(\d{1,4})\)?$")
_NOTHING = profile(())


def read(text: str) -> tuple[Build, list[Problem]]:
    """The picks that were understood, and a problem for each that was not. A pick of 0 ranks is kept, for `amend`."""
    written, problems = WORDS.read(text)
    picks: dict[object, tuple[Pick, bool]] = {}
    for whole in written:
        for entry in _each_choice(whole):
            try:
                for pick, numbered in _picks(entry):
                    key = (pick.subject, len(picks) if pick.name in (ITEM, LOST) else 0)
                    picks[key] = _merged(*picks[key], pick, numbered) if key in picks else (pick, numbered)
            except Refusal as refusal:
                problems.append(Problem.of(refusal, entry.typed))
            if len(picks) > _MOST_ENTRIES or len(problems) > MOST_PICKS:
                raise Refusal(TOO_MANY_PICKS)
    build = tuple(pick for pick, _ in picks.values())
    if entries_in(build) > MOST_PICKS:
        raise Refusal(TOO_MANY_PICKS)
    return build, problems


def is_whole(typed: Build, old: Build) -> bool:
    """Whether text is a character's whole build: it has four Focuses, and every Attribute that they have."""
    names = {pick.name for pick in typed}
    had = {pick.name for pick in old if pick.name in ATTRIBUTES and pick.ranks}
    return len(names.intersection(FOCUSES)) >= len(ATTRIBUTES) and had <= names


def amend(build: Build, changes: Build) -> Build:
    """The build with these changes. A Focus replaces the other of its Attribute, and 0 ranks gives something up."""

    def subject(pick: Pick) -> object:
        return ("Focus", ATTRIBUTE_OF[pick.name]) if pick.name in FOCUSES else pick.subject

    # An Attribute of 0 is worth writing down.
    return tuple(it for it in amended(build, changes, subject) if it.ranks or it.name in (*ATTRIBUTES, *GRANTED, HOME))


def check_spelling(pick: Pick, build: Build) -> None:
    """Question a choice in the player's own words that is nearly one which the rules know, or holds a rating."""
    if pick.name == "Craft" and pick.choice != "Medicine" and nearest(pick.choice, ["Medicine"]):
        why = f"Only Craft (Medicine) treats wounds. Did you mean that, or Craft ({pick.choice})?"
        raise Unclear(why, map(label, [pick._replace(choice="Medicine"), pick]))
    if pick.name in SKILLS and (inside := re.fullmatch(r"(.+) ([1-7])", pick.choice)):
        rated = (pick._replace(choice=inside[1], ranks=ranks) for ranks in (int(inside[2]), pick.ranks))
        raise Unclear(f"{label(pick)} has two numbers. Which did you mean?", map(label, [*rated, pick]))
    if pick.name != PROFICIENCY or PROFICIENCIES.get(pick.choice):
        return
    close = nearest(pick.choice, PROFICIENCIES.suggest(""))
    if close and all(fold(item.name) != fold(pick.choice) for item in profile(build).gear):
        why = f"There is no weapon or group called “{pick.choice}”. Did you mean {close[0]}?"
        raise Unclear(why, (label(pick._replace(choice=each)) for each in close))


def _merged(earlier: Pick, was_numbered: bool, pick: Pick, numbered: bool) -> tuple[Pick, bool]:
    """One pick for two of a kind: `Scaled Hide, Scaled Hide` is two ranks. If either has a number, it is refused."""
    if pick.name in FOCUSES:
        return earlier, False
    if numbered or was_numbered:
        ranks = [earlier.ranks, pick.ranks] + ([] if pick.name in RATED else [earlier.ranks + pick.ranks])
        why = f"{pick.title} is listed twice. Keep one, with the number that you mean."
        raise Unclear(why, (label(pick._replace(ranks=each)) for each in ranks))
    return earlier._replace(ranks=earlier.ranks + 1), False


def _each_choice(entry: Written) -> Iterator[Written]:
    """An entry for each choice that it lists, as in `Knowledge (History 5, Linguistics 3)`."""
    if entry.name not in ONE_AT_A_TIME:
        yield entry
        return
    parts = [part.strip() for part in _BETWEEN_CHOICES.split(entry.choice) if part.strip()]
    if entry.name in SKILLS and not entry.value and _LAST_NUMBER.search(entry.choice):
        parts = [each for part in parts for each in _AFTER_A_RATING.split(re.sub("^(?:and|&) ", "", part))]
    if len(parts) < 2:
        yield entry._replace(choice="".join(parts))
        return
    for part in parts:
        value = entry.value or (entry.price if entry.name in SKILLS else "")
        own = Written(entry.name, part, "" if _LAST_NUMBER.search(part) else value, dashed=entry.dashed)
        yield own._replace(typed=str(own))
    ratings = [int(last[1]) for part in parts if (last := _LAST_NUMBER.search(part))]
    if entry.value and len(ratings) == len(parts) and entry.value != str(sum(ratings)):
        yield Written(entry.name, value=entry.value, typed=f"{entry.name} {entry.value}")  # it is for none of them


def _picks(entry: Written) -> list[tuple[Pick, bool]]:
    """The picks of one entry, each with whether it was given a number."""
    entry = _numbers_apart(entry)
    if entry.name in FOCUSES and (number := entry.value or entry.price):
        attribute = ATTRIBUTE_OF[entry.name]
        why = f"{entry.name} is a Focus, and takes no number. Give the number to {attribute}."
        raise Unclear(why, [f"{attribute} {number}, {entry.name}", entry.name])
    if entry.name in ATTRIBUTES and entry.choice:
        return [*_picks(entry._replace(choice="")), (_focus(entry), False)]
    if entry.name in SUBSTITUTES:
        entry = entry._replace(name=SUBSTITUTES[entry.name], choice=entry.choice or entry.name)
    pick, numbered = _augment(entry) if entry.name == AUGMENTS else (_pick(entry), bool(entry.value))
    if entry.price:
        pick = _at_its_price(pick, numbered, entry.price)
    if pick.name in (ITEM, LOST):
        return [(pick._replace(ranks=1), False)] * min(pick.ranks, MOST_PICKS + 1)
    return [(pick, numbered or pick.ranks != 1)]


def _numbers_apart(entry: Written) -> Written:
    """Move a number to where it belongs: the rating in `Sinew-2`, `Sinew (2)` and `Craft (Medicine 7)`, or a price."""
    if entry.dashed and entry.value:
        entry = entry._replace(value=entry.value.removeprefix("-"), dashed=False)
    if entry.name in RATED and not entry.value and entry.price.isdecimal():
        return entry._replace(value=entry.price, price="")
    if entry.name in SKILLS and not entry.value and (first := re.match(r"(\d) (?=\D+$)", entry.choice)):
        return entry._replace(choice=entry.choice[first.end() :], value=first[1])
    if not entry.value and (last := _LAST_NUMBER.search(entry.choice)):
        before = entry.choice[: last.start()]
        if entry.name in RATED:
            return entry._replace(choice=before.rstrip(" :=(,-"), value=last[1])
        if entry.name in ONE_AT_A_TIME and before.rstrip().endswith((",", "(")):
            return entry._replace(choice=before.rstrip(" (,"), price=last[1])
    return entry


def _focus(entry: Written) -> Pick:
    """The Focus in `Sinew (Stamina) 3`."""
    pair = FOCUSES_OF[entry.name]
    try:
        typed = fold(entry.choice).replace("focus", "").strip(" :=-")
        if entry.value.isdecimal() and len(entry.value) <= 2:  # what the Focus adds, or comes to, may stand beside it
            value = int(entry.value)
            typed = typed.removesuffix(f" +{half(value)}").removesuffix(f" {value + half(value)}")
        return Pick(just_names(f"Focus of {entry.name}", pair).find(typed))
    except Refusal as refusal:
        raise Unclear(str(refusal), (f"{entry._replace(choice='')}, {focus}" for focus in pair)) from None


def _pick(entry: Written) -> Pick:
    try:
        choice = chosen(entry.name, entry.choice)
    except Unclear as unclear:
        readings = [str(entry._replace(choice=each)) for each in unclear.readings]
        if entry.name in ("Souvenir", "Xenobiology"):  # with what it pays for
            why = f"What {entry.name} pays for is listed after it, without parentheses."
            raise Unclear(why, [f"{readings[0]}, {entry.choice}", *readings]) from None
        raise Unclear(str(unclear), readings) from None
    pick = Pick(entry.name, choice, entry.number(None if entry.name in RATED and not entry.price else 1))
    if pick.ranks < 0 and pick.name != HOME:
        positive = label(pick._replace(ranks=-pick.ranks))
        raise Unclear(f"{pick.name} cannot be negative. Did you mean {positive}?", [positive])
    if pick.name == PROFICIENCY and pick.ranks in (tier(pick.choice), price(pick)):
        return pick._replace(ranks=1)  # the number only repeated the tier, or its price
    return pick


def _augment(entry: Written) -> tuple[Pick, bool]:
    """The built-in pick in `Cybernetic Augments (Wings)`, and whether it was given a number."""
    inner, problems = WORDS.read(entry.choice)
    if problems:
        alone = not inner and len(problems) == 1
        raise Unclear(problems[0].why, (str(entry._replace(choice=each)) for each in problems[0].readings if alone))
    if len(inner) != 1 or inner[0].name not in (*EQUIPMENT, *SUBSTITUTES, *ASPECTS) or (inner[0].value and entry.value):
        each = ", ".join(f"{AUGMENTS} ({it})" for it in inner)
        why = f"{AUGMENTS} takes one item or aspect, as in {AUGMENTS} (Wings)."
        raise Unclear(why, [each] if len(inner) > 1 else [])
    pick, numbered = _picks(inner[0]._replace(value=inner[0].value or entry.value))[0]
    return pick._replace(augment=True), numbered


def _at_its_price(pick: Pick, numbered: bool, printed: str) -> Pick:
    """The pick that a price stands for. The book prints that of one rank, and players that of all their ranks."""
    found = PRICE.fullmatch(printed)
    assert found
    number, unit, one = int(found[1]), found[2], pick._replace(ranks=1)
    possible = [pick._replace(ranks=ranks) for ranks in range(1, min(most_ranks(pick, _NOTHING), 20) + 1)]
    why = f"In “{label(pick) if numbered else pick.title} ({printed})”, {printed} could be a price or ranks."
    if "," in printed and not numbered and len(possible) > 1:
        raise Unclear(f"{pick.name} has tiers. Which one?", map(label, possible))
    if (
        "," in printed
        or number in (price(one), price(pick))
        or (pick.name == PROFICIENCY and number == tier(pick.choice))
    ):
        return pick
    if numbered and unit and unit.lower() in ("ep", "xp"):  # what Souvenir or Xenobiology gives
        return pick
    by_price = [each for each in possible if price(each) == number]
    by_ranks = [each for each in possible if each.ranks == number and not unit]
    if by_price and not numbered and by_ranks in ([], by_price):
        return by_price[0]
    if not (by_price or by_ranks):
        why = f"{label(pick)} costs {price(pick)}, not {number}."
    raise Unclear(why, map(label, [*by_price, *by_ranks, pick]))
