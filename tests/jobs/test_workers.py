"""Worker processes are kept between calls, replaced when they fail, and shared fairly."""

import asyncio
import os
import sys
import time

import pytest

from bot.jobs.fair_queue import FairQueue
from bot.jobs.workers import Workers
from rules.core import Refusal


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux")
async def test_a_process_is_kept_until_it_fails_or_is_let_go():
    workers = Workers("testing", seconds=30, mebibytes=256, advice="Ask less.")
    first = await workers.run(1, os.getpid)
    assert await workers.run(2, os.getpid) == first != os.getpid()

    with pytest.raises(Refusal, match="too much memory"):
        await workers.run(1, bytearray, 512 << 20)
    second = await workers.run(1, os.getpid)
    workers.seconds = 0.05
    with pytest.raises(Refusal, match="takes over"):
        await workers.run(1, time.sleep, 30)
    workers.seconds = 30
    third = await workers.run(1, os.getpid)

    workers.let_go()
    for ended in (first, second, third):
        with pytest.raises(ProcessLookupError):
            os.kill(ended, 0)


async def test_one_user_cannot_keep_the_others_out():
    queue, served = FairQueue("testing"), []

    async def ask(user):
        async with queue.turn(user):
            served.append(user)
            await asyncio.sleep(0)

    outcomes = await asyncio.gather(*map(ask, [0, 0, 0, 0, *range(1, 13)]), return_exceptions=True)
    assert served == [0, *range(1, 12), 0, 0]
    own, last = (str(each) for each in outcomes if each)
    assert "3 times already" in own
    assert "12 others" in last
    await ask(12)
