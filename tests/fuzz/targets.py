"""What must hold for any input to a parser. A refusal is a right answer; anything else that is raised is a finding."""

from contextlib import suppress
from pathlib import Path

from bot.actions.dice.rolls import UnclearRoll, understood
from bot.present.dice.faults import unclear
from bot.present.dice.working import describe
from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.rolling import roll
from rules.game import Plan
from rules.games import GAMES
from rules.play import Situation
from rules.settings import Settings
from rules.sheet import Item, Kind
from rules.text import details
from tests.dice import Scripted
from tests.fuzz.exports import attempt as exports
from tests.fuzz.exports import seeds as exports_seeds
from tests.rules.dice.test_readings import CLEAR, MACROS, UNCLEAR

__all__ = ["builds", "builds_seeds", "dice", "dice_seeds", "exports", "exports_seeds"]

TESTS = Path(__file__).parent.parent


def dice(data):
    parse.cache_clear()  # so that a slow input is slow again
    try:
        expression = understood(data.decode(errors="ignore"), MACROS, "public")
    except UnclearRoll as why:
        assert len(unclear(why).text) <= 2000  # noqa: PT017
        return
    except Refusal:
        return
    assert str(parse(str(expression))) == str(expression), "what is echoed must read back the same"
    with suppress(Refusal):
        assert len(describe(roll(expression, Scripted(seed=1)))) <= 1800


def dice_seeds():
    cases = [line.split("\t")[0] for line in (TESTS / "rules/dice/cases.tsv").read_text("utf-8").splitlines()]
    return [text.encode() for text in (*cases, *CLEAR, *UNCLEAR, "9999d6mi9ma1", "50x 1d6rr<6+1d6eh9")]


def read_as_typed(builds, text):
    """Text as a command reads it: its details, its build and its problems."""
    details.check_length(text)
    found = details.read(builds.from_sheet(text).text, "Pip", builds.words)
    build, problems = builds.read(found.build)
    return found, builds.amend((), build), problems + found.problems


def builds(data):
    """Each ruleset reads the text as a character, and as an item's stats."""
    text = data.decode(errors="ignore")
    for game in GAMES.values():
        with suppress(Refusal):
            game.gear.explain(item := Item.read(f"Thing: {text}"))
            game.gear.check_stats(item)
        try:
            _, build, unread = read_as_typed(game.builds, text)
        except Refusal:
            continue
        for reading in (each for problem in unread for each in problem.readings):
            with suppress(Refusal):
                game.builds.read(reading)
        for kind in (Kind.COMPANION, Kind.NPC):
            plan = Plan(kind, build, Settings(), granted=True)
            game.builds.write(build)
            if not game.builds.judge(plan).problems and not unread:
                _playable(game, game.builds.make(plan))


def _playable(game, sheet):
    game.describe(sheet, Situation(Settings()))
    game.explain(sheet)
    game.best_checks(sheet)
    game.gear.weapons(sheet)
    written = "\n".join(f"{title}: {', '.join(items)}" for title, items in game.builds.write(sheet.build))
    again, unread = game.builds.read(written)
    assert (sorted(again), unread) == (sorted(sheet.build), []), "a build must read back whole"


def builds_seeds():
    pregens = [each.build for game in GAMES.values() for each in game.builds.pregens().values()]
    stats = [each.stats for game in GAMES.values() for each in game.gear.catalogue.values()]
    made = [
        "Longsword, Burning, Major (Grace or Stamina, D20 + Sinew), Range 30, Group (Blades), Craft (Medicine) 2",
        "Item (Sabre: Longsword, Burning), Cybernetic Augments (Wings), Paradigm Shift (+Sinew -Reason)",
        "# Tom\nName: Tom Description: A liar. Skills: Knowledge (Art 5, Law 3), Evasive (3) Portrait: https://a.bc/d",
        "“Old.” Attributes Sinew 2 (of 3) · Stamina 3 Attacks Unarmed: Threshold 4, D20 Points 3 Character Points",
        "Species (Elf), Hit Dice 2d6+1, Needs (oxygen, water), Item (Lance: Zone (2d6kh1 + 3), Shields 4)",
    ]
    return [text.encode() for text in pregens + stats + made]
