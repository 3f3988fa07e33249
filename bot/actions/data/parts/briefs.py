"""The briefs for Aspects in an export: only its requester's own."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from bot.actions.data.parts.common import Id, Json, Paragraphs, Source
from bot.actions.rotation.briefs import LONGEST_BRIEF, LONGEST_PITCH
from bot.engine import ties
from bot.engine.state import Brief
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.exported import ExportPart, Many, Name, Text


class BriefPart(ExportPart, frozen=True):
    name: Name
    pitch: Text = Field("", max_length=LONGEST_PITCH)
    text: Paragraphs = Field("", max_length=LONGEST_BRIEF)
    ties: Many[Id] = Field([], max_length=100)


def write(table: Table) -> list[Json]:
    return [
        each.model_dump(include={"name", "pitch", "text"}) | {"ties": [str(it.id) for it in ties.tied_to(table, each)]}
        for each in table.entities.owned_by(Brief, table.user)
    ]


def read(given: Sequence[BriefPart], source: Source) -> Iterator[Brief]:
    for each in given:
        tied = tuple(source.new_ids[subject] for subject in dict.fromkeys(each.ties))
        yield Brief(id=new_id(), name=each.name, owner=source.exporter, pitch=each.pitch, text=each.text, ties=tied)
