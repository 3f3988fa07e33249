"""`titas invite`: which application a token belongs to."""

import base64

from bot.store.failure import Failure


def application_of(token: str) -> int:
    """The application's id, which a token starts with in base 64."""
    try:
        return int(base64.urlsafe_b64decode(token.partition(".")[0] + "=="))
    except ValueError:
        raise Failure(
            "DISCORD_TOKEN is not a bot's token: copy it from the Developer Portal's Bot page,"
            " or run `titas invite APPLICATION_ID`."
        ) from None
