"""Previously: the players' own title, summary and loose ends for a game session, beside what the bot noted."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.buttons import Press
from bot.engine.recap import Recap, loose_ends, recap
from bot.engine.results import Spent
from bot.engine.state import Beat, Happening
from bot.engine.table import Table
from bot.engine.tags import credited
from bot.engine.visibility import EVERYONE
from rules.core import Refusal
from rules.text.names import fold, one_line, tidy, tidy_lines

LONGEST_TITLE, LONGEST_SUMMARY, LONGEST_LOOSE_END = 100, 2000, 200
MOST_LOOSE_ENDS = 25  # open at once, which is what a menu holds


class Previously(NamedTuple):
    recap: Recap
    private: bool
    not_kept: Sequence[str] = ()  # loose ends that were too long or too many


class EpisodeForm(NamedTuple):
    session: int
    title: str
    summary: str


def show(table: Table, session: int) -> Previously:
    """A game session's story as far as the actor may read it. 0 stands for the last one that has ended."""
    return Previously(recap(table, _played(table, session or table.episode - 1), table.user), private=True)


def form(table: Table, session: int) -> EpisodeForm:
    told = recap(table, _played(table, session), table.me.id)
    return EpisodeForm(session, told.text_of(Beat.TITLE), told.text_of(Beat.SUMMARY))


def describe(table: Table, session: int, title: str = "", summary: str = "", ends: str = "") -> Previously:
    """Add the players' own words to a game session. Any player can, at any time. What is left empty is unchanged."""
    me = table.me
    write(table, _played(table, session), title, summary)
    not_kept, already = [], {fold(each.text) for each in loose_ends(table)}
    for text in filter(None, (one_line(line).strip("-•* ") for line in ends.splitlines())):
        if fold(text) in already:
            continue
        if len(text) > LONGEST_LOOSE_END or len(already) >= MOST_LOOSE_ENDS:
            not_kept.append(text)
        else:
            already.add(fold(text))
            table.chronicle(Beat.LOOSE_END, text, EVERYONE, session)
            table.announce(f"{me} notes a loose end: {text}")
    return Previously(recap(table, session), not table.lines, not_kept)


def write(table: Table, session: int, title: str, summary: str) -> None:
    """Give a game session a title or a summary, in place of any that it had."""
    title = tidy(title, "title", LONGEST_TITLE, optional=True)
    summary = tidy_lines(summary, "summary", LONGEST_SUMMARY, optional=True)
    if title and _rewrite(table, session, Beat.TITLE, title):
        table.announce(f"{table.actor} calls game session {session} “{title}”.")
    if summary and _rewrite(table, session, Beat.SUMMARY, summary):
        table.announce(f"{table.actor} sums up game session {session}.")


def _rewrite(table: Table, session: int, beat: Beat, text: str) -> bool:
    """Put a new title or summary in place of the old. Returns whether it differs."""
    earlier = [each for each in table.entities.in_state(Happening, Happening.heading(session)) if each.beat is beat]
    if any(each.text == text for each in earlier):
        return False
    for each in earlier:
        table.entities.delete(each)
    table.chronicle(beat, text, EVERYONE, session)
    return True


def tie_up(table: Table, loose_end: int) -> None:
    """Close a loose end, and put that in the story."""
    me, found = table.me, table.entities.get(Happening, loose_end)
    if found is None or found.beat is not Beat.LOOSE_END:
        raise Refusal("That loose end is not open any more.")
    table.entities.delete(found)
    table.save(table.chronicle(Beat.TIED_UP, found.text, EVERYONE, table.session.number).but(author=found.author))
    line = f"{me} ties up a loose end: {found.text}"
    table.announce(line if found.author in (0, me.id) else credited(line, "noted", table.tag(found.author)))


def _played(table: Table, session: int) -> int:
    """The number of a game session that has begun. Any other is refused."""
    if not session:
        raise Refusal("No game session has ended yet.")
    if not 0 < session <= table.session.number:
        raise Spent(f"There is no game session {session} any more.")
    return session


class ShowPreviously(Press, name="previously"):
    session: int = 0

    def act(self, table: Table) -> object:
        return show(table, self.session)


class OpenEpisodeForm(Press, name="episode form"):
    session: int

    def act(self, table: Table) -> object:
        return form(table, self.session)


class DescribeEpisode(Press, name="episode"):
    session: int
    title: str = ""
    summary: str = ""
    ends: str = ""

    def act(self, table: Table) -> object:
        return describe(table, self.session, self.title, self.summary, self.ends)


class TieUp(Press, name="tie up", menu="loose_end"):
    loose_end: int = 0

    def act(self, table: Table) -> None:
        tie_up(table, self.loose_end)
