"""Setting a scene and coming to it (rulings S1 and S2)."""

from collections import defaultdict
from collections.abc import Iterable

from bot.actions.lore import pages, sharing
from bot.actions.lore.sharing import PagePreview
from bot.engine import playing, travels, whereabouts
from bot.engine.asking import Meaning, Unsure, answer_to
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, holds, require
from bot.engine.resolution import Rolled
from bot.engine.results import Spent
from bot.engine.state import Beat, ChannelScene, Character
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, knows_page, numbers_readers
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Place, Step
from rules.text.cleaning import tidy
from rules.text.wording import listed

LONGEST_PLACE = 100
_IS_READY_MADE = 1  # the question that setting a scene may ask


def set_scene(
    table: Table, name: str, supplies: str = "", threats: str = "", year: int | None = None
) -> PagePreview | None:
    """Give this channel or thread its scene. The whole name of a lore page sets it from that page."""
    require(table, Permission.SCENE)
    name = tidy(name, "place", LONGEST_PLACE)
    if page := pages.called(table, name):
        return set_from_page(table, page, supplies, threats, year)
    _begin(table, table.game.place(name, supplies, threats)._replace(year=year))
    return None


def set_from_page(
    table: Table, named: Named, supplies: str = "", threats: str = "", year: int | None = None
) -> PagePreview | None:
    """Set a scene with a page's name and year. An unseen page is previewed, as the card has its text once revealed."""
    require(table, Permission.SCENE)
    page = pages.find(table, named)
    place = table.game.place(page.name, supplies, threats)._replace(year=page.year if year is None else year)
    _begin(table, place, page.id)
    if not page.text or knows_page(page, EVERYONE) or not holds(table.user, page):
        return None
    return sharing.preview(table, page.id)._replace(sets_scene=True)


def set_year(table: Table, year: int) -> None:
    """Set this channel's scene again, in another year."""
    require(table, Permission.SCENE)
    scene = table.scene_in(table.seat.channel)
    if scene is None:
        raise Refusal("There is no scene yet. Give a place as well as the year.")
    _begin(table, scene.place._replace(year=year), scene.page)


def _begin(table: Table, place: Place, page: int = 0) -> None:
    """Start a new scene."""
    place = _as_meant(table, place)
    table.announce(f"The scene: {place}.", Beat.SCENE)
    if place.supplies is None and table.game.plain_place:
        table.announce(table.game.plain_place)
    scene = ChannelScene(id=table.seat.channel, place=place, episode=table.episode, step=new_id(), page=page)
    _open(table, scene.but(journey=travels.log(table, place)))


def _as_meant(table: Table, place: Place) -> Place:
    """If a name is close to a ready-made place's, ask whether it has that one's supplies and threats."""
    likely = table.game.likely_place(place.name) if place.supplies is None else ""
    if not likely:
        return place
    is_like = answer_to(table, _IS_READY_MADE)
    if is_like is None:
        options = [Meaning(f"Make it {likely}", True), Meaning("Keep it harmless", False)]
        raise Unsure(table, _IS_READY_MADE, f"Did you mean {likely}? As it stands, {place.name} harms nobody.", options)
    return table.game.place(likely, "", "")._replace(name=place.name, year=place.year) if is_like else place


def _current(table: Table, step: int) -> ChannelScene:
    scene = table.scene_in(table.seat.channel)
    if scene is None or scene.step != step:
        raise Spent("That scene is over.")
    return scene


def _open(table: Table, scene: ChannelScene) -> None:
    """Save a scene, which is then the campaign's latest, and say whom it helps or harms.

    That is whoever is here. If nobody is yet, it is those who have no other scene, though they have not visited it.
    """
    place = table.save(scene).place
    table.save(table.scene.but(place=place))
    combat = table.combat
    fighting = table.entities.among(Character, combat.ids) if combat else []
    here = whereabouts.party_in(table, scene.id)
    party = here or whereabouts.party_without_a_scene(table)
    if party and place.supplies is not None and not any(table.game.exposure(each.sheet, place) for each in party):
        table.announce("Nobody in the party is exposed.")
    _tell_exposure(table, {each.id: each for each in party + fighting}.values(), place)
    travels.arrive(table, party, scene, visiting=bool(here))


def _tell_exposure(table: Table, characters: Iterable[Character], place: Place) -> None:
    """Say how a place helps or harms each of them. NPCs share a line if its words and its readers are the same."""
    alike = defaultdict[tuple[str, object], list[Character]](list)
    for character in characters:
        if not character.sheet.dead and (exposure := table.game.exposure(character.sheet, place)):
            kind = (character.secrecy, character.holders) if character.is_npc else character.id
            alike[exposure, kind].append(character)
    for (exposure, _), (first, *others) in alike.items():
        who = f"Each of {listed(map(str, [first, *others]))}" if others else first
        table.record(f"{who} {exposure}.", numbers_readers(table, first))


def enter(table: Table, step: int) -> Rolled:
    """The button on a scene's card: a player's character comes here, or the World brings the whole party."""
    scene = _current(table, step)
    party, there = playing.party(table), {each.id for each in whereabouts.party_in(table, scene.id)}
    own = [each for each in party if holds(table.me.id, each)]
    if not own:
        require(table, Permission.SCENE)
    coming = [each for each in own or party if each.id not in there]
    if not coming:
        raise Refusal(f"{own[0] if own else 'The whole party'} is here already.")
    table.announce(f"{listed(map(str, coming))} {'comes' if len(coming) == 1 else 'come'} to {scene.place.name}.")
    _tell_exposure(table, coming, scene.place)
    news = [Step(line.text) for line in table.lines if line.is_public]
    whereabouts.put_here(table, coming)
    return Rolled(news)  # a message of its own, as an edit to the card would not tell them that they are exposed


class EnterScene(Press, name="enter scene"):
    step: int

    def act(self, table: Table) -> object:
        return enter(table, self.step)
