"""Looking up a rule. It needs no campaign; in one, that campaign's game comes first and its settings are shown."""

from typing import NamedTuple

from bot.engine.buttons import Press
from bot.engine.suggestions import Filled, Suggestions
from bot.engine.table import Table
from rules.games import DEFAULT_RULESET
from rules.reference import search
from rules.reference.topic import ROTATION, Topic
from rules.reference.topics import with_settings
from rules.settings import Settings

_CONTENTS = "Contents"


class Rule(NamedTuple):
    """The topic that was looked up."""

    topic: Topic
    played: str = ""  # the campaign's game, if the topic is another's


class WhichRule(NamedTuple):
    """No one topic was found."""

    typed: str
    topics: list[Topic]
    could_be: bool  # whether they match, or else are the book's main headings


def _game(table: Table) -> str:
    return table.game.name if table.has_campaign else DEFAULT_RULESET


def look_up(table: Table, typed: str, game: str = "") -> Rule | WhichRule:
    """Find a rule by the player's own words. `game` is the book to look in first, if not the campaign's."""
    played = _game(table)
    game = played if game in ("", ROTATION) else game
    found = search.search(typed, game)
    if len(found) > 1:
        return WhichRule(typed, list(found), could_be=True)
    if not found:
        contents = search.search(_CONTENTS, game)[0]
        return WhichRule(typed, [search.search(name, contents.game)[0] for name in contents.see], could_be=False)
    if not table.has_campaign:
        return Rule(with_settings(found[0], Settings()))
    return Rule(with_settings(found[0], table.settings), "" if found[0].game in (played, ROTATION) else played)


def suggest_topic(table: Table, typed: str, _filled: Filled) -> Suggestions:
    return search.suggest(typed, _game(table))


class ReadRule(Press, name="rule", menu="topic"):
    game: str = ""
    topic: str = ""

    def act(self, table: Table) -> object:
        return look_up(table, self.topic, self.game)
