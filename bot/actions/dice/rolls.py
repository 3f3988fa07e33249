"""Rolling dice, in public or in secret. None of it needs a campaign."""

import re
from collections.abc import Mapping
from dataclasses import astuple, replace
from typing import Literal, NamedTuple, cast

from bot.actions.dice import secrets
from bot.actions.dice.secrets import KeptResult, SecretResult, Visibility
from bot.engine.buttons import Press
from bot.engine.state import KeptRoll, Player
from bot.engine.table import Table
from bot.store import personal
from rules.core import Dice, Recorded, Refusal, Unclear
from rules.dice.macros import parse_with
from rules.dice.notation import Expression, NotationError, check_length, parse
from rules.dice.readings import readings
from rules.dice.rolling import Roll, roll
from rules.text.cleaning import one_line

Purpose = Literal[Visibility, "odds", "macro"]  # what dice were typed for: a roll, /odds or /macro save

# Roll20's and Foundry's commands for a secret roll. Each group is named for our visibility.
_SECRET_COMMAND = re.compile(
    r"^ *+/(?:(?P<world>gmroll|gmr|gr|w gm)|(?P<blind>blindroll|broll|br)|(?P<private>selfroll|sr)) ++(?=\S)",
    re.IGNORECASE,
)


class PublicRoll(NamedTuple):
    roll: Roll
    player: str = ""  # set for a press: Discord names whoever typed a command, but not whoever pressed a button
    again: bool = False


class RollAgain(Press, name="again"):
    """Handled in `cogs/dice.py`, as a public roll does not wait for the store."""

    dice: str


class ChooseReading(Press, name="reading"):
    """Runs a command again with one likely reading of its dice. Handled in `cogs/dice.py`."""

    purpose: Purpose
    option: str = ""  # the target of /odds, or the macro's name
    line: int = 0  # if the dice are too long for a button: their line in the message's footer, from 1
    dice: str = ""


class CountDice(Press, name="count dice"):
    """Tells how many dice of a roll such as `8d10 > 7` pass by themselves. They were counted when they were rolled."""

    private: bool
    count: int
    dice: str  # the roll that would have counted them

    def act(self, table: Table) -> object:
        return self


class UnclearRoll(Refusal):
    """Dice that were not understood. Nothing is rolled until the player chooses a reading."""

    def __init__(self, why: str, choice: Press, texts: list[str], fault: NotationError | None = None) -> None:
        """`choice` is a press that runs the command again. Each reading is a copy of it, with other `dice`."""
        super().__init__(why)
        if any("|" in str(option) for option in astuple(choice)):  # it would split the buttons' ids
            texts = []
        self.readings = {text: replace(choice, dice=text) for text in texts}
        self.fault = fault


def saved_macros(table: Table) -> dict[str, str]:
    return personal.macros(table.db, table.user)


def understood(text: str, macros: Mapping[str, str], purpose: Purpose, option: str = "") -> Expression:
    """The rolls that a player typed. What is unclear is refused, with its likely readings."""
    choice = ChooseReading(purpose, option)
    if command := _SECRET_COMMAND.match(text):
        check_length(text)
        if purpose == "public":
            choice = ChooseReading(cast("Visibility", command.lastgroup))
            why = f"Here a secret roll is /roll with visibility: {choice.purpose}. The button rolls it that way."
            raise UnclearRoll(why, choice, [one_line(text[command.end() :])])
        text = text[command.end() :]
    try:
        return parse_with(text, macros)
    except Unclear as unclear:
        raise UnclearRoll(str(unclear), choice, list(unclear.readings)) from None
    except NotationError as fault:
        why, texts = readings(fault)
        raise UnclearRoll(why, choice, texts, fault) from None


def check_amount(text: str, choice: Press) -> None:
    """Refuse unclear dice that were typed for damage or healing, with their likely readings that are one roll."""
    try:
        parse(text)
    except NotationError as fault:
        why, texts = readings(fault)
        single = [each for each in texts if parse(each).repeat == 1 and not parse(each).others]
        raise UnclearRoll(why, choice, single, fault) from None


def one_for_odds(wanted: Expression, target: str) -> Expression:
    """The roll, unless there are several: then the player chooses one."""
    if wanted.others:
        each = dict.fromkeys(each.notation for each in (wanted, *wanted.others))
        raise UnclearRoll("Odds are for one roll at a time.", ChooseReading("odds", target), list(each))
    return wanted


def record(table: Table, rolled: Roll) -> None:
    """Journal a public roll, if its roller plays in the campaign here. This follows the reply, to keep that quick."""
    if table.has_campaign and (me := table.entities.get(Player, table.user)) and not me.gone:
        table.final("A roll that has been seen cannot be taken back.")
        table.announce(f"{me} rolls {rolled.summary()}")


def roll_and_keep(wanted: Expression, dice: Dice) -> tuple[Roll, KeptRoll]:
    """Roll, and note the faces so that the same roll can be shown later."""
    text, recorded = wanted.for_keeping(), Recorded(dice)
    return roll(wanted, recorded), KeptRoll(text, tuple(recorded.faces))


def hide(table: Table, rolled: Roll, kept: KeptRoll, visibility: Visibility) -> SecretResult:
    """Store a roll for the player, the World or both."""
    secret = secrets.hide(table, visibility, KeptResult(roll=kept), "a roll")
    if table.opened:
        table.record(f"{table.actor} rolls {rolled.summary()}", secrets.readers_of(table, visibility))
    return secret
