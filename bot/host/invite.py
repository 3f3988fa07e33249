"""`titas invite`: the link that adds the bot to a server, with the least permissions that it can play with."""

import base64

import discord

from bot.store.failure import Failure

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def application_of(token: str) -> int:
    """A token starts with its bot's id in base 64, so Discord need not be asked."""
    try:
        return int(base64.urlsafe_b64decode(token.partition(".")[0] + "=="))
    except ValueError:
        raise Failure(
            "DISCORD_TOKEN is not a bot's token: copy it from the Developer Portal's Bot page,"
            " or run `titas invite APPLICATION_ID`."
        ) from None
