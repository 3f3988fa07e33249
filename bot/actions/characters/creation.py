"""Making and editing characters from build text. Whatever is not complete and legal goes to the builder."""

import re
from collections import Counter
from typing import NamedTuple

from bot.actions.campaign import players
from bot.actions.characters import sheets
from bot.actions.characters.sheets import SheetView
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may
from bot.engine.state import LONGEST_DESCRIPTION, Character, Draft, Player, Secrecy, Species
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, numbers_readers
from bot.store.entities import new_id
from rules.core import Refusal
from rules.game import Menu, Plan, Pregen, Section, Verdict
from rules.sheet import IN_PLAY, Kind
from rules.text.buildtext import Build, Pick
from rules.text.names import Names, fold, listed, tidy

MOST_CHARACTERS, MOST_DRAFTS = 1000, 20  # for each player, so that a refusal says nothing of anyone else's
LARGEST_FILE = 64_000

_DETAILS = ("name", "description", "portrait")
# Parentheses are matched only to be passed over: an item can be called a Portrait.
_DETAIL = re.compile(
    r"\([^()\n]*|\b(description|portrait)[*_]*:[*_]*(.*?)(?=\bportrait[*_]*:[*_]*\s*https?:|$)",
    re.IGNORECASE | re.MULTILINE,
)
_PORTRAIT = re.compile(r"https://(?:[a-z0-9-]+\.)+[a-z]{2,}/[\w./%?=&~+:,@-]{1,400}", re.ASCII | re.IGNORECASE)


class Saved(NamedTuple):
    sheet: SheetView
    announce: bool


class Builder(NamedTuple):
    draft: Draft
    pages: list[str]
    page: int
    menus: list[Menu]
    summary: list[Section]
    verdict: Verdict
    opened: bool = False


class ReadyMade(NamedTuple):
    pregens: list[Pregen]


def create(table: Table, name: str, kind: Kind, text: str = "") -> Saved | Builder:
    """Making a character joins the campaign too, so that a newcomer's typing is not lost."""
    if (known := table.entities.get(Player, table.user)) is None or known.gone:
        players.join(table)
        table.settle()
    name, me = tidy(name), table.me
    if kind is Kind.TRAVELLER and not table.game.has_traveller:
        raise Refusal(f"{table.game.name} has no Traveller. Make a Companion or an NPC.")
    _check_name(table, name)
    draft = next((each for each in table.entities.owned_by(Draft, me.id) if fold(each.name) == fold(name)), None)
    draft = draft.but(kind=kind) if draft and not draft.character else Draft(owner=me.id, name=name, kind=kind)
    return _submit(table, draft, text)


def pregen(table: Table, name: str = "") -> Saved | Builder | ReadyMade:
    pregens = table.game.builds.pregens()
    if not name:
        return ReadyMade(list(pregens.values()))
    chosen = Names("ready-made character", pregens).find(name)
    name = lookup.free_names(table, chosen.name, 1)[0] if lookup.taken(table, chosen.name) else chosen.name
    return create(table, name, chosen.kind, f"{chosen.build}\nDescription: {chosen.description}")


def edit(
    table: Table, named: Named = "", name: str = "", description: str = "", portrait: str = "", text: str = ""
) -> Saved | Builder:
    character = lookup.own(table, named)
    draft = Draft(
        owner=table.user,
        name=tidy(name) if name else character.name,
        kind=character.sheet.kind,
        build=character.sheet.build,
        description=_description(description) if description else character.description,
        portrait=portrait_address(portrait) if portrait else character.portrait,
        character=character.id,
        base=character.sheet.build,
    )
    if not text and (name or description or portrait):
        return _save(table, draft, None)
    for earlier in table.entities.owned_by(Draft, table.user):
        if earlier.character == character.id:
            draft = draft.but(id=earlier.id, build=earlier.build, base=earlier.base)
    return _submit(table, draft, text)


def _submit(table: Table, draft: Draft, text: str) -> Saved | Builder:
    is_new = not (draft.id or draft.character)  # in Target 20 a name alone is a whole character
    if text.strip() or is_new:
        draft = written(table, draft, text)
        verdict = table.game.builds.judge(plan_of(table, draft))
        if not (draft.unread or verdict.problems or verdict.missing):
            return finish(table, draft)
    if not draft.id and table.entities.count(Draft, table.user) >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} unfinished drafts. Finish or discard one, from /character list.")
    return builder(table, table.save(draft.but(id=draft.id or new_id())), 0)


def written(table: Table, draft: Draft, text: str) -> Draft:
    """The draft with this text as its whole build."""
    body, problems = _untitled(text, draft.name), []
    for title, value in _DETAIL.findall(body):
        try:
            if title.lower() == "description":
                draft = draft.but(description=_description(value))
            elif title:
                draft = draft.but(portrait=portrait_address(value))
        except Refusal as problem:
            problems.append(str(problem))
    build, unread = table.game.builds.read(_DETAIL.sub(lambda found: "" if found[1] else found[0], body))
    unread += problems
    old = table.entities.get(Character, draft.character)
    base = old.sheet.build if old else ()
    build += _unmentioned_from_play(table, base, build)
    return draft.but(build=build, base=base, unread=tuple(unread), text=text if unread else "")


def _unmentioned_from_play(table: Table, old: Build, new: Build) -> Build:
    """A player who writes their build out again need not list their awarded points and found gear."""
    mentioned, write = {pick.name for pick in new}, table.game.builds.write
    return tuple(pick for pick in old if pick.name not in mentioned and write((pick,))[0].title == IN_PLAY)


