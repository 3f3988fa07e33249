"""Every menu, option and button of the builder works, and stays inside Discord's limits."""

import random
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest

from bot.actions.characters import builder, creation
from bot.client import components
from bot.engine.perform import perform
from bot.engine.table import Seat
from bot.present import replies
from bot.present.messages import Select
from rules.core import Refusal
from rules.sheet import Kind
from tests.table import Answer, controls_of

LONG = "*Ünder_water* basket/weaving, 1920s ~ok~"


def assert_fits(message):
    rows = components.sending(message, 999_999)["view"].to_components()
    controls = [control for row in rows for control in row["components"]]
    assert len(rows) <= 5
    assert len({control["custom_id"] for control in controls}) == len(controls)
    assert all(len(control["custom_id"]) <= 100 for control in controls)
    for options in (control["options"] for control in controls if "options" in control):
        assert 1 <= len(options) <= 25
        assert len({option["value"] for option in options}) == len(options)
        assert all(len(option["value"]) <= 100 for option in options)
    assert len(message.embed) <= 6000


@pytest.mark.parametrize(
    ("ruleset", "kind", "start"),
    [
        ("TITAS", "Companion", "Reason 1, Xenobiology 2, Souvenir 2, Knife (Old/Bess), Insight 9"),
        ("Target 20", "NPC", "Level 99"),
    ],
)
async def test_every_option_of_every_menu(table, ruleset, kind, start):
    """Below Discord, for speed. Each option is tried on the same draft."""
    (ada,) = await table.gather(1, ruleset)
    seat = Seat(ada.id, "Ada", table.guild.id, table.channel.id, now=0)
    tried = set()

    def explore(db):
        def act(action, *arguments):
            return perform(db, seat, table.dice, lambda at: action(at, *arguments))

        def try_all(done):
            message = replies.reply_to(done).message
            assert_fits(message)
            for menu in (control for control in message.controls if isinstance(control, Select)):
                for value in [choice.value for choice in menu.choices if choice.value not in tried]:
                    tried.add(value)
                    db.execute("SAVEPOINT option")
                    with suppress(Refusal):
                        chosen = perform(db, seat, table.dice, replace(menu.press, options=(value,)).act)
                        if value.startswith("open"):
                            try_all(chosen)
                        elif value.startswith("type"):
                            assert len(components.modal(replies.reply_to(chosen), 999_999).custom_id) <= 100
                        else:
                            assert_fits(replies.reply_to(chosen).message)
                    db.execute("ROLLBACK TO option")

        opened = act(creation.create, "Pip", Kind(kind), start).result
        for page in range(len(opened.pages)):
            try_all(act(builder.turn, page, opened.draft.id))

    await table.database.transact(explore)
    assert len(tried) > 100


@pytest.mark.parametrize(
    ("ruleset", "kind", "seed"), [("TITAS", "NPC", 1), ("TITAS", "Traveller", 2), ("Target 20", "NPC", 3)]
)
async def test_a_random_walk(table, ruleset, kind, seed):
    (ada,) = await table.gather(1, ruleset)
    chance = random.Random(seed)
    first = await ada("character create", name=LONG, kind=kind)
    if "is saved" in first:
        first = await ada("character edit")
    for _ in range(25):
        message = next(each for each in ada.messages() if each.id == first.message.id)
        control = chance.choice([each for each in controls_of(message) if getattr(each, "label", "") != "Save"])
        if isinstance(control, discord.Button):
            answer = await ada.press(control.label, on=SimpleNamespace(message=message))
        else:
            values = [each.value for each in chance.sample(control.options, chance.randint(1, control.max_values))]
            answer = Answer(await ada.member.select(message, values, custom_id=control.custom_id))
        if answer.form:
            typed = {} if answer.form["title"] == "Build text" else {"choice": LONG.replace(",", "")}
            answer = await ada.submit(answer, **typed)
        assert answer.private
        assert "Something went wrong" not in answer
        assert "could not read" not in answer
        assert "Left out" not in answer
