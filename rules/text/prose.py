"""Finds where a name or description ends and the build goes on, when both are on one line."""

from rules.text.everyday import HEADINGS
from rules.text.tokens import BuildToken, tokens_of
from rules.text.vocabulary import Vocabulary

_LONGEST_PROSE = 600  # well past the longest description
_LEADING_ON = {"at", "by", "for", "from", "her", "his", "in", "of", "on", "the", "their", "to"}


def start_of_build(text: str, vocabulary: Vocabulary, at_least: int) -> int:
    """Where prose gives way to build text: at a heading with a colon, or at a list of names that holds a number.

    It is no sooner than `at_least`, which passes over the character's own name.
    """
    tokens = [token for token in tokens_of(text[:_LONGEST_PROSE]) if token.start >= at_least]
    at, listing = 0, None  # where an unbroken list of names began
    while at < len(tokens):
        start = tokens[at].start
        size, key = vocabulary.known_at(tokens, at)
        follows_mark = text[:start].rstrip(" *_")[-1:] in tuple(".!?,;|•#-") or 0 < at_least >= start - 1
        if at and not follows_mark and tokens[at - 1].text in _LEADING_ON:  # as in `a veteran of Level 9`
            at, listing = at + max(1, size), None
            continue
        stands_out = follows_mark or text[start].isupper()
        after = tokens[at + max(1, size) : at + size + 6]
        if key in HEADINGS and stands_out and _heads_build(after, text[start].isupper(), vocabulary):
            return start if listing is None else listing
        if key in vocabulary.names:
            listing = start if listing is None and follows_mark else listing
            # In the middle of a sentence a name must end it, or lead to another: `a knife 3 inches long` is prose.
            leads_on = len(after) < 2 or after[1].kind == "end" or vocabulary.known_at(after, 1)[1] in vocabulary.names
            chooses = stands_out and vocabulary.names[key] in vocabulary.choosing
            if (stands_out or leads_on) and _is_rated(after, chooses):
                return start if listing is None else listing
        elif tokens[at].kind == "word" and key not in ("a", "and"):
            if follows_mark and _is_rated(after, chooses=False) and vocabulary.is_slip(tokens[at].text):
                return start if listing is None else listing
            listing = None
        at += max(1, size)
    # Names with no numbers are a list only if they follow a whole sentence, and are not a sentence of one word.
    if listing and text[:listing].rstrip(" *_•#-")[-1:] in tuple(".!?") and (text[-1] != "." or "," in text[listing:]):
        return listing
    return len(text)


def _heads_build(after: list[BuildToken], capitalised: bool, vocabulary: Vocabulary) -> bool:
    """Whether a word such as Skills is a heading: it has two of a capital, a colon and a name to follow."""
    has_colon = bool(after) and after[0].kind == "colon"
    has_name = vocabulary.known_at(after, int(has_colon))[1] in vocabulary.names
    return sum((capitalised, has_colon, has_name)) >= 2


def _is_rated(after: list[BuildToken], chooses: bool) -> bool:
    """Whether a name is followed by its number or, if it takes one, its choice."""
    kinds = [token.kind for token in after[:3]]
    if chooses and kinds[:1] in (["group"], ["colon"]):
        return True
    return next((kind for kind in kinds if kind not in ("colon", "group")), "") == "number"
