"""The TOML files that ship beside a ruleset."""

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from rules.game import Pregen
from rules.sheet import Kind
from rules.text.buildtext import Build, Problem


def load(package: str, name: str) -> dict[str, Any]:
    """The contents of `data/NAME.toml` in a package."""
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text("utf-8"))


@cache
def pregens(package: str, read: Callable[[str], tuple[Build, list[Problem]]]) -> dict[str, Pregen]:
    """A ruleset's ready-made characters, by name. `read` is its reader of build text."""
    return {
        name: Pregen(name, Kind(row["kind"]), row["description"], row["build"], read(row["build"])[0])
        for name, row in load(package, "pregens").items()
    }
