"""The guided builder's menus and buttons. The draft is stored, so it survives a restart."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.characters import creation, drafts
from bot.actions.characters.creation import Saved
from bot.actions.characters.drafts import Builder
from bot.engine.buttons import Press
from bot.engine.permissions import controls
from bot.engine.results import Confirm, Confirmed
from bot.engine.state import Character, Draft
from bot.engine.table import Table
from rules.core import Refusal
from rules.game import Option
from rules.text.buildtext import Pick
from rules.text.cleaning import tidy

LONGEST_FORM_TEXT = 4000


class TextForm(NamedTuple):
    """Asks for a draft's name and build, as text."""

    draft: int
    page: int
    name: str
    text: str
    revision: int


class ChoiceForm(NamedTuple):
    """Asks for a pick's choice in the player's own words."""

    draft: int
    page: int
    pick: Pick


def encode(option: Option) -> str:
    """An option as the value of a menu's line."""
    return f"{option.does}/{encode_pick(option.pick)}"


def encode_pick(pick: Pick) -> str:
    return f"{pick.ranks}/{pick.augment:d}/{pick.name}/{pick.choice}"


def _decode(text: str) -> Pick:
    try:
        ranks, augment, name, choice = text.split("/", 3)
        return Pick(name, choice, int(ranks), augment == "1")
    except ValueError:
        raise Refusal("That is not one of the choices.") from None


def turn(table: Table, page: int, draft: int) -> Builder | Confirm:
    """Open the builder at a page."""
    mine = _mine(table, draft)
    edited = table.entities.get(Character, mine.character)
    if edited and not controls(table, edited):
        question = f"You no longer play {mine.name}. Discard your draft?"
        return Confirm(question, "Discard it", DiscardDraft(draft, sure=True))
    return drafts.builder(table, mine, page)


def choose(table: Table, draft: int, page: int, options: Sequence[str]) -> Builder | ChoiceForm:
    """Take what was chosen from a menu. The ruleset judges it again, as a value can be old or forged."""
    if not options:
        raise Refusal("Choose something from the menu.")
    does, picks = options[0].partition("/")[0], [_decode(value.partition("/")[2]) for value in options]
    mine = _mine(table, draft)
    if does == "type":
        return ChoiceForm(draft, page, picks[0])
    if does == "open":
        return drafts.builder(table, mine, page, picks[0])
    return _set(table, mine, page, picks)


def type_choice(table: Table, draft: int, page: int, pick: str, choice: str, ranks: int = 1) -> Builder:
    """Take a pick whose choice the player typed in a form."""
    return _set(table, _mine(table, draft), page, [_decode(pick)._replace(choice=choice, ranks=ranks)])


def _set(table: Table, draft: Draft, page: int, picks: list[Pick]) -> Builder:
    build = table.game.builds.choose(drafts.plan_of(table, draft), picks)
    draft = drafts.with_build(table, draft, build).but(unread=drafts.still_unread(table, draft, picks))
    return drafts.builder(table, table.save(draft), page)


def text_form(table: Table, draft: int, page: int) -> TextForm:
    """The build as it was pasted or, once it has changed, as it stands, with whatever was not understood."""
    mine = _mine(table, draft)
    lines = [", ".join(section.lines) for section in table.game.builds.write(drafts.plan_of(table, mine).build)]
    text = mine.text or "\n".join([*lines, *(problem.typed for problem in mine.unread)])
    if len(text) > LONGEST_FORM_TEXT:
        raise Refusal("This build is too long for a form. Send it as a file, with /character create or edit.")
    return TextForm(draft, page, mine.name, text, mine.revision)


def type_text(table: Table, draft: int, page: int, name: str, text: str, revision: int) -> Builder | Confirm:
    """Take a form's text as the whole build, but ask first if the draft has changed since the form was opened."""
    mine = _mine(table, draft)
    if revision and revision != mine.revision:
        waiting = table.save(mine.but(late_form=(name, text)))
        question = f"The draft of {mine.name} has changed since you opened that form. Replace it with the form's text?"
        return Confirm(question, "Replace it", UseLateForm(draft, page, waiting.revision))
    renamed = mine.but(name=tidy(name or mine.name), late_form=None)
    return drafts.after_text(table, table.save(drafts.replaced(table, *drafts.read(table, renamed, text), text)), page)


