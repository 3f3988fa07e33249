"""The guided builder: one private message that shows the points left and prices each choice."""

from bot.actions.characters.builder import (
    LONGEST_FORM_TEXT,
    ChoiceForm,
    ChooseOptions,
    DiscardDraft,
    LeaveOut,
    OpenTextForm,
    SaveDraft,
    TakeReading,
    TextForm,
    TurnPage,
    TypeChoice,
    TypeText,
    encode,
    encode_pick,
)
from bot.actions.characters.drafts import Builder
from bot.engine.state import Draft
from bot.present.messages import (
    DESCRIPTION,
    MENU,
    ROWS,
    Button,
    Choice,
    Colour,
    Field,
    Form,
    Message,
    Reply,
    Select,
    embed,
    escaped,
)
from bot.present.text import advice, clip, fit, plain
from rules.text.cleaning import LONGEST_NAME
from rules.text.details import in_short

_FREE_ROWS = ROWS - 1  # the last is for the builder's own buttons


def builder(result: Builder) -> Reply:
    draft, verdict = result.draft, result.verdict
    title = f"{plain(draft.name)}: {'not saved yet' if result.correcting else result.pages[result.page]}"
    is_ready = not (verdict.problems or verdict.missing or draft.unread)
    tools = [
        Button("Type", OpenTextForm(draft.id, result.page)),
        Button("Save", SaveDraft(draft.id), "success" if is_ready else "secondary"),
        Button("Discard", DiscardDraft(draft.id), "danger"),
    ]
    choices = _corrections(draft) if result.correcting else _menus(result)
    message = Message(embed=embed(Colour.CHARACTER, title, _text(result)), controls=[*choices, *_moves(result), *tools])
    return Reply(message, replaces=True, announces=True)


def _text(result: Builder) -> str:
    draft, verdict = result.draft, result.verdict
    state = [f"⚠ {advice(problem.why)}" for problem in draft.unread]
    if state and not result.correcting:
        state.append("That is left out until you mend it, with Type or the menus.")
    state += [f"⚠ {advice(each)}" for each in verdict.problems] + verdict.missing
    lines = [f"**{plain(verdict.points)}**"] if verdict.points else []
    lines += [*(state or ["Ready to save."]), *(f"-# {plain(each)}" for each in (*draft.notes, result.advice) if each)]
    text = fit(lines, 3500)
    summary = [f"**{title}** {clip(', '.join(items), 1000)}" for title, items in escaped(result.summary)]
    if draft.description and not draft.character:
        summary.append(f"**Description** {plain(in_short(draft.description))}")
    return f"{text}\n\n{fit(summary, DESCRIPTION - len(text) - 2)}" if summary else text


def _corrections(draft: Draft) -> list[Button]:
    """A row of likely readings for each of the first few problems, and a way on without them."""
    asked = [(index, problem) for index, problem in enumerate(draft.unread) if problem.readings][: _FREE_ROWS - 1]
    buttons = [
        Button(reading, TakeReading(draft.id, draft.revision, index, number), "primary", new_row=number == 0)
        for index, problem in asked
        for number, reading in enumerate(problem.readings)
    ]
    label = "Leave it out" if len(draft.unread) == 1 else f"Leave out all {len(draft.unread)}"
    return [*buttons, Button(label, LeaveOut(draft.id, draft.revision), new_row=True)]


def _menus(result: Builder) -> list[Select]:
    """The page's menus. One that is too long for Discord goes on in the next row, while there are rows to spare."""
    selects: list[Select] = []
    for index, menu in enumerate(result.menus):
        # Discord refuses more marks than a menu lets one choose, as five Focuses would make.
        can_mark = sum(option.held for option in menu.options) <= menu.most
        choices = [Choice(it.label, encode(it), it.note, it.held and can_mark) for it in menu.options]
        rows = _FREE_ROWS - len(selects) - len(result.menus[index + 1 :])
        for start in range(0, len(choices), MENU)[:rows]:
            press, prompt = ChooseOptions(result.draft.id, result.page, len(selects)), "More…" if start else menu.prompt
            selects.append(Select(prompt, press, choices[start : start + MENU], menu.most))
    return selects


def _moves(result: Builder) -> list[Button]:
    """The buttons that lead to other pages."""
    draft, page, pages = result.draft.id, result.page, result.pages
    if result.opened:
        return [Button("Back", TurnPage(page, draft))]
    if result.correcting:
        return [Button(name, TurnPage(index, draft), new_row=index == 0) for index, name in enumerate(pages[:2])]
    moves = [Button(f"◀ {pages[page - 1]}", TurnPage(page - 1, draft))] if page > 0 else []
    if page + 1 < len(pages):
        moves.append(Button(f"{pages[page + 1]} ▶", TurnPage(page + 1, draft), "primary"))
    return moves


def text_form(result: TextForm) -> Form:
    name = Field("name", "Name", result.name, longest=LONGEST_NAME, required=True)
    text = Field("text", "Items, with commas or lines between", result.text, longest=LONGEST_FORM_TEXT)
    return Form("Build text", TypeText(result.draft, result.page, revision=result.revision), [name, text])


def choice_form(result: ChoiceForm) -> Form:
    choice = Field("choice", "Which?", longest=LONGEST_NAME, required=True)
    ranks = [Choice(str(number), str(number), held=number == 1) for number in range(1, result.pick.ranks + 1)]
    fields = [choice]
    if result.pick.ranks > 1:
        fields.append(Field("ranks", "Ranks", choices=ranks, required=True))
    return Form(result.pick.name, TypeChoice(result.draft, result.page, encode_pick(result.pick)), fields)
