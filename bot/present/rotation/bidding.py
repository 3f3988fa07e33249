"""The private form for a bid and for preferred roles, and its receipt."""

from bot.actions.rotation.bidding import BidForm, BidReceipt, ConfirmBid, SubmitBid
from bot.present.messages import Button, Choice, Field, Form, Message, Reply
from rules.rotation.cast import Role
from rules.text.wording import ordinal


def form(result: BidForm) -> Form:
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
    title = f"Bid for {ordinal(result.place)} pick" if result.place else "Preferred roles"
    return Form(title, SubmitBid(result.step), fields)


def receipt(result: BidReceipt) -> Reply:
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
