"""An Aspect's brief, for its player and for the World."""

from collections.abc import Sequence

from bot.actions.lore.links import FollowLink
from bot.actions.rotation.aspects import SaveBrief
from bot.actions.rotation.briefs import (
    LONGEST_BRIEF,
    LONGEST_PITCH,
    BriefPanel,
    BriefView,
    BriefWaits,
    ChooseBrief,
    OpenBriefForm,
    ShowBrief,
    TieNpcs,
    TiePages,
    Untie,
)
from bot.engine.state import Brief
from bot.engine.ties import Tied
from bot.present.long_text import SECRET, in_parts
from bot.present.messages import (
    Button,
    Choice,
    Colour,
    Field,
    Form,
    Message,
    Reply,
    Select,
    by_name,
    embed,
    escaped,
    menu,
)
from bot.present.text import advice, bold, mentions, paragraphs, plain, prose
from rules.game import Section
from rules.rotation.cast import Cast
from rules.text.wording import listed


def button(cast: Cast) -> list[Button]:
    """The Brief button, for a card. It is there for any Aspect, so it does not tell whether one is tied."""
    return [Button("Brief", ShowBrief())] if cast.offers or cast.aspects else []


def brief(view: BriefView) -> Message:
    """What an Aspect's player is told: the brief, and what they hold."""
    words = in_parts([("", view.text or view.aspect.pitch), (SECRET, view.secret)])[0]
    held = [Section("You play", _names(view.npcs)), Section("You hold", _names(view.pages))]
    made = embed(Colour.SPOTLIGHT, f"You are {plain(view.aspect.name)}", words, escaped(held))
    subjects: list[Tied] = [*view.npcs, *view.pages]
    if not subjects:
        return Message(advice("The World has handed you no NPC or page. /say speaks as your Aspect."), made)
    text = advice("These are yours until the game session ends. /say speaks as your Aspect.")
    return Message(text, made, menu("Open…", FollowLink(), by_name(subjects)))


def waits(result: BriefWaits) -> Message:
    text = f"{mentions([result.player])} you are {bold(result.aspect.name)}. Read what the World has for you."
    return Message(text, controls=[Button("Brief", ShowBrief(), "primary")], ping=[result.player])


def _names(subjects: Sequence[Tied]) -> list[str]:
    return [listed(each.name for each in subjects)] if subjects else []


def panel(view: BriefPanel) -> Reply:
    """The World's panel for one brief."""
    shown, tied = view.brief, {each.id for each in view.tied}
    sections = [
        Section("Pitch, for the table", [shown.pitch or "None yet"]),
        Section("Tied to, secrets and all", _names(view.tied) or ["Nothing yet"]),
    ]
    made = embed(Colour.SPOTLIGHT, plain(shown.name), paragraphs(shown.text), escaped(sections))
    controls: list[Button | Select] = [Button("Write its pitch and brief", OpenBriefForm(shown.id), "primary")]
    if tied:
        controls.append(Button("Untie all", Untie(shown.id)))
    menus = (("Tie NPCs…", TieNpcs(shown.id), view.npcs), ("Tie pages…", TiePages(shown.id), view.pages))
    for prompt, press, subjects in menus:
        choices = [Choice(each.name, str(each.id), held=each.id in tied) for each in subjects]
        controls += menu(prompt, press, choices, several=True)
    controls += menu("Another Aspect…", ChooseBrief(), by_name(view.others))
    who = f"{view.player} has this Aspect, and" if view.player else "Whoever takes this Aspect"
    text = prose(f"{who} holds what it is tied to until the game session ends.")
    return Reply(Message(text, made, controls), replaces=view.replaces)


def panel_aside(view: BriefPanel) -> Message:
    return panel(view).message


def form(shown: Brief) -> Form:
    fields = [
        Field("pitch", "The pitch, which the table reads", shown.pitch, longest=LONGEST_PITCH),
        Field("text", "The brief, which only its player reads", shown.text, longest=LONGEST_BRIEF),
    ]
    return Form(shown.name, SaveBrief(shown.id), fields)
