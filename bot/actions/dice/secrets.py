"""Rolls and checks that are kept from the table: private ones, which can be revealed, and those for the World."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.engine.buttons import Press
from bot.engine.notes import leave_note
from bot.engine.resolution import told
from bot.engine.results import Spent
from bot.engine.state import KeptRoll, Note
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, is_known, named_in, secret_keepers, seen_steps
from bot.store import personal
from bot.store.entities import new_id
from rules.core import Dice, Frozen, Refusal
from rules.dice.rolling import Roll
from rules.play import Step

Visibility = Literal["public", "private", "world", "blind"]


class KeptResult(Frozen, frozen=True):
    """A secret roll's dice, or a secret check's steps."""

    roll: KeptRoll | None = None
    steps: tuple[Step, ...] = ()

    def rolled(self, dice: Dice) -> Roll | None:
        return self.roll.again(dice) if self.roll else None


class SecretResult(NamedTuple):
    """A result that is told to the actor alone."""

    heading: str = ""
    roll: Roll | None = None
    steps: Collection[Step] = ()
    reveal: int = 0
    notice: Note | None = None  # the table is told only that something waits for its readers
    public_news: str = ""


class RevealedRoll(NamedTuple):
    """A private roll, shown to the table. `others` counts those made since the player's last reveal."""

    player: str
    at: float
    others: int
    roll: Roll | None
    steps: list[Step]


def hide(table: Table, visibility: Visibility, kept: KeptResult, what: str) -> SecretResult:
    """Keep a roll from the table. `what` is `a roll` or `a check`."""
    if kept.roll or visibility != "world":  # a Reveal would outlive an undo, and a blind roller cannot ask for one
        table.final("A secret roll stands, as it may have been read or may yet be revealed.")
    own = SecretResult(roll=kept.rolled(table), steps=seen_steps(table, kept.steps, table.user))
    if visibility == "private":
        campaign, key = table.entities.campaign if table.has_campaign else None, table.seat.interaction or new_id()
        personal.keep_roll(table.db, table.user, key, table.seat.now, campaign, kept.model_dump_json())
        return own._replace(reveal=key)
    news = f"{table.me} makes {what} for the World's eyes" + (", blind." if visibility == "blind" else ".")
    note = leave_note(table, secret_keepers(table), f"From {table.me}", roll=kept.roll, steps=kept.steps)
    table.announce(news)
    sent = SecretResult("Only the World can read the result.") if visibility == "blind" else own
    return sent._replace(notice=note, public_news=news)


def readers_of(table: Table, visibility: Visibility) -> list[int]:
    """Who may read the result of a secret roll."""
    if visibility == "private":
        return [table.user]
    return secret_keepers(table) if visibility == "blind" else [table.user, *secret_keepers(table)]


def reveal(table: Table, key: int) -> RevealedRoll:
    """Show the table one of the actor's private rolls, once."""
    found = personal.private_roll(table.db, table.user, key)
    if found is None or found.campaign != (table.entities.campaign if table.seat.campaign else None):
        raise Spent(f"That roll is not kept any more: only your latest {personal.PRIVATE_ROLLS_KEPT} are.")
    if found.revealed is not None:
        raise Spent("You have revealed that roll already.")
    kept = KeptResult.model_validate_json(found.data)
    table.final("A reveal is final, as the table cannot forget.")
    named = (each for step in kept.steps for each in named_in(table, step.text))
    if unseen := next((each for each in named if not is_known(each)), None):
        raise Refusal(f"{unseen} is unseen. Bring them in with /character reveal, then reveal the roll.")
    steps, rolled = seen_steps(table, kept.steps, EVERYONE), kept.rolled(table)
    if found.campaign:
        result = rolled.summary() if rolled else " ".join(map(told, steps))
        table.announce(f"{table.actor} reveals a private roll: {result}")
    others = personal.reveal_roll(table.db, table.user, key, table.seat.now)
    return RevealedRoll(table.seat.name, found.at, others, rolled, steps)


class RevealRoll(Press, name="reveal"):
    roll: int

    def act(self, table: Table) -> object:
        return reveal(table, self.roll)
