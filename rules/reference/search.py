"""Finds a topic by the words that players use, in one game's book before the other's."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from rules.reference.topic import ROTATION, TITAS, Topic
from rules.reference.topics import topics
from rules.text.names import fold

TopicIndex = dict[str, Topic]  # by the key of every name that a topic goes by

_FILLER = frozenset(
    "a an the of to in on for vs and or do does is are can how what when which i my me we you your it "  # noqa: SIM905
    "rule rules work works list about use get".split()
)
_SPELLINGS = {"armor": "armour", "favor": "favour", "defense": "defence", "iliz": "ilis", "eler": "eller"}
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ing|ed|es|e|y|(?<!s)s)$")


def key(text: str) -> str:
    """The words that matter, in one spelling and without their endings: `How do I heal?` and `Healing` are one."""
    words = re.findall(r"\w+", fold(text))
    spelled = " ".join([word for word in words if word not in _FILLER] or words)
    for theirs, ours in _SPELLINGS.items():
        spelled = spelled.replace(theirs, ours)
    return " ".join(
        _ENDING.sub("", word.removesuffix("s") if word.endswith("ings") else word) for word in spelled.split()
    )


@cache
def _indexes(game: str) -> tuple[TopicIndex, TopicIndex]:
    """The topics of this game with those of the rotation, and all the others. Only TITAS starts with the rotation."""
    own = [topic for topic in topics() if topic.game in (game, ROTATION)]
    own.sort(key=lambda topic: topic.game == ROTATION and game != TITAS)
    return _index(own), _index([topic for topic in topics() if topic.game not in (game, ROTATION)])


def _index(found: list[Topic]) -> TopicIndex:
    """Topics by their keys. A topic's own name wins over another's second name, and a heading over an entry."""
    index: TopicIndex = {}
    for name, topic in [*((it.name, it) for it in found), *((name, it) for it in found for name in it.also)]:
        index.setdefault(key(name), topic)
    return index


def named(name: str, game: str) -> Topic | None:
    """The topic with just this name."""
    own, others = _indexes(game)
    return own.get(key(name)) or others.get(key(name))


@lru_cache(maxsize=256)
def search(typed: str, game: str) -> tuple[Topic, ...]:
    """The one topic that is meant, or several that could be, or none. A near miss is taken, as it can do no harm."""
    if topic := named(typed, game):
        return (topic,)
    ways: list[Callable[[str, TopicIndex], list[str]]] = [_starting, _misspelt, _within]
    for index in _indexes(game):
        for way in ways:
            if names := way(key(typed), index):
                return _distinct(index[name] for name in names)
    return ()


def _starting(words: str, index: TopicIndex) -> list[str]:
    """Names that start with the words, or else that have a word which does."""
    if not words:
        return []
    return [name for name in index if name.startswith(words)] or [name for name in index if f" {words}" in name]


def _misspelt(words: str, index: TopicIndex) -> list[str]:
    alike = [name for name in index if name[:1] == words[:1]]  # or `cover` would find `recovery`
    near = process.extract(words, alike, scorer=fuzz.ratio, score_cutoff=82, limit=4)
    swapped = [name for name in alike if sorted(name) == sorted(words)]  # too short to score well, as `wuond` is
    return [name for name, score, _ in near if score >= near[0][1] - 3] or swapped


def _within(words: str, index: TopicIndex) -> list[str]:
    """The names with the most words among those that a question holds whole."""
    held = [name for name in index if f" {name} " in f" {words} "]
    most = max((name.count(" ") for name in held), default=0)
    return sorted((name for name in held if name.count(" ") == most), key=words.index)


def _distinct(found: Iterable[Topic]) -> tuple[Topic, ...]:
    return tuple({(topic.game, topic.name): topic for topic in found}.values())


def suggest(typed: str, game: str) -> list[str]:
    """The names that hold what was typed: this game's first, and of those the ones that start with it."""
    wanted = fold(typed)
    found: list[str] = []
    for names in _names(game):
        found += [name for folded, name in names.items() if folded.startswith(wanted)]
        found += [name for folded, name in names.items() if wanted in folded]
    return list(dict.fromkeys(found)) or [topic.name for topic in search(typed, game)]


@cache
def _names(game: str) -> list[dict[str, str]]:
    """For each index, every name by its folded form, with the topics' own names first."""
    by_index = [_distinct(index.values()) for index in _indexes(game)]
    return [
        {fold(name): name for name in (*(it.name for it in found), *(name for it in found for name in it.also))}
        for found in by_index
    ]
