"""Who may do what: by role, and for which characters. Asking changes nothing.

Whatever has no permission here is open to every player.
"""

from enum import Enum, Flag, auto

from bot.engine.state import Character, LorePage
from bot.engine.table import Table
from rules.core import Refusal
from rules.rotation.cast import Role


class Who(Flag):
    """The roles that a permission can be given to."""

    ORGANISER = auto()  # the creator, anyone they name, and anyone with Manage Server
    WORLD = auto()  # the organiser, while nobody holds the role
    ASPECT = auto()


class Permission(Enum):
    """Something that only some roles may do: the words for its refusal, and those roles."""

    SETTINGS = "change the settings", Who.ORGANISER
    MANAGE_PLAYERS = "mark others away, remove them or name organisers", Who.ORGANISER
    CORRECT_BANK = "correct a bank", Who.ORGANISER
    CHOOSE_CAMPAIGN = "choose a channel's campaign", Who.ORGANISER
    EXPORT = "export the campaign", Who.ORGANISER
    DELETE_CAMPAIGN = "delete the campaign", Who.ORGANISER
    SEAT = "seat roles", Who.ORGANISER
    MOVE_ROTATION = "move the rotation's card", Who.ORGANISER
    HURRY_ROTATION = "shorten a deadline", Who.ORGANISER
    CANCEL_ROTATION = "cancel a rotation", Who.ORGANISER
    KEEP_ABANDONED = "retire or delete the characters of those who have left", Who.ORGANISER
    TAKE_OVER_PAGE = "take over the page of someone who has left", Who.WORLD | Who.ORGANISER
    START_SESSION = "start a game session", Who.WORLD | Who.ORGANISER
    END_SESSION = "end a game session", Who.WORLD | Who.ORGANISER
    FILL_ROLE = "fill an open role", Who.WORLD
    ASPECTS = "advertise Aspects or answer a request for one", Who.WORLD
    SCENE = "set the scene or pass time", Who.WORLD
    COMBAT = "run the combat", Who.WORLD
    SETTLE = "make a choice that another player owes", Who.WORLD
    CALL = "call for a roll", Who.WORLD
    WOUND = "give or remove wounds and hitpoints", Who.WORLD
    CARE = "decide that intensive care is at hand", Who.WORLD
    OVERRIDE = "set a Difficulty, or end an effect", Who.WORLD
    ITEMS = "hand out or take away items", Who.WORLD
    INVENT = "invent items and species", Who.WORLD
    AWARD = "award points or reopen a character", Who.WORLD
    LEND_NPC = "lend an NPC that is in play", Who.WORLD
    PUT_AWAY = "put away an NPC that is in play", Who.WORLD
    UNDO_FOR_OTHERS = "undo what others did, or approve taking back their dice", Who.WORLD
    NARRATE = "narrate", Who.WORLD
    VOICE = "voice someone who has no sheet", Who.WORLD | Who.ASPECT
    BRING_IN = "bring an NPC into play", Who.WORLD | Who.ASPECT

    def __init__(self, phrase: str, who: Who) -> None:
        self.phrase, self.who = phrase, who


def may(table: Table, permission: Permission) -> bool:
    """Whether the actor has a permission."""
    who = permission.who
    return (
        (Who.WORLD in who and (is_the_world(table) if table.seated_world else _is_organiser(table)))
        or (Who.ORGANISER in who and _is_organiser(table))
        or (Who.ASPECT in who and table.role_of(table.user) is Role.ASPECT)
    )


def require(table: Table, permission: Permission) -> None:
    """Refuse an actor who lacks the permission, and say whom to ask."""
    if may(table, permission):
        return
    who, seated = "the organiser", table.seated_world
    if Who.WORLD in permission.who and seated:
        who = f"the World ({table.tag(seated)})" + (" or the organiser" if Who.ORGANISER in permission.who else "")
    elif Who.ORGANISER not in permission.who:
        who = "the organiser, while nobody is the World,"
    raise Refusal(f"Only {who} can {permission.phrase}. Ask them.")


def require_for(table: Table, character: Character, permission: Permission) -> None:
    """Let anyone act on a character that they play, and on any other only with the permission."""
    if not controls(table, character):
        require(table, permission)


def is_the_world(table: Table) -> bool:
    """Whether the actor holds the role itself, and is not an organiser standing in."""
    return table.user == table.seated_world


def acts_as_world(table: Table, user: int) -> bool:
    """Whether a user is the World or, while nobody is, an organiser."""
    return user in table.worlds


def _is_organiser(table: Table) -> bool:
    return table.seat.manager or table.actor.organiser


def holds(user: int | None, subject: Character | LorePage) -> bool:
    """Whether a character or a page is the user's own, is lent to them, or is tied to their Aspect."""
    return user in subject.holders


def controllers(table: Table, character: Character) -> set[int]:
    """Who may act for a character: its holders and, for an NPC that is in play, the World."""
    world = table.seated_world if character.is_npc and not character.unseen else None
    return {*character.holders, *filter(None, [world])}


def players_of(table: Table, character: Character) -> set[int]:
    """Whom to ask for a character. An NPC that has been handed to an Aspect is theirs to speak for."""
    handed_to = set(character.borrowers) if character.is_npc else set()
    return handed_to or controllers(table, character)


def may_let_die(table: Table, character: Character) -> bool:
    """Whether a death is the actor's to choose: it is its player's choice, or the World's if they are away."""
    return controls(table, character) or (
        may(table, Permission.WOUND) and not any(holds(player.id, character) for player in table.present)
    )


def controls(table: Table, character: Character) -> bool:
    """Whether the actor may act for a character."""
    return holds(table.user, character) or table.user in controllers(table, character)
