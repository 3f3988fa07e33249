"""Advertising Aspects and bargaining over them, in a rotation or in a running game session (ruling R8)."""

import re
from typing import NamedTuple

from bot.actions.rotation import briefs, progress
from bot.actions.rotation.briefs import LONGEST_BRIEF, LONGEST_PITCH, BriefPanel
from bot.actions.rotation.roles import cast_for, require_pick, save_cast
from bot.actions.rotation.sessions import Roles
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.results import Spent
from bot.engine.state import Brief, UnclearAdvert
from bot.engine.table import Table
from rules.core import Refusal
from rules.rotation import cast as casting
from rules.rotation.adverts import LONGEST_ADVERT, read_advert, written
from rules.rotation.cast import Aspect, Cast, Role
from rules.rotation.stages import Took
from rules.text.cleaning import tidy, tidy_lines
from rules.text.wording import listed


class AspectForm(NamedTuple):
    step: int
    asking: bool
    least_wage: int
    text: str  # the advert to start from
    pitch: str
    room: int  # for more Aspects
    prepared: tuple[str, ...]  # the Aspects that the World has written briefs for


class AdvertReadings(NamedTuple):
    """The ways to read an unclear advert, for the World to choose from."""

    step: int
    advert: UnclearAdvert
    problem: str  # if there is no reading that can be offered


def form(table: Table, step: int, asking: bool, rewording: bool = False) -> AspectForm:
    progress.require_rotation(table)
    cast = cast_for(table, step)
    if asking:
        require_pick(table, cast)
    else:
        require(table, Permission.ASPECTS)
    unclear = table.entities.get(UnclearAdvert) if rewording else None
    text = unclear.text if unclear else "\n".join(map(written, cast.offers))
    written_for = [] if asking else table.entities.owned_by(Brief, table.user)
    prepared = tuple(each.name for each in reversed(written_for) if each.pitch or each.text)
    pitch, room = unclear.pitch if unclear else "", casting.room_for_aspects(cast, len(table.present))
    return AspectForm(step, asking, table.settings.least_wage, text, pitch, room, prepared)


def advertise(table: Table, step: int, text: str = "", pitch: str = "") -> Roles | AdvertReadings | None:
    """Put Aspects on offer. Text that is unclear or cannot be offered is kept, to choose a reading or to reword."""
    cast, problem = _cast_to_advertise_to(table, step), ""
    try:
        readings, clear = read_advert(text, table.settings.least_wage)
        readings = casting.possible_adverts(cast, readings, len(table.present), table.settings)
    except Refusal as why:
        readings, clear, problem = [], False, str(why)
    if clear:
        return _offer(table, cast, readings[0], pitch)
    shown_for = table.rotation.step if table.rotation else -table.session.number
    kept = UnclearAdvert(text=text[:LONGEST_ADVERT], readings=tuple(map(tuple, readings)), pitch=pitch)
    return AdvertReadings(shown_for, table.save(kept), problem)


def choose_reading(table: Table, step: int, revision: int, index: int) -> Roles | None:
    cast, unclear = _cast_to_advertise_to(table, step), table.entities.get(UnclearAdvert)
    if unclear is None or unclear.revision != revision or not 0 <= index < len(unclear.readings):
        raise Spent("That advert has been answered or replaced. Advertise again with /aspect advertise.")
    return _offer(table, cast, list(unclear.readings[index]), unclear.pitch)


def _cast_to_advertise_to(table: Table, step: int) -> Cast:
    progress.require_rotation(table)
    cast = cast_for(table, step)
    if cast.holder(Role.WORLD) is None:
        raise Refusal("Aspects are advertised by the World, and nobody has taken that role yet.")
    require(table, Permission.ASPECTS)
    return cast


def _offer(table: Table, cast: Cast, offers: list[Aspect], pitch: str = "") -> Roles | None:
    pitches = _pitches(pitch, len(offers))
    offers = [briefs.briefed(table, offer, words) for offer, words in zip(offers, pitches, strict=True)]
    cast = casting.advertise(cast, offers, len(table.present), table.settings)
    if unclear := table.entities.get(UnclearAdvert):
        table.entities.delete(unclear)
    table.announce(f"{table.me} advertises {listed(map(str, offers)) or 'no Aspects'}.")
    shown = save_cast(table, cast)
    if offers and table.cast and offers[0] in (*table.cast.offers, *table.cast.aspects):
        table.asides.append(briefs.panel(table, offers[0].brief))
    return shown


