"""The episode guide: a whole campaign's story as a Markdown file. It is written in a worker process."""

from collections.abc import Iterator
from itertools import groupby

from bot.actions.lore.pages import unlinked
from bot.actions.story import chronicle
from bot.actions.story.chronicle import WholeStory
from bot.engine.results import Download
from bot.engine.state import Beat, Happening
from bot.engine.table import Table
from bot.present.messages import LARGEST_TEXT_FILE
from bot.present.story.lines import APPEARS, name_and_year, session_heading, story_line, travel_log
from bot.present.text import paragraphs, plain, prose
from rules.text.wording import counted, listed


def download(table: Table) -> Download:
    """Write the guide. If it is too long, the first game sessions or the last pages go, and the reply says so."""
    story = chronicle.whole(table)
    by_session = groupby(sorted(story.happenings, key=lambda each: each.session), key=lambda each: each.session)
    episodes = [_joined(_episode(session, list(happenings))) for session, happenings in by_session]
    head, tail = f"# {plain(story.campaign)}\n\n".encode(), _joined(_appendices(story))
    text = "The whole story as far as you may read it. It holds your own secrets, so mind who gets it."
    left_out, size = 0, sum(map(len, episodes))
    while size > LARGEST_TEXT_FILE - min(len(tail), LARGEST_TEXT_FILE // 2):
        left_out, size = left_out + 1, size - len(episodes[left_out])
    if left_out:
        text += f" The first {counted(left_out, 'game session')} did not fit: read on with /journal."
    if size + len(tail) > LARGEST_TEXT_FILE:
        tail = tail[: LARGEST_TEXT_FILE - size].rpartition(b"\n")[0]
        text += " The last NPCs or pages did not fit: find them with /character list and /lore list."
    return Download(text, "episode-guide.md", b"".join([head, *episodes[left_out:], tail]))


def _joined(blocks: Iterator[str]) -> bytes:
    return "".join(f"{block}\n\n" for block in blocks if block).encode()


def _episode(session: int, happenings: list[Happening]) -> Iterator[str]:
    """Its title, summary and roles, and then the rest in order, under a heading for each scene."""
    titles = [plain(each.text) for each in happenings if each.beat is Beat.TITLE]
    yield f"## {': '.join([session_heading(session), *titles])}"
    yield from (_long_text(each.text) for each in happenings if each.beat is Beat.SUMMARY)
    yield from (story_line(each) for each in happenings if each.beat is Beat.ROLES)
    events = [each for each in happenings if each.beat not in (Beat.TITLE, Beat.SUMMARY, Beat.ROLES)]
    place = ""
    for _, alike in groupby(events, key=_looks):
        first, *others = alike
        if others:
            names = [each.text.partition(APPEARS)[0] for each in (first, *others)]
            yield prose(f"{listed(names)} appear.{_looks(first)}")
        elif first.beat is Beat.SCENE:
            place = f"{name_and_year(first)[0]}: "
            yield f"### {prose(first.place)}"
        elif first.beat is Beat.LEARNED and place and first.text.startswith(place):
            yield f"*{plain(first.text.removeprefix(place))}*"
        else:
            yield story_line(first)


def _looks(happening: Happening) -> str | int:
    """A key under which alike sentences are merged: the description of someone who is met, else a unique one."""
    return happening.text.partition(APPEARS)[2] if happening.beat is Beat.MET else happening.id


def _appendices(story: WholeStory) -> Iterator[str]:
    lists = {
        "Loose ends": [plain(each.text) for each in story.happenings if each.beat is Beat.LOOSE_END],
        "Travel log": travel_log(story.journeys),
    }
    for title, lines in lists.items():
        if lines:
            yield f"## {title}"
            yield "\n".join(f"- {line}" for line in lines)
    if story.npcs:
        yield "## Who's who"
    for (description, secret), copies in groupby(story.npcs, key=lambda npc: (npc.description, npc.secret)):
        yield f"### {listed(plain(each.name) for each in copies)}"
        yield _long_text(description)
        yield _secret(secret)
    if story.pages:
        yield "## Lore"
    for page in story.pages:
        yield f"### {plain(page.name)}" + (" (unseen)" if page.is_unrevealed else "")
        yield _long_text(page.text)
        yield from (f"*Added:* {_long_text(each.text)}" for each in page.additions)
        yield _secret(page.secret)


def _secret(text: str) -> str:
    return text and f"**Secret:** {_long_text(text)}"


def _long_text(text: str) -> str:
    """Long text for a Markdown file: links as plain names, and two spaces before a line break to keep it."""
    blocks = paragraphs(unlinked(text)).split("\n\n")
    return "\n\n".join(block.replace("\n", "  \n") for block in blocks)
