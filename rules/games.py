"""The rulesets that a campaign can use. A new one is added here."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.game import Game
from rules.target20 import sheet as target20
from rules.target20.game import TARGET_20
from rules.titas import sheet as titas
from rules.titas.game import TITAS

Ruleset = Literal["TITAS", "Target 20"]
DEFAULT_RULESET: Ruleset = "TITAS"
AnySheet = Annotated[titas.Sheet | target20.Sheet, Field(discriminator="ruleset")]
GAMES: dict[str, Game[Any]] = {TITAS.name: TITAS, TARGET_20.name: TARGET_20}
