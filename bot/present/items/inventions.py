"""The question about an invented item's unclear stats."""

from bot.actions.items.inventions import TakeStats, UnclearStats
from bot.present.messages import CONTENT, LABEL, Button, Message, Reply
from bot.present.text import advice, clip


def unclear_stats(result: UnclearStats) -> Reply:
    """Ask which stats were meant. A reading too long for its button is written out above, and numbered."""
    waiting, lines, buttons = result.waiting, [clip(advice(result.why), 300)], []
    for index, reading in enumerate(waiting.readings):
        fits = len(reading) <= LABEL
        if not fits:
            lines.append(f"**{index + 1}** {advice(reading)}")
        buttons.append(Button(reading if fits else str(index + 1), TakeStats(waiting.id, index), "primary"))
    return Reply(Message(clip("\n".join(lines), CONTENT), controls=buttons), replaces=True)
