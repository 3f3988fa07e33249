"""`titas demo`: the real bot at a simulated table, played in the browser with no token."""

import asyncio
import re
import tempfile
import webbrowser
from pathlib import Path

import simcord

from bot.client import components
from bot.client.bot import Bot, Interaction, Work
from bot.engine.perform import Done
from bot.engine.randomness import SystemDice
from bot.host.logs import start_logging
from bot.host.run import stop_signal
from bot.present.help.button import HELP
from bot.present.messages import Message
from bot.store.database import Database, open_database
from bot.store.failure import Failure

# Each player, with their Companion and their persona of The Traveller.
PLAYERS = {
    "Ada": ("Wade Calloway", "The Cartographer"),
    "Ben": ("Odile Marchand", "The Listener"),
    "Cleo": ("Sigrun Ketilsdottir", "The Duellist"),
    "Dev": ("Juno Nine", "The Understudy"),
}

WELCOME = """**Welcome aboard.** Four friends are starting their second game session, and you can be any of them.
**1 of 4.** You are Ada. Press **Help**, and **Attack** the Guard until you hit. Then choose a wound."""

# The rest of the tour: a pattern in the table's news, and what to say the first time that it is seen.
TOUR = {
    r"(resists|takes) a \w+ Wound": "**2 of 4.** Now run the game. At the top, under **Viewing as**, become Dev, the "
    "World. Press **Help**, then **Run The Eleven Days**. Open *Saltby Green*, **Set the scene** and **Reveal** it.",
    "reveals the page Saltby Green": "**3 of 4.** The others see the scene, and none of its secret. From **Help**, "
    "**Narrate** a line as Wren. Then **End the game session**: its story writes itself.",
    "ends game session 2": "**4 of 4.** Who runs the next one? **Open the auction**, just above, and **Bid** as each "
    "of the four players.",
    "is first and pays": "**That is the tour.** Nobody will ever see the losing bids. **Help** always shows what you "
    "can do next, and `/campaign create` starts a game of your own, in TITAS or Target 20.",
}


class Guide(Bot):
    """The bot, which also posts each step of the tour when its time comes: a list would have scrolled away by then."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, SystemDice())
        self._untold = list(TOUR)

    async def say(self, channel: int, text: str) -> None:
        await self.get_partial_messageable(channel).send(**components.sending(Message(text, controls=[HELP]), 0))

    async def respond(self, interaction: Interaction, work: Work) -> Done | None:
        done = await super().respond(interaction, work)
        news = "\n".join(done.news) if done else ""
        for place, pattern in enumerate(self._untold):
            if re.search(pattern, news):
                self._untold = self._untold[place + 1 :]  # a step that was skipped is not told late
                await self.say(interaction.channel_id or 0, TOUR[pattern])
                break
        return done


def demo(port: int, browser: bool) -> None:
    start_logging("WARNING")
    with tempfile.TemporaryDirectory(prefix="titas-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.db", port, browser))


async def _serve(path: Path, port: int, browser: bool) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with open_database(path) as database, simcord.run(bot := Guide(database), shard_count=1) as env:
        assert bot.user
        await bot.user.edit(username="TITAS Bot")
        guild = env.create_guild("The Time Machine")
        players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
        earlier, table = guild.create_text_channel("earlier"), guild.create_text_channel("table")
        await _play_the_first_game_session(earlier, players)
        await env.settle()
        ada, ben, _, dev = players
        await ada.slash(table, "session start", world=dev, traveller=ben)
        await dev.slash(earlier, "character pregen", name="Guard")
        await dev.slash(earlier, "character reveal", character="Guard", level="open")
        await bot.say(table.id, WELCOME)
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
