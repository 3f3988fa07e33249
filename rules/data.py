"""The TOML files that ship beside a ruleset."""

import tomllib
from importlib.resources import files
from typing import Any

from rules.game import Pregen
from rules.sheet import Kind


def load(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text("utf-8"))


def pregens(package: str) -> dict[str, Pregen]:
    rows = load(package, "pregens")
    return {name: Pregen(name, Kind(row["kind"]), row["description"], row["build"]) for name, row in rows.items()}