def _pitches(text: str, count: int) -> list[str]:
    """One for each Aspect. Those of several are set apart by semicolons or line breaks."""
    given = re.split(r"[;\n]", text.strip().rstrip(";")) if count > 1 else [text]
    if len(given) > count and text.strip():
        raise Refusal("There are more pitches than Aspects. Give each at most one, with semicolons between.")
    return [_pitch(each) for each in (given + [""] * count)[:count]]


def _pitch(text: str) -> str:
    return tidy(text, "pitch", LONGEST_PITCH, optional=True)


def write_brief(table: Table, brief: int, pitch: str, text: str) -> Roles | BriefPanel | None:
    """Save an Aspect's pitch and brief. A new pitch for one that is on offer is told to the table."""
    words = tidy_lines(text, "brief", LONGEST_BRIEF, optional=True)
    saved, cast = table.save(briefs.find(table, brief).but(pitch=_pitch(pitch), text=words)), table.cast
    assert cast
    offers = tuple(each.but(pitch=saved.pitch) if each.brief == saved.id else each for each in cast.offers)
    if offers == cast.offers:
        table.whisper(f"You write the brief for the Aspect {saved.name}.")
        return briefs.panel(table, saved.id)._replace(replaces=True)
    table.announce(f"{table.me} pitches {saved.name}: {saved.pitch or 'no words'}")
    table.asides.append(briefs.panel(table, saved.id))
    return save_cast(table, cast.but(offers=offers))


def ask(table: Table, step: int, name: str, wage: str) -> Roles | None:
    """Ask the World for an Aspect at some wage."""
    progress.require_rotation(table)
    me, cast = table.me, cast_for(table, step)
    require_pick(table, cast)
    if not wage.strip().isdecimal() or len(wage) > 9:
        raise Refusal("A wage is a whole number from 0, in digits.")
    aspect = casting.named_aspect(name, int(wage))
    table.announce(f"{me} asks to be the Aspect {aspect}.")
    return save_cast(table, casting.ask(cast, me.id, aspect, len(table.present), table.settings))


def answer(table: Table, step: int, user: int, wage: int, accept: bool) -> Roles | None:
    """Accept or decline a request for an Aspect. A button carries the wage, so a raised one is refused."""
    progress.require_rotation(table)
    cast = cast_for(table, step)
    require(table, Permission.ASPECTS)
    request = next((each for each in cast.requests if each.player == user or not user), None)
    if request is None or request.aspect is None or (user and request.aspect.wage != wage):
        raise Spent("That request is not waiting any more. /campaign status shows what is.")
    if accept:
        request = request.but(aspect=briefs.briefed(table, request.aspect))
        assert request.aspect
        hired = casting.hire(cast, request.player, request.aspect, len(table.present), table.settings)
        shown = save_cast(table, hired, Took(request))
        if table.cast and request.aspect in table.cast.aspects:
            table.asides.append(briefs.panel(table, request.aspect.brief))
        return shown
    table.announce(f"{table.me} declines the request of {table.tag(request.player)}.")
    return save_cast(table, cast.but(requests=tuple(each for each in cast.requests if each != request)))


class OpenAspectForm(Press, name="aspect form"):
    step: int
    asking: bool
    rewording: bool = False  # an unclear advert

    def act(self, table: Table) -> object:
        return form(table, self.step, self.asking, self.rewording)


class Advertise(Press, name="advertise"):
    step: int
    aspects: str = ""
    pitch: str = ""

    def act(self, table: Table) -> object:
        return advertise(table, self.step, self.aspects, self.pitch)


class SaveBrief(Press, name="save brief"):
    brief: int
    pitch: str = ""
    text: str = ""

    def act(self, table: Table) -> object:
        return write_brief(table, self.brief, self.pitch, self.text)


class ChooseAdvert(Press, name="advert reading"):
    step: int
    revision: int
    index: int

    def act(self, table: Table) -> object:
        return choose_reading(table, self.step, self.revision, self.index)

    @property
    def moment(self) -> int:
        return self.revision


class AskForAspect(Press, name="ask"):
    step: int
    name: str = ""
    wage: str = ""

    def act(self, table: Table) -> object:
        return ask(table, self.step, self.name, self.wage)


class AnswerRequest(Press, name="answer request"):
    step: int
    user: int
    wage: int
    accept: bool

    def act(self, table: Table) -> object:
        return answer(table, self.step, self.user, self.wage, self.accept)
