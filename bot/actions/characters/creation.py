"""Making and editing characters from build text. Whatever is not complete and legal goes to the builder."""

from collections import Counter
from textwrap import shorten
from typing import Any, NamedTuple

from bot.actions.campaign import players
from bot.actions.characters import changes, drafts, sheets
from bot.actions.characters.drafts import Builder, plan_of
from bot.actions.characters.sheets import SheetView
from bot.engine import lookup, playing
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.state import Character, Draft, Player, Secrecy
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, numbers_readers, sees_numbers
from bot.store.entities import new_id
from rules.core import Refusal
from rules.game import Plan, Pregen
from rules.sheet import Kind
from rules.text.cleaning import tidy
from rules.text.details import description_of, portrait_address
from rules.text.names import Names, fold
from rules.text.wording import listed

MOST_CHARACTERS, MOST_DRAFTS = 1000, 20  # for each player, so that a refusal says nothing of anyone else's
LARGEST_FILE = 64_000

_LONGEST_NOTE = 300


class Saved(NamedTuple):
    """A character that has just been made or edited."""

    sheet: SheetView
    announce: bool
    notes: tuple[str, ...] = ()  # how its text was read


class ReadyMade(NamedTuple):
    """The ready-made characters, to choose from."""

    pregens: list[Pregen]


def create(table: Table, name: str, kind: Kind | None, text: str = "", like: str = "") -> Saved | Builder:
    """Make a character from text, or from another with the text as changes. It also joins the campaign."""
    _join(table)
    name, model = tidy(name), _model(table, like) if like else None
    kind = kind or (model.kind if model else Kind.COMPANION)
    if kind is Kind.TRAVELLER and not table.game.has_traveller:
        raise Refusal(f"{table.game.name} has no Traveller. Leave out kind, or make an NPC.")
    _check_name(table, name)
    draft = _draft_called(table, name, kind)
    if model:
        draft, typed = drafts.read(table, draft.but(build=model.build), text)
        draft = changes.applied(table, draft, typed, text)
        if kind is not Kind.NPC and (granted := drafts.from_play(table, model.build)):
            kept = tuple(pick for pick in draft.build if pick not in granted or pick in typed)
            note = "What was awarded, found or lost in play is not copied."
            draft = draft.but(build=kept, notes=(*draft.notes, note))
    elif text.strip() or not draft.id:  # in some games a name alone is a whole character
        draft = drafts.replaced(table, *drafts.read(table, draft, text), text)
    else:
        return drafts.after_text(table, draft)
    return submit(table, draft)


def _join(table: Table) -> None:
    if (known := table.entities.get(Player, table.user)) is None or known.gone:
        players.join(table)
        table.settle()


def _draft_called(table: Table, name: str, kind: Kind) -> Draft:
    """The player's unfinished character of this name, or else a new draft."""
    draft = next((each for each in table.entities.owned_by(Draft, table.user) if fold(each.name) == fold(name)), None)
    return draft.but(kind=kind) if draft and not draft.character else Draft(owner=table.user, name=name, kind=kind)


def _model(table: Table, name: str) -> Plan:
    """What to start from: a character whose numbers the player may read, or else a ready-made one."""
    pregens = Names("ready-made character", table.game.builds.pregens())
    ready = pregens.get(name)
    try:
        character = lookup.find(table, name) if not ready or lookup.taken(table, name) else None
    except Refusal:
        if not pregens.starting(name):
            raise
        character = None
    if character and sees_numbers(table, character, table.user):
        return Plan(character.sheet.kind, character.sheet.build, table.settings)
    if character and not ready:
        raise Refusal(f"The numbers of {character} are secret. Choose a character whose sheet you can read.")
    ready = pregens.find(name)
    return Plan(ready.kind, ready.picks, table.settings)


def pregen(table: Table, name: str = "") -> Saved | Builder | ReadyMade:
    """Take a ready-made character or, with no name, list them."""
    pregens = table.game.builds.pregens()
    if not name:
        return ReadyMade(list(pregens.values()))
    chosen = Names("ready-made character", pregens).find(name)
    _join(table)
    draft = _draft_called(table, lookup.free_name(table, chosen.name), chosen.kind)
    return submit(table, draft.but(build=chosen.picks, description=chosen.description, text="", unread=(), notes=()))


def edit(
    table: Table, named: Named = "", name: str = "", description: str = "", portrait: str = "", text: str = ""
) -> Saved | Builder:
    """Change a character's details or build. Text that is not a whole build changes only what it names."""
    character = lookup.own(table, named)
    draft = Draft(
        owner=table.user,
        name=tidy(name) if name else character.name,
        kind=character.sheet.kind,
        build=character.sheet.build,
        description=description_of(description, character.is_npc) if description else character.description,
        portrait=portrait_address(portrait) if portrait else character.portrait,
        character=character.id,
        base=character.sheet.build,
    )
    _check_name(table, draft.name, character.id)
    if not text and (name or description or portrait):
        return _save_character(table, draft, None)
    earlier = [each for each in table.entities.owned_by(Draft, table.user) if each.character == character.id]
    if not text.strip():
        return drafts.after_text(table, earlier[-1] if earlier else _save_draft(table, draft))
    spare = next((each.id for each in earlier if not _is_work_in_hand(table, each)), 0)
    draft, typed = drafts.read(table, draft.but(id=spare), text)
    if table.game.builds.is_whole(typed, character.sheet.build):
        return submit(table, drafts.replaced(table, draft, typed, text))
    return submit(table, changes.applied(table, draft, typed, text))


