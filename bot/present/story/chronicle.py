"""The chronicle's pages, and the time machine with its stores and travel log."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from bot.actions.story.chronicle import DownloadGuide, StoryPage
from bot.actions.story.journals import ReadJournal
from bot.actions.story.previously import ShowPreviously
from bot.actions.story.time_machine import NAME, ShowTimeMachine, TimeMachine
from bot.present.long_text import nearest_part
from bot.present.messages import DESCRIPTION, Button, Colour, Message, Reply, embed, pager
from bot.present.story.lines import journey_line, session_heading, story_line
from bot.present.text import clip, fit, grouped, plain
from rules.game import Section

TIME_MACHINE = Button("Time machine", ShowTimeMachine())
_LAST_PART = 99  # more than any page has


def page(result: StoryPage) -> Reply:
    """A page of the story. If its happenings do not all fit, each is cut to an equal share."""
    asked, lines = result.asked, []
    for session, happenings in groupby(result.happenings, key=lambda each: each.session):
        lines += [
            f"\n__**{session_heading(session)}**__",
            *(clip(story_line(it), DESCRIPTION - 1) for it in happenings),
        ]
    nothing = "Nothing that you may read has those words." if asked.words else "Nothing here yet."
    parts = grouped(reversed(lines or [nothing]), DESCRIPTION)
    part = nearest_part(parts, asked.part)
    title = f"The story: “{plain(asked.words)}”" if asked.words else "The story"
    buttons = _turning(result, part, len(parts))
    if asked.words:
        buttons.append(Button("Search dice and bids too", ReadJournal(0, asked.session, asked.character, asked.words)))
    if result.last_ended:
        buttons.append(Button("Previously", ShowPreviously(min(max(0, asked.session), result.last_ended))))
    buttons.append(Button("Episode guide", DownloadGuide()))
    if result.has_time_machine:
        buttons.append(TIME_MACHINE)
    made = embed(Colour.REFERENCE, title, "\n".join(reversed(parts[part])).strip())
    return Reply(Message(embed=made, controls=buttons), replaces=True)


def _turning(result: StoryPage, part: int, parts: int) -> list[Button]:
    """Later and Earlier, which go through a page's parts before they turn it."""
    asked, buttons = result.asked, []
    if part:
        buttons.append(Button("Later", replace(asked, part=part - 1)))
    elif asked.page:
        buttons.append(Button("Later", replace(asked, page=asked.page - 1, part=_LAST_PART)))
    if part + 1 < parts:
        buttons.append(Button("Earlier", replace(asked, part=part + 1)))
    elif result.more:
        buttons.append(Button("Earlier", replace(asked, page=asked.page + 1, part=0)))
    return buttons


def time_machine(result: TimeMachine) -> Reply:
    counts = Counter(item.name for item in result.items)
    stores = [plain(name) + (f" ×{count}" if count > 1 else "") for name, count in counts.items()]
    how = f"-# `/item give` takes **{NAME}** as its character, or as its giver."
    log = list(map(journey_line, result.journeys)) or ["A scene with a year starts it: `/scene set`."]
    text = f"{fit(stores, 3000) or 'Its stores are empty.'}\n{how}"
    made = embed(Colour.CHARACTER, "The time machine", text, [Section("Travel log", log)])
    buttons = pager(ShowTimeMachine, result.page, result.more, "Later", "Earlier")
    return Reply(Message(embed=made, controls=buttons), replaces=True)
