"""Whether a build is within bounds, and the sheet that it makes over its species' defaults (ruling T2)."""

from collections.abc import Iterator

from rules.core import Refusal
from rules.game import Plan, Verdict
from rules.sheet import ITEM
from rules.target20 import gear
from rules.target20.items import DATA
from rules.target20.reading import BOUNDS, HUMAN, amend, is_whole, label, read
from rules.target20.sheet import Sheet, body
from rules.text.buildtext import (
    MOST_PICKS,
    Build,
    Pick,
    choice_text,
)
from rules.text.names import Names, fold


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


_HUMAN_DEFAULTS = read(DATA["human"])[0]


def _with_defaults(plan: Plan) -> Build:
    """The build, with its species' value for everything that it leaves out, and then the Human's."""
    build = plan.build
    if plan.old and not is_whole(build, plan.old.build):
        build = amend(plan.old.build, build)
    named = next((pick.choice for pick in build if pick.name == "Species"), HUMAN)
    if isinstance(plan.old, Sheet) and fold(was := plan.old.body.words["Species"]) != fold(named):
        # What came with the old species goes with it.
        inherited = {pick.name: pick for pick in (*_HUMAN_DEFAULTS, *read(plan.species().get(was, ""))[0])}
        build = tuple(pick for pick in build if inherited.get(pick.name) != pick)
    known = Names("species", {HUMAN: (HUMAN, "")} | {name: (name, text) for name, text in plan.species().items()})
    stands_alone = {pick.name for pick in _HUMAN_DEFAULTS} <= {pick.name for pick in build}  # as an export does
    name, defaults = (known.get(named) or (named, "")) if stands_alone else known.find(named)
    build = (Pick("Species", name), *(pick for pick in build if pick.name != "Species"))
    for layer in () if stands_alone else (read(defaults)[0] if defaults else (), _HUMAN_DEFAULTS):
        given = {pick.name for pick in build} - {ITEM}
        build += tuple(pick for pick in layer if pick.name not in given)
    return build


def judge(plan: Plan) -> Verdict:
    problems = list(_out_of_bounds(plan.build))
    try:
        build = _with_defaults(plan)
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
    build, old = _with_defaults(plan), plan.old
    most = body(build).most_hp
    if not isinstance(old, Sheet):
        return gear.tidied(Sheet(kind=plan.kind, build=build, hp=most))
    # A new level brings its hitpoints with it, but does not get a casualty up.
    hp = max(1, min(most, old.hp + max(0, most - old.body.most_hp))) if old.can_act else min(old.hp, most)
    return gear.tidied(old.but(build=build, hp=hp))
