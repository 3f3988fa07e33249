"""What could not be posted where the bot is shut out. The next interaction there carries it. It is only in memory."""

from collections import deque

from bot.client.recent import Recent
from bot.engine.cards import Card
from bot.present.messages import Message

MOST_MESSAGES = 5  # for each channel; the journal has the rest


class Backlog:
    def __init__(self) -> None:
        self._messages = Recent[tuple[int, int], deque[Message]](most=1000)  # by campaign and channel
        self._cards = Recent[int, dict[str, Card]](most=1000)  # by campaign and key

    def add_message(self, campaign: int, channel: int, message: Message) -> None:
        self._messages.setdefault((campaign, channel), deque(maxlen=MOST_MESSAGES)).append(message)

    def take_messages(self, campaign: int, channel: int) -> list[Message]:
        return list(self._messages.pop((campaign, channel), ()))

    def add_card(self, campaign: int, card: Card) -> None:
        self._cards.setdefault(campaign, {})[card.key] = card

    def drop_card(self, campaign: int, card: Card) -> None:
        """Forget any earlier state of this card."""
        self._cards.get(campaign, {}).pop(card.key, None)

    def cards_in(self, campaign: int, channel: int) -> list[Card]:
        return [card for card in self._cards.get(campaign, {}).values() if card.channel == channel]
