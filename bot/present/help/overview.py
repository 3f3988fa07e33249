"""The answer to /help, on one phone screen: who you are, what waits for you, and what you can do."""

from math import ceil
from typing import Any

from bot.actions.campaign.campaigns import OpenCampaignForm
from bot.actions.campaign.players import ComeBack
from bot.actions.characters.sheets import OpenSheet
from bot.actions.checks.calls import AnswerCall, RollTheRest
from bot.actions.combat.aiming import ChooseTarget
from bot.actions.combat.attacks import ShowQuestion
from bot.actions.combat.rounds import NextTurn
from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.help.overview import Glance, NotPlaying, OpenHelp, Overview, Party
from bot.actions.help.presses import MakeCheck, UseCampaign
from bot.actions.help.waits import Awaited, Wait
from bot.actions.whispers.notes import ReadNote
from bot.engine.buttons import Chosen, Press, encode
from bot.present.campaign import campaigns
from bot.present.campaign.status import whose_move
from bot.present.characters.pregens import pregen_menu
from bot.present.help import offers
from bot.present.help.button import HELP
from bot.present.messages import (
    DESCRIPTION,
    MENU,
    ROW,
    ROWS,
    Button,
    Choice,
    Colour,
    Message,
    Reply,
    Select,
    by_name,
    embed,
    menu,
)
from bot.present.resolution import remedy_buttons
from bot.present.text import advice, bold, clip, fit, plain, prose
from rules.game import Game, Section
from rules.games import GAMES
from rules.rotation.cast import Role
from rules.rotation.stages import Stage
from rules.sheet import Kind
from rules.text.wording import listed
from rules.working import percent

MORE = Chosen()  # the last menu of a panel, which the client knows a panel by
_MOST_WAITS = 5  # in each list, oldest first
_PHONE_ROW = 4  # short buttons that fit across a phone


def overview(seat: Overview) -> Reply:
    status, me = seat.status, seat.status.me
    title = f"{plain(status.campaign.name)} · {status.campaign.ruleset}"
    turn_is_listed = seat.runs_the_game or any(
        each.kind is Awaited.TURN and me and me.id in each.players for each in seat.waits
    )
    move, step_buttons = whose_move(status._replace(up=None) if turn_is_listed else status)
    refused = Section("⚠ That did not happen", [clip(advice(seat.refused), 400)] if seat.refused else [])
    if me is None or me.away:
        back = Button("I am back", ComeBack(), "success") if me else campaigns.JOIN
        who = "You are marked away, so nobody waits for you." if me else "You have not joined yet."
        controls = [back, offers.DICE, offers.RULES, offers.COMMANDS]
        made = embed(Colour.CAMPAIGN, title, f"{who}\n{move}", [refused])
        return Reply(Message(embed=made, controls=controls), replaces=True)
    mine = [each for each in seat.waits if me.id in each.players]
    theirs = [each for each in seat.waits if me.id not in each.players] if seat.runs_the_game else []
    sections = [
        Section("Waiting for you", _lines([*_in_the_rotation(seat), *(_wait(each, seat) for each in mine)])),
        Section("The table waits for", _lines([f"{_players(each, seat)}: {_wait(each, seat)}" for each in theirs])),
        refused,
    ]
    where = [f"The scene: {bold(str(seat.place))}"] if seat.place else []
    made = embed(Colour.CAMPAIGN, title, "\n".join([*_who(seat), *where, move]), sections)
    urgent = [*_answers(mine, seat), *step_buttons, *remedy_buttons(seat.remedies[:2], named=True)]
    urgent += [*_settling(theirs, seat), *offers.notes(seat)]
    return Reply(Message(embed=made, controls=_controls(seat, urgent)), replaces=True)


