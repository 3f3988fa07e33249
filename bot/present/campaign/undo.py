"""What /undo would take back, asking for approval, and what came of it."""

from bot.actions.campaign.undo import Approval, ConfirmUndo, Offer, PreviewUndo, PutBack, Undone, UndoPreview
from bot.engine.perform import Done
from bot.engine.resolution import briefly
from bot.engine.tags import untagged
from bot.present import resolution
from bot.present.messages import Button, Choice, Message, Reply, Select, menu, news
from bot.present.text import advice, fit, mentions, prose


def _quoted(lines: list[str], room: int = 800) -> str:
    return fit((f"> {prose(line)}" for line in briefly(lines)), room)


def undoing(result: UndoPreview) -> Reply:
    controls: list[Button | Select] = []
    if result.offer:
        text = _offered(result.offer)
        controls += _buttons(result.offer)
    elif result.final:
        why, lines = result.final
        text = f"The last thing that you did cannot be undone. {advice(why)}\n{_quoted(lines)}"
    else:
        text = "You have nothing more to undo."
    if result.last_undo:
        controls.append(Button("Put back the last undo", PutBack(result.last_undo)))
    choices = [Choice(untagged(briefly([line])[0]), str(number)) for number, line in result.others]
    controls += menu("Undo something else…", PreviewUndo(), choices)
    return Reply(Message(text, controls=controls), replaces=True)


def _offered(offer: Offer) -> str:
    lines, in_the_way = _quoted(offer.lines), _quoted(offer.in_the_way)
    if offer.refusal:
        parts = ["This cannot be undone:", lines, "The game has changed since, in a way that depends on it:"]
        return "\n".join(filter(None, [*parts, in_the_way, advice(offer.refusal)]))
    parts = ["This will be taken back:", lines]
    if in_the_way:
        parts += ["The game has changed since, so what depends on it must go too:", in_the_way]
    if offer.approver:
        parts.append(f"First, {offer.approver} must approve.")
    return "\n".join(parts)


def _buttons(offer: Offer) -> list[Button]:
    if offer.refusal:
        return []
    what = {1: "it" if offer.approver else "", 2: "both"}.get(offer.things, f"all {offer.things}")
    label = f"{'Ask to undo' if offer.approver else 'Undo'} {what}"
    buttons = [Button(label, ConfirmUndo(offer.number, offer.through), "danger")]
    if offer.last_part and offer.things == 1:
        buttons.append(Button("Only the last choice", ConfirmUndo(offer.last_part)))
    return buttons


def approval(result: Approval) -> Reply:
    who = mentions(result.approvers) or "Another player"
    what = "take back dice" if result.is_dice else "undo this"
    text = f"{prose(result.asker)} asks to {what}. {who} must approve."
    quoted = _quoted(result.lines or ["A secret roll."], 1400)
    button = Button("Approve", result.press, "danger")
    return Reply(Message(f"{text}\n{quoted}", controls=[button], ping=result.approvers), private=False, spends=True)


def undone(result: Undone, done: Done) -> Reply:
    """The news of an undo. It replaces a request for approval; otherwise it is posted, and the prompt says so."""
    controls = [Button("Put it back", PutBack(done.entry))] if done.entry else []
    reopened = [resolution.rolled(each, done.user).message for each in result.reopened]
    if result.approved:
        return Reply(Message(news(done.news), controls=controls), private=False, replaces=True, notices=reopened)
    text = news(done.told)
    if done.told == done.news:
        text = "Put back." if result.was_put_back else "Undone."
    return Reply(Message(text, controls=controls), replaces=True, announces=True, notices=reopened)
