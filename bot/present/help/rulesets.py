"""What /help offers that only one ruleset has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.help.presses import LongRest
from bot.present.messages import Button


class OwnOffers(NamedTuple):
    commands: str = ""  # for the list of commands
    for_the_hurt: Sequence[Button] = ()  # offered to players while someone in the party is hurt
    for_players: Sequence[Button] = ()
    for_the_world: Sequence[Button] = ()
    between_sessions: Sequence[Button] = ()  # for whoever runs the game
    hints: Mapping[tuple[FormFor, str], str] = {}  # for boxes that take the ruleset's own words, by form and field


_HEAL = Button("Heal", OpenHelpForm(FormFor.HEAL))
_AWARD = Button("Award Character Points", OpenHelpForm(FormFor.AWARD))
_OFFERS = {
    "TITAS": OwnOffers(
        "resist, psychic, wound treat",
        for_the_hurt=[Button("Treat", OpenHelpForm(FormFor.TREAT))],
        for_the_world=[
            Button("Give a wound", OpenHelpForm(FormFor.WOUND)),
            Button("Something is unfamiliar", OpenHelpForm(FormFor.UNFAMILIAR)),
            _AWARD,
        ],
        between_sessions=[_AWARD],
        hints={
            (FormFor.CHARACTER, "build"): "Leave it empty, and choose from menus",
            (FormFor.NPC, "build"): "Sinew 3, Close Combat 4, Knife, Proficiency (Knife)",
            (FormFor.INVENT, "stats"): "Longsword, Burning; or Physical 4; or Insight 2",
        },
    ),
    "Target 20": OwnOffers(
        "save, damage, heal, rest, item use",
        for_the_hurt=[_HEAL],
        for_players=[Button("Take a long rest", LongRest()), Button("Use an item", OpenHelpForm(FormFor.USE_ITEM))],
        for_the_world=[
            Button("Deal damage", OpenHelpForm(FormFor.DAMAGE)),
            _HEAL,
            Button("Rest the party", LongRest()),
        ],
        hints={
            (FormFor.CHARACTER, "build"): "Leave it empty for a plain one, and press Edit for menus",
            (FormFor.NPC, "build"): "Level 3, Toughness 2, Slug Pistol",
            (FormFor.INVENT, "stats"): "Zone 2d6, Uses 3",
        },
    ),
}


def offers_of(ruleset: str) -> OwnOffers:
    return _OFFERS.get(ruleset, OwnOffers())
