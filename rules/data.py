"""The TOML files that ship beside a ruleset."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.game import Pregen
from rules.sheet import Kind


def load(package: str, name: str) -> dict[str, Any]:
    """The contents of `data/NAME.toml` in a package."""
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text("utf-8"))


def pregens(package: str) -> dict[str, Pregen]:
    """A ruleset's ready-made characters, by name."""
    rows = load(package, "pregens")
    return {name: Pregen(name, Kind(row["kind"]), row["description"], row["build"]) for name, row in rows.items()}
