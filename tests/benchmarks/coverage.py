"""Everything that a player can do, read from the real command tree, against what the benchmark times."""

from discord import app_commands

import cogs
from bot.client.bot import Bot
from bot.engine.buttons import PRESSES
from bot.engine.randomness import SystemDice
from bot.store.database import open_database
from tests.benchmarks.cases import CASES


async def entries(folder):
    async with open_database(folder / "entries.db") as database:
        bot = Bot(database, SystemDice())
        await cogs.setup(bot)
    found = set(PRESSES)
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            name = f"/{command.qualified_name}"
            found |= {name, *(f"{name} {each.display_name}:" for each in command.parameters if each.autocomplete)}
    return found


async def untimed(folder):
    return sorted(await entries(folder) - {case.entry for case in CASES})
