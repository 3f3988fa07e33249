"""What /help offers: the few things that a role does now, as buttons, and the rest for a menu."""

from bot.actions.campaign.players import ChangePlayer
from bot.actions.campaign.undo import PreviewUndo
from bot.actions.characters.creation import TakePregen
from bot.actions.characters.roster import ListCharacters
from bot.actions.characters.sheets import OpenSheet
from bot.actions.combat.aiming import ChooseTarget
from bot.actions.help import presses, world_presses
from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.help.overview import ListCommands, OpenHelp, Overview, ShowParty
from bot.actions.lore.episodes import TakeEpisode
from bot.actions.lore.pages import ListLore, OpenPage
from bot.actions.lore.writing import OpenPageForm
from bot.actions.rotation.aspects import OpenAspectForm
from bot.actions.rotation.bidding import OpenBidForm
from bot.actions.rotation.briefs import ShowBrief
from bot.actions.rotation.ending import EndSession
from bot.actions.rotation.spotlight import ShowBanks
from bot.actions.story.chronicle import ReadStory
from bot.actions.story.previously import ShowPreviously
from bot.actions.story.time_machine import ShowTimeMachine
from bot.actions.story.voices import OpenSpeechForm
from bot.engine.buttons import Press
from bot.present.help import rulesets
from bot.present.messages import Button
from bot.present.rotation import briefs
from rules.games import GAMES
from rules.rotation.cast import Role


def form(label: str, purpose: FormFor) -> Button:
    return Button(label, OpenHelpForm(purpose))


DICE, RULES, COMMANDS = (
    form("Dice", FormFor.DICE),
    form("Look up a rule", FormFor.RULE),
    Button("All commands", ListCommands()),
)
_SHEET, _NOTE, _NPC = Button("My sheet", OpenSheet()), form("Note", FormFor.NOTE), form("NPC", FormFor.NPC)
_LORE, _PREVIOUSLY = Button("Lore", ListLore()), Button("Previously", ShowPreviously())
_SAY, _BRIEF = Button("Say", OpenSpeechForm()), Button("My brief", ShowBrief())
_EPISODE = Button("Take a ready-made episode", TakeEpisode())
_PARTY, _UNDO = Button("Party", ShowParty()), Button("Undo something", PreviewUndo())


def offered(seat: Overview) -> tuple[list[Button], list[Button]]:
    """What the player's role does now, and then all that they might want, which may repeat some of it."""
    if not seat.status.session.cast:
        now, rest = _between_sessions(seat)
    elif seat.runs_the_game:
        now, rest = _as_the_world(seat)
    else:
        now, rest = _as_a_player(seat)
    of_no_use = _of_no_use(seat)
    return now, [each for each in (*rest, *_always(seat)) if each.press not in of_no_use]


def _of_no_use(seat: Overview) -> list[Press]:
    """Those of the menu's jobs that would only be refused now."""
    resting: list[Press] = [presses.LongRest()] if seat.fight else []
    works = {FormFor.WHISPER: len(seat.status.players) > 1}
    if playing := seat.playing:
        works |= {FormFor.EQUIP: playing.can_equip, FormFor.USE_ITEM: playing.can_use}
        works[FormFor.GIVE_ITEM] = playing.can_give or seat.runs_the_game
    return resting + [OpenHelpForm(purpose) for purpose, it_works in works.items() if not it_works]


def notes(seat: Overview) -> list[Button]:
    """The page that the World is running from, which would otherwise have scrolled away."""
    if seat.notes is None:
        return []
    return [Button("This scene's page" if seat.place else f"Run {seat.notes.name}", OpenPage(seat.notes.id), "primary")]


def _as_a_player(seat: Overview) -> tuple[list[Button], list[Button]]:
    own, playing = rulesets.offers_of(seat.status.campaign.ruleset), seat.playing
    is_an_aspect = seat.part and seat.part.role is Role.ASPECT
    if playing is None:
        return [_SAY, _NOTE, DICE] if is_an_aspect else [_NOTE, DICE], []
    now = [_SAY, _NOTE, DICE, _SHEET]
    if is_an_aspect:
        now.append(_BRIEF)
    if not playing.is_able:
        return now, [_PARTY]
    if playing.is_psychic:
        now.append(form("Psychic", FormFor.PSYCHIC))
    if seat.anyone_is_hurt:
        now += own.for_the_hurt
    rest = [form("Wield, wear or stow", FormFor.EQUIP), form("Give an item", FormFor.GIVE_ITEM), *own.for_players]
    return [_attack(seat), *now], [*rest, _PARTY]


