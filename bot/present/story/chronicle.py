"""The chronicle's pages, and the time machine with its stores and travel log."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from bot.actions.story.chronicle import DownloadGuide, StoryPage
from bot.actions.story.previously import ShowPreviously
from bot.actions.story.time_machine import NAME, ShowTimeMachine, TimeMachine
from bot.present.messages import DESCRIPTION, Button, Colour, Message, Reply, embed, pager
from bot.present.story.guide import journey_line, session_heading, story_line
from bot.present.text import clip, fit, plain
from rules.game import Section

TIME_MACHINE = Button("Time machine", ShowTimeMachine())


def page(result: StoryPage) -> Reply:
    """Happenings get equal room only when they cannot all have what they need."""
    asked, lines = result.asked, []
    for session, happenings in groupby(result.happenings, key=lambda each: each.session):
        lines += [f"-# {session_heading(session)}", *map(story_line, happenings)]
    if sum(len(line) + 1 for line in lines) > DESCRIPTION:
        lines = [clip(line, (DESCRIPTION - 600) // len(result.happenings)) for line in lines]
    title = f"The story: “{plain(asked.words)}”" if asked.words else "The story"
    nothing = "Nothing that you may read has those words." if asked.words else "Nothing here yet."
    buttons = pager(lambda number: replace(asked, page=number), asked.page, result.more, "Later", "Earlier")
    if result.last_ended:
        buttons.append(Button("Previously", ShowPreviously(min(max(0, asked.session), result.last_ended))))
    buttons.append(Button("Episode guide", DownloadGuide()))
    if result.has_time_machine:
        buttons.append(TIME_MACHINE)
    return Reply(
        Message(embed=embed(Colour.REFERENCE, title, "\n".join(lines) or nothing), controls=buttons), replaces=True
    )


def time_machine(result: TimeMachine) -> Reply:
    counts = Counter(item.name for item in result.items)
    stores = [plain(name) + (f" ×{count}" if count > 1 else "") for name, count in counts.items()]
    how = f"-# `/item give` takes **{NAME}** as its character, or as its giver."
    log = list(map(journey_line, result.journeys)) or ["A scene with a year starts it: `/scene set`."]
    text = f"{fit(stores, 3000) or 'Its stores are empty.'}\n{how}"
    made = embed(Colour.CHARACTER, "The time machine", text, [Section("Travel log", log)])
    buttons = pager(ShowTimeMachine, result.page, result.more, "Later", "Earlier")
    return Reply(Message(embed=made, controls=buttons), replaces=True)
