"""Who wins an opposed check, in any ruleset (ruling C17)."""

from collections.abc import Sequence
from math import inf

from rules.play import Step


def verdict(first: str, first_steps: Sequence[Step], second: str, second_steps: Sequence[Step]) -> Step:
    """The step that names the winner, given each side's name and what they rolled."""
    scores = _score(first_steps), _score(second_steps)
    if scores[0] == scores[1]:
        return Step(f"Neither {first} nor {second} wins.")
    winner, loser = (first, second) if scores[0] > scores[1] else (second, first)
    return Step(f"{winner} wins against {loser}.")


def _score(steps: Sequence[Step]) -> float:
    """A side's score, which is the lowest possible if it could not roll."""
    return next((step.check.score for step in steps if step.check), -inf)
