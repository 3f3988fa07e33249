"""Markdown tables."""

import statistics


def table(title, headings, rows):
    if not rows:
        return
    lines = [headings, ["---"] * len(headings), *rows]
    print(f"\n## {title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), sep="\n", flush=True)


def verdict(met):
    return "yes" if met else "**no**"


def ms(seconds):
    return f"{seconds * 1e3:.2f}"


def p99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[-1]
