"""A rule that has been looked up."""

from bot.present.messages import DESCRIPTION, Colour, Message, embed
from bot.present.text import fit, plain
from rules.reference.topics import Topic


def topic(result: Topic) -> Message:
    printed = ["**Printed in the book**", *map(plain, result.printed)] if result.printed else []
    ruled = ["", "**Our rulings, where the book is silent**", *map(plain, result.rulings)] if result.rulings else []
    text = fit([*printed, *ruled], DESCRIPTION).strip()
    return Message(embed=embed(Colour.REFERENCE, f"{result.name} · {result.game} {result.kind}", text))
