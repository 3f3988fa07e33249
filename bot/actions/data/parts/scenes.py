"""The latest scene in an export, with the clock. Channels' own scenes stay behind with their channels."""

from typing import Annotated

from pydantic import Field

from bot.actions.data.parts.common import Json, Source, fault
from bot.actions.story.scenes import LONGEST_PLACE
from bot.engine.state import SharedScene
from bot.engine.table import Table
from rules.exported import ExportPart, Many, Minutes, Text, Words
from rules.play import FARTHEST_SCENE, Place
from rules.text.cleaning import LONGEST_NAME

Tags = Annotated[Many[Annotated[Words, Field(max_length=2 * LONGEST_NAME)]], Field(max_length=10)]


class ScenePart(ExportPart, frozen=True):
    place: Text = Field("", max_length=LONGEST_PLACE)
    supplies: Tags | None = None
    threats: Tags = []
    year: int | None = Field(None, ge=-FARTHEST_SCENE, le=FARTHEST_SCENE)
    clock: Minutes = 0


def write(table: Table) -> Json:
    place = table.scene.place
    return {
        "place": place.name,
        "year": place.year,
        "supplies": place.supplies,
        "threats": place.threats,
        "clock": table.scene.clock,
    }


def read(scene: ScenePart, source: Source) -> SharedScene:
    if not source.game.has_needs and (scene.supplies is not None or scene.threats):
        raise fault("scene", f"{source.game.name} has no supplies or threats")
    supplies = None if scene.supplies is None else tuple(scene.supplies)
    return SharedScene(place=Place(scene.place, supplies, tuple(scene.threats), scene.year), clock=scene.clock)
