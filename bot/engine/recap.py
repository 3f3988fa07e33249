"""What Previously is written from: one game session's story, and the loose ends that are still open."""

from typing import NamedTuple

from bot.engine.state import Beat, Happening
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, Viewer
from bot.store.readers import may_read


class Recap(NamedTuple):
    session: int
    happenings: list[Happening]  # oldest first, without speech
    loose_ends: list[Happening]

    def of(self, *beats: Beat) -> list[Happening]:
        return [each for each in self.happenings if each.beat in beats]

    def text_of(self, beat: Beat) -> str:
        """The title or the summary, if there is one."""
        return next((each.text for each in reversed(self.of(beat))), "")


def recap(table: Table, session: int, viewer: Viewer = EVERYONE) -> Recap:
    happenings = table.entities.in_state(Happening, Happening.recapped_in(session))
    return Recap(session, [each for each in happenings if may_read(each.readers, viewer)], loose_ends(table))


def loose_ends(table: Table) -> list[Happening]:
    return table.entities.in_state(Happening, Happening.OPEN)
