"""The Join card, a campaign's status and settings, and what to do next."""

from bot.actions.campaign.campaigns import (
    CampaignForm,
    Campaigns,
    CreateCampaign,
    Created,
    Help,
    OpenCampaignForm,
    Status,
)
from bot.actions.campaign.players import Join
from bot.actions.characters.creation import TakePregen
from bot.actions.characters.sheets import OpenSheet
from bot.actions.rotation.sessions import EndSession, StartSession
from bot.actions.story.scenes import duration
from bot.engine.state import Campaign, Player
from bot.present.messages import DESCRIPTION, Button, Choice, Colour, Field, Form, Message, Reply, Select, embed
from bot.present.rotation import progress, sessions
from bot.present.text import advice, bold, fit, plain
from rules.game import Pregen, Section
from rules.games import GAMES
from rules.rotation.cast import Role
from rules.settings import OF_THE_ROTATION, Settings
from rules.sheet import Kind
from rules.text.names import LONGEST_NAME

JOIN = Button("Join", Join(), "success")

ROTATING = Section("Between game sessions", ["`/rotation start` · `/bid` · `/role` · `/spotlight`"])
GUIDE = [
    Section("Anywhere", ["`/roll 2d6+3` · `/odds` · `/macro save` · `/rules`"]),
    Section("Your character", ["`/character pregen` or `/character create` · `/sheet` · `/check` · `/attack`"]),
    Section("As the World", ["`/scene set` · `/call` · `/combat start` · `/item give` · `/session end`"]),
    ROTATING,
    Section("Mistakes and memory", ["`/undo` · `/journal`"]),
]


def pregen_menu(pregens: list[Pregen], prompt: str) -> Select:
    """A Companion is called one only where there are personas to tell them from."""
    unsaid = None if any(each.kind is Kind.TRAVELLER for each in pregens) else Kind.COMPANION
    labels = [each.name if each.kind is unsaid else f"{each.name} · {each.kind}" for each in pregens]
    choices = [Choice(label, each.name, each.description) for label, each in zip(labels, pregens, strict=True)]
    return Select(prompt, TakePregen(), choices)


def created(result: Created) -> Reply:
    text = (
        f"A new {result.campaign.ruleset} campaign. Press **Join**, or pick a character to join with.\n"
        "With two players or more, the organiser runs `/session start`."
    )
    menu = pregen_menu([each for each in result.pregens if each.kind is not Kind.NPC], "Or pick a character…")
    return Reply(Message(embed=embed(Colour.CAMPAIGN, plain(result.campaign.name), text), controls=[JOIN, menu]), False)


def status(result: Status) -> Message:
    move, buttons = _next_step(result)
    scene = [plain(result.scene.place.name)] if result.scene.place.name else []
    if result.scene.clock:
        scene.append(f"{duration(result.scene.clock).capitalize()} of game time so far")
    title = f"{plain(result.campaign.name)} · {result.campaign.ruleset}"
    players = [_player(each, result) for each in result.players]
    made = embed(Colour.CAMPAIGN, title, fit([move, "", *players], DESCRIPTION), [Section("Scene", scene)])
    return Message(embed=made, controls=buttons)


def _player(player: Player, result: Status) -> str:
    cast = result.session.cast
    role, rotates = cast.role_of(player.id) if cast else None, result.campaign.settings.rotation
    notes = [
        *([role.phrase] if cast and role and (rotates or role is not Role.COMPANION or cast.has_traveller) else []),
        *(["away"] if player.away else []),
        *(["organiser"] if player.organiser else []),
    ]
    held = ", ".join(f"{role} ×{count}" for role, count in player.held)
    return " · ".join([bold(player.name), *notes, *([f"has been {held}"] if held and rotates else [])])


def _next_step(result: Status) -> tuple[str, list[Button | Select]]:
    """Whose move it is, and the buttons that make it."""
    me, session = result.me, result.session
    names = {each.id: each for each in result.players}
    if me is None or me.away:
        own: list[Button | Select] = [JOIN if me is None else JOIN._replace(label="I am back")]
    else:
        own = [Button("My sheet", OpenSheet()) if me.using else Button("Take a character", TakePregen(), "primary")]
    if result.rotation:
        takes_part = me and not me.away and not result.rotation.live.rotation.paused
        return progress.whose_move(result.rotation), [*(progress.buttons(result.rotation) if takes_part else []), *own]
    if session.cast:
        world = session.cast.holder(Role.WORLD)
        move = f"Game session {session.number} is running" + (
            f", with {bold(names[world].name)} as The World." if world else "."
        )
        move += f" In this channel's combat, {bold(result.up.name)} is up." if result.up else ""
        ending = [Button("End the game session", EndSession(session.number))] if result.may_start else []
        return move, [*own, *sessions.open_roles(session, names), *ending]
    if sum(each.present for each in result.players) < 2:
        return "The game needs two players who are not away. They come, or come back, with `/campaign join`.", own
    if session.number and result.campaign.settings.rotation:
        return f"Game session {session.number} is over. Anyone can open the auction.", [
            sessions.open_auction(session.number),
            *own,
        ]
    so_far = f"Game session {session.number} is over" if session.number else "No game session yet"
    move = f"{so_far}. The organiser starts one with `/session start`, as the World or naming one."
    return move, [
        *own,
        *(
            [Button("Start, with me as The World", StartSession(session.number + 1), "success")]
            if result.may_start
            else []
        ),
    ]


def guide(result: Help) -> Message:
    move, buttons = _next_step(result.status) if result.status else (advice(result.why_not), [])
    rotates = result.status is None or result.status.campaign.settings.rotation
    sections = [each for each in GUIDE if rotates or each is not ROTATING]
    if result.may_create:
        buttons.append(Button("Create a campaign", OpenCampaignForm(), "success"))
    return Message(embed=embed(Colour.CAMPAIGN, "What next?", move, sections), controls=buttons)


def form(_result: CampaignForm) -> Form:
    rulesets = [Choice(name, name, held=index == 0) for index, name in enumerate(GAMES)]
    name = Field("name", "Name", longest=LONGEST_NAME, required=True)
    return Form("A new campaign", CreateCampaign(), [name, Field("ruleset", "Ruleset", choices=rulesets)])


def settings(campaign: Campaign) -> Message:
    """Only those that bear on this campaign. The description of one that belongs to a ruleset starts with its name."""
    other_games, lines = tuple(f"{game}:" for game in GAMES if game != campaign.ruleset), []
    for name, value in campaign.settings:
        description = str(Settings.model_fields[name].description)
        if not description.startswith(other_games) and (campaign.settings.rotation or name not in OF_THE_ROTATION):
            lines.append(f"`{name}` **{value}** · {description}")
    text = "\n".join([*lines, "", "The organiser changes these with the options of `/campaign settings`."])
    return Message(embed=embed(Colour.CAMPAIGN, "Settings", text))


def listing(result: Campaigns) -> Message:
    lines = [
        f"{bold(each.name)} · {each.ruleset}{' · played here' if number == result.here else ''}"
        for number, each in result.campaigns.items()
    ]
    return Message(
        embed=embed(Colour.CAMPAIGN, "Campaigns", "\n".join(lines) or "None yet. `/campaign create` starts one.")
    )
