"""What /help offers: the few things that a role does now, as buttons, and the rest for a menu."""

from bot.actions.campaign.players import ChangePlayer
from bot.actions.campaign.undo import PreviewUndo
from bot.actions.characters.creation import TakePregen
from bot.actions.characters.sheets import ListCharacters, OpenSheet
from bot.actions.combat.aiming import ChooseTarget
from bot.actions.help import jobs
from bot.actions.help.forms import Job, OpenJobForm
from bot.actions.help.overview import ListCommands, OpenHelp, Overview, ShowParty
from bot.actions.lore.episodes import TakeEpisode
from bot.actions.lore.pages import ListLore
from bot.actions.lore.writing import OpenPageForm
from bot.actions.rotation.aspects import OpenAspectForm
from bot.actions.rotation.bidding import OpenBidForm
from bot.actions.rotation.briefs import ShowBrief
from bot.actions.rotation.sessions import EndSession
from bot.actions.rotation.spotlight import ShowBanks
from bot.actions.story.chronicle import ReadStory
from bot.actions.story.previously import ShowPreviously
from bot.actions.story.time_machine import ShowTimeMachine
from bot.actions.story.voices import OpenSpeechForm
from bot.present.messages import Button
from rules.games import GAMES
from rules.rotation.cast import Role


def form(label: str, job: Job) -> Button:
    return Button(label, OpenJobForm(job))


DICE, RULES, COMMANDS = form("Dice", Job.DICE), form("Look up a rule", Job.RULE), Button("All commands", ListCommands())
_SHEET, _NOTE, _NPC = Button("My sheet", OpenSheet()), form("Note", Job.NOTE), form("NPC", Job.NPC)
_LORE, _PREVIOUSLY = Button("Lore", ListLore()), Button("Previously", ShowPreviously())
_BRIEF = Button("My brief", ShowBrief())
_EPISODE = Button("Take a ready-made episode", TakeEpisode())
_PARTY, _UNDO = Button("Party", ShowParty()), Button("Undo something", PreviewUndo())
# What only one ruleset has: to help the hurt, for any player, and for the World.
_MEND = {"TITAS": form("Treat", Job.TREAT), "Target 20": form("Heal", Job.HEAL)}
_FOR_PLAYERS = {"Target 20": [Button("Take a long rest", jobs.LongRest()), form("Use an item", Job.USE_ITEM)]}
_FOR_THE_WORLD = {
    "TITAS": [form("Give a wound", Job.WOUND)],
    "Target 20": [form("Deal damage", Job.DAMAGE), _MEND["Target 20"], Button("Rest the party", jobs.LongRest())],
}


def offered(seat: Overview) -> tuple[list[Button], list[Button]]:
    """What the player's role does now, and then all else that they might want."""
    if not seat.status.session.cast:
        now, rest = _between_sessions(seat)
    elif seat.runs_the_game:
        now, rest = _as_the_world(seat)
    else:
        now, rest = _as_a_player(seat)
    presses = {each.press for each in now}
    return now, list({it.press: it for it in [*rest, *_always(seat)] if it.press not in presses}.values())


def _as_a_player(seat: Overview) -> tuple[list[Button], list[Button]]:
    ruleset, playing = seat.status.campaign.ruleset, seat.playing
    if playing is None:
        return [Button("Say", OpenSpeechForm()), _NOTE, DICE], []
    now = [_attack(seat), Button("Say", OpenSpeechForm()), _NOTE, DICE, _SHEET]
    if seat.part and seat.part.role is Role.ASPECT:
        now.append(_BRIEF)
    if playing.is_psychic:
        now.append(form("Psychic", Job.PSYCHIC))
    if seat.hurt and ruleset in _MEND:
        now.append(_MEND[ruleset])
    rest = [form("Wield, wear or stow", Job.EQUIP), form("Give an item", Job.GIVE_ITEM), *_FOR_PLAYERS.get(ruleset, ())]
    return now, [*rest, _PARTY]


def _as_the_world(seat: Overview) -> tuple[list[Button], list[Button]]:
    number, campaign = seat.status.session.number, seat.status.campaign
    now = [form("Scene", Job.SCENE), Button("Narrate", OpenSpeechForm()), form("Call", Job.CALL), _NPC, _LORE]
    rest = [form("Roll for an NPC", Job.CHECK), form("Attack with an NPC", Job.ATTACK)]
    if seat.fight:
        now += [form("Add foes", Job.FIGHT), Button("End the fight", jobs.EndFight(seat.fight)), _PARTY]
        rest += [form("Pass time", Job.TIME), Button("End the game session", EndSession(number))]
    else:
        now += [form("Fight", Job.FIGHT), form("Time", Job.TIME), _PARTY]
        now.append(Button("End the game session", EndSession(number), "danger"))
    rest += [*_FOR_THE_WORLD.get(campaign.ruleset, ()), form("Hand out an item", Job.GIVE_ITEM)]
    rest += [form("Invent an item or a clue", Job.INVENT), _EPISODE]
    if campaign.settings.rotation:
        rest.append(Button("Advertise Aspects", OpenAspectForm(-number, asking=False)))
    return now, rest


def _between_sessions(seat: Overview) -> tuple[list[Button], list[Button]]:
    """Anyone may be the next World, so everyone can prepare."""
    now = [_LORE, Button("New page", OpenPageForm()), _NPC]
    if seat.status.session.number:
        now.insert(0, _PREVIOUSLY)
    elif seat.runs_the_game:
        now.append(_EPISODE)
    if seat.playing:
        now.append(_SHEET)
    rest = [_EPISODE, form("Make a check", Job.CHECK)]
    if seat.runs_the_game:
        rest.append(form("Invent an item or a clue", Job.INVENT))
    if seat.status.campaign.settings.rotation:
        rest.append(Button("Prefer roles", OpenBidForm(0)))
    return now, rest


def _attack(seat: Overview) -> Button:
    return Button("Attack", ChooseTarget() if seat.fight else OpenJobForm(Job.ATTACK), "danger")


def _always(seat: Overview) -> list[Button]:
    status = seat.status
    assert status.me
    buttons = [_UNDO, form("Whisper", Job.WHISPER), _NOTE, DICE, _LORE, form("Search the lore or story", Job.SEARCH)]
    buttons.append(Button("The story so far", ReadStory()))
    if status.session.number > (1 if status.session.cast else 0):
        buttons.append(_PREVIOUSLY)
    if seat.fight:
        buttons.append(Button("Bring the tracker here", jobs.ShowTracker()))
    if GAMES[status.campaign.ruleset].has_traveller:
        buttons.append(Button("The time machine", ShowTimeMachine()))
    if seat.part and seat.part.role is Role.ASPECT:
        buttons.append(_BRIEF)
    buttons += [Button("All characters", ListCharacters()), RULES]
    if not (status.session.cast and seat.runs_the_game):
        buttons += [Button("Take a ready-made character", TakePregen()), form("Build a character", Job.CHARACTER)]
    if status.campaign.settings.rotation:
        buttons.append(Button("Spotlight Points", ShowBanks()))
    buttons += [
        Button("Players and roles", jobs.ShowStatus()),
        Button("Mark me away", ChangePlayer("away", status.me.id)),
    ]
    if not status.session.cast:
        buttons.append(Button("Settings", jobs.ShowSettings()))
    return [*buttons, Button("Refresh", OpenHelp()), COMMANDS]
