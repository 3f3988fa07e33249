"""Target 20's part of an export: hitpoints, damaged Defenses, spent uses and stowed gear."""

from typing import Literal

from pydantic import Field

from rules import exported, sheet
from rules.core import Refusal
from rules.exported import ExportPart, Many, Name, Points, Text
from rules.target20 import gear
from rules.target20.sheet import Sheet
from rules.text.buildtext import MOST_PICKS
from rules.text.cleaning import LONGEST_NAME


class Loss(ExportPart, frozen=True):
    item: Text = Field(max_length=LONGEST_NAME)
    defense: Literal["Shields", "Armour", "Uses"]
    points: Points


class Condition(exported.Condition, frozen=True):
    hp: int = Field(0, gt=-(10**16), lt=10**16)
    stabilised: bool = False
    losses: Many[Loss] = Field([], max_length=3 * (MOST_PICKS + 1))
    stowed: Many[Name] = Field([], max_length=MOST_PICKS)

    def check(self, imported: sheet.Sheet) -> None:
        assert isinstance(imported, Sheet)
        if imported.hp > imported.body.most_hp:
            raise Refusal(f"it has {imported.hp} HP, of at most {imported.body.most_hp}")
        if imported.wielded not in gear.weapons(imported):
            raise Refusal(f"it wields “{imported.wielded}”, which is not one of its weapons")
