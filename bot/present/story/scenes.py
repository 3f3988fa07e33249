"""The live card of a scene: where, when and who is there. And the question whether passing time harms them."""

from bot.actions.lore.pages import unlinked
from bot.actions.story.clock import HarmQuestion
from bot.actions.story.scenes import EnterScene
from bot.engine.views import SceneView
from bot.present.messages import CONTENT, Button, Colour, Message, embed, escaped
from bot.present.story.lines import game_time
from bot.present.text import bold, clip, paragraphs, plain
from rules.game import Section
from rules.text.wording import listed

LONGEST_DESCRIPTION = 1000  # about a phone's screen; /lore show has the rest


def scene(view: SceneView) -> Message:
    place, names = view.scene.place, [each.name for each in view.party + view.npcs]
    sections = [Section("Here", [listed(names) or "Nobody yet"])]
    if view.clock:
        sections.append(Section("Clock", [game_time(view.clock)]))
    if place.supplies is not None:
        lines = [f"It supplies {listed(place.supplies) or 'nothing'}."]
        if place.threats:
            lines.append(f"It threatens {listed(place.threats)}.")
        sections.append(Section("Environment", lines))
    description = clip(paragraphs(unlinked(view.description)), LONGEST_DESCRIPTION)
    made = embed(Colour.CAMPAIGN, plain(str(place)), description, escaped(sections))
    return Message(embed=made, controls=[Button("Come here", EnterScene(view.scene.step))])


def harm_question(result: HarmQuestion) -> Message:
    names = clip(listed(bold(each.name) for each in result.exposed), CONTENT - 300)
    text = f"Exposed: {names}. Does this time ({result.time}) harm them? If so, every 10 minutes counts as a round."
    buttons = [Button("It harms them", result.answer(True), "danger"), Button("No harm", result.answer(False))]
    return Message(text, controls=buttons)
