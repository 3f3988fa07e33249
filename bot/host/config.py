"""The host's settings, from the environment or `.env`."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, SecretStr, ValidationError

from bot.client.rate_limit import USUAL_RATE
from bot.store import backup_folder
from bot.store.failure import Failure

HostPath = Annotated[Path, AfterValidator(Path.expanduser)]  # no shell reads .env
LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class Config(BaseModel, hide_input_in_errors=True):
    discord_token: SecretStr = SecretStr("")
    titas_database: HostPath = Path("titas.db")
    titas_backups: HostPath | None = None
    titas_backup_days: int = Field(7, ge=0, le=3650)
    titas_log_level: LogLevel = "INFO"
    titas_rate_limit: int = Field(USUAL_RATE, ge=1)

    @property
    def backup_folder(self) -> Path:
        """The folder for this bot's backups: its own, even where several bots are given the same."""
        return backup_folder.own(self.titas_database, self._chosen_folder, self._application)

    def claim_backup_folder(self) -> None:
        backup_folder.claim(self.titas_database, self._chosen_folder, self._application)

    @property
    def _chosen_folder(self) -> Path:
        return self.titas_backups or backup_folder.usual_folder(self.titas_database)

    @property
    def _application(self) -> str:
        """The first part of a bot's token, which is its public id and outlasts a reset. Anything else has none."""
        first, dot, _ = self.discord_token.get_secret_value().strip().partition(".")
        return first if dot else ""

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip()
        if not token:
            raise Failure("There is no token: set DISCORD_TOKEN in the environment or in a .env file.")
        if not re.fullmatch(r"[!-~]+", token):
            raise Failure("DISCORD_TOKEN has a space or a stray character in it: paste the token alone.")
        return token


def load() -> Config:
    """Read the settings. The environment overrides `.env`, and an empty value counts as none."""
    try:
        given = [*dotenv_values(".env", encoding="utf-8-sig").items(), *os.environ.items()]
        return Config.model_validate({name.lower(): value for name, value in given if value})
    except ValidationError as error:
        fault = error.errors()[0]
        advice = fault["msg"].replace("Input", "it")
        raise Failure(f"{str(fault['loc'][0]).upper()} is not usable: {advice}.") from None
    except (OSError, UnicodeError):
        raise Failure("Cannot read .env: let this user read it, and save it as UTF-8.") from None
