"""The journal, undo, and rules looked up."""

from datetime import UTC, datetime

from bot.actions.journals import Page, Transcript
from bot.actions.undo import Approval, Undoing
from bot.present.messages import DESCRIPTION, Button, Choice, Colour, Message, Reply, Select, embed, pager
from bot.present.text import clip, fit, mentions, plain, prose
from bot.tags import untagged
from rules.reference.topics import Topic

LARGEST_TRANSCRIPT = 8_000_000  # bytes; Discord takes 10 MiB


def page(result: Page) -> Reply:
    """Entries get equal room only when they cannot all have what they need."""
    entries = [f"<t:{at:.0f}:t> {' '.join(map(prose, lines))}" for at, lines in result.entries]
    if sum(len(each) + 1 for each in entries) > DESCRIPTION:
        entries = [clip(each, DESCRIPTION // len(entries) - 1) for each in entries]
    title = "Journal" + (f", game session {result.session}" if result.session >= 0 else "")
    buttons = pager("journal", result.page, result.more, result.session, result.character, labels=("Later", "Earlier"))
    session = result.session if result.session >= 0 else result.latest_session
    buttons.append(Button(f"Download game session {session}", ("download journal", session)))
    made = embed(Colour.REFERENCE, title, "\n".join(entries) or "Nothing here yet.")
    return Reply(Message(embed=made, controls=buttons), replaces=True)


def transcript(result: Transcript) -> Message:
    lines, room = [], LARGEST_TRANSCRIPT
    for at, told in reversed(result.entries):
        text = " ".join(map(prose, told)).replace("<", r"\<")
        line = f"- {datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC: {text}\n".encode()
        if (room := room - len(line)) < 0:
            break
        lines.append(line)
    heading = f"# {plain(result.title)}: game session {result.session}\n\n"
    if result.cut or room < 0:
        heading += f"Only the last {len(lines):,} entries are here.\n\n"
    file = f"game-session-{result.session}.md", b"".join([heading.encode(), *reversed(lines)])
    return Message("Everything in it that you may read.", file=file)


def _quoted(lines: list[str]) -> str:
    return fit((f"> {prose(line)}" for line in lines), 1600)


def undoing(result: Undoing) -> Reply:
    if result.blocked:
        text, buttons = "This cannot be undone, because something that it touched has changed since:", []
    elif result.approver:
        text = f"This takes back dice, so {result.approver} must approve:"
        buttons = [Button("Ask to undo it", ("undo", result.number), "danger")]
    else:
        text, buttons = "This will be taken back:", [Button("Undo", ("undo", result.number), "danger")]
    choices = [Choice(untagged(line), str(number)) for number, line in result.others]
    controls: list[Button | Select] = [
        *buttons,
        *[Select("Something else…", ("preview undo",), choices)] * bool(choices),
    ]
    return Reply(Message(f"{text}\n{_quoted(result.lines)}", controls=controls), replaces=True)


def approval(result: Approval) -> Reply:
    who = mentions(result.approvers) or "Another player"
    quoted = _quoted(result.lines or ["A secret roll."])
    text = f"{prose(result.asker)} asks to take back dice. {who} must approve.\n{quoted}"
    button = Button("Approve", ("approve", result.number, int(result.by_world)), "danger")
    return Reply(Message(text, controls=[button], ping=result.approvers), private=False)


def topic(result: Topic) -> Message:
    printed = ["**Printed in the book**", *map(plain, result.printed)] if result.printed else []
    ruled = ["", "**Our rulings, where the book is silent**", *map(plain, result.rulings)] if result.rulings else []
    text = fit([*printed, *ruled], DESCRIPTION).strip()
    return Message(embed=embed(Colour.REFERENCE, f"{result.name} · {result.game} {result.kind}", text))
