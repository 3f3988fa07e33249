"""The rotation's live card, and the private forms and receipts that go with it."""

from bot.actions.rotation.bidding import BidForm, OpenBidForm, Sealed, SubmitBid
from bot.actions.rotation.progress import AgreeToCancel
from bot.actions.rotation.roles import PASS, Advertise, AskForAspect, AspectForm, OpenAspectForm, PickRole
from bot.actions.rotation.sessions import StartSession
from bot.engine.cards import RotationView
from bot.present.messages import Button, Choice, Colour, Field, Form, Message, embed
from bot.present.rotation.sessions import cast_lines, offer_buttons, offer_lines, request_buttons
from bot.present.text import bold, fit, mentions, plain
from rules.game import Section
from rules.rotation.cast import Role
from rules.rotation.stages import Stage
from rules.text.names import LONGEST_NAME, listed, ordinal


def card(view: RotationView) -> Message:
    rotation, players = view.live.rotation, view.players
    prices = {place.player: place.price for place in rotation.order}
    lines = [
        f"{number}. {bold(players[user].name)} · paid {prices[user]} · bank {players[user].bank}"
        for number, user in enumerate(rotation.line, 1)
    ]
    for user in rotation.bidders:
        state = "⏳ to bid" if user in view.waiting else "✅ has bid" if players[user].bank else "nothing to bid"
        lines.append(f"{bold(players[user].name)} · bank {players[user].bank} · {state}")
    away = [plain(each.name) for each in players.values() if each.away]
    due = [f"Deadline <t:{view.live.due:.0f}:R>"] if view.live.due else []
    sections = [
        Section("Roles", cast_lines(rotation.cast, players) if rotation.cast.parts else []),
        Section("Aspects on offer", offer_lines(rotation.cast, players)),
        Section("Away", [listed(away)] if away else []),
        Section(_stage(view), [whose_move(view), *due]),
    ]
    made = embed(Colour.SPOTLIGHT, f"Rotation for game session {view.session}", fit(lines, 3600), sections)
    asked = view.waiting or [user for user in [rotation.cast.holder(Role.WORLD)] if user]
    return Message(f"{mentions(asked)} {_request(view)}", made, buttons(view), asked)


def _stage(view: RotationView) -> str:
    rotation = view.live.rotation
    return f"Auction for {ordinal(len(rotation.line) + 1)} pick" if rotation.stage is Stage.AUCTION else rotation.stage


def _request(view: RotationView) -> str:
    rotation = view.live.rotation
    if rotation.cast.requests:
        return "accept or decline the request."
    return {
        Stage.AUCTION: f"bid for {ordinal(len(rotation.line) + 1)} pick.",
        Stage.WORLD: "take The World, or pass.",
        Stage.ADVERTISING: "advertise Aspects, or say that there are none.",
        Stage.PICKING: "pick a role.",
        Stage.DONE: "start the game session when you are ready.",
    }[rotation.stage]


def whose_move(view: RotationView) -> str:
    world = view.live.rotation.cast.holder(Role.WORLD)
    names = [bold(view.players[user].name) for user in view.waiting or filter(None, [world])]
    names = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} others"]
    return f"Waiting for {listed(names)} to {_request(view).replace('you are ', '')}"


def buttons(view: RotationView) -> list[Button]:
    rotation, step = view.live.rotation, view.live.step
    prefer = Button("Prefer roles", OpenBidForm(0))
    if rotation.stage is Stage.AUCTION:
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
        shown = [Button("Start the game session", StartSession(), "success")]
    if view.live.canceller:
        shown.append(Button("Agree to cancel", AgreeToCancel(step), "danger"))
    return shown


def bid_form(result: BidForm) -> Form:
    fields = []
    if result.place:
        standing = bool(result.bid and result.bid.standing)
        rounds = [
            Choice("This round only", "0", held=not standing),
            Choice("Every round, until it wins", "1", held=standing),
        ]
        amount = str(result.bid.amount) if result.bid else ""
        fields += [
            Field("amount", f"Your bid, from 0 to {result.bank}", amount, "Nobody sees it unless it wins", longest=9),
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


def sealed(result: Sealed) -> Message:
    lines = []
    if bid := result.bid:
        how = ", and for each later round until it wins" if bid.standing else ""
        lines.append(f"🔒 You bid **{bid.amount}** for {ordinal(result.place)} pick{how}. It is shown only if it wins.")
    if result.prefers:
        lines.append(f"On your turn you take {', else '.join(role.phrase for role in result.prefers)}.")
    elif result.prefers is not None:
        lines.append("You will be asked for your role when your turn comes.")
    return Message("\n".join(lines))


def aspect_form(result: AspectForm) -> Form:
    if result.asking:
        name = Field("name", "Who or what would you play?", longest=LONGEST_NAME, required=True)
        wage = Field("wage", "For what wage?", str(result.least_wage), longest=4, required=True)
        return Form("Ask for an Aspect", AskForAspect(result.step), [name, wage])
    offered = "\n".join(f"{offer.name} {offer.wage}" for offer in result.offers)
    label = f"One a line, with a wage of {result.least_wage} or more"
    return Form(
        "Advertise Aspects", Advertise(result.step), [Field("aspects", label, offered, "The Duke 5", longest=600)]
    )
