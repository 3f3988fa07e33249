"""Reading the Aspects that a World advertises, such as `The Duke: 5 points and The Rebels 4`.

Text that can be read in more than one way is never guessed at: every likely reading is returned. Whitespace is
collapsed first and every repetition in a pattern is bounded, so reading is linear.
"""

import re
import unicodedata
from contextlib import suppress
from itertools import chain, islice, product
from typing import NamedTuple

from rules.core import MOST_READINGS, Refusal
from rules.rotation.cast import MOST_OFFERS, Aspect, named_aspect
from rules.text.cleaning import one_line
from rules.text.everyday import NUMBER_WORDS
from rules.text.names import fold

LONGEST_ADVERT = 600

_QUOTED = r'["“][^"“”]{1,100}["”]'
_UNIT = r" ?(?:spotlight points?|spotlight|points?|pts?|sp|punkte?|очк(?:а|о|ов))\b"
_WAGE = (
    r"(?P<mark>(?: ?[:=(,@+]| [-–—](?= )|(?:^| )(?:at|for|worth|with a|wage of|wage|paid|pays)\b|(?<=\()wage){0,4})"
    rf" ?(?<![\w.#-])(?P<number>-?[0-9]{{1,9}}(?:[./-][0-9]{{1,9}})?)(?P<unit>{_UNIT})?(?![\w'’-])\)?[.!?]?"
)
_QUOTED_OR_WAGE = re.compile(f"{_QUOTED}|{_WAGE}", re.IGNORECASE)
_QUOTED_OR_BREAK = re.compile(
    rf"{_QUOTED}|(?P<cut>[;\n•、]|,(?! ?(?:wage )?[0-9]{{1,9}}(?:{_UNIT})? ?(?:$|[,;\n]|and )))", re.IGNORECASE
)
_QUOTED_OR_MARKUP = re.compile(rf"({_QUOTED})|^(?:\*\*)?aspects?:|\*\*|__|\[(?=[0-9])|(?<=[0-9])\]", re.IGNORECASE)
_FOR_EACH = re.compile(rf"{_WAGE} (?:each|apiece)\.?$", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|[0-9]{1,2}[.)]) ")
_AND = re.compile(r"(?:^| )(?:and|und|et|и|&|\+|/|\|) ", re.IGNORECASE)
_PERHAPS_A_WAGE = re.compile(
    rf"(?:-?(?<![0-9])([0-9]{{1,2}})|:? ((?a:{'|'.join(NUMBER_WORDS)})))(?:{_UNIT})?$", re.IGNORECASE
)

Reading = list[tuple[str, int | None]]  # names as typed, with their wages where one is given


class Advert(NamedTuple):
    readings: list[list[Aspect]]  # the likeliest first
    clear: bool  # there is only one way to read it


def read_advert(text: str, least_wage: int) -> Advert:
    """The likely readings of an advert. An Aspect with no wage gets the least."""
    if len(text) > LONGEST_ADVERT:
        raise Refusal(f"An advert can be at most {LONGEST_ADVERT} characters long.")
    text = "\n".join(map(one_line, unicodedata.normalize("NFKC", text).splitlines())).strip()
    text = _QUOTED_OR_MARKUP.sub(lambda found: found[1] or "", text).strip()
    if fold(text).rstrip(".").removesuffix(" this time") in ("", "none", "no", "no aspects", "nothing"):
        return Advert([[]], clear=True)
    if each := _FOR_EACH.search(text):
        text, least_wage = _AND.sub("\n", text[: each.start()]), _wage(each)
    items = [_readings_of(item) for item in _items(text)]
    if len(items) > MOST_OFFERS:
        raise Refusal(f"At most {MOST_OFFERS} Aspects can be on offer at once.")
    first, *others = (list(chain(*parts)) for parts in islice(product(*items), MOST_READINGS))
    readings = []
    for reading in (first, *others):
        with suppress(Refusal):  # such as a name that is too long
            readings.append(_aspects(reading, least_wage))
    return Advert(readings or [_aspects(first, least_wage)], clear=not others)


