"""Where a campaign stands, and whose move it is."""

from bot.actions.campaign.campaigns import Status
from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.rotation.ending import EndSession
from bot.actions.rotation.sessions import StartSession
from bot.engine.state import Player
from bot.present.campaign.campaigns import JOIN
from bot.present.help.button import HELP
from bot.present.messages import DESCRIPTION, ROW, ROWS, Button, Colour, Message, embed
from bot.present.rotation import ending, progress, sessions
from bot.present.story.lines import game_time
from bot.present.text import bold, fit, plain
from rules.game import Section
from rules.rotation.cast import Role


def status(result: Status) -> Message:
    move, buttons = whose_move(result)
    scene = [plain(result.scene.place.name)] if result.scene.place.name else []
    if result.scene.clock:
        scene.append(game_time(result.scene.clock))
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
        is_asked = me and me.id in (*progress.waited_for(view), *view.live.rotation.bidders)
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
        return move, [ending.open_auction(session.number)]
    so_far = f"Game session {session.number} is over" if session.number else "No game session yet"
    if not result.may_start:
        return f"{so_far}. The organiser starts one.", []
    start = Button("Start, with me as The World", StartSession(session.number + 1), "success")
    return f"{so_far}. You can start one.", [start, Button("Choose roles and start", OpenHelpForm(FormFor.START))]
