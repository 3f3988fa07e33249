"""`titas demo`: the real bot at a simulated table, played in the browser with no token."""

import asyncio
import tempfile
import webbrowser
from pathlib import Path

import simcord

from bot.client import components
from bot.client.bot import Bot
from bot.engine.randomness import SystemDice
from bot.host.logs import start_logging
from bot.host.run import stop_signal
from bot.present.help.button import HELP
from bot.present.messages import Message
from bot.store.database import open_database
from bot.store.failure import Failure

# Each player, with their Companion and their persona of The Traveller.
PLAYERS = {
    "Ada": ("Wade Calloway", "The Cartographer"),
    "Ben": ("Odile Marchand", "The Listener"),
    "Cleo": ("Sigrun Ketilsdottir", "The Duellist"),
    "Dev": ("Juno Nine", "The Understudy"),
}


WELCOME = """**Welcome aboard.** Change player under **Viewing as**, at the top. **Help** shows each their own seat.
1. As Ada, press **Help**, and **Attack** the Guard. If you hit, each wound shows its chance.
2. As Dev, the World, press **Help**, then **Run The Eleven Days**. Open *Saltby Green*, **Set the scene** and \
**Reveal** it.
3. From **Help**, **End the game session**: its story writes itself. **Open the auction** for next time's roles, and \
**Bid** as each player. Nobody sees a losing bid."""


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
        earlier, table = guild.create_text_channel("earlier"), guild.create_text_channel("table")
        await _play_the_first_game_session(earlier, players)
        await env.settle()
        ada, ben, _, dev = players
        await ada.slash(table, "session start", world=dev, traveller=ben)
        await dev.slash(earlier, "character pregen", name="Guard")
        await dev.slash(earlier, "character reveal", character="Guard", level="open")
        await env.bot.get_partial_messageable(table.id).send(**components.sending(Message(WELCOME, controls=[HELP]), 0))
        try:
            async with env.preview(table, viewers=players, layout="channel", port=port or None) as preview:
                print(f"The table is at {preview.url}\nCtrl-C ends the demo.", flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                closed = asyncio.create_task(preview.wait_closed())
                await asyncio.wait([stopping, closed], return_when=asyncio.FIRST_COMPLETED)
        except (OSError, OverflowError, simcord.SetupError) as error:
            raise Failure(f"Could not serve the demo on port {port} ({error}): choose another with --port.") from None


async def _play_the_first_game_session(channel: simcord.ChannelHandle, players: list[simcord.MemberActor]) -> None:
    """Play a first game session with the ordinary commands, which leaves a story and unequal banks."""
    ada, ben, cleo, dev = players
    await ada.slash(channel, "campaign create", name="The Long Way Round")
    for player in players:
        for character in PLAYERS[player.name]:
            await player.slash(channel, "character pregen", name=character)
    await ada.slash(channel, "session start", world=ada, traveller=cleo)
    await ada.slash(channel, "scene set", environment="The night train to Trieste", year=1912)
    await ben.slash(channel, "journal", note="The conductor knew our names before we gave them.")
    summary = "A passenger boarded twice, and only one of him got off."
    await ada.slash(channel, "session end", title="One Ticket Too Many", summary=summary)
    offer = (await dev.slash(channel, "lore list")).response
    assert offer
    await dev.click(offer.message, label="Take the first episode")
