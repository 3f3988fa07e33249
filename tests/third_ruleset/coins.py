"""Coins: a tiny ruleset that proves the seam. Loaded as a pytest plugin, it adds itself as `rules/games.py` would.

A character has Pluck, passes a check on a d6 of at most that, and is out after two bruises.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules import exported, games, sheet, target20, titas
from rules.game import Answer, BuildRules, Game, Gear, Question, Section, Verdict
from rules.text.buildtext import Pick, write
from rules.text.names import Names
from rules.text.vocabulary import Vocabulary
from rules.working import Check, Term


class Sheet(sheet.Sheet, frozen=True):
    ruleset: Literal["Coins"] = "Coins"
    bruises: int = 0

    @property
    def pluck(self):
        return self.build[0].ranks

    @property
    def dying(self):
        return False


class Condition(exported.Condition, frozen=True):
    bruises: exported.Count = 0


WORDS = Vocabulary({"Pluck": "Pluck"})


def read(text):
    items, problems = WORDS.read(text)
    return tuple(Pick(item.name, "", item.number()) for item in items), problems


def check(play, figure, _ask):
    result = Check((Term("Pluck", figure.sheet.pluck),), (Term("", 6),)).rolled(play.dice)
    play.say(f"{figure} {'succeeds' if result.passed else 'fails'}.", figure, check=result)


def attack(play, attacker, targets, _aim):
    play.say(f"{attacker} swings at {targets[0]}.")
    return Question(figure=targets[0].id, text="Call it.", choices=(Answer("Heads"), Answer("Tails")), state="")


def answer(play, _question, called, _attacker, target):
    if ("Heads", "Tails")[play.dice.roll(1, 2)[0] - 1] == called:
        play.say(f"{target} ducks.")
    else:
        target.sheet = target.sheet.but(bruises=target.sheet.bruises + 1)
        play.say(f"{target} is bruised.")


USINGS = Names("trait", {"Pluck": "Pluck"})
COINS = Game[Sheet](
    name="Coins",
    builds=BuildRules(
        words=WORDS,
        read=read,
        write=lambda build: [Section("Stats", [write(pick, numbered=True) for pick in build])],
        judge=lambda plan: Verdict("", [], [] if plan.build else ["Give some Pluck."]),
        make=lambda plan: Sheet(kind=plan.kind, build=plan.build),
        pages=lambda _plan: ["Stats"],
        menus=lambda *_: [],
        choose=lambda _plan, picks: tuple(picks),
        pregens=dict,
    ),
    gear=Gear(
        {}, lambda _: "", lambda _: [], lambda _: [], lambda it, *_: it, lambda it, _: it, lambda it, _: (it, "")
    ),
    condition=Condition,
    describe=lambda it, _situation: [Section("Stats", [f"Pluck {it.pluck}", f"Bruises {it.bruises}"])],
    status=lambda it, _numbers: f"bruised ×{it.bruises}" if it.bruises else "",
    usings=USINGS,
    spell_out=lambda ask: ask.but(using=USINGS.find(ask.using)),
    label=lambda ask: ask.using,
    check=check,
    attack=attack,
    answer=answer,
    initiative=lambda it: it.pluck,
    takes_turns=lambda it: it.bruises < 2,
)

games.GAMES[COINS.name] = COINS
games.Ruleset = Literal["TITAS", "Target 20", "Coins"]
games.AnySheet = Annotated[titas.sheet.Sheet | target20.sheet.Sheet | Sheet, Field(discriminator="ruleset")]
