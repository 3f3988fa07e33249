"""The episode guide: a whole campaign's story as a Markdown file. It is written in a worker process."""

from collections.abc import Iterator
from itertools import groupby

from bot.actions.story import chronicle
from bot.actions.story.chronicle import WholeStory
from bot.engine.results import Download
from bot.engine.state import Beat, Happening, Journey
from bot.engine.table import Table
from bot.present.text import paragraphs, plain, prose
from rules.play import Place
from rules.text.names import counted

LARGEST_GUIDE = 8_000_000  # bytes; Discord takes 10 MiB
_LABELS = {Beat.TITLE: "Title", Beat.SUMMARY: "Summary", Beat.LOOSE_END: "Loose end", Beat.TIED_UP: "Tied up"}


def session_heading(session: int) -> str:
    return f"Game session {session}" if session else "Before the first game session"


def story_line(happening: Happening) -> str:
    text = prose(" ".join(happening.text.split()))
    return f"{_LABELS[happening.beat]}: {text}" if happening.beat in _LABELS else text


def journey_line(journey: Journey) -> str:
    return f"{plain(str(Place(journey.place, year=journey.year)))} · game session {journey.session}"


def download(table: Table) -> Download:
    """Write the guide. If it is too long, the first game sessions or the last pages go, and the reply says so."""
    story = chronicle.whole(table)
    by_session = groupby(sorted(story.happenings, key=lambda each: each.session), key=lambda each: each.session)
    episodes = [_joined(_episode(session, list(happenings))) for session, happenings in by_session]
    head, tail = f"# {plain(story.campaign)}\n\n".encode(), _joined(_appendices(story))
    text = "The whole story as far as you may read it. It holds your own secrets, so mind who gets it."
    left_out, size = 0, sum(map(len, episodes))
    while size > LARGEST_GUIDE - min(len(tail), LARGEST_GUIDE // 2):
        left_out, size = left_out + 1, size - len(episodes[left_out])
    if left_out:
        text += f" The first {counted(left_out, 'game session')} did not fit: read on with /journal."
    if size + len(tail) > LARGEST_GUIDE:
        tail = tail[: LARGEST_GUIDE - size].rpartition(b"\n")[0]
        text += " The last lore pages did not fit: find them with /lore list."
    return Download(text, "episode-guide.md", b"".join([head, *episodes[left_out:], tail]))


def _joined(blocks: Iterator[str]) -> bytes:
    return "".join(f"{block}\n\n" for block in blocks if block).encode()


def _episode(session: int, happenings: list[Happening]) -> Iterator[str]:
    """Its title, summary and roles, and then the rest in order, under a heading for each scene."""
    titles = [plain(each.text) for each in happenings if each.beat is Beat.TITLE]
    yield f"## {': '.join([session_heading(session), *titles])}"
    yield from (paragraphs(each.text) for each in happenings if each.beat is Beat.SUMMARY)
    yield from (story_line(each) for each in happenings if each.beat is Beat.ROLES)
    for each in happenings:
        if each.beat is Beat.SCENE:
            yield f"### {prose(each.place)}"
        elif each.beat not in (Beat.TITLE, Beat.SUMMARY, Beat.ROLES):
            yield story_line(each)


def _appendices(story: WholeStory) -> Iterator[str]:
    lists = {
        "Loose ends": [plain(each.text) for each in story.happenings if each.beat is Beat.LOOSE_END],
        "Travel log": list(map(journey_line, story.journeys)),
    }
    for title, lines in lists.items():
        if lines:
            yield f"## {title}"
            yield "\n".join(f"- {line}" for line in lines)
    if story.pages:
        yield "## Lore"
    for page in story.pages:
        yield f"### {plain(page.name)}"
        yield paragraphs(page.text)
        yield from (f"*Added:* {paragraphs(each.text)}" for each in page.additions)
        yield page.secret and f"**Secret:** {paragraphs(page.secret)}"
