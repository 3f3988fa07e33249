"""A game session's roles, its pay, and the Spotlight banks."""

from collections.abc import Mapping
from functools import partial

from bot.actions.characters.creation import TakePregen
from bot.actions.characters.sheets import OpenSheet
from bot.actions.rotation.aspects import AnswerRequest, OpenAspectForm
from bot.actions.rotation.briefs import ShowBrief
from bot.actions.rotation.invitations import DeclineTraveller, InviteTraveller
from bot.actions.rotation.progress import StartRotation
from bot.actions.rotation.roles import PickRole, TakeOffer
from bot.actions.rotation.sessions import EndSession, Roles, SessionEnded, StillDying
from bot.actions.rotation.spotlight import Banks, ShowBanks
from bot.actions.story.journals import DownloadJournal
from bot.engine.state import Beat, Character, Player, Session
from bot.present.help.button import with_help
from bot.present.messages import DESCRIPTION, MENU, Button, Choice, Colour, Message, Reply, Select, embed, news, pager
from bot.present.resolution import remedy_buttons
from bot.present.rotation import briefs
from bot.present.story import previously
from bot.present.story.chronicle import TIME_MACHINE
from bot.present.text import bold, fit, mentions, plain
from rules.game import Section
from rules.rotation.cast import Cast, Part, Role
from rules.sheet import Kind
from rules.text.wording import listed


def open_auction(after: int) -> Button:
    return Button("Open the auction", StartRotation(after), "primary")


def cast_lines(
    cast: Cast, players: Mapping[int, Player], persona: Character | None, others: str = "Companions"
) -> list[str]:
    lines = [
        f"{role.phrase}: {bold(players[user].name) if (user := cast.holder(role)) else 'open'}" for role in cast.leads
    ]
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


def open_roles(session: Session, players: Mapping[int, Player]) -> list[Button]:
    cast, step = session.cast, -session.number
    assert cast
    traveller = (
        [Button("Be The Traveller", PickRole(step, Role.TRAVELLER), "primary")] if Role.TRAVELLER in cast.vacant else []
    )
    if cast.invited:
        traveller.append(Button("Decline The Traveller", DeclineTraveller(session.number)))
    answers = [each for one in cast.requests[:4] for each in request_buttons(one, step, players[one.player].name)]
    return traveller + offer_buttons(cast, step) + answers + briefs.button(cast)


def open_to(player: Player | None, session: Session, players: Mapping[int, Player]) -> list[Button]:
    """Those of `open_roles` that are meant for one player: the World answers and briefs, and the others take roles."""
    assert session.cast
    role = session.cast.role_of(player.id) if player else None
    for_the_world = (AnswerRequest, ShowBrief)
    buttons = open_roles(session, players)
    if role is Role.WORLD:
        return [each for each in buttons if isinstance(each.press, for_the_world)]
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
    told = previously.sections(result.previously, previously.heading(result.previously)) if result.previously else []
    who = fit(
        cast_lines(cast, result.players, result.persona, "Companions" if has_companions else "Players"), DESCRIPTION
    )
    made = embed(Colour.CAMPAIGN, f"Game session {session.number}", who, [*told, *offers])
    buttons: list[Button | Select] = [*open_roles(session, result.players)]
    if unready:
        buttons.append(Button("Take a character", TakePregen(), "primary"))
    buttons.append(Button("My sheet", OpenSheet()))
    if result.started and result.rotates:
        buttons.append(Button("Advertise Aspects", OpenAspectForm(-session.number, asking=False)))
    if result.started and cast.has_traveller:
        buttons.append(TIME_MACHINE)
    if result.previously:
        buttons += [previously.whole_story(result.previously), *previously.tying_up(result.previously)]
    if Role.TRAVELLER in cast.vacant and len(buttons) <= 15:  # a menu needs a row of its own
        buttons.append(_invitation_menu(session.number, cast, result.players))
    asked = list(filter(None, [cast.holder(Role.WORLD) if cast.requests else None, cast.invited]))
    shown = lines[1:] if result.started else lines  # the card itself says that it has started
    text = f"{news(shown, 1900)} {mentions(asked)}".strip()
    return Reply(with_help(Message(text, made, buttons, asked)), private=False)


def _invitation_menu(session: int, cast: Cast, players: Mapping[int, Player]) -> Select:
    choices = [
        Choice(players[each.player].name, str(each.player)) for each in cast.parts if each.role is Role.COMPANION
    ]
    return Select(
        "World: ask someone to be The Traveller…",
        InviteTraveller(session),
        [*choices[: MENU - 1], Choice("Anyone", "0")],
    )


def ended(result: SessionEnded) -> Reply:
    pay = [
        f"{bold(player.name)} +{amount} as {part.role.phrase} · bank {player.bank}"
        for player, part, amount in result.paid or ()
    ]
    recap = previously.sections(result.recap, plain(result.recap.text_of(Beat.TITLE)) or "What happened")
    made = embed(Colour.SPOTLIGHT, f"Game session {result.number} is over", fit(pay, DESCRIPTION), recap)
    download = Button("Download the journal", DownloadJournal(result.number))
    buttons: list[Button | Select] = [*previously.buttons(result.recap), download, *previously.tying_up(result.recap)]
    if result.paid is not None:
        buttons.insert(0, open_auction(result.number))
    return Reply(with_help(Message(embed=made, controls=buttons)), private=False)


def still_dying(result: StillDying) -> Reply:
    names = listed(bold(character.name) for character, _ in result.characters[:10])
    text = f"The game session cannot end while {names} {'is' if len(result.characters) == 1 else 'are'} dying."
    offered = [(character, remedy) for character, remedies in result.characters[:4] for remedy in remedies]
    again = Button("End the game session", EndSession(result.number), new_row=True)
    return Reply(Message(text, controls=[*remedy_buttons(offered), again]), private=False)


def banks(result: Banks) -> Reply:
    lines = [f"{bold(each.name)} {each.bank}{' · away' if each.away else ''}" for each in result.players]
    history, pages = [], []
    if shown := result.shown:
        rows = [f"`{result.brought_forward:+}` brought forward"] if result.brought_forward is not None else []
        rows += [f"`{row.amount:+}` {plain(row.reason)}" for row in result.rows]
        total = (result.brought_forward or 0) + sum(row.amount for row in result.rows)
        history = [f"History of {bold(shown.name)}", *rows, f"= **{total}**{'' if result.page else ' in the bank'}"]
        pages = pager(
            partial(ShowBanks, user=shown.id), result.page, result.brought_forward is not None, "Later", "Earlier"
        )
        pages.append(Button("All banks", ShowBanks()))
    menu = [Select("Whose history?", ShowBanks(), [Choice(each.name, str(each.id)) for each in result.players])]
    made = embed(Colour.SPOTLIGHT, "Spotlight Points", "\n".join(history or lines))
    return Reply(Message(embed=made, controls=[*(menu if result.players else []), *pages]), replaces=True)
