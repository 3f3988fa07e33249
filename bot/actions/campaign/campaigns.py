"""Creating, choosing, inspecting and deleting campaigns."""

from typing import NamedTuple

from pydantic import ValidationError

from bot.engine import views, whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, may, require
from bot.engine.results import Confirm
from bot.engine.state import Campaign, Character, Player, Session, SharedScene
from bot.engine.table import Table
from bot.store import campaigns
from bot.store.entities import Entities
from rules.core import Refusal
from rules.game import Pregen
from rules.games import DEFAULT_RULESET, GAMES, Ruleset
from rules.settings import Settings
from rules.text.cleaning import tidy
from rules.text.names import Names, fold

MOST_CAMPAIGNS = 25


class Created(NamedTuple):
    """A new campaign, and the ready-made characters that one can join it with."""

    campaign: Campaign
    pregens: list[Pregen]


class Imported(NamedTuple):
    """A campaign that has been made from a file."""

    campaign: Campaign
    waiting: int  # seats that their players have yet to take back


class Status(NamedTuple):
    """Where a campaign stands, for /campaign status and /help."""

    campaign: Campaign
    players: list[Player]
    session: Session
    rotation: views.RotationView | None
    scene: SharedScene
    up: Character | None
    me: Player | None
    may_start: bool


class SettingsView(NamedTuple):
    campaign: Campaign
    switches: list[str]  # the settings that the viewer can turn on or off now, with one press


class Deleted(NamedTuple):
    """A campaign that is out of everyone's reach, and whose rows are yet to be discarded."""

    campaign: int


class Campaigns(NamedTuple):
    """A server's campaigns by their ids, and the one that this channel plays."""

    campaigns: dict[int, Campaign]
    here: int | None


def of_server(table: Table) -> dict[int, Campaign]:
    """This server's campaigns, by their ids."""
    found = {each: Entities(table.db, each).get(Campaign) for each in campaigns.of_server(table.db, table.server)}
    return {number: campaign for number, campaign in found.items() if campaign}


def check_room(table: Table, name: str = "") -> None:
    """Refuse a new campaign that this server or this channel cannot take."""
    others = of_server(table)
    if len(others) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server can hold at most {MOST_CAMPAIGNS} campaigns. Delete one first.")
    if any(fold(other.name) == fold(name) for other in others.values()):
        raise Refusal(f"This server has a campaign called {name} already. Join it, or choose another name.")
    playing = _playing_here(table)
    if playing and not may(table.in_campaign(playing), Permission.CHOOSE_CAMPAIGN):
        raise Refusal(f"This channel plays {others[playing].name}. Start yours in another channel or a thread.")


def _playing_here(table: Table) -> int | None:
    """The campaign that this channel was given to or, failing that, one that is being played in it just now."""
    channel = table.seat.channel
    if chosen := campaigns.of_channel(table.db, channel):
        return chosen
    for number in campaigns.of_server(table.db, table.server):
        there = table.in_campaign(number)
        started_here = there.session.cast and whereabouts.start(there) == channel
        if started_here or there.combat or (there.rotation and there.rotation.channel == channel):
            return number
    return None


def _in_progress(table: Table) -> str:
    """What another campaign would interrupt by taking this channel, as a sentence. Empty if nothing."""
    playing = _playing_here(table)
    there = table.in_campaign(playing) if playing else None
    if there and there.rotation:
        return f"This channel is in the middle of a rotation of {there.campaign.name}."
    if there and there.session.cast:
        return f"This channel is in the middle of game session {there.session.number} of {there.campaign.name}."
    return ""


def _ask_to_take_over(in_progress: str, name: str, press: Press) -> Confirm:
    question = f"{in_progress} Commands typed here would go to {name} instead. Another channel or a thread avoids that."
    return Confirm(question, "Take over this channel", press)


def found(table: Table, number: int, campaign: Campaign, take_over: bool = False) -> None:
    """Save a new campaign with the actor as its organiser, and point the table at it.

    It takes this channel too, unless another campaign is in the middle of something here.
    """
    in_progress = "" if take_over else _in_progress(table)
    table.entities = Entities(table.db, number)
    table.final("A new campaign is removed with /campaign delete.")
    if in_progress:
        table.announce(f"{in_progress} Choose a channel for {campaign.name} with /campaign use.")
    else:
        campaigns.bind(table.db, table.seat.channel, number)
    table.save(campaign)
    table.save(table.actor.but(name=table.seat.name, organiser=True, gone=False))


def create(table: Table, name: str, ruleset: Ruleset = DEFAULT_RULESET, sure: bool = False) -> Created | Confirm:
    name = tidy(name, "campaign's name")
    check_room(table, name)
    if not sure and (in_progress := _in_progress(table)):
        return _ask_to_take_over(in_progress, name, CreateAnyway(ruleset, name))
    campaign = Campaign(name=name, ruleset=ruleset, settings=Settings(rotation=GAMES[ruleset].rotates))
    found(table, campaigns.create(table.db, table.server), campaign, take_over=True)
    table.announce(f"{table.me} creates the campaign {name}.")
    return Created(table.campaign, list(table.game.builds.pregens().values()))


