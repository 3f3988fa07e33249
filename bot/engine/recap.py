"""What Previously is written from: one game session's story, and the loose ends that are still open."""

from typing import NamedTuple

from bot.engine.state import Beat, Happening
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, Viewer

MOST_RECAPPED = 500  # of a game session's happenings, the latest


class Recap(NamedTuple):
    session: int
    happenings: list[Happening]  # the title and summary, and then the rest oldest first, without speech
    loose_ends: list[Happening]

    def of(self, *beats: Beat) -> list[Happening]:
        return [each for each in self.happenings if each.beat in beats]

    def text_of(self, beat: Beat) -> str:
        """The title or the summary, if there is one."""
        return next((each.text for each in reversed(self.of(beat))), "")


def recap(table: Table, session: int, viewer: Viewer = EVERYONE) -> Recap:
    """A game session's story, as far as the viewer may read it."""
    heading = table.entities.in_state(Happening, Happening.heading(session))
    latest = table.entities.latest(Happening, viewer or 0, state=Happening.recapped_in(session), most=MOST_RECAPPED)
    return Recap(session, [*heading, *reversed(latest)], loose_ends(table))


def loose_ends(table: Table) -> list[Happening]:
    return table.entities.in_state(Happening, Happening.OPEN)