def _who(seat: Overview) -> list[str]:
    status, part = seat.status, seat.part
    assert status.me
    game, rotates = GAMES[status.campaign.ruleset], status.campaign.settings.rotation
    standing = []
    if part and (rotates or game.has_traveller or part.role is not Role.COMPANION):
        role = f"You {'are' if status.session.cast else 'will be'} **{plain(str(part))}**"
        standing.append(role if rotates else f"{role}.")
    if rotates:
        standing.append(f"Bank **{status.me.bank}**")
    lines = [" · ".join(standing)] if standing else []
    if len(seat.own) > 1:
        lines += [f"Your {_kind(each.character.sheet.kind, game)}: {_glance(each)}" for each in seat.own]
    elif seat.playing:
        lines.append(f"You play {_glance(seat.playing.glance)}")
    if seat.lacks:
        kind = _kind(seat.lacks, game)
        lack = f"Your role needs a {kind} instead." if seat.playing else f"You have no {kind} to play."
        lack += " Take a ready-made one below, or build your own."
        if part:
            lack = f"⚠ {lack}"
        elif status.may_start and not status.session.cast:
            lack += " The World needs none."
        lines.append(lack)
    return lines


def _kind(kind: Kind, game: Game[Any]) -> str:
    return "persona" if kind is Kind.TRAVELLER else game.name_for(kind)


def _in_the_rotation(seat: Overview) -> list[str]:
    view, me = seat.status.rotation, seat.status.me
    if not (view and me and me.id in view.waiting):
        return []
    due = f", by <t:{view.live.due:.0f}:f>" if view.live.due else ""
    return [("Your sealed bid" if view.live.rotation.stage is Stage.AUCTION else "Your move in the rotation") + due]


def _glance(glance: Glance) -> str:
    return f"{bold(glance.character.name)} · {clip(plain(glance.condition), 200) or 'unhurt'}"


def _wait(wait: Wait, seat: Overview) -> str:
    """What waits and, if that is in another channel, a link to it."""
    text = clip(prose(wait.text), 120)
    if wait.channel in (0, seat.channel) or wait.kind is Awaited.NOTE:
        return text
    if not wait.message:
        return f"{text}, in <#{wait.channel}>"
    return (
        f"{text}, in <#{wait.channel}> · [go](https://discord.com/channels/{seat.server}/{wait.channel}/{wait.message})"
    )


def _players(wait: Wait, seat: Overview) -> str:
    return clip(listed(bold(each.name) for each in seat.status.players if each.id in wait.players), 100) or "Nobody"


