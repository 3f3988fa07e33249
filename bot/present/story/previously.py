"""Previously: a game session told in a few short paragraphs, for whichever card carries it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from bot.actions.story.chronicle import ReadStory
from bot.actions.story.previously import (
    LONGEST_LOOSE_END,
    LONGEST_SUMMARY,
    LONGEST_TITLE,
    MOST_LOOSE_ENDS,
    DescribeEpisode,
    EpisodeForm,
    OpenEpisodeForm,
    Previously,
    TieUp,
)
from bot.engine.recap import Recap
from bot.engine.state import Beat, Happening
from bot.engine.tags import TAG, characters_in
from bot.present.messages import CONTENT, FIELD, Button, Choice, Colour, Field, Form, Message, Reply, Select, embed
from bot.present.text import bold, fit, plain, prose
from rules.game import Section
from rules.text.names import listed

MOST_NAMED = 12  # places or people in one sentence
NO_HEADING = "\u200b"  # a field must have a name
_REST = ", under **Whole story**"


def heading(recap: Recap) -> str:
    title = recap.text_of(Beat.TITLE)
    return f"Previously: {plain(title)}" if title else f"Previously, in game session {recap.session}"


def sections(recap: Recap, title: str) -> list[Section]:
    """The players' summary comes first, and then what the bot noted. Whatever does not fit is counted."""
    summary = _wrapped(recap.text_of(Beat.SUMMARY))
    parts = {
        NO_HEADING if summary else title: _opening(recap) or ["Nothing is known of who played, or where."],
        "What they learned": _sentences(recap.of(Beat.LEARNED)),
        "Won and lost": _sentences(recap.of(Beat.GAINED, Beat.LOST)),
        "Hurt and fallen": _casualties(recap),
        "Notes": _sentences(recap.of(Beat.NOTE)),
        "Tied up": [f"✓ {plain(each.text)}" for each in recap.of(Beat.TIED_UP)],
        "Loose ends": [f"• {plain(each.text)}" for each in recap.loose_ends],
    }
    return [*_fields(title, summary, 3), *(each for name, lines in parts.items() for each in _fields(name, lines, 2))]


def _wrapped(text: str) -> list[str]:
    """A text's paragraphs, each cut between words into pieces that fit a field even if every character is escaped."""
    pieces = (piece for line in text.splitlines() for piece in re.findall(r".{1,480}(?: |$)|.{480}", line))
    return [plain(piece) for piece in pieces]


def _fields(name: str, lines: list[str], most: int) -> Iterator[Section]:
    """Lines in as many fields as they need, up to `most`."""
    while most > 1 and len("\n".join(lines)) > FIELD:
        count = next(count for count in range(1, len(lines) + 1) if len("\n".join(lines[: count + 1])) > FIELD)
        yield Section(name, lines[:count])
        name, lines, most = NO_HEADING, lines[count:], most - 1
    yield Section(name, fit(lines, FIELD, _REST).splitlines())


def _opening(recap: Recap) -> list[str]:
    """Who played what, where it went, and whom they met."""
    lines = _sentences(recap.of(Beat.ROLES))
    personas = [bold(name) for each in recap.of(Beat.PERSONA) for _, _, name in TAG.findall(each.text)[-1:]]
    if personas:
        lines.append(f"The Traveller appeared as {', and then as '.join(personas[-MOST_NAMED:])}.")
    places = list(dict.fromkeys(prose(each.place) for each in recap.of(Beat.SCENE)))
    if len(places) == 1:
        lines.append(f"It took place in **{places[0]}**.")
    elif places:
        lines.append(f"It went from {' to '.join(f'**{each}**' for each in places[:MOST_NAMED])}{_beyond(places)}.")
    if met := _met(recap):
        lines.append(f"They met {listed(met[:MOST_NAMED])}{_beyond(met)}.")
    return lines


def _met(recap: Recap) -> list[str]:
    """Their names, with Guard 1, Guard 2 and Guard 3 as Guard ×3."""
    copies = defaultdict(list)
    for happening in recap.of(Beat.MET):
        if found := TAG.search(happening.text):
            copies[re.sub(r" [0-9]+$", "", found["name"])].append(found["name"])
    return [f"{bold(stem)} ×{len(names)}" if names[1:] else bold(names[0]) for stem, names in copies.items()]


def _beyond(things: list[str]) -> str:
    return f", and {len(things) - MOST_NAMED} more" if len(things) > MOST_NAMED else ""


def _casualties(recap: Recap) -> list[str]:
    """Only the last thing that befell each character."""
    return _sentences({frozenset(characters_in(it.text)): it for it in recap.of(Beat.HURT, Beat.DIED)}.values())


def _sentences(happenings: Iterable[Happening]) -> list[str]:
    return [prose(" ".join(each.text.split())) for each in happenings]


def buttons(recap: Recap) -> list[Button]:
    return [Button("Title, summary, loose ends", OpenEpisodeForm(recap.session)), whole_story(recap)]


def whole_story(recap: Recap) -> Button:
    return Button("Whole story", ReadStory(session=recap.session))


def tying_up(recap: Recap) -> list[Select]:
    choices = [Choice(each.text, str(each.id)) for each in recap.loose_ends[:MOST_LOOSE_ENDS]]
    return [Select("Tie up a loose end…", TieUp(), choices)] if choices else []


def card(result: Previously) -> Reply:
    recap = result.recap
    told = sections(recap, heading(recap))
    made = embed(Colour.CAMPAIGN, f"Game session {recap.session}", "", told)
    limits = f"{MOST_LOOSE_ENDS} can be open, of up to {LONGEST_LOOSE_END} characters each"
    lines = [f"These loose ends were not kept, as {limits}:", *map(plain, result.not_kept)] if result.not_kept else []
    return Reply(Message(fit(lines, CONTENT), made, controls=[*buttons(recap), *tying_up(recap)]), result.private)


def form(result: EpisodeForm) -> Form:
    fields = [
        Field("title", "Title", result.title, longest=LONGEST_TITLE),
        Field("summary", "What happened, for the next World", result.summary, longest=LONGEST_SUMMARY),
        Field("ends", "New loose ends, one a line", hint="Who sent the letter?", longest=10 * LONGEST_LOOSE_END),
    ]
    return Form(f"Game session {result.session}", DescribeEpisode(result.session), fields)
