"""`titas demo`: the real bot at a simulated table, played in the browser with no token."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path

import simcord

from bot.client.bot import Bot
from bot.engine.randomness import SystemDice
from bot.host.run import start_logging, stop_signal
from bot.store.database import open_database
from bot.store.failure import Failure

# Each player, with their Companion and their persona of The Traveller.
PLAYERS = {
    "Ada": ("Wade Calloway", "The Cartographer"),
    "Ben": ("Odile Marchand", "The Listener"),
    "Cleo": ("Sigrun Ketilsdottir", "The Duellist"),
    "Dev": ("Juno Nine", "The Understudy"),
}
WELCOME = """**Welcome aboard.** Game session 2 is running: Dev is The World, Ben The Traveller, and Ada and Cleo \
are Companions. Change player under **Viewing as**, at the top.
1. `/roll` with `4d6kh3`, then `/sheet`.
2. As Ada, `/attack` the Guard, and pick a wound.
3. As Dev, `/session end`, and press **Open the auction**.
4. Press **Bid** as each player in turn. Nobody sees a losing bid.

Dev holds a whole episode, ready to run: `/lore show` with `The Eleven Days`.
`/help` always knows the next step."""


def demo(port: int, browser: bool) -> None:
    start_logging("WARNING")
    with tempfile.TemporaryDirectory(prefix="titas-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.db", port, browser))


async def _serve(path: Path, port: int, browser: bool) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with open_database(path) as database, simcord.run(Bot(database, SystemDice()), shard_count=1) as env:
        assert env.bot.user
        await env.bot.user.edit(username="TITAS Bot")
        guild = env.create_guild("The Time Machine")
        players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
        await _set_up(guild.create_text_channel("earlier"), players)
        table = guild.create_text_channel("table")
        await env.settle()
        await env.bot.get_partial_messageable(table.id).send(WELCOME)
        try:
            async with env.preview(table, viewers=players, layout="channel", port=port or None) as preview:
                print(f"The table is at {preview.url}\nCtrl-C ends the demo.", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                closed = asyncio.create_task(preview.wait_closed())
                await asyncio.wait([stopping, closed], return_when=asyncio.FIRST_COMPLETED)
        except (OSError, OverflowError, simcord.SetupError) as error:
            raise Failure(f"Could not serve the demo on port {port} ({error}): choose another with --port.") from None


async def _set_up(channel: simcord.ChannelHandle, players: list[simcord.MemberActor]) -> None:
    """A first game session, played with the same commands as any other, leaves the banks unequal."""
    ada, ben, cleo, dev = players
    await ada.slash(channel, "campaign create", name="The Long Way Round")
    for player in players:
        for character in PLAYERS[player.name]:
            await player.slash(channel, "character pregen", name=character)
    await ada.slash(channel, "session start", world=ada, traveller=cleo)
    await ada.slash(channel, "session end")
    await ada.slash(channel, "session start", world=dev, traveller=ben)
    await dev.slash(channel, "character pregen", name="Guard")
    await dev.slash(channel, "character reveal", character="Guard", level="open")
    offer = (await dev.slash(channel, "lore list")).response
    assert offer
    await dev.click(offer.message, label="Take the first episode")
