"""Secrets that wait for a button: a private roll for its Reveal, and a note for its reader."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.engine.buttons import Press
from bot.engine.resolution import told
from bot.engine.state import KeptRoll, Note
from bot.engine.table import Table, Undo
from bot.engine.visibility import EVERYONE, is_known, named_in, seen_steps
from bot.store import personal
from bot.store.entities import new_id
from rules.core import Frozen, Recorded, Refusal
from rules.dice.notation import parse
from rules.dice.rolling import Roll, roll
from rules.play import Step
from rules.text.names import tidy

Visibility = Literal["public", "private", "world", "blind"]

LONGEST_MESSAGE = 1000


class Kept(Frozen, frozen=True):
    roll: KeptRoll | None = None
    steps: tuple[Step, ...] = ()


class Secret(NamedTuple):
    """Told to the actor alone."""

    heading: str = ""
    roll: Roll | None = None
    steps: Collection[Step] = ()
    reveal: int = 0
    notice: Note | None = None  # the table is told only that something waits for its readers
    public_news: str = ""


class Revealed(NamedTuple):
    player: str
    at: float
    others: int
    roll: Roll | None
    steps: list[Step]


class Opened(NamedTuple):
    note: Note
    roll: Roll | None
    steps: list[Step]
    replaces: bool = False


class AnswerForm(NamedTuple):
    note: int


def again(table: Table, kept: KeptRoll | None) -> Roll | None:
    return roll(parse(kept.notation), Recorded(table, kept.faces)) if kept else None


def hide(table: Table, visibility: Visibility, kept: Kept, what: str) -> Secret:
    """Keep a roll from the table. `what` is `a roll` or `a check`."""
    table.undo = Undo.FINAL if kept.roll or visibility != "world" else table.undo  # a Reveal would outlive an undo
    own = Secret(roll=again(table, kept.roll), steps=seen_steps(table, kept.steps, table.user))
    if visibility == "private":
        campaign, key = table.entities.campaign if table.has_campaign else None, table.seat.interaction or new_id()
        personal.keep_roll(table.db, table.user, key, table.seat.now, campaign, kept.model_dump_json())
        return own._replace(reveal=key)
    news = f"{table.me} makes {what} for the World's eyes" + (", blind." if visibility == "blind" else ".")
    note = leave(table, table.worlds, f"From {table.me}", roll=kept.roll, steps=kept.steps)
    table.announce(news)
    sent = Secret("Only the World can read the result.") if visibility == "blind" else own
    return sent._replace(notice=note, public_news=news)


def readers_of(table: Table, visibility: Visibility) -> list[int]:
    """Who may read the result of a secret roll."""
    if visibility == "private":
        return [table.user]
    return table.worlds if visibility == "blind" else [table.user, *table.worlds]


def reveal(table: Table, key: int) -> Revealed:
    found = personal.private_roll(table.db, table.user, key)
    if found is None or found.campaign != (table.entities.campaign if table.seat.campaign else None):
        raise Refusal(f"That roll is not kept any more: only your latest {personal.PRIVATE_ROLLS_KEPT} are.")
    if found.revealed is not None:
        raise Refusal("You have revealed that roll already.")
    kept, table.undo = Kept.model_validate_json(found.data), Undo.FINAL
    named = (each for step in kept.steps for each in named_in(table, step.text))
    if unseen := next((each for each in named if not is_known(each)), None):
        raise Refusal(f"{unseen} is unseen. Bring them in with /character reveal, then reveal the roll.")
    steps, rolled = seen_steps(table, kept.steps, EVERYONE), again(table, kept.roll)
    if found.campaign:
        result = " ".join([*map(told, steps), *([totals(rolled)] if rolled else [])])
        table.announce(f"{table.actor} reveals a private roll: {result}")
    others = personal.reveal_roll(table.db, table.user, key, table.seat.now)
    return Revealed(table.seat.name, found.at, others, rolled, steps)


def totals(rolled: Roll) -> str:
    comment = f" ({rolled.expression.comment})" if rolled.expression.comment else ""
    return f"{rolled.expression} → {', '.join(map(str, rolled.totals))}{comment}"


def leave(table: Table, readers: Collection[int], heading: str, **contents: object) -> Note:
    note = Note(id=new_id(), author=table.user, readers=tuple(readers), heading=heading)
    return table.save(note.but(**contents))


def read(table: Table, note: int, willing: bool = False) -> Opened:
    found = _mine(table, note)
    shown = found.but(text="") if found.wants_consent and not willing else found.but(wants_consent=False)
    return Opened(shown, again(table, found.roll), seen_steps(table, found.steps, table.user), replaces=willing)


def answer_form(table: Table, note: int) -> AnswerForm:
    return AnswerForm(_awaiting(table, note).id)


def answer(table: Table, note: int, text: str) -> Secret:
    asked, table.undo = _awaiting(table, note), Undo.FINAL
    table.save(asked.but(wants_answer=False))
    reply = leave(table, [asked.author], "Your psychic sense answers", text=tidy(text, "answer", LONGEST_MESSAGE))
    table.record(f"{table.actor} answers a psychic action: {reply.text}", {table.user, asked.author})
    return Secret("Your answer is sent.", notice=reply)


def _mine(table: Table, note: int) -> Note:
    found = table.entities.get(Note, note)
    if found is None or table.user not in found.readers:
        raise Refusal("That is not for you." if found else "That has been taken back.")
    return found


def _awaiting(table: Table, note: int) -> Note:
    found = _mine(table, note)
    if not found.wants_answer:
        raise Refusal("That has been answered already.")
    return found


class RevealRoll(Press, name="reveal"):
    roll: int

    def act(self, table: Table) -> object:
        return reveal(table, self.roll)


class ReadNote(Press, name="read"):
    note: int
    willing: bool = False

    def act(self, table: Table) -> object:
        return read(table, self.note, self.willing)


class OpenAnswerForm(Press, name="answer form"):
    note: int

    def act(self, table: Table) -> object:
        return answer_form(table, self.note)


class AnswerNote(Press, name="answer note"):
    note: int
    text: str = ""

    def act(self, table: Table) -> object:
        return answer(table, self.note, self.text)
