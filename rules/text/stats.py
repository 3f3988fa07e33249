"""An item's stats: build text in the item vocabulary of a ruleset."""

from collections.abc import Callable, Hashable

from rules.core import Unclear
from rules.text.buildtext import Problem, Written
from rules.text.tokens import plain
from rules.text.vocabulary import Vocabulary


def read_stats(vocabulary: Vocabulary, stats: str, advice: str) -> list[Written]:
    """The entries of an item's stats. A refusal offers the whole stats again, with its first problem mended."""
    written, problems = vocabulary.read(stats)
    if problems:
        raise _unclear(stats, problems[0]._replace(why=f"{problems[0].why} {advice}"))
    return written


def refuse_unused(
    stats: str, written: list[Written], used: Callable[[Written], Written], subject: Callable[[Written], Hashable]
) -> None:
    """Refuse stats that hold something which would have no effect.

    `used` gives the part of an entry that counts, and only one entry can count for each `subject`.
    """
    first: dict[Hashable, Written] = {}
    for stat in written:
        if str(counting := used(stat)) != str(stat):
            why = f"In “{stat.typed}”, only {counting} would count."
            raise _unclear(stats, Problem(why, stat.typed, (str(counting),)))
        if (other := first.setdefault(subject(stat), stat)) is not stat:
            either = (", ".join(str(each) for each in written if each is not out) for out in (stat, other))
            raise Unclear(f"Only one of {other} and {stat} can count. Keep one.", either)


def _unclear(stats: str, problem: Problem) -> Unclear:
    return Unclear(problem.why, (plain(stats).replace(problem.typed, each, 1) for each in problem.readings))
