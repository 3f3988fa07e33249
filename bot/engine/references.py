"""Deleting a character or a page, so that nothing is left pointing at it."""

from bot.engine.state import Brief, ChannelScene, Character, LorePage, Picture, Whereabouts
from bot.store.entities import Entities


def delete(entities: Entities, subject: Character | LorePage) -> None:
    """Delete a character or a page with its picture and whereabouts, and take it out of any brief or scene."""
    for entity in (subject, entities.get(Picture, subject.id), entities.get(Whereabouts, subject.id)):
        if entity:
            entities.delete(entity)
    for brief in entities.all(Brief):
        if subject.id in brief.ties:
            entities.save(brief.but(ties=tuple(each for each in brief.ties if each != subject.id)))
    for scene in entities.all(ChannelScene):
        if scene.page == subject.id:
            entities.save(scene.but(page=0))
