"""Slow storage, errors and floods: each gets an honest answer."""

import asyncio
import logging
import re

import pytest

from bot.actions.rotation import spotlight
from bot.client import responder
from bot.client.rate_limit import RateLimit
from bot.store.database import remember


@pytest.fixture
def slow(table, monkeypatch):
    """Every action takes longer than the responder is willing to wait."""

    def begin():
        perform = table.env.bot.perform

        async def delayed(*arguments):
            await asyncio.sleep(0.02)
            return await perform(*arguments)

        monkeypatch.setattr(responder, "PATIENCE", 0.001)
        monkeypatch.setattr(table.env.bot, "perform", delayed)

    return begin


async def test_a_slow_answer_reaches_the_same_audience(table, slow):
    ada, ben, cleo, _ = await table.seat()
    table.shut_out()
    slow()
    table.script(1, 1)
    assert (await cleo("attack", target="Guard")).private, "the placeholder"
    assert "Maud hits Guard" in table.public[-1]
    await cleo.press("Major")
    assert "Guard resists a Major Wound" in table.public[-1]
    assert sum("Maud hits Guard" in text for text in table.public) == 1
    assert (await ben("session end")).refuses("Only the World")
    await ada("session end")
    await ada("rotation start")
    assert (await ada("bid", amount=13)).private
    assert "Ada · bank 15 · ✅ has bid" in table.card
    assert not re.search(r"\b13\b", ben.sees())
    assert (await cleo.press("Bid")).refuses("too slow to open that form")


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(table, monkeypatch, caplog):
    ada, ben = await table.gather(2)

    def credit_then_fail(*arguments):
        credit(*arguments)
        raise ZeroDivisionError

    credit = spotlight.credit
    monkeypatch.setattr(spotlight, "credit", credit_then_fail)
    answer = await ada("campaign bank", player=ben, change=5, reason="because")
    assert answer.refuses("Nothing was changed")
    (record,) = [each for each in caplog.records if each.levelno == logging.ERROR]
    assert re.search(r"reference (\w+)", answer.text)[1] in record.getMessage()
    caplog.clear()
    assert "Ben 0" in await ben("spotlight")


async def test_a_flood_is_refused_until_the_next_minute(table):
    ada, ben, *_ = table.players
    table.env.bot.rate_limit = RateLimit(rate=3)
    for _ in range(3):
        await ada("roll", dice="1d6")
    assert (await ada("roll", dice="1d6")).refuses("over 3 commands in a minute")
    assert not (await ben("roll", dice="1d6")).private
    await table.env.advance_time(60)
    assert not (await ada("roll", dice="1d6")).private


@pytest.mark.parametrize(("code", "copies"), [(10062, 1), (40060, 0)])
async def test_a_lost_interaction_is_told_to_the_channel_unless_it_was_answered_before(table, code, copies):
    table.let_in()
    table.env.inject_error("POST", "/interactions/*", status=404, code=code)
    await table.players[0].member.slash(table.channel, "roll", dice="1d1")
    assert table.public == ["1\n1d1 (1)\n[Roll Again]"] * copies


async def test_commands_are_synced_without_user_installs_where_those_are_switched_off(table):
    await table.database.transact(remember, f"commands {table.env.bot.application_id}", "an older tree")
    table.env.inject_error("PUT", "/applications/*/commands", status=400, code=50035)
    await table.restart()
    synced = [request.json for request in table.env.http_requests if request.method == "PUT"][-1]
    assert {tuple(command["integration_types"]) for command in synced} == {(0,)}
    assert not (await table.players[0]("roll", dice="1d6")).private