def _as_the_world(seat: Overview) -> tuple[list[Button], list[Button]]:
    number, campaign = seat.status.session.number, seat.status.campaign
    now = [form("Scene", FormFor.SCENE), Button("Narrate", OpenSpeechForm()), form("Call", FormFor.CALL), _NPC, _LORE]
    rest = [form("Roll for an NPC", FormFor.CHECK), form("Attack with an NPC", FormFor.ATTACK)]
    if seat.fight:
        now += [form("Add foes", FormFor.FIGHT), Button("End the fight", world_presses.EndFight(seat.fight)), _PARTY]
        rest += [form("Pass time", FormFor.TIME), Button("End the game session", EndSession(number))]
    else:
        now += [form("Fight", FormFor.FIGHT), form("Time", FormFor.TIME), _PARTY]
        now.append(Button("End the game session", EndSession(number), "danger"))
    rest += [*rulesets.offers_of(campaign.ruleset).for_the_world, form("Hand out an item", FormFor.GIVE_ITEM)]
    rest += [form("Invent an item or a clue", FormFor.INVENT), _EPISODE]
    if campaign.settings.rotation:
        rest.append(Button("Advertise Aspects", OpenAspectForm(-number, asking=False)))
    return now, rest


def _between_sessions(seat: Overview) -> tuple[list[Button], list[Button]]:
    """The offers between game sessions. Anyone may be the next World, so everyone can prepare."""
    now = [_LORE, Button("New page", OpenPageForm()), _NPC]
    if seat.status.session.number:
        now.insert(0, _PREVIOUSLY)
    elif seat.runs_the_game:
        now.append(_EPISODE)
    if seat.status.rotation and seat.part and seat.part.role is Role.WORLD:
        now += briefs.button(seat.status.rotation.live.rotation.cast)
    if seat.playing:
        now.append(_SHEET)
    rest = [_EPISODE]
    if seat.playing or seat.runs_the_game:
        rest.append(form("Make a check", FormFor.CHECK))
    if seat.runs_the_game:
        rest.append(form("Invent an item or a clue", FormFor.INVENT))
        rest += rulesets.offers_of(seat.status.campaign.ruleset).between_sessions
    if seat.status.campaign.settings.rotation:
        rest.append(Button("Prefer roles", OpenBidForm(0)))
    return now, rest


def _attack(seat: Overview) -> Button:
    return Button("Attack", ChooseTarget() if seat.fight else OpenHelpForm(FormFor.ATTACK), "danger")


def _always(seat: Overview) -> list[Button]:
    status = seat.status
    assert status.me
    buttons = [
        _UNDO,
        form("Whisper", FormFor.WHISPER),
        _NOTE,
        DICE,
        _LORE,
        form("Search the lore or story", FormFor.SEARCH),
    ]
    buttons.append(Button("The story so far", ReadStory()))
    if status.session.number > (1 if status.session.cast else 0):
        buttons.append(_PREVIOUSLY)
    if seat.fight:
        buttons.append(Button("Bring the tracker here", presses.ShowTracker()))
    if GAMES[status.campaign.ruleset].has_traveller:
        buttons.append(Button("The time machine", ShowTimeMachine()))
    if seat.part and seat.part.role is Role.ASPECT:
        buttons.append(_BRIEF)
    buttons += [Button("All characters", ListCharacters()), RULES]
    if not (status.session.cast and seat.runs_the_game):
        buttons += [Button("Take a ready-made character", TakePregen()), form("Build a character", FormFor.CHARACTER)]
    if status.campaign.settings.rotation:
        buttons.append(Button("Spotlight Points", ShowBanks()))
    buttons += [
        Button("Players and roles", presses.ShowStatus()),
        Button("Mark me away", ChangePlayer("away", status.me.id)),
    ]
    if not status.session.cast:
        buttons.append(Button("Settings", presses.ShowSettings()))
    return [*buttons, Button("Refresh", OpenHelp()), COMMANDS]
