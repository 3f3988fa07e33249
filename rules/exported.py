"""What an export holds of a sheet besides its build, and the bounded types that the whole file is written in."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from rules.core import T
from rules.sheet import MOST_EFFECTS, Sheet
from rules.text.cleaning import LONGEST_NAME, one_line


def _text(text: str) -> str:
    """Text as one line. A control character is an error."""
    if one_line(text) != " ".join(text.split()):
        raise ValueError("this holds a control character")
    return one_line(text)


def _not_empty(text: str) -> str:
    if not text:
        raise ValueError("this cannot be empty")
    return text


# Play stops at these, so that whatever is exported imports.
MOST_POINTS = 10**9 - 1
LAST_MINUTE = 10**12

Text = Annotated[str, AfterValidator(_text)]
Words = Annotated[Text, AfterValidator(_not_empty)]
Name = Annotated[Words, Field(max_length=LONGEST_NAME)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Minutes = Annotated[int, Field(ge=0, le=LAST_MINUTE)]
Many = Annotated[list[T], Field(fail_fast=True)]


class ExportPart(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """Any part of an export. An unknown field is an error."""


class Effect(ExportPart, frozen=True):
    name: Name
    degree: Count = 0
    until: int | None = Field(None, ge=0, le=2 * LAST_MINUTE)  # it may outlast the clock


class Condition(ExportPart, frozen=True):
    """What play has done to a sheet, under the sheet's own field names. A ruleset adds its fields in a subclass."""

    wielded: Text = Field("", max_length=LONGEST_NAME)
    worn: Text = Field("", max_length=LONGEST_NAME)
    effects: Many[Effect] = Field([], max_length=MOST_EFFECTS)
    dead: bool = False
    played: bool = False

    @classmethod
    def of(cls, sheet: Sheet) -> "Condition":
        """A sheet's condition. Fields that this model lacks are left out: some name characters who may be unseen."""
        return cls.model_validate(sheet, from_attributes=True)

    def check(self, sheet: Sheet, /) -> None:
        """Refuse an imported sheet in this condition if play could not have brought it about."""
