"""Deleting a character or a page, so that nothing is left pointing at it."""

from bot.engine.state import Brief, ChannelScene, Character, LorePage, Picture, Whereabouts
from bot.engine.table import Table


def delete(table: Table, subject: Character | LorePage) -> None:
    """Delete it with its picture and whereabouts, and take it out of any brief or scene."""
    entities = table.entities
    for entity in (subject, entities.get(Picture, subject.id), entities.get(Whereabouts, subject.id)):
        if entity:
            entities.delete(entity)
    for brief in entities.all(Brief):
        if subject.id in brief.ties:
            table.save(brief.but(ties=tuple(each for each in brief.ties if each != subject.id)))
    for scene in entities.all(ChannelScene):
        if scene.page == subject.id:
            table.save(scene.but(page=0))
