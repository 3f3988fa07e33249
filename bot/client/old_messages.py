"""Keeps earlier messages true: buttons go when their moment ends, and what was undone says so.

An edit that Discord refuses is let go. A button that is left behind still refuses when it is pressed.
"""

import asyncio
import logging
import math
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.client import components
from bot.client.components import Rows
from bot.client.messenger import Messenger
from bot.client.recent import Recent
from bot.engine.perform import Done
from bot.present.messages import Button, Message, Select
from bot.store import messages
from bot.store.campaigns import Posted
from bot.store.database import Database, StorageError

log = logging.getLogger(__name__)

_SAVE_SECONDS = 60  # the least time between two commits of where messages are


class _Expiring(NamedTuple):
    """A message with controls that belong to one moment."""

    posted: Posted
    controls: Sequence[Button | Select]  # all that it was sent with


class OldMessages:
    def __init__(self, messenger: Messenger, database: Database) -> None:
        self._messenger, self._database = messenger, database
        self._expiring = Recent[tuple[int, int], list[_Expiring]](most=10_000)  # by campaign and moment
        self._unsaved: list[messages.Shown] = []
        self._saved_at = -math.inf

    def note(self, done: Done, posted: Posted, message: Message | None = None) -> None:
        """Remember a public message of an action. A live card gives no `message`: it looks after its own buttons."""
        if done.entry:
            self._unsaved.append((done.campaign, done.entry, posted))
        controls = message.controls if message else ()
        for moment in {each.press.moment for each in controls} - {0}:
            self._expiring.setdefault((done.campaign, moment), []).append(_Expiring(posted, controls))

    async def update(self, done: Done) -> None:
        """Edit the messages that an action has made out of date. Call it once its own are shown."""
        ended = dict(each for moment in done.ended for each in self._expiring.pop((done.campaign, moment), ()))
        if done.undone or done.put_back or (done.entry and time.monotonic() - self._saved_at > _SAVE_SECONDS):
            await self.save()
        await self._mark(done.campaign, done.undone, components.UNDONE)
        await self._mark(done.campaign, done.put_back, [])
        if ended:
            await asyncio.gather(*(self._expire(done, posted, controls) for posted, controls in ended.items()))

    async def _expire(self, done: Done, posted: Posted, controls: Sequence[Button | Select]) -> None:
        """Take off a message those of its controls whose moment the action has ended."""
        ids = {components.id_of(each, done.campaign) for each in controls if each.press.moment in done.ended}
        await self.remove_controls(posted, components.rows_of(controls, done.campaign), ids)

    async def remove_controls(self, posted: Posted, rows: Rows, ids: Collection[str]) -> None:
        """Take these controls off a public message. It has `rows`, unless the bot has edited it since."""
        rows = self._messenger.latest_rows.get(posted.message, rows)
        if (kept := components.without(rows, ids)) != rows:
            await self._messenger.edit(posted, {"view": components.view(kept)})

    async def _mark(self, campaign: int, entries: tuple[int, ...], rows: Rows) -> None:
        """Put these rows in place of the controls of the entries' messages."""
        if entries:
            found = await self._database.transact(messages.of_entries, campaign, entries)
            await asyncio.gather(*(self._messenger.edit(each, {"view": components.view(rows)}) for each in found))

    async def save(self) -> None:
        """Store the messages noted so far. They are stored in batches, which saves a commit for each action."""
        shown, self._unsaved = self._unsaved, []
        if shown:
            self._saved_at = time.monotonic()
            try:
                await self._database.transact(messages.add, shown)
            except StorageError as error:
                log.warning("Could not store where %d messages are: %s", len(shown), error)
