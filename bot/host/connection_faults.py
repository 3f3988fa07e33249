"""What can go wrong between the bot and Discord, as sentences for the host."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord import app_commands
from discord.gateway import ReconnectWebSocket

from bot.store.failure import Failure

UNREACHABLE = (aiohttp.ClientError, OSError, discord.GatewayNotFound, ReconnectWebSocket)
PASSING = (*UNREACHABLE, discord.DiscordServerError)  # worth trying again

TOKEN_REVOKED = 4004  # the gateway's close code
REJECTED = "Discord rejected the token: copy a new one from the Developer Portal into DISCORD_TOKEN."


@contextmanager
def discord_explained() -> Iterator[None]:
    """Turns a failure to reach Discord into a `Failure` that names its cause."""
    try:
        yield
    except discord.LoginFailure:
        raise Failure(REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}: start the bot again."
        raise Failure(REJECTED if error.code == TOKEN_REVOKED else closed) from None
    except app_commands.CommandSyncFailure as error:
        raise Failure(
            f"Discord refused the bot's commands (code {error.code}: {' '.join(error.text.split())[:400]}):"
            " check that Guild Install is on in the Developer Portal, and if it is, report this as a bug in the bot."
        ) from None
    except discord.HTTPException as error:
        raise Failure(f"Discord answered with error {error.status} (code {error.code}): try again later.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise Failure(
            f"This machine does not trust the certificate that it was shown for Discord ({why}): check its clock and"
            " its root certificates, and if a proxy inspects its traffic, name that certificate in SSL_CERT_FILE."
        ) from None
    except UNREACHABLE as error:
        raise Failure(f"Could not reach Discord ({type(error).__name__}): check the network, and try again.") from None