def _lines(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_WAITS else [*lines[:_MOST_WAITS], f"… and {len(lines) - _MOST_WAITS} more."]


def _answers(waits: list[Wait], seat: Overview) -> list[Button]:
    """A button for each wait that can be answered from this channel. A note can be read from any."""
    buttons = []
    for wait in waits[:_MOST_WAITS]:
        if wait.kind is Awaited.NOTE:
            buttons.append(Button("Read", ReadNote(wait.subject), "primary"))
        elif wait.channel not in (0, seat.channel):
            continue
        elif wait.kind is Awaited.TURN:
            if seat.playing is None or seat.playing.is_able:
                buttons.append(Button("Attack", ChooseTarget(), "danger"))
            buttons.append(Button("Next", NextTurn(wait.subject), "primary"))
        elif wait.kind is Awaited.CHOICE:
            buttons.append(Button("Choose", ShowQuestion(wait.subject), "primary"))
        else:
            buttons.append(Button("Roll", AnswerCall(wait.subject), "primary"))
    return buttons


def _settling(waits: list[Wait], seat: Overview) -> list[Button]:
    """The buttons with which the World moves on without whoever is waited for in this channel."""
    here = {each.kind: each.subject for each in reversed(waits) if each.channel == seat.channel}
    buttons = [Button("Choose for them", ShowQuestion(here[Awaited.CHOICE]))] if Awaited.CHOICE in here else []
    if Awaited.CALL in here:
        buttons.append(Button("Roll for them", RollTheRest(here[Awaited.CALL])))
    if Awaited.TURN in here:
        buttons.append(Button("Next", NextTurn(here[Awaited.TURN])))
    return buttons


def _controls(seat: Overview, urgent: list[Button]) -> list[Button | Select]:
    """Five rows: what is urgent, a menu of checks or characters, the role's buttons, and a menu of the rest."""
    now, rest = offers.offered(seat)
    if seat.lacks:
        now.insert(0, offers.form("Build my own", FormFor.CHARACTER))
    urgent, menus = _each_once(urgent), _first_menu(seat)
    first = urgent[: 2 * ROW]
    taken = {each.label for each in urgent}
    now = _each_once([*urgent, *(each for each in now if each.label not in taken)])[len(urgent) :]
    rows = ROWS - 1 - len(menus) - ceil(len(first) / ROW)
    fits_a_phone = _PHONE_ROW if seat.status.session.cast else _PHONE_ROW - 1  # those for preparing are longer
    width = fits_a_phone if len(now) <= rows * fits_a_phone else ROW
    role = [each._replace(new_row=index % width == 0) for index, each in enumerate(now[: rows * width])]
    more = _each_once([*first, *role, *urgent, *now, *rest])[len(first) + len(role) :]
    if seat.skip:
        rest = [each for each in _as_many_as(ROWS * ROW - 1, more, seat.skip) if each.press != HELP.press]
        return [*rest, HELP._replace(label="Back")]
    choices = [Choice(each.label, encode(each.press)) for each in _as_many_as(MENU, more)]
    return [*first, *menus, *role, Select("More…", MORE, choices)]


def _each_once(buttons: list[Button]) -> list[Button]:
    """The first button for each press."""
    kept: dict[Press, Button] = {}
    for button in buttons:
        kept.setdefault(button.press, button)
    return list(kept.values())


def _as_many_as(room: int, jobs: list[Button], skip: int = 0) -> list[Button]:
    """Some jobs, of which the last leads to any that do not fit."""
    if len(jobs) - skip <= room:
        return jobs[skip:]
    end = skip + room - 1
    return [*jobs[skip:end], Button("And the rest…", OpenHelp(end))]


def _first_menu(seat: Overview) -> list[Select]:
    if seat.lacks and seat.pregens:
        return [pregen_menu(seat.pregens, "Take a ready-made character…")]
    if not (seat.playing and seat.playing.checks):
        return []
    checks = list(seat.playing.checks.items())[: MENU - 1]
    choices = [Choice(f"{name} · {percent(check.chance)}%", encode(MakeCheck(name))) for name, check in checks]
    other = Choice("Another check…", encode(OpenHelpForm(FormFor.CHECK)), "Harder, opposed, secret, or not listed")
    return [Select("Roll a check…", Chosen(menu=1), [*choices, other])]


def not_playing(result: NotPlaying) -> Message:
    choices = [Choice(name, name) for name in result.campaigns]
    controls: list[Button | Select] = [*menu("This channel plays…", UseCampaign(), choices)]
    if result.may_create:
        controls.append(Button("Create a campaign", OpenCampaignForm(), "success"))
    text = "I roll the dice, keep the sheets and the story, and run the fights."
    made = embed(Colour.CAMPAIGN, "Welcome", f"{text}\n{advice(result.why)}")
    return Message(embed=made, controls=[*controls, offers.DICE, offers.RULES, offers.COMMANDS])


def party(result: Party) -> Reply:
    apart = len({channel for _, _, channel in result.members}) > 1
    lines = [
        _glance(glance)
        + (f" ({plain(player.name)})" if player else "")
        + (f" in <#{where}>" if apart and where else "")
        for glance, player, where in result.members
    ]
    menus = menu("Open a sheet…", OpenSheet(), by_name(glance.character for glance, _, _ in result.members))
    made = embed(Colour.CHARACTER, "The party", fit(lines, DESCRIPTION) or "Nobody has a character yet.")
    return Reply(Message(embed=made, controls=[*menus, HELP]), replaces=True)
