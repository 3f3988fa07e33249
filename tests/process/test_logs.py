"""The host reads the log and is a player too."""

import logging
import re

from bot.host.logs import Discreet
from tests.process.host import ADA, BEN, TOKEN

A_BUG_THAT_QUOTES_THE_BID = """
import bot.store.bids as bids
def place(db, campaign, player, bid, place=bids.place):
    if bid.standing:
        try:
            {}[bid.amount]
        except KeyError as error:
            raise ValueError(bid) from error
    place(db, campaign, player, bid)
bids.place = place
"""


async def test_the_fullest_log_holds_the_reference_and_no_secret(host):
    await host.start(TITAS_LOG_LEVEL="debug", before=A_BUG_THAT_QUOTES_THE_BID)
    await host.open_auction()
    await host.slash(ADA, "bid", amount=7919)
    await host.slash(BEN, "bid", amount=9973)  # more than the bank
    host.faults.append(("callback", 429))
    assert "6007" in (await host.slash(BEN, "roll", dice="1d1+6006 # ambush", visibility="private")).text
    failed = await host.slash(BEN, "bid", amount=8009, standing=True)
    await host.stop()

    assert failed.private
    assert "Nothing was changed" in failed.text
    assert re.search(r"reference (\w+)", failed.text)[1] in host.logged
    assert re.search(r"in submit.*ValueError.*KeyError", host.logged, re.DOTALL)
    assert not re.search(r"\b(7919|9973|8009|6006|6007|ambush)\b", host.logged.replace(str(host.folder), ""))
    assert TOKEN not in host.logged


def logged(name, message):
    return Discreet().format(logging.makeLogRecord({"name": name, "msg": message}))


def test_an_interactions_token_is_cut_from_addresses():
    line = logged("bot", "Timeout for /api/interactions/12/aW50-ZXJh/callback and '/api/webhooks/34/aW50-ZXJh'")
    assert line == "Timeout for /api/interactions/12/[token]/callback and '/api/webhooks/34/[token]'"


def test_asyncio_does_not_quote_a_failed_task():
    message = "Task exception was never retrieved\nfuture: <Task finished exception=KeyError(7919)>"
    assert logged("asyncio", message) == "Task exception was never retrieved"
