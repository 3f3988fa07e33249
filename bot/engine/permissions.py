"""Who may take each action. Acting for a character is decided in `finding.py`; the rest is open to every player."""

from enum import Enum, Flag, auto


class Who(Flag):
    ORGANISER = auto()  # the creator, anyone they name, and anyone with Manage Server
    WORLD = auto()  # the organiser while nobody holds the role


class Permission(Enum):
    SETTINGS = "change the settings", Who.ORGANISER
    MANAGE_PLAYERS = "mark others away, remove them or name organisers", Who.ORGANISER
    CORRECT_BANK = "correct a bank", Who.ORGANISER
    CHOOSE_CAMPAIGN = "choose a channel's campaign", Who.ORGANISER
    EXPORT = "export the campaign", Who.ORGANISER
    DELETE_CAMPAIGN = "delete the campaign", Who.ORGANISER
    SEAT = "seat roles", Who.ORGANISER
    HURRY_ROTATION = "shorten a deadline", Who.ORGANISER
    CANCEL_ROTATION = "cancel a rotation", Who.ORGANISER

    START_SESSION = "start a game session", Who.WORLD | Who.ORGANISER
    END_SESSION = "end a game session", Who.WORLD | Who.ORGANISER

    ASPECTS = "advertise Aspects or answer a request for one", Who.WORLD
    SCENE = "set the scene or pass time", Who.WORLD
    COMBAT = "run the combat", Who.WORLD
    CALL = "call for a roll", Who.WORLD
    WOUND = "give or remove wounds and hitpoints", Who.WORLD
    OVERRIDE = "set a Difficulty, or end an effect", Who.WORLD
    ITEMS = "hand out or take away items", Who.WORLD
    INVENT = "invent items and species", Who.WORLD
    AWARD = "award points or reopen a character", Who.WORLD
    BRING_IN = "bring an NPC into play", Who.WORLD

    def __init__(self, phrase: str, who: Who) -> None:
        self.phrase, self.who = phrase, who
