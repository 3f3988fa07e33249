"""What /undo would take back, and asking for approval."""

from bot.actions.campaign.undo import Approval, ApproveUndo, ConfirmUndo, PreviewUndo, Undoing
from bot.engine.tags import untagged
from bot.present.messages import Button, Choice, Message, Reply, Select
from bot.present.text import fit, mentions, prose


def _quoted(lines: list[str]) -> str:
    return fit((f"> {prose(line)}" for line in lines), 1600)


def undoing(result: Undoing) -> Reply:
    if result.blocked:
        text, buttons = "This cannot be undone, because something that it touched has changed since:", []
    elif result.approver:
        text = f"This takes back dice, so {result.approver} must approve:"
        buttons = [Button("Ask to undo it", ConfirmUndo(result.number), "danger")]
    else:
        text, buttons = "This will be taken back:", [Button("Undo", ConfirmUndo(result.number), "danger")]
    choices = [Choice(untagged(line), str(number)) for number, line in result.others]
    controls: list[Button | Select] = [
        *buttons,
        *([Select("Something else…", PreviewUndo(), choices)] if choices else []),
    ]
    return Reply(Message(f"{text}\n{_quoted(result.lines)}", controls=controls), replaces=True)


def approval(result: Approval) -> Reply:
    who = mentions(result.approvers) or "Another player"
    quoted = _quoted(result.lines or ["A secret roll."])
    text = f"{prose(result.asker)} asks to take back dice. {who} must approve.\n{quoted}"
    button = Button("Approve", ApproveUndo(result.number, result.by_world), "danger")
    return Reply(Message(text, controls=[button], ping=result.approvers), private=False)