def correct(table: Table, draft: int, revision: int, problem: int, reading: int) -> Saved | Builder:
    """Take one of the readings offered for a problem. If nothing else is wrong, that saves the character."""
    mine = _mine(table, draft)
    unread = list(mine.unread)
    if revision != mine.revision or not (0 <= problem < len(unread) and 0 <= reading < len(unread[problem].readings)):
        return drafts.after_text(table, mine)
    picks, further = table.game.builds.read(unread[problem].readings[reading])
    unread[problem : problem + 1] = further
    return creation.submit(table, drafts.changed(table, mine, picks).but(unread=tuple(unread)))


def leave_out(table: Table, draft: int, revision: int) -> Saved | Builder:
    """Go on without the text that was not understood."""
    mine = _mine(table, draft)
    if revision != mine.revision:
        return drafts.after_text(table, mine)
    return creation.submit(table, mine.but(unread=(), text=""))


def discard(table: Table, draft: int, sure: bool = False) -> Confirm | Confirmed:
    mine = _mine(table, draft)
    if not sure:
        return Confirm(f"Discard the draft of {mine.name}?", "Discard it", DiscardDraft(draft, sure=True))
    table.entities.delete(mine)
    table.whisper(f"The draft of {mine.name} is discarded.")
    return Confirmed()


def _mine(table: Table, draft: int) -> Draft:
    found = table.entities.get(Draft, draft)
    if found is None or found.owner != table.me.id:
        raise Refusal("That draft has been saved or discarded. /character list shows the ones that are open.")
    # The character that it edited may have been deleted since. The work is kept, as a new one.
    return found if table.entities.get(Character, found.character) else found.but(character=0, base=())


class TurnPage(Press, name="page", menu="draft"):
    page: int
    draft: int = 0

    def act(self, table: Table) -> object:
        return turn(table, self.page, self.draft)


class ChooseOptions(Press, name="choose", menu="options"):
    draft: int
    page: int
    row: int  # only so that each menu has its own id
    options: tuple[str, ...] = ()

    def act(self, table: Table) -> object:
        return choose(table, self.draft, self.page, self.options)


class TypeChoice(Press, name="type choice"):
    draft: int
    page: int
    pick: str
    choice: str = ""
    ranks: int = 1

    def act(self, table: Table) -> object:
        return type_choice(table, self.draft, self.page, self.pick, self.choice, self.ranks)


class OpenTextForm(Press, name="text form"):
    draft: int
    page: int

    def act(self, table: Table) -> object:
        return text_form(table, self.draft, self.page)


class TypeText(Press, name="type text"):
    draft: int
    page: int
    name: str = ""
    text: str = ""
    revision: int = 0  # of the draft, when the form was opened

    def act(self, table: Table) -> object:
        return type_text(table, self.draft, self.page, self.name, self.text, self.revision)


class UseLateForm(Press, name="late form"):
    """Takes the text of a form that was held back, now that the player has agreed."""

    draft: int
    page: int
    revision: int

    def act(self, table: Table) -> object:
        late_form = _mine(table, self.draft).late_form
        if late_form is None:
            raise Refusal("That text has been used or replaced. /character list opens the draft.")
        return type_text(table, self.draft, self.page, *late_form, self.revision)


class TakeReading(Press, name="correct"):
    draft: int
    revision: int
    problem: int
    reading: int

    def act(self, table: Table) -> object:
        return correct(table, self.draft, self.revision, self.problem, self.reading)


class LeaveOut(Press, name="leave out"):
    draft: int
    revision: int

    def act(self, table: Table) -> object:
        return leave_out(table, self.draft, self.revision)


class SaveDraft(Press, name="save"):
    draft: int

    def act(self, table: Table) -> object:
        return creation.finish(table, _mine(table, self.draft))


class DiscardDraft(Press, name="discard"):
    draft: int
    sure: bool = False

    def act(self, table: Table) -> object:
        return discard(table, self.draft, self.sure)
