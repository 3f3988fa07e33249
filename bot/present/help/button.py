"""The button that opens /help, which public cards carry so that often nothing need be typed."""

from bot.actions.help.overview import OpenHelp
from bot.present.messages import ROWS, Button, Message, Select, in_rows

HELP = Button("Help", OpenHelp())


def with_help(message: Message) -> Message:
    """The message with the button after its others, if there is room."""
    menus = [each for each in message.controls if isinstance(each, Select)]
    buttons = [each for each in message.controls if isinstance(each, Button)]
    controls: list[Button | Select] = [*buttons, HELP, *menus]
    return message._replace(controls=controls) if len(in_rows(controls)) <= ROWS else message