def written(aspect: Aspect) -> str:
    """An Aspect as a line of an advert that reads back as itself."""
    bare = f"{aspect.name} {aspect.wage}"
    with suppress(Refusal):
        if read_advert(bare, 0) == ([[Aspect(name=aspect.name, wage=aspect.wage)]], True):
            return bare
    return f'"{aspect.name}" {aspect.wage}'


def _aspects(reading: Reading, least_wage: int) -> list[Aspect]:
    return [named_aspect(name.strip(' "“”.:-–—'), least_wage if wage is None else wage) for name, wage in reading]


def _items(text: str) -> list[str]:
    """The parts between line breaks, semicolons and commas, without any bullet or leading `and`."""
    marked = _QUOTED_OR_BREAK.sub(lambda found: "\n" if found["cut"] else found[0], text)
    return [_without_and(_BULLET.sub("", item.strip())) for item in marked.split("\n") if item.strip()]


def _without_and(text: str) -> str:
    joiner = _AND.match(text)
    return text[joiner.end() :] if joiner else text


def _wage(found: re.Match[str]) -> int:
    if found["number"].startswith("-"):
        raise Refusal("A wage cannot be negative.")
    if not found["number"].isdecimal():
        raise Refusal(f"A wage is one whole number, and {found['number']} is not. Put a name like that in quotes.")
    return int(found["number"])


def _readings_of(item: str) -> list[Reading]:
    wages = [found for found in _QUOTED_OR_WAGE.finditer(item) if found["number"]]
    if not wages:
        return _with_no_wage(item)
    if len(wages) == 1 and wages[0].start() == 0 and wages[0].end() < len(item):
        return _wage_first(item, wages[0])
    apart = _cut_after(item, wages)
    # `Area 51 Guards 5` may be one name. A wage surely ends a name at the end, before `and`, or if marked as one.
    sure = [each for each in wages if each.end() == len(item) or _AND.match(item, each.end())]
    if sure and sure[-1] is wages[-1]:
        sure = [each for each in wages if each in sure or each["mark"] or each["unit"]]
    together = _cut_after(item, sure)
    if apart != together:
        return [apart, together]
    split = [(part, wage) for name, wage in apart for part in _joined_names(name)]
    return [apart] if split == apart else [apart, split]


def _cut_after(item: str, wages: list[re.Match[str]]) -> Reading:
    """Cut an item into Aspects after each of these wages, unless another follows at once, as in `Agent 7 5`."""
    reading: Reading = []
    start = 0
    for wage, following in zip(wages, [*wages[1:], None], strict=False):
        if wage.start() > start and not (following and following.start() <= wage.end()):
            reading.append((_without_and(item[start : wage.start()]), _wage(wage)))
            start = wage.end()
    if rest := item[start:]:
        reading.append(("" if rest.isdecimal() else _without_and(rest), None))
    return reading


def _wage_first(item: str, wage: re.Match[str]) -> list[Reading]:
    """The readings of an item that starts with a number: `5 points for the Duke` is clear, `3 Witches` is not."""
    name = item[wage.end() :].strip(" :-–—").removeprefix("for ")
    reading: Reading = [(name, _wage(wage))]
    return [reading] if wage["unit"] or wage["mark"] else [reading, [(item, None)]]


def _with_no_wage(item: str) -> list[Reading]:
    readings: list[Reading] = [[(item, None)]]
    if len(names := _joined_names(item)) > 1:
        readings.append([(name, None) for name in names])
    elif found := _PERHAPS_A_WAGE.search(item):  # `Duke5` or `Duke five`, but also `K9`
        wage = int(found[1]) if found[1] else NUMBER_WORDS.index(fold(found[2]))
        readings.insert(0, [(item[: found.start()], wage)])
    return readings


def _joined_names(name: str) -> list[str]:
    """`Romeo and Juliet` as two names, unless it is in quotes."""
    return [name] if re.search(_QUOTED, name) else _AND.split(name)
