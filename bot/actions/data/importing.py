"""A campaign from an untrusted file: `read` checks all of it, its rows are stored unseen, and `finish` opens it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from bot.actions.campaign import campaigns
from bot.actions.characters import creation
from bot.actions.data import archive
from bot.actions.data.archive import Archive
from bot.engine.state import Campaign, Character, Invention, LedgerRow, Player, Scene, Secrecy, Session, Species
from bot.engine.table import Table
from bot.engine.tags import TAG, characters_in, tag
from bot.store import campaigns as stored
from bot.store import transfer
from bot.store.entities import Entity, new_id
from bot.store.journal import Entry, Line
from rules.core import Refusal
from rules.exported import Condition
from rules.game import Game, Plan
from rules.games import GAMES
from rules.play import Place
from rules.settings import Settings
from rules.sheet import Item, Kind, Sheet
from rules.text.buildtext import choice_text
from rules.text.names import LONGEST_NAME, fold, tidy

_MOST_POINTS = Settings(traveller_points=1000, companion_points=1000)


class Checked(NamedTuple):
    campaign: Campaign
    pieces: list[transfer.Piece]


class Imported(NamedTuple):
    campaign: Campaign
    waiting: int  # seats that their players have yet to take back


def allow(table: Table, name: str) -> None:
    campaigns.check_room(table, name and tidy(name, "campaign's name"))


def finish(table: Table, number: int, campaign: Campaign, name: str) -> Imported:
    name = tidy(name, "campaign's name") if name else _free_name(table, campaign.name)
    campaigns.check_room(table, name)
    stored.move(table.db, number, table.server)
    campaigns.found(table, number, campaign.but(name=name))
    table.announce(f"{table.me} imports the campaign {name} from a file.")
    return Imported(table.campaign, sum(player.gone for player in table.entities.all(Player)))


def _free_name(table: Table, name: str) -> str:
    taken = {fold(other.name) for other in campaigns.of_server(table).values()}
    numbered = (f"{name[: LONGEST_NAME - 3].strip()} {number}" for number in count(2))
    return name if fold(name) not in taken else next(each for each in numbered if fold(each) not in taken)


def read(content: bytes) -> Checked:
    file = archive.unpack(content)
    game, fresh = GAMES[file.ruleset], defaultdict(new_id, {each.id: new_id() for each in file.characters})
    with _at("players"):
        _each_once([each.id for each in file.players], "id")
    with _at("characters"):
        _each_once([each.id for each in file.characters], "id")
    seats, kinds = {each.id for each in file.players}, {each.id: each.kind for each in file.characters}
    entities: list[Entity] = [
        Session(number=file.session),
        _scene(file),
        *_species(file, game),
        *_inventions(file, game),
    ]
    for player in file.players:
        with _at(f"the player {player.name}"):
            entities += _player(player, kinds, fresh)
    for index, character in enumerate(file.characters):
        condition = archive.condition_of(file, index)
        with _at(f"the character {character.name}"):
            entities.append(_character(character, condition, file, seats).but(id=fresh[character.id]))
    entries = [_entry(number, each, file, fresh) for number, each in enumerate(file.journal, 1)]
    about = {(each, entry.number) for entry in entries for line in entry.lines for each in characters_in(line.text)}
    tags = (each for entry in entries for line in entry.lines for each in TAG.findall(line.text))
    users = {int(file.exported_by), *(int(user) for kind, user, _ in tags if kind == "p")}
    pieces = transfer.pieces((each.but(revision=new_id()) for each in entities), entries, about, users)
    return Checked(Campaign(name=file.name, ruleset=file.ruleset, settings=file.settings), pieces)


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        raise archive.fault(where, str(why)) from None


def _each_once(things: Iterable[str], what: str) -> None:
    seen = set()
    for thing in things:
        if thing in seen:
            raise Refusal(f"the {what} {thing} is there twice")
        seen.add(thing)


def _scene(file: Archive) -> Scene:
    scene = file.scene
    if not GAMES[file.ruleset].has_needs and (scene.supplies is not None or scene.threats):
        raise archive.fault("scene", "supplies and threats belong to Target 20")
    supplies = None if scene.supplies is None else tuple(scene.supplies)
    return Scene(place=Place(scene.place, supplies, tuple(scene.threats)), clock=scene.clock)


def _species(file: Archive, game: Game[Any]) -> Iterator[Species]:
    with _at("species"):
        _each_once([fold(each.name) for each in file.species], "species")
    for each in file.species:
        with _at(f"the species {each.name}"):
            name, defaults = game.species(each.name, each.defaults)
        yield Species(id=new_id(), name=name, defaults=defaults)


def _inventions(file: Archive, game: Game[Any]) -> Iterator[Invention]:
    for each in file.inventions:
        with _at(f"the item {each.name}"):
            item = Item.read(f"{choice_text(each.name, 'name')}: {each.stats}")
            game.gear.explain(item)
            if fold(item.name) in map(fold, game.gear.catalogue):
                raise Refusal("the book has an item of that name")
        author = int(file.exported_by) if each.private else None
        yield Invention(id=new_id(), name=item.name, stats=item.stats, author=author)


def _player(seat: archive.Player, kinds: dict[str, Kind], fresh: dict[str, int]) -> list[Entity]:
    """As one who has left, so that they are neither counted nor pinged until they join."""
    if (total := sum(row.amount for row in seat.ledger)) != seat.bank:
        raise Refusal(f"the bank is {seat.bank}, but the ledger sums to {total}")
    if missing := [each for each in seat.using if each not in kinds]:
        raise Refusal(f"they use the character {missing[0]}, which is not in the file")
    _each_once([kinds[each] for each in seat.using], "kind of character")
    player = Player(
        id=int(seat.id),
        name=seat.name,
        gone=True,
        bank=seat.bank,
        last_pay=seat.last_pay,
        held=tuple(seat.held.items()),
        using=tuple((kinds[each], fresh[each]) for each in seat.using),
    )
    rows = [LedgerRow(id=new_id(), player=player.id, amount=row.amount, reason=row.reason) for row in seat.ledger]
    return [player, *rows]


def _character(given: archive.Character, condition: Condition, file: Archive, seats: set[str]) -> Character:
    game, holders = GAMES[file.ruleset], [given.owner, *given.shared]
    if strangers := [each for each in holders if each not in seats]:
        raise Refusal(f"its player {strangers[0]} is not among the players")
    _each_once(holders, "player")
    if given.kind is Kind.TRAVELLER and not game.has_traveller:
        raise Refusal(f"{game.name} has no Traveller")
    if given.kind is not Kind.NPC and given.secrecy is not Secrecy.OPEN:
        raise Refusal(f"only an NPC can be {given.secrecy}")
    sheet = _built(given, game, _MOST_POINTS if given.overspent else file.settings)
    return Character(
        name=given.name,
        owner=int(given.owner),
        shared=tuple(map(int, given.shared)),
        secrecy=given.secrecy,
        description=given.description,
        portrait=creation.portrait_address(given.portrait),
        retired=given.retired,
        sheet=_in_condition(sheet, condition),
    )


def _built(given: archive.Character, game: Game[Any], settings: Settings) -> Sheet:
    build, problems = game.builds.read("\n".join(given.build))
    # Judged as the World's edit of itself: what was granted or learnt in play stays.
    plan = Plan(given.kind, build, settings, old=Sheet(kind=given.kind, build=build), granted=True)
    if not problems:
        verdict = game.builds.judge(plan)
        problems = verdict.problems + verdict.missing
    if problems:
        raise Refusal(" ".join(problems[:3]))
    sheet: Sheet = game.builds.make(plan._replace(old=None))
    return sheet


def _in_condition(sheet: Sheet, condition: Condition) -> Sheet:
    _each_once([each.name for each in condition.effects], "effect")
    sheet = type(sheet).model_validate(dict(sheet) | condition.model_dump(exclude_unset=True))
    condition.check(sheet)
    return sheet


def _entry(number: int, given: archive.Entry, file: Archive, fresh: dict[str, int]) -> Entry:
    def renumbered(found: re.Match[str]) -> str:
        """A character that was deleted or left out gets an id too, which belongs to nobody."""
        return tag("c", fresh[found["id"]], found["name"]) if found["kind"] == "c" else found[0]

    where, private = f"journal number {number}", set(given.private)
    if sum(map(len, given.lines)) > archive.LONGEST_ENTRY:
        raise archive.fault(where, f"an entry can be at most {archive.LONGEST_ENTRY:,} characters long")
    if max(private, default=0) >= len(given.lines):
        raise archive.fault(where, "it marks a line as private that it does not have")
    lines = [
        Line(TAG.sub(renumbered, text), [int(file.exported_by)] if index in private else None)
        for index, text in enumerate(given.lines)
    ]
    return Entry(given.at, int(given.by or 0), given.session, lines, number, given.note)
