"""Previously: a game session told in a few short paragraphs, for whichever card carries it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from bot.actions.characters.sheets import OpenSheet
from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.actions.lore.pages import ListLore
from bot.actions.story.chronicle import ReadStory
from bot.actions.story.previously import (
    LONGEST_LOOSE_END,
    LONGEST_LOOSE_ENDS,
    LONGEST_SUMMARY,
    LONGEST_TITLE,
    MOST_LOOSE_ENDS,
    Described,
    DescribeEpisode,
    EpisodeForm,
    OpenEpisodeForm,
    Previously,
    TiedUp,
    TieUp,
)
from bot.engine.recap import MOST_RECAPPED, Recap
from bot.engine.state import Beat, Happening
from bot.engine.tags import TAG, characters_in, untagged
from bot.present.messages import (
    CONTENT,
    FIELD,
    Button,
    Choice,
    Colour,
    Field,
    Form,
    Message,
    Reply,
    Select,
    embed,
    menu,
)
from bot.present.story.lines import APPEARS, learned, name_and_year
from bot.present.text import bold, clip, fit, grouped, plain, prose
from rules.game import Section
from rules.text.wording import listed

MOST_NAMED = 12  # places or people in one sentence
NO_HEADING = "\u200b"  # a field must have a name
ROOM = 4500  # characters, which leaves some of an embed for the rest of the card
_SHARES = (FIELD, 700, 400, 250)  # the room for each part, until all fit. Notes and loose ends get twice as much
_NOTES, _LOOSE_ENDS = "Notes", "Loose ends"


def heading(recap: Recap) -> str:
    title = recap.text_of(Beat.TITLE)
    return f"Previously: {plain(title)}" if title else f"Previously, in game session {recap.session}"


def sections(recap: Recap, title: str, quoting: bool = True) -> list[Section]:
    """A recap as an embed's fields: the players' summary, then what the bot noted. What does not fit is counted.

    `quoting` gives the start of each page and clue, for whoever is catching up. Otherwise they are only named.
    """
    summary = _wrapped(recap.text_of(Beat.SUMMARY))
    parts = {
        NO_HEADING if summary else title: _opening(recap) or ["Nothing is known of who played, or where."],
        "What they learned": _learned(recap, quoting),
        "Won and lost": _sentences(recap.of(Beat.GAINED, Beat.LOST)),
        "Hurt and fallen": _casualties(recap),
        _NOTES: _sentences(recap.of(Beat.NOTE)),
        "Tied up": [f"✓ {plain(each.text)}" for each in recap.of(Beat.TIED_UP)],
        _LOOSE_ENDS: _loose_ends(recap),
    }
    for share in _SHARES:
        fields = list(_fields(title, summary, 3 * FIELD))
        for name, lines in parts.items():
            fields += _fields(name, lines, 2 * share if name in (_NOTES, _LOOSE_ENDS) else share)
        if sum(len(line) + 1 for each in fields for line in each.lines) <= ROOM:
            break
    return fields


def _wrapped(text: str) -> list[str]:
    """A text's paragraphs, each cut between words into pieces that fit a field even if every character is escaped."""
    pieces = (piece for line in text.splitlines() for piece in re.findall(r".{1,480}(?: |$)|.{480}", line))
    return [plain(piece) for piece in pieces]


def _fields(name: str, lines: list[str], room: int) -> Iterator[Section]:
    """As many lines as there is room for and a count of the rest, in as many fields as they need."""
    where = ", in the **Episode guide**" if name == _LOOSE_ENDS else ", under **Whole story**"
    for group in grouped(fit((clip(line, FIELD - 1) for line in lines), room, where).splitlines(), FIELD):
        yield Section(name, group)
        name = NO_HEADING


def _opening(recap: Recap) -> list[str]:
    """Who played what, where it went, and whom they met."""
    lines = ["Much else happened first: see **Whole story**."] if len(recap.happenings) >= MOST_RECAPPED else []
    lines += _sentences(recap.of(Beat.ROLES))
    personas = [bold(name) for each in recap.of(Beat.PERSONA) for _, _, name in TAG.findall(each.text)[-1:]]
    if personas:
        lines.append(f"The Traveller appeared as {', and then as '.join(personas[-MOST_NAMED:])}.")
    first, *later = _route(recap) or [""]
    if later:
        lines.append(f"It went from {first} to {listed(_shortened(later, 'other places'))}.")
    elif first:
        lines.append(f"It took place in {first}.")
    if met := _met(recap):
        lines.append(f"They met {listed(_shortened(met, 'others'))}.")
    return lines


