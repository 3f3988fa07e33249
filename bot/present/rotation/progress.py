"""The rotation's live card, and the private forms and receipts that go with it."""

from bot.actions.campaign.players import Join
from bot.actions.rotation.aspects import (
    Advertise,
    AdvertReadings,
    AskForAspect,
    AspectForm,
    ChooseAdvert,
    OpenAspectForm,
)
from bot.actions.rotation.bidding import BidForm, BidReceipt, ConfirmBid, OpenBidForm, SubmitBid
from bot.actions.rotation.progress import AgreeToCancel
from bot.actions.rotation.roles import PASS, PickRole
from bot.actions.rotation.sessions import StartSession
from bot.actions.story.previously import ShowPreviously
from bot.engine.state import Player
from bot.engine.views import RotationView
from bot.present.messages import CONTENT, Button, Choice, Colour, Field, Form, Message, Reply, embed
from bot.present.rotation import briefs
from bot.present.rotation.sessions import cast_lines, offer_buttons, offer_lines, request_buttons
from bot.present.story import previously
from bot.present.text import advice, bold, clip, fit, mentions, plain
from rules.game import Section
from rules.rotation.adverts import LONGEST_ADVERT
from rules.rotation.cast import Role
from rules.rotation.stages import Placing, Stage
from rules.text.names import LONGEST_NAME
from rules.text.wording import listed, ordinal


def card(view: RotationView) -> Message:
    rotation, players = view.live.rotation, view.players
    lines = [f"{number}. {_placed(place, players.get(place.player))}" for number, place in enumerate(rotation.order, 1)]
    for user in rotation.bidders:
        state = "⏳ to bid" if user in view.waiting else "✅ has bid" if players[user].bank else "nothing to bid"
        lines.append(
            f"{bold(players[user].name)} · bank {players[user].bank}{'' if rotation.paused else f' · {state}'}"
        )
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
    asked = view.waiting or [user for user in [rotation.cast.holder(Role.WORLD)] if user]
    return Message(f"{mentions(asked)} {_request(view)}", made, buttons(view), asked)


def _placed(place: Placing, player: Player | None) -> str:
    if player is None:
        return f"A player who has left · paid {place.price}"
    return f"{bold(player.name)} · paid {place.price} · bank {player.bank}{' · away' if player.away else ''}"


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
        Stage.DONE: "start the game session when you are ready.",
    }[rotation.stage]


def whose_move(view: RotationView) -> str:
    if view.live.rotation.paused:
        return "The rotation goes on when two players are here."
    world = view.live.rotation.cast.holder(Role.WORLD)
    names = [bold(view.players[user].name) for user in view.waiting or filter(None, [world])]
    names = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} others"]
    return f"Waiting for {listed(names)} to {_request(view).replace('you are ', '')}"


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


def bid_form(result: BidForm) -> Form:
    fields = []
    if result.place:
        standing = bool(result.bid and result.bid.standing)
        rounds = [
            Choice("This round only", "0", held=not standing),
            Choice("Every round, until it wins", "1", "If it wins later, that shows what it was all along", standing),
        ]
        amount = str(result.bid.amount) if result.bid else ""
        hint = "Secret unless it wins. A standing bid that wins later shows what it was all along"
        fields += [
            Field("amount", f"Your bid, from 0 to {result.bank}", amount, hint, longest=9),
            Field("standing", "Make this bid in", choices=rounds, required=True),
        ]
    roles = [role for role in Role if result.has_traveller or role is not Role.TRAVELLER]
    labels = {"first": "Pick for me: first choice", "second": "Second choice", "third": "Third choice"}
    for index, (name, label) in enumerate(labels.items()):
        held = result.prefers[index : index + 1]
        choices = [
            Choice(role.phrase, role, held=role in held) for role in roles if index == 0 or role is not Role.WORLD
        ]
        fields.append(Field(name, label, hint="Ask me when my turn comes", choices=choices))
    return Form(
        f"Bid for {ordinal(result.place)} pick" if result.place else "Preferred roles", SubmitBid(result.step), fields
    )


def sealed(result: BidReceipt) -> Reply:
    lines, controls = _bid_lines(result), []
    if result.to_confirm and result.bid:
        label = f"Bid {result.bid.amount} for {ordinal(result.place)} pick"
        controls.append(Button(label, ConfirmBid(result.to_confirm, *result.bid), "primary"))
    if result.prefers:
        lines.append(f"On your turn you take {', else '.join(role.phrase for role in result.prefers)}.")
    elif result.prefers is not None:
        lines.append("You will be asked for your role when your turn comes.")
    return Reply(Message("\n".join(lines), controls=controls), replaces=result.confirmed)


def _bid_lines(result: BidReceipt) -> list[str]:
    bid, place = result.bid, ordinal(result.place)
    if result.left_empty:
        earlier = f"Your earlier bid of **{bid.amount}** stands." if bid else "To offer nothing, bid 0."
        return [f"**No bid was placed**, as the amount was empty. {earlier}"]
    if bid is None:
        return []
    lines = [f"**The round for {ordinal(result.place - 1)} pick has just closed.**"] if result.just_closed else []
    if result.to_confirm:
        return [*lines, f"No bid is placed yet: yours would settle {place} pick at once, for good."]
    how = ", and for each later round until it wins" if bid.standing else ""
    return [*lines, f"🔒 You bid **{bid.amount}** for {place} pick{how}. It is shown only if it wins."]


def readings(result: AdvertReadings) -> Message:
    advert = result.advert
    shown = [listed(map(str, reading)) for reading in advert.readings]
    buttons = [
        Button(f"{index + 1}. {text}", ChooseAdvert(result.step, advert.revision, index), "primary", new_row=True)
        for index, text in enumerate(shown)
    ]
    reword = Button("Reword it", OpenAspectForm(result.step, asking=False, rewording=True), new_row=True)
    question = f"Nothing is advertised yet. {advice(result.problem) or 'Do you mean:'}"
    lines = [question, *(f"{n}. {plain(text)}" for n, text in enumerate(shown, 1))]
    return Message(fit(lines, CONTENT), controls=[*buttons, reword])


def aspect_form(result: AspectForm) -> Form:
    if result.asking:
        name = Field("name", "Who or what would you play?", longest=LONGEST_NAME, required=True)
        wage = Field("wage", "For what wage?", str(result.least_wage), longest=4, required=True)
        return Form("Ask for an Aspect", AskForAspect(result.step), [name, wage])
    label = f"One a line, with a wage of {result.least_wage} or more"
    hint = clip(f"You have prepared {', '.join(result.prepared)}", 100) if result.prepared else "The Duke 5"
    box = Field("aspects", label, result.text, hint, longest=LONGEST_ADVERT)
    pitch = Field(
        "pitch", "A pitch for each, if you like, one a line", hint="Charming, and up to no good", longest=2000
    )
    return Form("Advertise Aspects", Advertise(result.step), [box, pitch])
