"""The journal, as pages and as a file."""

from datetime import UTC, datetime
from functools import partial

from bot.actions.story import journals
from bot.actions.story.chronicle import ReadStory
from bot.actions.story.journals import MOST_SEARCHED, DownloadJournal, JournalPage, ReadJournal
from bot.engine.results import Download
from bot.engine.table import Table
from bot.present.messages import DESCRIPTION, LARGEST_TEXT_FILE, Button, Colour, Message, Reply, embed, pager
from bot.present.story.lines import nothing_found
from bot.present.text import clip, plain, prose


def page(result: JournalPage) -> Reply:
    """A page of the journal. If its entries do not all fit, each is cut to an equal share."""
    entries = [f"<t:{at:.0f}:t> {' '.join(map(prose, lines))}" for at, lines in reversed(result.page.items)]
    if sum(len(each) + 1 for each in entries) > DESCRIPTION:
        entries = [clip(each, DESCRIPTION // len(entries) - 1) for each in entries]
    title = "Journal" + (f", game session {result.session}" if result.session >= 0 else "")
    title += f": “{plain(result.words)}”" if result.words else ""
    turn_to = partial(ReadJournal, session=result.session, character=result.character, words=result.words)
    buttons = pager(turn_to, result.page, "Later", "Earlier")
    buttons.append(Button("Story only", ReadStory(0, result.session, result.character, words=result.words), "primary"))
    session = result.session if result.session >= 0 else result.latest_session
    buttons.append(Button(f"Download game session {session}", DownloadJournal(session)))
    searched = f"Among the latest {MOST_SEARCHED:,} entries. A session or a character looks further back."
    text = "\n".join(entries) or nothing_found(result.words)
    made = embed(Colour.REFERENCE, title, text, footer=searched if result.words else "")
    return Reply(Message(embed=made, controls=buttons), replaces=True)


def download(table: Table, session: int) -> Download:
    """A game session's journal as a Markdown file. It is written in a worker process."""
    result = journals.download(table, session)
    lines, room = [], LARGEST_TEXT_FILE
    for at, told in reversed(result.entries):
        text = " ".join(map(prose, told))
        line = f"- {datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC: {text}\n".encode()
        if (room := room - len(line)) < 0:
            break
        lines.append(line)
    heading = f"# {plain(result.title)}: game session {result.session}\n\n"
    if result.cut or room < 0:
        heading += f"Only the last {len(lines):,} entries are here.\n\n"
    content = b"".join([heading.encode(), *reversed(lines)])
    return Download("Everything in it that you may read.", f"game-session-{result.session}.md", content)