def _route(recap: Recap) -> list[str]:
    """The scenes in order. A year is given only where it changes."""
    route, last = [], ("", "")
    scenes = [name_and_year(each) for each in recap.of(Beat.SCENE)]
    for (name, year), (next_name, _) in pairwise([*scenes, ("", "")]):
        if not year and name == next_name:  # set again, perhaps to give its year
            continue
        if (name, year) != last:
            route.append(f"**{prose(name)}{'' if year == last[1] else year}**")
        last = name, year
    return route


def _met(recap: Recap) -> list[str]:
    """Their names, with Guard 1, Guard 2 and Guard 3 as Guard ×3."""
    copies = defaultdict(list)
    for name in dict.fromkeys(untagged(each.text).partition(APPEARS)[0] for each in recap.of(Beat.MET)):
        copies[re.sub(r" [0-9]+$", "", name)].append(name)
    return [f"{bold(stem)} ×{len(names)}" if names[1:] else bold(names[0]) for stem, names in copies.items()]


def _shortened(names: list[str], others: str) -> list[str]:
    """The first few and the last, which is where the story stands, with a count of those between."""
    if len(names) <= MOST_NAMED:
        return names
    return [*names[: MOST_NAMED - 2], f"{len(names) - MOST_NAMED + 1} {others}", names[-1]]


def _learned(recap: Recap, quoting: bool) -> list[str]:
    """Pages and clues. The pages that scenes were set from are left out, as the route names them."""
    scenes = tuple(f"{name_and_year(each)[0]}: " for each in recap.of(Beat.SCENE))
    found = [each for each in recap.of(Beat.LEARNED) if not each.text.startswith(scenes)]
    if quoting or not found:
        return list(map(learned, found))
    return [f"{listed(_shortened([bold(untagged(each.text).partition(': ')[0]) for each in found], 'others'))}."]


def _loose_ends(recap: Recap) -> list[str]:
    return [f"• {plain(each.text)}" for each in recap.loose_ends]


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
    return menu("Tie up a loose end…", TieUp(), [Choice(each.text, str(each.id)) for each in recap.loose_ends])


def card(result: Previously) -> Reply:
    """Previously for one reader, with a way to look up whom and what it names."""
    recap = result.recap
    made = embed(Colour.CAMPAIGN, f"Game session {recap.session}", "", sections(recap, heading(recap)))
    met = {found["id"]: found["name"] for each in recap.of(Beat.MET) if (found := TAG.match(each.text))}
    sheets = menu("Look up someone they met…", OpenSheet(), [Choice(name, who) for who, name in met.items()])
    return Reply(Message(embed=made, controls=[*buttons(recap), Button("Lore", ListLore()), *sheets, *tying_up(recap)]))


def described(result: Described) -> Reply:
    """Only the players' own words, as the end card just above has the rest."""
    recap = result.recap
    summary = _fields(heading(recap), _wrapped(recap.text_of(Beat.SUMMARY)) or ["No summary yet."], 3 * FIELD)
    told = [*summary, *_fields(_LOOSE_ENDS, _loose_ends(recap), 2 * FIELD)]
    made = embed(Colour.CAMPAIGN, f"Game session {recap.session}", "", told)
    limits = f"{MOST_LOOSE_ENDS} can be open, of up to {LONGEST_LOOSE_END} characters each"
    lines = [f"These loose ends were not kept, as {limits}:", *map(plain, result.not_kept)] if result.not_kept else []
    return Reply(Message(fit(lines, CONTENT), made, controls=[*buttons(recap), *tying_up(recap)]), result.private)


def tied_up(result: TiedUp) -> Reply:
    """The news, and a way to leave the answer for the next World."""
    note = Button("Note how it ended", OpenHelpForm(FormFor.NOTE))
    return Reply(Message(prose(result.news), controls=[note]), private=False)


def form(result: EpisodeForm) -> Form:
    fields = [
        Field("title", "Title", result.title, longest=LONGEST_TITLE),
        Field("summary", "What happened, for the next World", result.summary, longest=LONGEST_SUMMARY),
        Field("ends", "New loose ends, one a line", result.ends, "Who sent the letter?", longest=LONGEST_LOOSE_ENDS),
    ]
    return Form(f"Game session {result.session}", DescribeEpisode(result.session), fields)