def status(table: Table) -> Status:
    combat, live = table.combat, table.rotation
    return Status(
        table.campaign,
        table.players,
        table.session,
        views.rotation_view(table, live) if live else None,
        table.scene,
        up=table.entities.get(Character, combat.turn) if combat else None,
        me=next((each for each in table.players if each.id == table.user), None),
        may_start=may(table, Permission.START_SESSION),
    )


def settings(table: Table, changes: dict[str, int | bool]) -> SettingsView | None:
    """Change some settings or, given none, show them."""
    promised = table.cast.wages + sum(offer.wage for offer in table.cast.offers) if table.cast else 0
    needs_rotation = bool(table.rotation or promised)
    if not changes:
        switches = ["reminders"] if needs_rotation else ["rotation", "reminders"]
        return SettingsView(table.campaign, switches if may(table, Permission.SETTINGS) else [])
    require(table, Permission.SETTINGS)
    try:
        new = Settings.model_validate(table.settings.but(**changes))
    except ValidationError as error:
        raise Refusal(f"{error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}.") from None
    if promised > new.world_pay:
        raise Refusal(f"The World has promised {promised} in wages, so their pay cannot fall below that yet.")
    if not new.rotation and needs_rotation:
        raise Refusal("A rotation is running, or wages are promised. Turn it off after the game session, or cancel it.")
    for name, value in changes.items():
        table.announce(f"{table.actor} sets {name} to {value}; it was {getattr(table.settings, name)}.")
    table.save(table.campaign.but(settings=new))
    table.final("A setting is put back with /campaign settings.")  # an undo could leave promised wages unpaid
    return None


def list_all(table: Table) -> Campaigns:
    return Campaigns(of_server(table), table.entities.campaign if table.has_campaign else None)


def use(table: Table, name: str) -> Confirm | None:
    """Make this channel play a campaign, asking first if that would interrupt another."""
    numbers = {campaign.name: number for number, campaign in of_server(table).items()}
    return _use(table, Names("campaign", numbers).find(name), sure=False)


def _use(table: Table, chosen: int, sure: bool) -> Confirm | None:
    known = of_server(table)
    if chosen not in known:
        raise Refusal("That campaign is not here any more.")
    playing = _playing_here(table)
    if sure and not playing:
        raise Refusal("That question was about another channel. Choose this one's campaign with /campaign use.")
    if playing and playing != chosen:  # taking a channel from one campaign is for its organiser
        require(table.in_campaign(playing), Permission.CHOOSE_CAMPAIGN)
        if not sure and (in_progress := _in_progress(table)):
            return _ask_to_take_over(in_progress, known[chosen].name, UseAnyway(chosen))
    table.entities = Entities(table.db, chosen)
    campaigns.bind(table.db, table.seat.channel, chosen)
    table.announce(f"This channel now plays {table.campaign.name}.")
    return None


def delete(table: Table, sure: bool = False) -> Confirm | Deleted:
    """Put the campaign out of reach, after asking. Its rows are discarded afterwards, in `cogs/campaign.py`."""
    require(table, Permission.DELETE_CAMPAIGN)
    name, actor = table.campaign.name, table.actor
    if not sure:  # the same words whether or not anyone has a secret, so that they give none away
        question = (
            f"Delete {name}, with all its characters, banks and journal? /campaign export keeps only what you may see."
            " Any NPCs, items, lore and notes that others keep secret are not in it, and would be lost for good:"
            " ask whoever has been the World first."
        )
        return Confirm(question, "Delete it for good", DeleteCampaign(sure=True))
    deleted = Deleted(table.entities.campaign)
    campaigns.withdraw(table.db, deleted.campaign)
    del table.entities  # there is no journal left to write to
    table.announce(f"{actor} has deleted the campaign {name}.")
    return deleted


class OpenCampaignForm(Press, name="campaign form"):
    def act(self, table: Table) -> object:
        return self


class CreateCampaign(Press, name="create campaign"):
    name: str = ""
    ruleset: Ruleset = DEFAULT_RULESET

    def act(self, table: Table) -> object:
        return create(table, self.name, self.ruleset)


class CreateAnyway(Press, name="create anyway"):
    ruleset: Ruleset
    name: str

    def act(self, table: Table) -> object:
        return create(table, self.name, self.ruleset, sure=True)


class UseAnyway(Press, name="use anyway"):
    campaign: int

    def act(self, table: Table) -> object:
        return _use(table, self.campaign, sure=True)


class DeleteCampaign(Press, name="delete campaign"):
    sure: bool = False

    def act(self, table: Table) -> object:
        return delete(table, self.sure)
