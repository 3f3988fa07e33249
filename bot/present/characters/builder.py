"""The guided builder: one private message that shows the points left and prices each choice."""

from bot.actions.characters.builder import (
    LONGEST_FORM_TEXT,
    ChoiceForm,
    ChooseOptions,
    DiscardDraft,
    OpenTextForm,
    SaveDraft,
    TextForm,
    TurnPage,
    TypeChoice,
    TypeText,
    encode,
    encode_pick,
)
from bot.actions.characters.creation import Builder
from bot.present.messages import (
    DESCRIPTION,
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
from rules.text.names import LONGEST_NAME


def builder(result: Builder) -> Reply:
    draft, page, pages, verdict = result.draft, result.page, result.pages, result.verdict
    faults = [f"⚠ {advice(each)}" for each in verdict.problems]
    state = (faults + verdict.missing) or ["Ready to save."]
    if draft.unread:
        state += ["Left out, until you mend it with Type or the menus:"]
        state += [f"⚠ {advice(each)}" for each in draft.unread]
    text = fit([f"**{plain(verdict.points)}**", *state] if verdict.points else state, 3500)
    summary = [f"**{title}** {clip(', '.join(lines), 1000)}" for title, lines in escaped(result.summary)]
    text += f"\n\n{fit(summary, DESCRIPTION - len(text) - 2)}" if summary else ""
    made = embed(Colour.CHARACTER, f"{plain(draft.name)}: {pages[page]}", text)
    menus = [
        Select(
            menu.prompt,
            ChooseOptions(draft.id, page, row),
            [Choice(option.label, encode(option), option.note, option.held) for option in menu.options],
            menu.most,
        )
        for row, menu in enumerate(result.menus)
    ]
    moves = []
    if result.opened:
        moves.append(Button("Back", TurnPage(page, draft.id)))
    if not result.opened and page > 0:
        moves.append(Button(f"◀ {pages[page - 1]}", TurnPage(page - 1, draft.id)))
    if not result.opened and page + 1 < len(pages):
        moves.append(Button(f"{pages[page + 1]} ▶", TurnPage(page + 1, draft.id), "primary"))
    tools = [
        Button("Type", OpenTextForm(draft.id, page)),
        Button("Save", SaveDraft(draft.id), "secondary" if verdict.problems or verdict.missing else "success"),
        Button("Discard", DiscardDraft(draft.id), "danger"),
    ]
    return Reply(Message(embed=made, controls=[*menus, *moves, *tools]), replaces=True, announces=True)


def text_form(result: TextForm) -> Form:
    name = Field("name", "Name", result.name, longest=LONGEST_NAME, required=True)
    text = Field("text", "Items, with commas or lines between", result.text, longest=LONGEST_FORM_TEXT)
    return Form("Build text", TypeText(result.draft, result.page), [name, text])


def choice_form(result: ChoiceForm) -> Form:
    choice = Field("choice", "Which?", longest=LONGEST_NAME, required=True)
    ranks = [Choice(str(number), str(number), held=number == 1) for number in range(1, result.pick.ranks + 1)]
    fields = [choice]
    if result.pick.ranks > 1:
        fields.append(Field("ranks", "Ranks", choices=ranks, required=True))
    return Form(result.pick.name, TypeChoice(result.draft, result.page, encode_pick(result.pick)), fields)
