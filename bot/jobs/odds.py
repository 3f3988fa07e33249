"""The answer to /odds, which is worked out in a process of its own."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.dice.expression import Number
from rules.dice.notation import parse


class Chances(NamedTuple):
    notation: str
    answers: list[tuple[str, str]]  # such as "At least 7" and "58.33%"
    spread: tuple[str, int, int] | None  # the mean, lowest and highest of the totals, unless they are only yes and no
    cutoff: int | None
    chart: bytes


def work_out(notation: str, target: int | None) -> Chances:
    """A roll's chances and chart. For a comparison such as `1d20 <= 9`, the chart and spread are of its dice."""
    # Imported here because the bot's own process has no use for icepool or Pillow.
    from bot.jobs.chart import draw
    from rules.dice.odds import distribution

    expression = parse(notation)
    only_yes_or_no = False
    marked: tuple[str, int] | None
    match expression.comparison:
        case dice, sign, Number(int(number)) if "." not in notation:  # a total drops fractions; a comparison does not
            odds, marked = distribution(replace(expression, root=dice)), (sign, number)
            answers = [("Chance", odds.chance(sign, number))]
        case None:
            odds, marked, answers = distribution(expression), None, []
        case _:
            odds, marked, only_yes_or_no = distribution(expression), ("==", 1), True
            answers = [("Chance", odds.chance("==", 1))]
    if target is not None:
        answers += [(f"At most {target}", odds.chance("<=", target)), (f"At least {target}", odds.chance(">=", target))]
        marked = marked or (">=", target)
    mean = f"{float(odds.mean):,.2f}".rstrip("0").rstrip(".")
    return Chances(
        notation,
        [(question, _percentage(chance)) for question, chance in answers],
        None if only_yes_or_no else (mean, odds.lowest, odds.highest),
        odds.explosion_cutoff,
        draw(odds, marked),
    )


def _percentage(chance: Fraction) -> str:
    """A chance as a percentage. Only a certainty is 0% or 100%."""
    text = f"{float(chance * 100):.2f}".rstrip("0").rstrip(".")
    return {"0": "under 0.01%", "100": "over 99.99%"}.get(text, f"{text}%") if 0 < chance < 1 else f"{text}%"
