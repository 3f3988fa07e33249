"""The rulings that a campaign may change."""

from typing import Annotated

from pydantic import Field

from rules.core import Frozen

Amount = Annotated[int, Field(ge=0, le=1000)]

OF_THE_ROTATION = ("world_pay", "traveller_pay", "companion_pay", "least_wage", "deadline_hours")


class Settings(Frozen, frozen=True):
    rotation: bool = Field(True, description="Rotate the roles between game sessions, as TITAS does")
    world_pay: Amount = Field(15, description="The World's pay, which includes the Aspects' wages")
    traveller_pay: Amount = Field(0, description="The Traveller's pay")
    companion_pay: Amount = Field(3, description="A Companion's pay")
    least_wage: Amount = Field(4, description="The least wage at which an Aspect is advertised")
    deadline_hours: int = Field(24, ge=1, le=720, description="Hours allowed for each step of a rotation")
    reminders: bool = Field(True, description="Ping before a deadline, and when a turn, call or choice waits a day")
    traveller_points: Amount = Field(70, description="TITAS: Character Points for a Traveller persona")
    companion_points: Amount = Field(40, description="TITAS: Character Points for a Companion")
    degree_plus_one: bool = Field(True, description="TITAS: degree of success is Threshold − roll + 1")
    energy_is_physical: bool = Field(True, description="TITAS: energy and burning count as physical damage")
    defender_rolls: bool = Field(False, description="TITAS: the defender presses a button to resist")
    wounds_clear: bool = Field(False, description="TITAS: wounds clear when a game session ends")
    damage_for_each_hazard: bool = Field(False, description="Target 20: 1d2 for each unmet Need and Hazard")
