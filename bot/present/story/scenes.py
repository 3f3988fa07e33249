"""The live card of a scene: where, when and who is there."""

from bot.actions.story.scenes import EnterScene, duration
from bot.engine.cards import SceneView
from bot.present.messages import DESCRIPTION, Button, Colour, Message, embed, escaped
from bot.present.text import clip, paragraphs, plain
from rules.game import Section
from rules.text.names import listed


def scene(view: SceneView) -> Message:
    place, names = view.scene.place, [each.name for each in view.party + view.npcs]
    sections = [Section("Here", [listed(names) or "Nobody yet"])]
    if view.clock:
        sections.append(Section("Clock", [f"{duration(view.clock).capitalize()} of game time so far"]))
    if place.supplies is not None:
        lines = [f"It supplies {listed(place.supplies) or 'nothing'}."]
        if place.threats:
            lines.append(f"It threatens {listed(place.threats)}.")
        sections.append(Section("Environment", lines))
    description = clip(paragraphs(view.scene.description), DESCRIPTION)
    made = embed(Colour.CAMPAIGN, plain(str(place)), description, escaped(sections))
    return Message(embed=made, controls=[Button("Come here", EnterScene(view.scene.step))])
