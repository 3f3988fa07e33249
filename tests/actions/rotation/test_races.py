"""Simultaneous moves in a rotation. simcord plays one step at a time, so these go straight to the actions."""

import asyncio

import pytest

from bot.actions.rotation import bidding, ending, progress, roles
from bot.engine.table import Seat
from bot.store.journal import Repeated
from rules.core import Refusal


def at_once(table, *moves, later=0):
    def seat(player):
        who = (player.id, player.name) if player else (0, "")
        return Seat(*who, table.guild.id, table.channel.id, table.env.now().timestamp() + later * (not player))

    running = (table.env.bot.perform(seat(player), move) for player, move in moves)
    return asyncio.gather(*running, return_exceptions=True)


def news(results):
    return [line for each in results if not isinstance(each, Exception) for line in each.news]


@pytest.fixture
async def auction(table):
    ada, ben, *_ = await table.gather()
    await ada("session start", world=ada, traveller=ben)
    await ada("session end")
    await ada("rotation start")
    return table.players


async def test_simultaneous_bids_settle_the_round_once(table, auction):
    ada, _, cleo, dev, eve = auction
    bids = {ada: 4, cleo: 3, dev: 2, eve: 1}
    results = await at_once(table, *((who, lambda it, n=amount: bidding.bid(it, n)) for who, amount in bids.items()))
    assert sum("and pays" in line for line in news(results)) == 1
    assert "Ada 11" in await ada("spotlight")


@pytest.mark.parametrize("bid_first", [True, False])
async def test_a_bid_against_the_close_counts_or_is_refused(table, auction, bid_first):
    ada, _, cleo, dev, eve = auction
    for player in (cleo, dev, eve):
        await player("bid", amount=1)
    form = await ada.press("Bid")
    step = int(form.form["custom_id"].split("|")[-1])
    moves = [(ada, lambda it: bidding.submit(it, step, "5", standing=False)), (None, progress.expire)]
    results = await at_once(table, *moves[:: 1 if bid_first else -1], later=24 * 3600 - bid_first)
    assert sum("and pays" in line for line in news(results)) == 1
    assert isinstance(results[1], Refusal) != bid_first
    assert ("Ada 10" if bid_first else "Ada 15") in await ada("spotlight")


async def test_a_double_press_acts_once(table, auction):
    ada, _, cleo, dev, eve = auction
    for player, amount in ((ada, 4), (cleo, 3), (dev, 2), (eve, 1)):
        await player("bid", amount=amount, standing=True)
    first, second = await at_once(table, *[(ada, lambda it: roles.pick(it, 0, "Pass"))] * 2)
    assert "passes on The World" in first.news[0]
    assert isinstance(second, Refusal)


async def test_two_ends_of_one_game_session_pay_once(table):
    ada, ben, *_ = await table.gather()
    await ada("session start", world=ada, traveller=ben)
    results = await at_once(table, (ada, ending.end), (ada, ending.end))
    assert isinstance(results[1], Refusal)
    assert "Ada 15" in await ada("spotlight")


async def test_an_interaction_is_acted_on_once_even_after_a_restart(table, auction):
    ada = auction[0]
    seat = Seat(ada.id, ada.name, table.guild.id, table.channel.id, table.env.now().timestamp(), interaction=5)
    await table.env.bot.perform(seat, lambda it: bidding.bid(it, 4))
    await ada("bid", amount=2)
    await table.restart()
    with pytest.raises(Repeated):
        await table.env.bot.perform(seat, lambda it: bidding.bid(it, 4))
    assert (await ada.press("Bid")).form["components"][0]["component"]["value"] == "2"
