"""The commands of one campaign's ruleset, for those who would rather type."""

from bot.actions.help.overview import Commands
from bot.present.help import rulesets
from bot.present.help.button import HELP
from bot.present.messages import Colour, Message, Reply, embed
from rules.game import Section

_ANYWHERE = "roll, odds, macro save, rules, privacy export"


def commands(result: Commands) -> Reply:
    groups = {
        "Anywhere": _ANYWHERE,
        "Your character": "sheet, check, attack, say, whisper, character create, character edit, item give",
        f"In {result.ruleset}": rulesets.offers_of(result.ruleset).commands,
        "As the World": "scene set, scene time, call, combat start, combat add, character reveal, item create",
        "The story": "lore add, lore list, journal, undo",
        "The campaign": "campaign create, campaign settings, campaign export, session start, session end",
        "Next time's roles": "rotation start, bid, role, aspect advertise, spotlight" if result.rotates else "",
    }
    lines = {title: " · ".join(f"`/{name}`" for name in names.split(", ")) for title, names in groups.items() if names}
    text = "Type `/` and the start of any of these. Discord then shows its options, and the others of its family."
    made = embed(Colour.REFERENCE, "Commands", text, [Section(title, [line]) for title, line in lines.items()])
    return Reply(Message(embed=made, controls=[HELP]), replaces=True)
