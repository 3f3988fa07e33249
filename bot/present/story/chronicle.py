"""The chronicle's pages."""

from dataclasses import replace
from itertools import groupby

from bot.actions.story.chronicle import DownloadGuide, StoryPage
from bot.actions.story.journals import ReadJournal
from bot.actions.story.previously import ShowPreviously
from bot.present.long_text import nearest_part
from bot.present.messages import DESCRIPTION, Button, Colour, Message, Reply, embed
from bot.present.story.lines import nothing_found, session_heading, story_line
from bot.present.story.time_machine import TIME_MACHINE
from bot.present.text import clip, grouped, plain

_LAST_PART = 99  # more than any page has


def page(result: StoryPage) -> Reply:
    """A page of the story, or one part of it if its happenings do not all fit."""
    asked, lines = result.asked, []
    for session, happenings in groupby(reversed(result.page.items), key=lambda each: each.session):
        lines += [
            f"\n__**{session_heading(session)}**__",
            *(clip(story_line(it), DESCRIPTION - 1) for it in happenings),
        ]
    parts = grouped(reversed(lines or [nothing_found(asked.words)]), DESCRIPTION)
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
    elif result.page.more:
        buttons.append(Button("Earlier", replace(asked, page=asked.page + 1, part=0)))
    return buttons
