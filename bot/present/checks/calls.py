"""The live card of a call for a roll."""

import re

from bot.actions.checks.calls import AnswerCall
from bot.engine.cards import CallView
from bot.present.messages import DESCRIPTION, Button, Colour, Message, embed
from bot.present.resolution import steps_text
from bot.present.text import mentions, plain
from rules.text.names import listed


def call(view: CallView) -> Message:
    waiting = [f"⏳ {listed(plain(each.name) for each in view.waiting)}"] if view.waiting else []
    results = steps_text(
        (step for _, steps in view.call.answers for step in steps), DESCRIPTION - len("".join(waiting)) - 1
    )
    results = re.sub(r"(?m)^-# (.*)", r"*\1*", results)  # not every client has small print in an embed
    ask = view.call.ask
    title = plain(view.call.label) + (f" in D{ask.difficulty}" if ask.difficulty else "")
    made = embed(Colour.CHARACTER, title, "\n".join([results, *waiting]).strip())
    asked = [each.id for each in view.waiting]
    buttons = [Button("Roll", AnswerCall(view.call.id), "primary")] if asked else []
    buttons += [Button(way, AnswerCall(view.call.id, way)) for way in view.other_ways]
    return Message(mentions(asked), made, buttons, asked)
