"""Deleting a character or a page, so that nothing is left pointing at it."""

from collections.abc import Collection

from bot.engine.state import Brief, ChannelScene, Character, LorePage, Picture, Whereabouts
from bot.store.entities import Entities


def delete(entities: Entities, subject: Character | LorePage) -> None:
    """Delete a character or a page with its picture and whereabouts, and take it out of any brief or scene."""
    for entity in (subject, entities.get(Picture, subject.id), entities.get(Whereabouts, subject.id)):
        if entity:
            entities.delete(entity)
    drop(entities, [subject.id])


def drop(entities: Entities, deleted: Collection[int]) -> None:
    """Take deleted characters or pages out of any brief or scene."""
    for brief in entities.all(Brief):
        if any(each in deleted for each in brief.ties):
            entities.save(brief.but(ties=tuple(each for each in brief.ties if each not in deleted)))
    for scene in entities.all(ChannelScene):
        if scene.page in deleted:
            entities.save(scene.but(page=0))
