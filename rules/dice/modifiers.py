"""Reads the modifiers that follow dice or a set, and turns each shorthand into what it stands for."""

from typing import Literal

from rules.dice.expression import DiceTerm, Modifier, Selector, SelectorKind, Successes
from rules.dice.reader import Reader
from rules.dice.selection import Selection
from rules.dice.tokens import Token

_RANKED: dict[str, tuple[str, Literal["h", "l"]]] = {
    "kh": ("k", "h"),
    "kl": ("k", "l"),
    "dh": ("p", "h"),
    "dl": ("p", "l"),
    "ph": ("p", "h"),
    "pl": ("p", "l"),
}
_SELECTORS: tuple[SelectorKind, ...] = ("h", "l", ">", ">=", "<", "<=", "=")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
ON_SETS = frozenset({"k", "p", *_RANKED})
ON_DICE = ON_SETS | {"d", "rr", "ro", "ra", "e", "!", "mi", "ma"}


def read_keep_or_drop(reader: Reader, modifiers: list[Modifier]) -> None:
    """Takes one of `ON_SETS`, and adds it to `modifiers`."""
    word = reader.take().kind
    if word not in _RANKED:
        _append(modifiers, word, _selector(reader, word))
        return
    kind, rank = _RANKED[word]
    if word in ("ph", "pl") or reader.next.kind in ("whole", "decimal"):
        number = reader.whole(f"{word} needs a whole number of dice, as in 4d6{word}1.")
    else:
        number = 1
    _append(modifiers, kind, Selector(rank, number))


def read_modifier(reader: Reader, modifiers: list[Modifier], count: int, faces: range) -> None:
    """Takes one of `ON_DICE`, and adds it to `modifiers`."""
    if reader.next.kind in ON_SETS:
        read_keep_or_drop(reader, modifiers)
        return
    before, token = reader.last, reader.take()
    if token.kind in ("mi", "ma"):
        bound = reader.whole(f"{token.kind} needs a whole number, as in 4d6{token.kind}3.")
        modifiers.append(Modifier(token.kind, (Selector("=", bound),)))
    elif token.kind == "d":
        _read_bare_drop(reader, modifiers, count)
    elif token.kind == "!":
        _check_exclamation_mark(reader, before)
        _append(modifiers, "e", Selector("=", faces[-1]))
    else:
        _append(modifiers, token.kind, _selector(reader, token.kind))
    _check_it_ends(reader, modifiers[-1], faces, token)


def read_successes(reader: Reader) -> Successes:
    """Takes what follows `cs`."""
    hint = "cs needs >= or <= and a whole number, as in 5d10cs>=8."
    if reader.next.kind not in (">=", "<="):
        raise reader.fault(hint)
    return Successes(reader.take().kind, reader.whole(hint))


def changes_nothing(word: str, number: int, term: DiceTerm) -> bool:
    """Whether a modifier such as `k9` would leave every roll of these dice as it was."""
    if any(modifier.kind in ("e", "ra", "mi", "ma") for modifier in term.modifiers):
        return False
    match word:
        case "k" | "kh" | "kl":
            return number >= term.count
        case "mi":
            return number <= term.faces[0]
        case "ma":
            return number >= term.faces[-1]
    return word in ("p", "e", "rr", "ro", "ra") and number not in term.faces


def _selector(reader: Reader, word: str) -> Selector:
    hint = f"{word} needs a whole number, alone or after h, l, >, < or =, as in 4d6{word}1 or 4d6{word}>4."
    for kind in _SELECTORS:
        if reader.skip(kind):
            return Selector(kind, reader.whole(hint))
    return Selector("h" if word == "k" else "=", reader.whole(hint))


def _append(modifiers: list[Modifier], kind: str, selector: Selector) -> None:
    """Adds a modifier, or joins it to the last one if that is of the same kind."""
    earlier = modifiers.pop().selectors if modifiers and modifiers[-1].kind == kind else ()
    modifiers.append(Modifier(kind, (*earlier, selector)))


def _read_bare_drop(reader: Reader, modifiers: list[Modifier], count: int) -> None:
    """Takes the number of `4d6d1`, unless that seems meant as one more die."""
    token = reader.last
    number = reader.whole("d needs the number of dice to drop, as in 4d6d1. To add dice, put + before them.")
    _append(modifiers, "p", Selector("l", number))
    for modifier in modifiers:
        selection = Selection(modifier.selectors)
        if modifier.kind == "p":
            count -= selection.highest + selection.lowest
        elif modifier.kind == "k" and not selection.by_value:
            count = min(count, selection.highest + selection.lowest)
    if count <= 0:
        raise reader.fault(f"d{number} here would drop every die. To add a die, write + d{number}.", token)
    if token.spaced and number in _USUAL_SIDES:
        raise reader.fault(f"This could add a die or drop {number}. Write + d{number} or dl{number}.", token)


def _check_exclamation_mark(reader: Reader, before: Token) -> None:
    """Refuses the uses of `!` to which other bots give other meanings."""
    if reader.last.spaced or before.kind in ("adv", "dis"):
        raise reader.fault("A ! must touch its dice, as in 2d6!. To start a comment, use #.", reader.last)
    if not reader.next.spaced and reader.next.kind in ("!", "whole", "decimal", "<", "<=", ">", ">=", "="):
        raise reader.fault(
            "A ! explodes on the highest face and takes nothing after it. "
            "Write 1d6e>4 to explode on other faces, or 1d6! > 4 to compare the total."
        )


def _check_it_ends(reader: Reader, modifier: Modifier, faces: range, token: Token) -> None:
    """Refuses a reroll or explosion that would go on for ever."""
    if modifier.kind == "rr" and modifier.selectors[-1].kind in ("h", "l"):
        raise reader.fault("Some die is always highest or lowest, so rr would never end. Use ro to reroll once.", token)
    if modifier.kind in ("rr", "e") and Selection(modifier.selectors).covers(faces):
        action = "be rerolled" if modifier.kind == "rr" else "explode"
        raise reader.fault(f"Every face would {action}, so the roll would never end. Leave out at least one.", token)