def _untitled(text: str, name: str) -> str:
    """The name comes from the command. In the text it could be taken for part of the build, as Grace would."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) <= 1:
        return re.sub(rf"\A\s*(?:#+|\W*name\W*:)\W*{re.escape(name)}(?!\w)", "", text, flags=re.IGNORECASE)
    if fold(lines[0].strip("#*_ ")) == fold(name):
        del lines[0]
    return "\n".join(line for line in lines if not re.match(r"\W*name[*_]*:", line, re.IGNORECASE))


def decode(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("That file is not UTF-8 text. Save it as plain text, with the UTF-8 encoding, and send it again.")
    if not text.strip():
        raise Refusal("That file is empty. Write the build in it, or leave it out to open the builder.")
    return text


def plan_of(table: Table, draft: Draft) -> Plan:
    old = lookup.own(table, draft.character).sheet if draft.character else None
    build = _rebased(draft.build, draft.base, old.build) if old else draft.build
    return Plan(draft.kind, build, table.settings, old, may(table, Permission.AWARD), lambda: _species(table))


def _species(table: Table) -> dict[str, str]:
    return {each.name: each.defaults for each in table.entities.all(Species)}


def _rebased(build: Build, base: Build, now: Build) -> Build:
    """What came or went while the draft lay open, in play or by another edit, comes or goes in the draft too."""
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


def builder(table: Table, draft: Draft, page: int, opened: Pick | None = None) -> Builder:
    builds, plan = table.game.builds, plan_of(table, draft)
    pages = builds.pages(plan)
    page %= len(pages)
    menus = builds.menus(plan, pages[page], opened)
    return Builder(draft, pages, page, menus, builds.write(plan.build), builds.judge(plan), bool(opened))


def finish(table: Table, draft: Draft) -> Saved:
    plan = plan_of(table, draft)
    verdict = table.game.builds.judge(plan)
    if faults := verdict.problems + verdict.missing:
        raise Refusal(f"{draft.name} is not ready. {' '.join(faults[:6])}")
    if draft.id:
        _check_name(table, draft.name, draft.character, "Press Type in the builder to choose another name.")
        table.entities.delete(draft)
    return _save(table, draft, plan)


def _save(table: Table, draft: Draft, plan: Plan | None) -> Saved:
    builds, me = table.game.builds, table.me
    _check_name(table, draft.name, draft.character)
    details = {field: getattr(draft, field) for field in _DETAILS}
    privileged = plan and plan.granted and builds.judge(plan._replace(granted=False)).problems
    how = ", with what only the World can grant" if privileged else ""
    if draft.character:
        old = lookup.own(table, draft.character)
        character = table.save(old.but(**details, sheet=builds.make(plan) if plan else old.sheet))
        _update_drafts(table, old, character)
        readers = numbers_readers(table, old) if plan else EVERYONE
        table.record(f"{me} edits {character}{how}: {_difference(table, old, character)}.", readers)
        return Saved(sheets.view(table, character), announce=bool(table.session.cast or privileged))
    assert plan
    secrecy = Secrecy.UNSEEN if draft.kind is Kind.NPC else Secrecy.OPEN
    check_room(table, 1)
    character = table.save(Character(id=new_id(), owner=me.id, secrecy=secrecy, sheet=builds.make(plan), **details))
    lookup.use(table, me, character)
    what = {Kind.COMPANION: "a Companion", Kind.TRAVELLER: "a persona of The Traveller", Kind.NPC: "an unseen NPC"}
    table.announce(f"{me} creates {character}, {what[draft.kind]}{how}.")
    return Saved(sheets.view(table, character), announce=True)


def _update_drafts(table: Table, old: Character, new: Character) -> None:
    """So that saving a draft which was opened earlier does not bring back the old name."""
    changes = {field: getattr(new, field) for field in _DETAILS if getattr(old, field) != getattr(new, field)}
    for draft in table.entities.all(Draft) if changes else ():
        if draft.character == new.id:
            table.save(draft.but(**changes))


def _difference(table: Table, old: Character, new: Character) -> str:
    was, now = (
        Counter(item for section in table.game.builds.write(each.sheet.build) for item in section.lines)
        for each in (old, new)
    )
    changes = [f"{verb} {listed(items)}" for verb, items in (("gains", now - was), ("gives up", was - now)) if items]
    if old.name != new.name:
        changes.append(f"was called {old.name}")
    changes += [f"a new {field}" for field in ("description", "portrait") if getattr(old, field) != getattr(new, field)]
    return "; ".join(changes) or "no change"


def check_room(table: Table, count: int) -> None:
    if table.entities.count(Character, table.user) + count > MOST_CHARACTERS:
        raise Refusal(f"A player can have at most {MOST_CHARACTERS:,} characters in a campaign. Delete some first.")


def _check_name(table: Table, name: str, character: int = 0, advice: str = "Choose another name.") -> None:
    old = table.entities.get(Character, character)
    if not (old and old.name == name) and lookup.taken(table, name, character):
        raise Refusal(f"There is a character called {name} already. {advice}")


def _description(text: str) -> str:
    return "" if fold(text) in ("", "none") else tidy(text, "description", LONGEST_DESCRIPTION)


def portrait_address(text: str) -> str:
    if fold(text) in ("", "none"):
        return ""
    if not _PORTRAIT.fullmatch(text.strip()):
        raise Refusal("A portrait is the https address of an image, at most 400 characters long, or “none”.")
    return text.strip()


class TakePregen(Press, name="pregen", menu="name"):
    name: str = ""

    def act(self, table: Table) -> object:
        return pregen(table, self.name)


class EditCharacter(Press, name="edit"):
    character: int

    def act(self, table: Table) -> object:
        return edit(table, self.character)
