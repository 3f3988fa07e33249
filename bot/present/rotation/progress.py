"""The rotation's live card."""

from bot.actions.campaign.players import Join
from bot.actions.rotation.aspects import Advertise, OpenAspectForm
from bot.actions.rotation.bidding import OpenBidForm
from bot.actions.rotation.cancelling import AgreeToCancel
from bot.actions.rotation.roles import PASS, PickRole
from bot.actions.rotation.sessions import StartSession
from bot.actions.story.previously import ShowPreviously
from bot.engine.state import Player
from bot.engine.views import RotationView
from bot.present.messages import Button, Colour, Message, embed
from bot.present.rotation import briefs
from bot.present.rotation.sessions import cast_lines, offer_buttons, offer_lines, request_buttons
from bot.present.story import previously
from bot.present.text import bold, fit, mentions, plain
from rules.game import Section
from rules.rotation.cast import Role
from rules.rotation.stages import Placing, Stage
from rules.text.wording import listed, ordinal


def card(view: RotationView) -> Message:
    rotation, players = view.live.rotation, view.players
    lines = [f"{number}. {_placed(place, players.get(place.player))}" for number, place in enumerate(rotation.order, 1)]
    lines += [_bidder(view, players[user]) for user in rotation.bidders]
    away = [plain(each.name) for each in players.values() if each.away]
    due = [f"Deadline <t:{view.live.due:.0f}:R>"] if view.live.due else []
    sections = [
        Section("Roles", cast_lines(rotation.cast, players, view.persona) if rotation.cast.parts else []),
        Section("Aspects on offer", offer_lines(rotation.cast, players)),
        Section("Away", [listed(away)] if away else []),
        *(previously.sections(view.previously, previously.heading(view.previously)) if view.previously else []),
        Section(_stage(view), [whose_move(view), *due]),
    ]
    made = embed(Colour.SPOTLIGHT, f"Rotation for game session {view.session}", fit(lines, 3600), sections)
    if rotation.paused:
        return Message("The rotation is waiting.", made, buttons(view))
    asked = waited_for(view)
    return Message(f"{mentions(asked)} {_request(view)}", made, buttons(view), asked)


def _placed(place: Placing, player: Player | None) -> str:
    if player is None:
        return f"A player who has left · paid {place.price}"
    return f"{bold(player.name)} · paid {place.price} · bank {player.bank}{' · away' if player.away else ''}"


def _bidder(view: RotationView, player: Player) -> str:
    line = f"{bold(player.name)} · bank {player.bank}"
    if view.live.rotation.paused:
        return line
    if player.id in view.waiting:
        return f"{line} · ⏳ to bid"
    return f"{line} · ✅ has bid" if player.bank else f"{line} · nothing to bid"


def waited_for(view: RotationView) -> list[int]:
    """Whom the rotation waits for. Once roles are picked, that is the World."""
    world = view.live.rotation.cast.holder(Role.WORLD)
    return view.waiting or ([world] if world else [])


def _stage(view: RotationView) -> str:
    rotation = view.live.rotation
    return f"Auction for {ordinal(rotation.next_place)} pick" if rotation.stage is Stage.AUCTION else rotation.stage


def _request(view: RotationView) -> str:
    rotation = view.live.rotation
    if rotation.cast.requests:
        return "accept or decline the request."
    return {
        Stage.AUCTION: f"bid for {ordinal(rotation.next_place)} pick.",
        Stage.WORLD: "take The World, or pass.",
        Stage.ADVERTISING: "advertise Aspects, or say that there are none.",
        Stage.PICKING: "pick a role.",
        Stage.DONE: "start the game session when ready.",
    }[rotation.stage]


def whose_move(view: RotationView) -> str:
    if view.live.rotation.paused:
        return "The rotation goes on when two players are here."
    names = [bold(view.players[user].name) for user in waited_for(view)]
    names = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} others"]
    return f"Waiting for {listed(names)} to {_request(view)}"


def buttons(view: RotationView) -> list[Button]:
    rotation, step = view.live.rotation, view.live.step
    prefer = Button("Prefer roles", OpenBidForm(0))
    if rotation.paused:
        shown = [Button("I am back", Join(), "success")]
    elif rotation.stage is Stage.AUCTION:
        shown = [Button("Bid", OpenBidForm(step), "primary")]
    elif rotation.stage is Stage.WORLD:
        shown = [
            Button("Take The World", PickRole(step, Role.WORLD), "primary"),
            Button(PASS, PickRole(step, PASS)),
            prefer,
        ]
    elif rotation.stage is Stage.ADVERTISING:
        shown = [
            Button("Advertise", OpenAspectForm(step, asking=False), "primary"),
            Button("No Aspects", Advertise(step)),
            prefer,
        ]
    elif rotation.cast.requests:
        shown = request_buttons(rotation.cast.requests[0], step)
    elif rotation.stage is Stage.PICKING:
        shown = [Button(role, PickRole(step, role), "primary") for role in (*rotation.cast.vacant, Role.COMPANION)]
        shown += [
            *offer_buttons(rotation.cast, step),
            Button("Ask for an Aspect", OpenAspectForm(step, asking=True)),
            prefer,
        ]
    else:
        shown = [Button("Start the game session", StartSession(view.session), "success")]
    shown += briefs.button(rotation.cast)
    if view.previously:
        shown.append(previously.whole_story(view.previously))
    elif view.session > 1 and rotation.stage is not Stage.AUCTION:
        shown.append(Button("Previously", ShowPreviously(view.session - 1)))
    if view.live.canceller:
        shown.append(Button("Agree to cancel", AgreeToCancel(step), "danger"))
    return shown
