"""The host's settings, from the environment or `.env`."""

from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.gate import USUAL_RATE


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr = SecretStr("")
    titas_database: Path = Path("titas.db")
    titas_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    titas_rate_limit: int = Field(USUAL_RATE, ge=1)
