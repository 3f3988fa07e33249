"""A bar chart of a roll's odds. It has its own background and large type, to read on a phone in either theme."""

import io
import math
from collections import Counter

from PIL import Image, ImageDraw, ImageFont

from rules.dice.arithmetic import calculate
from rules.dice.chances import Odds

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 800, 480, 120, 770, 70, 410
MOST_BARS = 60
PAPER, INK, GRID, BAR, REACHED = "#ffffff", "#1e1f22", "#dcdee3", "#5865f2", "#e67e22"
_UNSEEN = 1e-4  # a tail this much below the peak would not be a pixel tall


def draw(odds: Odds, marked: tuple[str, int] | None) -> bytes:
    """The chart as a PNG. Totals that pass the `marked` comparison, such as `(">=", 7)`, have their own colour."""
    everything, peak = sum(odds.ways.values()), max(odds.ways.values())
    visible = [total for total, ways in odds.ways.items() if ways / peak >= _UNSEEN]
    span = math.ceil((visible[-1] - visible[0] + 1) / MOST_BARS)
    # With several totals to a bar, one bar starts where the colour changes, so that none is partly marked.
    edge = marked[1] + (marked[0] in ("<=", ">")) if marked else visible[0]
    first = visible[0] - (visible[0] - edge) % span
    count = (visible[-1] - first) // span + 1
    bars = Counter[int]()
    for total, ways in odds.ways.items():
        bars[(total - first) // span] += ways
    tallest = max(bars.values())

    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(28)
    caption = "Chance of each total" if span == 1 else f"Chance of each run of {span:,} totals"
    pen.text((LEFT, 16), caption, INK, font)
    for share in (0, 0.5, 1):
        y = BOTTOM - share * (BOTTOM - TOP)
        pen.line((LEFT, y, RIGHT, y), GRID, 2)
        pen.text((LEFT - 10, y), f"{share * (tallest / everything) * 100:.3g}%", INK, font, "rm")
    width = (RIGHT - LEFT) / count
    widest = max(pen.textlength(str(total), font) for total in (first, visible[-1]))
    every = math.ceil((widest + 24) / width)
    for index in range(count):
        left, start = LEFT + index * width, first + index * span
        if bars[index]:
            top = min(BOTTOM - 1, BOTTOM - bars[index] / tallest * (BOTTOM - TOP))
            colour = REACHED if marked and calculate(start, *marked) else BAR
            pen.rectangle((left + width * 0.1, top, left + width * 0.9, BOTTOM), colour)
        if index % every == 0 and left + width / 2 + widest / 2 < WIDTH:
            pen.text((left + width / 2, BOTTOM + 12), str(start), INK, font, "ma")
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
