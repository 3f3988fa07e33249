"""Target 20 builds: values entered freely over a species' defaults (ruling T2)."""

import re
from collections.abc import Iterator

from rules.core import Refusal
from rules.dice.notation import highest_roll, parse
from rules.game import Plan, Section, Verdict
from rules.sheet import ITEM, Item, checked_item
from rules.target20 import gear
from rules.target20.items import CATALOGUE, DATA, DEFENSE_SPELLINGS, DEFENSES, MOST_POINTS, stats_of
from rules.target20.sheet import SAVES, VIRTUES, Sheet, body
from rules.text.buildtext import (
    MOST_PICKS,
    TOO_MANY_PICKS,
    Build,
    Pick,
    Problem,
    Unclear,
    Written,
    amended,
    choice_text,
    words_of,
    write,
)
from rules.text.names import Names, fold
from rules.text.vocabulary import Vocabulary

HUMAN = "Human"
BOUNDS = (
    dict.fromkeys((*VIRTUES, *SAVES, "Combat Bonus"), (-20, 30))
    | dict.fromkeys(DEFENSES, (0, MOST_POINTS))
    | {"Level": (0, 30), "Vulnerability": (-20, 30), "Hitpoints": (1, MOST_POINTS), "Scale": (-10, 10)}
    | {"Hands": (0, 100), "Movement": (0, 1000), "Rest Hours": (0, 168)}
)
_DICE, _TAGS = ("Hit Dice", "Healing"), ("Needs", "Hazards")
WORDS = Vocabulary(
    {name: name for name in (*BOUNDS, *_DICE, *_TAGS, "Species", ITEM, HUMAN, *CATALOGUE)}
    | DEFENSE_SPELLINGS
    | {f"Save vs {save}": save for save in SAVES}
    | {"HP": "Hitpoints", "Hit Points": "Hitpoints", "Max HP": "Hitpoints", "Healing Rate": "Healing"}
    | {"Hit Die": "Hit Dice", "HD": "Hit Dice", "Lvl": "Level", "Weapon": ITEM, "Hazard": "Hazards", "Need": "Needs"},
    choosing=(*_TAGS, "Species", ITEM),
    lists=_TAGS,
    priced=True,  # nothing has a price, but this keeps a number in parentheses apart from a choice
)
_STOCK = Names("item", CATALOGUE)
_SECTIONS = {
    "Character": ("Species", "Level", *VIRTUES),
    "Contest": ("Combat Bonus", "Vulnerability", "Hit Dice", "Hitpoints", "Healing", *DEFENSES),
    "Saves": SAVES,
    "Body": ("Scale", "Hands", "Movement", "Rest Hours", *_TAGS),
    "Gear": (ITEM,),
}


def read(text: str) -> tuple[Build, list[Problem]]:
    """The picks that were understood, and a problem for each that was not. An item of 0 ranks is one to give up."""
    written, problems = WORDS.read(text.replace("vs.", "vs"))
    picks: list[Pick] = []
    for given in written:
        entry = given if given.value else given._replace(value=given.price, price="")
        try:
            pick = pick_of(entry)
            if pick.name == ITEM:
                count = min(entry.number(1), MOST_PICKS + 1)
                picks += [pick] * count if count > 0 else [pick._replace(ranks=0)]
            elif earlier := next((other for other in picks if other.name == pick.name), None):
                raise Unclear(f"{pick.name} is listed twice. Keep one.", map(label, (earlier, pick)))
            else:
                picks.append(pick)
        except Refusal as refusal:
            problems.append(Problem.of(refusal, entry.typed))
        if len(picks) > MOST_PICKS:
            raise Refusal(TOO_MANY_PICKS)
    return tuple(picks), problems


def pick_of(entry: Written) -> Pick:
    """The pick that an entry of build text stands for."""
    if entry.price:
        raise Unclear(f"“{entry.typed[:100]}” has two numbers.", [str(entry), str(entry._replace(value=entry.price))])
    if entry.name in (ITEM, *CATALOGUE):
        return _item(entry).pick
    if entry.choice and entry.value:
        takes_words = entry.name in (*_TAGS, "Species")
        meant = entry._replace(value="") if takes_words else entry._replace(choice="")
        raise Unclear(f"In “{entry.typed[:100]}”, only {meant} would count.", [str(meant)])
    if entry.name in BOUNDS:
        return _number(entry._replace(value=entry.value or entry.choice, choice=""))
    if entry.name in _DICE:
        return _dice(entry.name, entry.value.removeprefix("-" if entry.dashed else "") or entry.choice)
    if entry.value or (entry.name == HUMAN and entry.choice):
        raise Unclear(f"{entry.name} takes no {'number' if entry.value else 'choice'}.", [entry.name])
    if entry.name in _TAGS:
        return Pick(entry.name, ", ".join(words_of(entry.choice)) or "none")
    return Pick("Species", choice_text(entry.choice or HUMAN, "species"))


def _number(entry: Written) -> Pick:
    """The pick of an entry with a number. In `Level-3` the minus can only be a dash; in `Grace-1` it is unclear."""
    pick = Pick(entry.name, "", entry.number())
    if pick.name == "Movement" and entry.typed.lower().endswith(("ft", "feet")):
        raise Unclear("Movement is in metres.", map(label, (pick._replace(ranks=round(pick.ranks * 0.3)), pick)))
    if not (entry.dashed and pick.ranks):
        return pick
    positive = pick._replace(ranks=-pick.ranks)
    if BOUNDS[pick.name][0] >= 0:
        return positive
    raise Unclear(f"“{entry.typed}” could be {label(positive)} or {label(pick)}.", map(label, (positive, pick)))


