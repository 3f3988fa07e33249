"""A rule that has been looked up: the answer, then any list, then our rulings."""

from functools import lru_cache

from bot.actions.reference.rulebook import ReadRule, Rule, WhichRule
from bot.present.messages import DESCRIPTION, MENU, Button, Choice, Colour, Message, Select, embed
from bot.present.text import bold, clip, fit, plain
from rules.reference.topic import ROTATION, Topic
from rules.text.wording import listed

_MOST_BUTTONS = 10


def rule(result: Rule) -> Message:
    topic = result.topic
    title = topic.name if topic.game == ROTATION else f"{topic.name} · {topic.game} {topic.kind}".strip()
    note = f"This campaign plays {result.played}. That rule is from {topic.game}." if result.played else ""
    return Message(note, embed(Colour.REFERENCE, title, _text(topic)), _controls(topic))


@lru_cache(maxsize=256)
def _controls(topic: Topic) -> list[Button | Select]:
    """A button for each related topic, and a menu of the list."""
    controls: list[Button | Select] = [Button(name, ReadRule(topic.game, name)) for name in topic.see]
    if 0 < len(topic.entries) <= MENU:
        controls.append(Select("Read one…", ReadRule(topic.game), [Choice(name, name) for name, _ in topic.entries]))
    return controls


@lru_cache(maxsize=256)
def _text(topic: Topic) -> str:
    lines = list(map(plain, topic.answer))
    if topic.entries:
        lines += ["", *(f"{bold(name)} {plain(note)}" for name, note in topic.entries)]
    lines.append(
        "-# Printed in the book, and told here in our words" if topic.printed else "-# Our ruling: the book is silent"
    )
    if topic.rulings:
        heading = "Our rulings, where the book is silent" if topic.printed else "In full"
        lines += ["", f"**{heading}**", *(f"• {plain(ruling)}" for ruling in topic.rulings)]
    return fit(lines, DESCRIPTION)


def which_rule(result: WhichRule) -> Message:
    typed, topics = clip(plain(result.typed), 100), result.topics[:_MOST_BUTTONS]
    text = f"I found no rule about “{typed}”. Try another word, or start from one of these."
    if result.could_be:
        more = " Type more of the name for others." if len(result.topics) > len(topics) else ""
        text = f"“{typed}” could be {listed([topic.name for topic in topics], 'or')}.{more}"
    return Message(text, controls=[Button(topic.name, ReadRule(topic.game, topic.name)) for topic in topics])
