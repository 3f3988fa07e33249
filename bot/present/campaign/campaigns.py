"""The Join card, a campaign's status and settings."""

from bot.actions.campaign.campaigns import (
    CampaignForm,
    Campaigns,
    CreateCampaign,
    Created,
    Status,
)
from bot.actions.campaign.players import Join
from bot.actions.characters.creation import TakePregen
from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.help.presses import SwitchSetting
from bot.actions.rotation.sessions import EndSession, StartSession
from bot.engine.state import Campaign, Player
from bot.present.help.button import HELP
from bot.present.messages import (
    DESCRIPTION,
    ROW,
    ROWS,
    Button,
    Choice,
    Colour,
    Field,
    Form,
    Message,
    Reply,
    Select,
    embed,
)
from bot.present.rotation import progress, sessions
from bot.present.text import bold, fit, plain
from rules.game import Pregen, Section
from rules.games import GAMES
from rules.rotation.cast import Role
from rules.settings import OF_THE_ROTATION, Settings
from rules.sheet import Kind
from rules.text.names import LONGEST_NAME
from rules.text.wording import duration

JOIN = Button("Join", Join(), "success")


def pregen_menu(pregens: list[Pregen], prompt: str) -> Select:
    """A menu of ready-made characters. A Companion is called one only where there are personas too."""
    unsaid = None if any(each.kind is Kind.TRAVELLER for each in pregens) else Kind.COMPANION
    labels = [each.name if each.kind is unsaid else f"{each.name} · {each.kind}" for each in pregens]
    choices = [Choice(label, each.name, each.description) for label, each in zip(labels, pregens, strict=True)]
    return Select(prompt, TakePregen(), choices)


def created(result: Created) -> Reply:
    text = (
        f"A new {result.campaign.ruleset} campaign. Press **Join**, or pick a character to join with.\n"
        "**Help**, or `/help`, always shows what you can do next."
    )
    menu = pregen_menu([each for each in result.pregens if each.kind is not Kind.NPC], "Or pick a character…")
    return Reply(
        Message(embed=embed(Colour.CAMPAIGN, plain(result.campaign.name), text), controls=[JOIN, HELP, menu]), False
    )


def status(result: Status) -> Message:
    move, buttons = whose_move(result)
    scene = [plain(result.scene.place.name)] if result.scene.place.name else []
    if result.scene.clock:
        scene.append(f"{duration(result.scene.clock).capitalize()} of game time so far")
    title = f"{plain(result.campaign.name)} · {result.campaign.ruleset}"
    players = [_player(each, result) for each in result.players]
    made = embed(Colour.CAMPAIGN, title, fit([move, "", *players], DESCRIPTION), [Section("Scene", scene)])
    me = result.me
    if me is None or me.away:
        buttons = [JOIN._replace(label="I am back") if me else JOIN]
    elif result.session.cast and result.may_start:
        buttons.append(Button("End the game session", EndSession(result.session.number)))
    return Message(embed=made, controls=[*buttons[: ROWS * ROW - 1], HELP])


def _player(player: Player, result: Status) -> str:
    cast = result.session.cast
    role, rotates = cast.role_of(player.id) if cast else None, result.campaign.settings.rotation
    parts = [bold(player.name)]
    if cast and role and (rotates or role is not Role.COMPANION or cast.has_traveller):
        parts.append(role.phrase)
    if player.away:
        parts.append("away")
    if player.organiser:
        parts.append("organiser")
    if player.held and rotates:
        parts.append("has been " + ", ".join(f"{role} ×{count}" for role, count in player.held))
    return " · ".join(parts)


def whose_move(result: Status) -> tuple[str, list[Button]]:
    """Where the campaign stands, and the buttons that would move it on for a player who is here."""
    session, me = result.session, result.me
    names = {each.id: each for each in result.players}
    if view := result.rotation:
        world = view.live.rotation.cast.holder(Role.WORLD)
        is_asked = me and (
            me.id in (*view.waiting, *view.live.rotation.bidders) or (me.id == world and not view.waiting)
        )
        shown = progress.buttons(view) if is_asked or view.live.canceller else []
        return progress.whose_move(view), [] if view.live.rotation.paused else shown
    if session.cast:
        world = session.cast.holder(Role.WORLD)
        led = f", with {bold(names[world].name)} as The World" if world and not (me and me.id == world) else ""
        move = f"Game session {session.number} is running{led}."
        move += f" In this channel's combat, {bold(result.up.name)} is up." if result.up else ""
        return move, sessions.open_to(me, session, names)
    if sum(each.present for each in result.players) < 2:
        return "The game needs two players who are not away. The others join, or come back, from `/help`.", []
    if session.number and result.campaign.settings.rotation:
        move = f"Game session {session.number} is over. Anyone can open the auction."
        return move, [sessions.open_auction(session.number)]
    so_far = f"Game session {session.number} is over" if session.number else "No game session yet"
    if not result.may_start:
        return f"{so_far}. The organiser starts one.", []
    start = Button("Start, with me as The World", StartSession(session.number + 1), "success")
    return f"{so_far}. You can start one.", [start, Button("Choose roles and start", OpenHelpForm(FormFor.START))]


def form(_result: CampaignForm) -> Form:
    rulesets = [Choice(name, name, held=index == 0) for index, name in enumerate(GAMES)]
    name = Field("name", "Name", longest=LONGEST_NAME, required=True)
    return Form("A new campaign", CreateCampaign(), [name, Field("ruleset", "Ruleset", choices=rulesets)])


def settings(campaign: Campaign) -> Message:
    """The settings that bear on this campaign. One that belongs to a ruleset is described starting with its name."""
    other_games, lines = tuple(f"{game}:" for game in GAMES if game != campaign.ruleset), []
    for name, value in campaign.settings:
        description = str(Settings.model_fields[name].description)
        if not description.startswith(other_games) and (campaign.settings.rotation or name not in OF_THE_ROTATION):
            lines.append(f"`{name}` **{value}** · {description}")
    text = "\n".join([*lines, "", "The organiser changes these with the options of `/campaign settings`."])
    switches = {
        "rotation": ("the rotation", campaign.settings.rotation),
        "reminders": ("reminders", campaign.settings.reminders),
    }
    buttons = [
        Button(f"Turn {what} {'off' if on else 'on'}", SwitchSetting(name, not on))
        for name, (what, on) in switches.items()
    ]
    return Message(embed=embed(Colour.CAMPAIGN, "Settings", text), controls=buttons)


def listing(result: Campaigns) -> Message:
    lines = [
        f"{bold(each.name)} · {each.ruleset}{' · played here' if number == result.here else ''}"
        for number, each in result.campaigns.items()
    ]
    return Message(
        embed=embed(Colour.CAMPAIGN, "Campaigns", "\n".join(lines) or "None yet. `/campaign create` starts one.")
    )
