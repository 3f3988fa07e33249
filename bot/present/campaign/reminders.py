"""What is said to those whom the table waits for, and to those whom it has stopped waiting for."""

from collections.abc import Sequence

from bot.actions.campaign.players import ComeBack
from bot.engine.resolution import Rolled
from bot.present import resolution
from bot.present.messages import Button, Message
from bot.present.text import mentions
from rules.play import Step


def choice(text: str, waiting: Rolled) -> Message:
    """An attack's question again, with its buttons. Its working stays where it was first shown."""
    headlines = [Step(step.text) for step in waiting.steps[-2:]]
    return resolution.rolled(waiting._replace(steps=[Step(f"⏰ {text}"), *headlines]), actor=0).message


def marked_away(users: Sequence[int]) -> list[Message]:
    """One message that tells these players that they are marked away, or none if there is nobody."""
    if not users:
        return []
    text = f"{mentions(users)} you are marked away, so the game goes on without you until you are back."
    return [Message(text, controls=[Button("I’m back", ComeBack(), "primary")], ping=users)]
