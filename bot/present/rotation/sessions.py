"""A game session's roles and open Aspects, with the buttons to take them."""

from collections.abc import Mapping
from functools import partial

from bot.actions.characters.creation import TakePregen
from bot.actions.characters.sheets import OpenSheet
from bot.actions.rotation.aspects import AnswerRequest, OpenAspectForm
from bot.actions.rotation.briefs import ShowBrief
from bot.actions.rotation.invitations import DeclineTraveller, InviteTraveller
from bot.actions.rotation.roles import PickRole, TakeOffer
from bot.actions.rotation.sessions import Roles
from bot.engine.state import Character, Player, Session
from bot.present.help.button import with_help
from bot.present.messages import DESCRIPTION, MENU, Button, Choice, Colour, Message, Reply, Select, by_name, embed, news
from bot.present.rotation import briefs
from bot.present.story import previously
from bot.present.story.time_machine import TIME_MACHINE
from bot.present.text import bold, fit, mentions, plain
from rules.game import Section
from rules.rotation.cast import Cast, Part, Role
from rules.sheet import Kind
from rules.text.wording import listed


def cast_lines(
    cast: Cast, players: Mapping[int, Player], persona: Character | None, others: str = "Companions"
) -> list[str]:
    """Who has each role, a line each. `others` is what to call the Companions."""
    leads = {role: cast.holder(role) for role in cast.leads}
    lines = [f"{role.phrase}: {bold(players[user].name) if user else 'open'}" for role, user in leads.items()]
    if persona:
        lines[-1] += f", as {bold(persona.name)}"
    lines += [f"{plain(str(part.aspect))}: {bold(players[part.player].name)}" for part in cast.parts if part.aspect]
    companions = [bold(players[part.player].name) for part in cast.parts if part.role is Role.COMPANION]
    if companions:
        lines.append(f"{others}: {listed(companions)}")
    return lines


def offer_lines(cast: Cast, players: Mapping[int, Player]) -> list[str]:
    asked = [f"{bold(players[each.player].name)} asks for {plain(str(each.aspect))}" for each in cast.requests]
    return [plain(f"{offer}: {offer.pitch}" if offer.pitch else str(offer)) for offer in cast.offers] + asked


def offer_buttons(cast: Cast, step: int) -> list[Button]:
    return [Button(str(offer), TakeOffer(step, index, offer.wage)) for index, offer in enumerate(cast.offers)]


def request_buttons(request: Part, step: int, name: str = "") -> list[Button]:
    answer = partial(AnswerRequest, step, request.player, request.aspect.wage if request.aspect else 0)
    return [
        Button(f"Accept {name}", answer(accept=True), "success"),
        Button(f"Decline {name}", answer(accept=False), "danger"),
    ]


def _open_roles(session: Session, players: Mapping[int, Player]) -> list[Button]:
    cast, step = session.cast, -session.number
    assert cast
    traveller = []
    if Role.TRAVELLER in cast.vacant:
        traveller.append(Button("Be The Traveller", PickRole(step, Role.TRAVELLER), "primary"))
    if cast.invited:
        traveller.append(Button("Decline The Traveller", DeclineTraveller(session.number)))
    answers = [each for one in cast.requests[:4] for each in request_buttons(one, step, players[one.player].name)]
    return traveller + offer_buttons(cast, step) + answers + briefs.button(cast)


def open_to(player: Player | None, session: Session, players: Mapping[int, Player]) -> list[Button]:
    """The card's buttons that are meant for one player: the World answers and briefs, and Companions take roles."""
    assert session.cast
    role = session.cast.role_of(player.id) if player else None
    for_the_world = (AnswerRequest, ShowBrief)
    buttons = _open_roles(session, players)
    if role is Role.WORLD:
        return [each for each in buttons if isinstance(each.press, for_the_world)]
    if role is not Role.COMPANION:
        buttons = [each for each in buttons if not isinstance(each.press, PickRole | TakeOffer)]
    if session.cast.holder(Role.WORLD) is None:
        return buttons
    return [each for each in buttons if not isinstance(each.press, for_the_world)]


def roles(result: Roles, lines: tuple[str, ...]) -> Reply:
    session, cast = result.session, result.session.cast
    assert cast
    has_companions = cast.has_traveller or result.rotates
    needed = {
        Kind.TRAVELLER: "persona of The Traveller",
        Kind.COMPANION: "Companion" if has_companions else "character",
    }
    unready = [f"{bold(player.name)} needs a {needed[kind]}." for player, kind in result.unready]
    offers = [Section("Aspects on offer", offer_lines(cast, result.players)), Section("No character yet", unready)]
    last_time = result.previously
    told = previously.sections(last_time, previously.heading(last_time), quoting=False) if last_time else []
    who = fit(
        cast_lines(cast, result.players, result.persona, "Companions" if has_companions else "Players"), DESCRIPTION
    )
    made = embed(Colour.CAMPAIGN, f"Game session {session.number}", who, [*told, *offers])
    buttons: list[Button | Select] = [*_open_roles(session, result.players)]
    if unready:
        buttons.append(Button("Take a character", TakePregen(), "primary"))
    buttons.append(Button("My sheet", OpenSheet()))
    if result.started and result.rotates:
        buttons.append(Button("Advertise Aspects", OpenAspectForm(-session.number, asking=False)))
    if result.started and cast.has_traveller:
        buttons.append(TIME_MACHINE)
    if last_time:
        buttons += [previously.whole_story(last_time), *previously.tying_up(last_time)]
    if Role.TRAVELLER in cast.vacant and len(buttons) <= 15:  # a menu needs a row of its own
        buttons.append(_invitation_menu(session.number, cast, result.players))
    asked = list(filter(None, [cast.holder(Role.WORLD) if cast.requests else None, cast.invited]))
    shown = lines[1:] if result.started else lines  # the card itself says that it has started
    text = f"{news(shown, 1900)} {mentions(asked)}".strip()
    return Reply(with_help(Message(text, made, buttons, asked)), private=False)


def _invitation_menu(session: int, cast: Cast, players: Mapping[int, Player]) -> Select:
    companions = by_name(players[each.player] for each in cast.parts if each.role is Role.COMPANION)
    choices = [*companions[: MENU - 1], Choice("Anyone", "0")]
    return Select("World: ask someone to be The Traveller…", InviteTraveller(session), choices)
