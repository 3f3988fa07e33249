"""Previously: the players' own title, summary and loose ends for a game session, beside what the bot noted."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.lore.pages import unlinked
from bot.engine.buttons import Press
from bot.engine.permissions import holds
from bot.engine.recap import Recap, loose_ends, recap
from bot.engine.results import Spent
from bot.engine.state import Beat, ChannelScene, Happening, LorePage
from bot.engine.table import Table
from bot.engine.tags import credited
from bot.engine.visibility import EVERYONE
from rules.core import Refusal
from rules.text.cleaning import one_line, tidy, tidy_lines
from rules.text.names import fold

LONGEST_TITLE, LONGEST_SUMMARY, LONGEST_LOOSE_END = 100, 2000, 200
LONGEST_LOOSE_ENDS = 10 * LONGEST_LOOSE_END  # in one form
MOST_LOOSE_ENDS = 25  # open at once, which is what a menu holds

_PREPARED = re.compile(r"loose ends[^\n]{0,40}:\n((?:[-•*] .*\n?)+)", re.IGNORECASE)  # a heading and its list


class Previously(NamedTuple):
    recap: Recap


class Described(NamedTuple):
    """A game session that has just been given the players' own words."""

    recap: Recap
    private: bool  # nothing was changed
    not_kept: Sequence[str]  # loose ends that were too long or too many


class TiedUp(NamedTuple):
    news: str


class EpisodeForm(NamedTuple):
    session: int
    title: str
    summary: str
    ends: str


def show(table: Table, session: int) -> Previously:
    """A game session's story as far as the actor may read it. 0 stands for the last one that has ended."""
    return Previously(recap(table, _played(table, session or table.episode - 1), table.user))


def form(table: Table, session: int) -> EpisodeForm:
    told = recap(table, _played(table, session), table.me.id)
    has_loose_ends = any(each.session == session for each in told.loose_ends)
    ends = "" if has_loose_ends or session != table.episode - 1 else _prepared_loose_ends(table, session)
    return EpisodeForm(session, told.text_of(Beat.TITLE), told.text_of(Beat.SUMMARY), ends[:LONGEST_LOOSE_ENDS])


def _prepared_loose_ends(table: Table, session: int) -> str:
    """What is listed under "Loose ends:" in the secrets of a game session's last scenes, if the actor holds them."""
    scenes = table.entities.in_state(ChannelScene, str(session))
    held = [each for each in table.entities.among(LorePage, [it.page for it in scenes]) if holds(table.user, each)]
    return "\n".join(unlinked(found).strip() for page in held for found in _PREPARED.findall(page.secret))


def describe(table: Table, session: int, title: str = "", summary: str = "", ends: str = "") -> Described:
    """Add the players' own words to a game session. Any player can, at any time. What is left empty is unchanged."""
    me = table.me
    write(table, _played(table, session), title, summary)
    not_kept, already = [], {fold(each.text) for each in loose_ends(table)}
    for text in filter(None, (one_line(unlinked(line)).strip("-•* ") for line in ends.splitlines())):
        if fold(text) in already:
            continue
        if len(text) > LONGEST_LOOSE_END or len(already) >= MOST_LOOSE_ENDS:
            not_kept.append(text)
        else:
            already.add(fold(text))
            table.chronicle(Beat.LOOSE_END, text, EVERYONE, session)
            table.announce(f"{me} notes a loose end: {text}")
    return Described(recap(table, session), not table.lines, not_kept)


def write(table: Table, session: int, title: str, summary: str) -> None:
    """Give a game session a title or a summary, in place of any that it had."""
    title = tidy(title, "title", LONGEST_TITLE, optional=True)
    summary = tidy_lines(unlinked(summary), "summary", LONGEST_SUMMARY, optional=True)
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


def tie_up(table: Table, loose_end: int) -> TiedUp:
    """Close a loose end, and put that in the story."""
    me, found = table.me, table.entities.get(Happening, loose_end)
    if found is None or found.beat is not Beat.LOOSE_END:
        raise Refusal("That loose end is not open any more.")
    table.entities.delete(found)
    table.chronicle(Beat.TIED_UP, found.text, EVERYONE, table.session.number, author=found.author)
    line = f"{me} ties up a loose end: {found.text}"
    table.announce(line if found.author in (0, me.id) else credited(line, "noted", table.tag(found.author)))
    return TiedUp(line)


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

    def act(self, table: Table) -> object:
        return tie_up(table, self.loose_end)
