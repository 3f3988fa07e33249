"""A draft: a character who is being built or edited. Text and menus change it, and `creation.py` saves it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.actions.items import inventions
from bot.engine import lookup
from bot.engine.permissions import Permission, may
from bot.engine.state import Character, Draft, Species
from bot.engine.table import Table
from rules.core import Refusal
from rules.game import Menu, Plan, Section, Verdict
from rules.sheet import IN_PLAY, ITEM, Kind
from rules.text import details
from rules.text.buildtext import Build, Pick, Problem, write
from rules.text.cleaning import LONGEST_NAME
from rules.text.names import fold
from rules.text.wording import listed

_MOST_HEADINGS_SHOWN = 8


class Builder(NamedTuple):
    """A page of the guided builder."""

    draft: Draft
    pages: list[str]
    page: int
    menus: list[Menu]
    summary: list[Section]
    verdict: Verdict
    advice: str = ""
    opened: bool = False  # the menus are those of one choice
    correcting: bool = False  # in place of menus, it asks about the text that was not understood


def builder(table: Table, draft: Draft, page: int, opened: Pick | None = None, correcting: bool = False) -> Builder:
    """A page of the builder, or the further menus of one pick that has been `opened`."""
    builds, plan = table.game.builds, plan_of(table, draft)
    pages = builds.pages(plan)
    page %= len(pages)
    menus = [] if correcting else builds.menus(plan, pages[page], opened)
    advice = "" if correcting or opened else builds.advice(plan, pages[page])
    summary, verdict = builds.write(plan.build), builds.judge(plan)
    return Builder(draft, pages, page, menus, summary, verdict, advice, bool(opened), correcting)


def after_text(table: Table, draft: Draft, page: int = 0) -> Builder:
    """The builder, which opens on the text's problems if they have likely readings, or are all that is wrong."""
    if not draft.unread:
        return builder(table, draft, page)
    verdict = table.game.builds.judge(plan_of(table, draft))
    is_legal = not (verdict.problems or verdict.missing)
    return builder(table, draft, page, correcting=is_legal or any(problem.readings for problem in draft.unread))


def plan_of(table: Table, draft: Draft) -> Plan:
    """The draft as its ruleset sees it."""
    old = lookup.own(table, draft.character).sheet if draft.character else None
    build = _rebased(draft.build, draft.base, old.build) if old else draft.build
    return Plan(draft.kind, build, table.settings, old, may(table, Permission.AWARD), lambda: _species(table))


def _species(table: Table) -> dict[str, str]:
    return {each.name: each.defaults for each in table.entities.all(Species)}


def _rebased(build: Build, base: Build, now: Build) -> Build:
    """A draft's build, plus what its character has gained and less what they have lost since it was opened."""
    if base == now:
        return build
    drafted, was, current = Counter(build), Counter(base), Counter(now)
    gone, come = was - current, current - was - (drafted - was)
    rerated = {pick._replace(ranks=0): pick.ranks for pick in come}
    kept = []
    for pick in build:
        if gone[pick]:
            gone[pick] -= 1
        elif rerated.get(pick._replace(ranks=0), pick.ranks) == pick.ranks:
            kept.append(pick)
    return (*kept, *come.elements())


def with_build(table: Table, draft: Draft, build: Build) -> Draft:
    """The draft with a build that is up to date with its character. Any pasted text no longer stands for it."""
    old = table.entities.get(Character, draft.character) if draft.character else None
    return draft.but(build=build, base=old.sheet.build if old else (), text="")


def read(table: Table, draft: Draft, text: str) -> tuple[Draft, Build]:
    """The draft with a text's description, portrait and problems; and the picks that the text names."""
    builds = table.game.builds
    details.check_length(text)
    copied = builds.from_sheet(text)
    found = details.read(copied.text, draft.name, builds.words, draft.kind is Kind.NPC)
    typed, problems = builds.read(found.build)
    typed, doubts = _without_doubts(table, typed, draft.build)
    notes = (
        ["This was read from a sheet, less any secret, wounds, effects and what is in hand."] if copied.is_whole else []
    )
    if found.passed_over:
        notes.append(_headings_note(found.passed_over))
    draft = draft.but(
        description=draft.description if found.description is None else found.description,
        portrait=draft.portrait if found.portrait is None else found.portrait,
        unread=(*problems, *doubts, *found.problems),
        notes=tuple(notes),
    )
    return draft, typed


def _headings_note(headings: list[str]) -> str:
    shown = [f"“{each[: 2 * LONGEST_NAME]}”" for each in headings[:_MOST_HEADINGS_SHOWN]]
    if len(headings) > len(shown):
        shown.append(f"{len(headings) - len(shown)} more")
    return f"Taken as {'a heading' if len(headings) == 1 else 'headings'}: {listed(shown)}."


def _without_doubts(table: Table, typed: Build, had: Build) -> tuple[Build, list[Problem]]:
    """Set aside each new pick that is legal, but probably not what was meant."""
    sure, doubts = [], []
    for pick in typed:
        try:
            if pick not in had and pick.ranks:
                table.game.builds.check_spelling(pick, (*had, *typed))
                if pick.name == ITEM:
                    inventions.check_typed(table, pick)
            sure.append(pick)
        except Refusal as refusal:
            doubts.append(Problem.of(refusal, write(pick, numbered=pick.ranks != 1)))
    return tuple(sure), doubts


def changed(table: Table, draft: Draft, changes: Build) -> Draft:
    """The draft with these picks, and all that they do not name."""
    return with_build(table, draft, table.game.builds.amend(plan_of(table, draft).build, changes))


def replaced(table: Table, draft: Draft, typed: Build, text: str) -> Draft:
    """The draft with this as its whole build. Awarded points and found gear stay, unless it lists its own."""
    draft, mentioned = with_build(table, draft, table.game.builds.amend((), typed)), {pick.name for pick in typed}
    kept = from_play(table, (pick for pick in draft.base if pick.name not in mentioned))
    return draft.but(build=(*draft.build, *kept), text=text if draft.unread else "")


def from_play(table: Table, picks: Iterable[Pick]) -> Build:
    """Those picks that were not chosen, but awarded, found or lost."""
    return tuple(pick for pick in picks if table.game.builds.write((pick,))[0].title == IN_PLAY)


def still_unread(table: Table, draft: Draft, chosen: Iterable[Pick]) -> tuple[Problem, ...]:
    """The problems of a draft's text, less those about something that has now been chosen from a menu."""
    if not draft.unread:
        return ()
    words = table.game.builds.words
    subjects = {(pick.name, fold(choice)) for pick in chosen for choice in (pick.choice, "")}

    def is_mended(problem: Problem) -> bool:
        entries = [entry for text in (problem.typed, *problem.readings) for entry in words.read(text)[0]]
        return any((entry.name, fold(entry.choice)) in subjects for entry in entries)

    return tuple(problem for problem in draft.unread if not is_mended(problem))