def _dice(name: str, notation: str) -> Pick:
    if not notation:
        raise Refusal(f"{name} needs dice. Write it as {name} 1d6.")
    expression, least = parse(notation), int(name == "Hit Dice")
    if not least <= highest_roll(expression) <= MOST_POINTS:
        raise Refusal(f"The highest roll of {name} must be from {least} to {MOST_POINTS}.")
    return Pick(name, str(expression))


def _item(entry: Written) -> Item:
    """`Grenade`, `Slug Pistol (Old Bess)` for one with a name of its own, or `Item (Lance: Aimed 1d8)`."""
    if entry.name in CATALOGUE and re.search(r"\dd\d", f"{entry.choice} {entry.value}"):
        raise Unclear(f"The {entry.name} has its own stats: {CATALOGUE[entry.name].stats}.", [entry.name])
    if entry.name in CATALOGUE:
        return CATALOGUE[entry.name]._replace(name=choice_text(entry.choice or entry.name, "name"))
    try:
        return checked_item(entry.choice, _STOCK, stats_of)
    except Unclear as unclear:
        raise Unclear(str(unclear), (str(entry._replace(choice=each)) for each in unclear.readings)) from None


def is_whole(typed: Build, _old: Build) -> bool:
    """Whether text is a whole build: it names a species. Otherwise it lists changes, such as `Level 3`."""
    return any(pick.name == "Species" for pick in typed)


def amend(build: Build, changes: Build) -> Build:
    return tuple(pick for pick in amended(build, changes, _subject) if pick.ranks or pick.name != ITEM)


def label(pick: Pick) -> str:
    if pick.name in _DICE and pick.choice.isalnum():  # a longer sum reads back only from parentheses
        return f"{pick.name} {pick.choice}"
    return write(pick, numbered=not pick.choice)


def sections(build: Build) -> list[Section]:
    found = [
        Section(title, [label(pick) for name in names for pick in build if pick.name == name])
        for title, names in _SECTIONS.items()
    ]
    return [section for section in found if section.lines]


def read_species(text: str) -> str:
    """A species' defaults, as build text that is known to be sound."""
    build, problems = read(text)
    if faults := [*(problem.why for problem in problems), *_out_of_bounds(build)]:
        raise Refusal(" ".join(faults[:5]))
    return ", ".join(label(pick) for pick in build if pick.name != "Species")


def species(name: str, defaults: str) -> tuple[str, str]:
    """A species of the World's own, as it is stored."""
    name = choice_text(name, "species")
    if fold(name) == fold(HUMAN):
        raise Refusal("The Human is fixed. Give the species another name.")
    return name, read_species(defaults)


_HUMAN = read(DATA["human"])[0]


def whole(plan: Plan) -> Build:
    """The build, with its species' value for everything that it leaves out, and then the Human's."""
    build = plan.build
    if plan.old and not is_whole(build, plan.old.build):
        build = amend(plan.old.build, build)
    named = next((pick.choice for pick in build if pick.name == "Species"), HUMAN)
    if isinstance(plan.old, Sheet) and fold(was := plan.old.body.words["Species"]) != fold(named):
        # What came with the old species goes with it.
        inherited = {pick.name: pick for pick in (*_HUMAN, *read(plan.species().get(was, ""))[0])}
        build = tuple(pick for pick in build if inherited.get(pick.name) != pick)
    known = Names("species", {HUMAN: (HUMAN, "")} | {name: (name, text) for name, text in plan.species().items()})
    stands_alone = {pick.name for pick in _HUMAN} <= {pick.name for pick in build}  # as an export does
    name, defaults = (known.get(named) or (named, "")) if stands_alone else known.find(named)
    build = (Pick("Species", name), *(pick for pick in build if pick.name != "Species"))
    for layer in () if stands_alone else (read(defaults)[0] if defaults else (), _HUMAN):
        given = {pick.name for pick in build} - {ITEM}
        build += tuple(pick for pick in layer if pick.name not in given)
    return build


def _subject(pick: Pick) -> tuple[str, str]:
    return pick.name, fold(Item.read(pick.choice).name) if pick.name == ITEM else ""


def judge(plan: Plan) -> Verdict:
    problems = list(_out_of_bounds(plan.build))
    try:
        build = whole(plan)
    except Refusal as unknown:
        return Verdict("", [*problems, f"{unknown} The World can add one with /scene species."], [])
    if len(build) > MOST_PICKS:
        problems.append(f"A build can hold at most {MOST_PICKS} items.")
    made = body(build)
    return Verdict(f"Level {made.numbers['Level']} {made.words['Species']} · {made.most_hp} HP", problems, [])


def _out_of_bounds(build: Build) -> Iterator[str]:
    for pick in build:
        least, most = BOUNDS.get(pick.name, (1, 1))
        if not least <= pick.ranks <= most:
            yield f"{pick.name} goes from {least} to {most}."


def make(plan: Plan) -> Sheet:
    """The sheet for a build that has been judged sound."""
    build, old = whole(plan), plan.old
    most = body(build).most_hp
    if not isinstance(old, Sheet):
        return gear.tidied(Sheet(kind=plan.kind, build=build, hp=most))
    # A new level brings its hitpoints with it, but does not get a casualty up.
    hp = max(1, min(most, old.hp + max(0, most - old.body.most_hp))) if old.can_act else min(old.hp, most)
    return gear.tidied(old.but(build=build, hp=hp))
