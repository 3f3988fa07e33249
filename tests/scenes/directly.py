"""Actions run below Discord, for races and for long sequences: simcord takes one interaction at a time."""

from bot.engine.table import Seat
from tests.table import controls_of


async def act(table, player, action, *arguments):
    seat = Seat(player.id, player.name, table.guild.id, table.channel.id, table.env.now().timestamp())
    return await table.env.bot.perform(seat, lambda at: action(at, *arguments))


def arguments_of(message, label):
    """The numbers that a button would hand to its action."""
    button = next(item for item in controls_of(message) if item.label.startswith(label))
    _campaign, _name, *numbers = button.custom_id.split("|")
    return [int(number) for number in numbers]