def _is_work_in_hand(table: Table, draft: Draft) -> bool:
    """Whether a draft holds sound changes. New text takes the place of one that is untouched, or was a failed try."""
    return draft.build != draft.base and not (draft.unread or table.game.builds.judge(plan_of(table, draft)).problems)


def submit(table: Table, draft: Draft) -> Saved | Builder:
    """Save a draft that is understood, legal and complete. Keep any other, and open the builder on it."""
    plan = plan_of(table, draft)
    verdict = table.game.builds.judge(plan)
    if draft.unread or verdict.problems or verdict.missing or _is_taken(table, draft.name, draft.character):
        return drafts.after_text(table, _save_draft(table, draft))
    return _save_character(table, draft, plan)


def _save_draft(table: Table, draft: Draft) -> Draft:
    """Save a draft, unless it is new and the player has too many."""
    if not draft.id and table.entities.count(Draft, table.user) >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} unfinished drafts. Finish or discard one, from /character list.")
    return table.save(draft.but(id=draft.id or new_id()))


def finish(table: Table, draft: Draft) -> Saved | Builder:
    """The builder's Save. It first asks about any text that was not understood."""
    _check_name(table, draft.name, draft.character, "Press Type in the builder to choose another name.")
    if draft.unread:
        return drafts.builder(table, draft, 0, correcting=True)
    plan = plan_of(table, draft)
    verdict = table.game.builds.judge(plan)
    if faults := verdict.problems + verdict.missing:
        raise Refusal(f"{draft.name} is not ready. {' '.join(faults[:6])}")
    return _save_character(table, draft, plan)


def _save_character(table: Table, draft: Draft, plan: Plan | None) -> Saved:
    """Make the draft a character. With no plan, only its details change."""
    if draft.id:
        table.entities.delete(draft)
    is_granted = plan and plan.granted and table.game.builds.judge(plan._replace(granted=False)).problems
    how = ", with what only the World can grant" if is_granted else ""
    if draft.character:
        return _save_edit(table, draft, plan, how)
    assert plan
    return _save_new(table, draft, plan, how)


def _save_edit(table: Table, draft: Draft, plan: Plan | None, how: str) -> Saved:
    old = lookup.own(table, draft.character)
    character = table.save(old.but(**_details(draft), sheet=table.game.builds.make(plan) if plan else old.sheet))
    _update_drafts(table, old, character)
    difference = _difference(table, old, character)
    table.record(f"{table.me} edits {character}{how}: {difference}.", numbers_readers(table, old) if plan else EVERYONE)
    notes = (*draft.notes, f"This edit: {shorten(difference, _LONGEST_NOTE)}.") if plan else draft.notes
    return Saved(sheets.view(table, character), bool(table.session.cast or how), notes)


def _save_new(table: Table, draft: Draft, plan: Plan, how: str) -> Saved:
    check_room(table, 1)
    me, sheet = table.me, table.game.builds.make(plan)
    secrecy = Secrecy.UNSEEN if draft.kind is Kind.NPC else Secrecy.OPEN
    character = table.save(Character(id=new_id(), owner=me.id, secrecy=secrecy, sheet=sheet, **_details(draft)))
    playing.use(table, me, character)
    what = {Kind.TRAVELLER: "a persona of The Traveller", Kind.NPC: "an unseen NPC"}
    kind = what.get(draft.kind, f"a {table.game.name_for(draft.kind)}")
    table.announce(f"{me} creates {character}, {kind}{how}.")
    return Saved(sheets.view(table, character), announce=True, notes=draft.notes)


def _details(whose: Draft | Character) -> dict[str, Any]:
    return {"name": whose.name, "description": whose.description, "portrait": whose.portrait}


def _update_drafts(table: Table, old: Character, new: Character) -> None:
    """Give a character's open drafts its new details, so that saving one does not bring back the old."""
    renewed = dict(_details(new).items() - _details(old).items())
    for draft in table.entities.all(Draft) if renewed else ():
        if draft.character == new.id:
            table.save(draft.but(**renewed))


def _difference(table: Table, old: Character, new: Character) -> str:
    was, now = (
        Counter(item for section in table.game.builds.write(each.sheet.build) for item in section.lines)
        for each in (old, new)
    )
    parts = [f"{verb} {listed(items)}" for verb, items in (("gains", now - was), ("gives up", was - now)) if items]
    if old.name != new.name:
        parts.append(f"was called {old.name}")
    parts += [f"a new {field}" for field in ("description", "portrait") if getattr(old, field) != getattr(new, field)]
    return "; ".join(parts) or "no change"


def check_room(table: Table, count: int) -> None:
    """Refuse to give the player this many more characters, if that is too many."""
    if table.entities.count(Character, table.user) + count > MOST_CHARACTERS:
        raise Refusal(f"A player can have at most {MOST_CHARACTERS:,} characters in a campaign. Delete some first.")


def _is_taken(table: Table, name: str, character: int) -> bool:
    old = table.entities.get(Character, character) if character else None
    return not (old and old.name == name) and lookup.taken(table, name, character)


def _check_name(table: Table, name: str, character: int = 0, advice: str = "Choose another name.") -> None:
    if _is_taken(table, name, character):
        raise Refusal(f"There is a character called {name} already. {advice}")


class TakePregen(Press, name="pregen", menu="name"):
    name: str = ""

    def act(self, table: Table) -> object:
        return pregen(table, self.name)


class EditCharacter(Press, name="edit"):
    character: int

    def act(self, table: Table) -> object:
        return edit(table, self.character)
