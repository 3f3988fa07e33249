"""cProfile inside the bot's process, on its event loop's thread and on the store's."""

import asyncio
import pstats
import signal
from contextlib import asynccontextmanager

PRELUDE = """
import cProfile, pstats, signal, threading
profiles = []
def start(*_):
    profiles.append(cProfile.Profile())
    profiles[-1].enable()
def dump(*_):
    pstats.Stats(*filter(cProfile.Profile.getstats, profiles)).dump_stats("profile.part")
    os.rename("profile.part", "profile")
signal.signal(signal.SIGUSR1, lambda *_: [each.clear() for each in profiles])
signal.signal(signal.SIGUSR2, dump)
threading.setprofile(start)
start()
"""


@asynccontextmanager
async def profiled(bot, folder):
    bot.process.send_signal(signal.SIGUSR1)
    await bot.drain()
    yield
    bot.process.send_signal(signal.SIGUSR2)
    while not (folder / "profile").exists():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    stats = pstats.Stats(str(folder / "profile"))
    stats.sort_stats("cumulative").print_stats(r"/(bot|cogs|rules)/", 40)
    stats.sort_stats("tottime").print_stats(30)
