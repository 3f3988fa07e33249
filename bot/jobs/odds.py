"""The answer to /odds, which is worked out in a process of its own."""

from fractions import Fraction
from typing import NamedTuple

from rules.dice.notation import parse


class Chances(NamedTuple):
    notation: str
    mean: str
    lowest: int
    highest: int
    target: int | None
    at_least: str
    cutoff: int | None
    chart: bytes


def work_out(notation: str, target: int | None) -> Chances:
    # The bot's own process has no use for icepool or Pillow.
    from bot.jobs.chart import draw
    from rules.dice.odds import distribution

    odds = distribution(parse(notation))
    at_least = "" if target is None else _percentage(odds.at_least(target))
    mean = f"{float(odds.mean):,.2f}".rstrip("0").rstrip(".")
    return Chances(
        notation, mean, odds.lowest, odds.highest, target, at_least, odds.explosion_cutoff, draw(odds, target)
    )


def _percentage(chance: Fraction) -> str:
    """Only a certainty is 0% or 100%."""
    text = f"{float(chance * 100):.2f}".rstrip("0").rstrip(".")
    return {"0": "under 0.01%", "100": "over 99.99%"}.get(text, f"{text}%") if 0 < chance < 1 else f"{text}%"
