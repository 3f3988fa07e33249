"""TITAS's part of an export: wounds, dropped weapons, unfamiliarities and uses of the Hive Mind."""

from typing import Literal

from pydantic import Field

from rules import exported, sheet
from rules.core import Refusal
from rules.exported import Count, ExportPart, Many, Minutes, Name
from rules.text.buildtext import MOST_PICKS
from rules.titas.catalogue import Attribute
from rules.titas.checks import MOST_UNFAMILIAR
from rules.titas.wounds import MOST_WOUNDS, lowers_an_attribute


class Wound(ExportPart, frozen=True):
    level: Literal["Minor", "Major", "Grievous", "Fatal"]
    attribute: Literal[Attribute, ""] = ""
    at: Minutes = 0


class Unfamiliarity(ExportPart, frozen=True):
    topic: Name
    penalty: int = Field(ge=1, le=7)
    of_place: bool = True


class Condition(exported.Condition, frozen=True):
    wounds: Many[Wound] = Field([], max_length=MOST_WOUNDS + 1)  # and a Fatal one
    dropped: Many[Name] = Field([], max_length=MOST_PICKS)
    unfamiliar: Many[Unfamiliarity] = Field([], max_length=MOST_UNFAMILIAR)
    hive_uses: tuple[Count, Count] = (0, 0)

    def check(self, _sheet: sheet.Sheet) -> None:
        for wound in self.wounds:
            if bool(wound.attribute) != lowers_an_attribute(wound.level):
                raise Refusal(f"a {wound.level} Wound {'takes no' if wound.attribute else 'needs an'} Attribute")
