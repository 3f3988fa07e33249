"""The live card of a call for a roll, or of an opposed check that waits for its other side."""

import discord

from bot.actions.checks.calls import AnswerCall, ReadCall, RollTheRest
from bot.engine.views import CallView
from bot.present.messages import DESCRIPTION, Button, Colour, Message, embed
from bot.present.resolution import remedy_buttons, steps_text
from bot.present.text import mentions, plain
from rules.play import Ask
from rules.text.wording import listed


def call(view: CallView) -> Message:
    buttons = _ways_to_roll(view)
    if view.veiled:
        buttons.append(Button("Read" if view.call.ask.secret else "Working", ReadCall(view.call.id)))
    if view.waiting:
        buttons.append(Button("World: roll the rest", RollTheRest(view.call.id)))
    buttons += remedy_buttons(view.remedies[:10], named=True)
    return Message(mentions(view.asked), _card(view), controls=buttons, ping=view.asked)


def read(view: CallView) -> Message:
    """One player's own view of the card."""
    return Message(embed=_card(view), controls=_ways_to_roll(view) if view.call.ask.secret and view.is_asked else ())


def _ways_to_roll(view: CallView) -> list[Button]:
    buttons = [Button("Roll", AnswerCall(view.call.id), "primary")] if view.waiting else []
    return buttons + [Button(way, AnswerCall(view.call.id, way)) for way in view.other_ways]


def _card(view: CallView) -> discord.Embed:
    ask, title, above = view.call.ask, "A secret check", []
    if view.shown:
        title = view.call.label + (f" in D{ask.difficulty}" if ask.difficulty else "")
        title += f", against {view.challenger}" if view.challenger else ""
        above = [plain(line) for line in (ask.reason, " · ".join(_modifiers(ask))) if line]
    below = [f"⏳ {listed(plain(each.name) for each in view.waiting)}"] if view.waiting else []
    named = f" at {view.call.label}."  # the title has said so
    steps = [each._replace(text=each.text.replace(named, ".")) for each in view.steps]
    results = steps_text(steps, DESCRIPTION - len("\n".join([*above, "", *below])) - 1)
    return embed(Colour.CHARACTER, plain(title), "\n".join(filter(None, [*above, results, *below])))


def _modifiers(ask: Ask) -> list[str]:
    """All that a player should know before they roll."""
    where = f" to {ask.attribute}" if ask.attribute else ""
    worded = {
        "bonus": f"Bonus {ask.bonus:+}".replace("-", "−"),
        "reduce": f"Skill bonus reduced by {ask.reduce}",
        "withhold": "Skill bonus withheld",
        "topic": f"Topic: {ask.topic}",
        "barrier": f"Species barrier −{ask.barrier}",
        "wound": f"On a failure: a {ask.wound} Wound{where}",
        "effect": f"On a failure: {ask.effect}",
        "damage": f"Damage: {ask.damage}",
        "alien": "Alien",
    }
    return [worded[option] for option in ask.given(*worded)]
