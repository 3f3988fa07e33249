"""A roll as it was understood: a tree, each part of which can write itself as notation.

Trees are cached and shared, so nothing may change one.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from rules.core import Refusal
from rules.dice.limits import LONGEST_TEXT

Value: TypeAlias = int | Fraction
SelectorKind: TypeAlias = Literal["h", "l", ">", ">=", "<", "<=", "="]

COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})


class Selector(NamedTuple):
    """Which dice a modifier picks: the highest or lowest few, or those above, below or equal to a number."""

    kind: SelectorKind
    number: int


class Modifier(NamedTuple):
    """`k`, `p`, `rr`, `ro`, `ra` or `e` with its selectors, or `mi` or `ma` with its one number.

    Neighbours of one kind, as in `kh1kl1`, are one modifier with several selectors.
    """

    kind: str
    selectors: tuple[Selector, ...]

    def __str__(self) -> str:
        text = ""
        for selector in self.selectors:
            # Only a keep needs its equals sign, since a bare `k2` means the highest two.
            mark = "" if selector.kind == "=" and self.kind != "k" else selector.kind
            text += f"{self.kind}{mark}{selector.number}"
        return text


class Successes(NamedTuple):
    """What a die must show to be counted by `cs`."""

    comparison: str  # >= or <=
    target: int

    def count_in(self, values: list[Value]) -> int:
        if self.comparison == ">=":
            return sum(value >= self.target for value in values)
        return sum(value <= self.target for value in values)

    def __str__(self) -> str:
        return f"cs{self.comparison}{self.target}"


class Number(NamedTuple):
    value: Value
    digits: str

    def __str__(self) -> str:
        return self.digits


@dataclass(slots=True)
class DiceTerm:
    """Dice of one size with their modifiers, such as `4d6kh3`."""

    count: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()
    successes: Successes | None = None
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = f"{self.count}d{'F' if self.faces.start < 0 else len(self.faces)}"
        if self.modifiers or self.successes:
            self.text += f"{''.join(map(str, self.modifiers))}{self.successes or ''}"

    def __str__(self) -> str:
        return self.text


FATE, D20 = range(-1, 2), range(1, 21)


@dataclass(slots=True)
class Group:
    """Parentheses. `(a,)` is a set with one member; `(a)` is not a set."""

    members: tuple["Node", ...]
    is_set: bool
    modifiers: tuple[Modifier, ...] = ()

    @property
    def inner(self) -> "DiceTerm | Group | None":
        """The term whose own dice or members the modifiers pick among, as in `(4d6)kh1`."""
        if self.is_set:
            return None
        member = self.members[0]
        if isinstance(member, Labelled):
            member = member.term
        if isinstance(member, Group) or (isinstance(member, DiceTerm) and not member.successes):
            return member
        return None

    def around(self, members: list[str]) -> str:
        """The notation, given that of the members."""
        comma = "," if self.is_set and len(members) == 1 else ""
        return f"({', '.join(members)}{comma}){''.join(map(str, self.modifiers))}"

    def __str__(self) -> str:
        return self.around([str(member) for member in self.members])


@dataclass(slots=True)
class Labelled:
    """A term with names in brackets, such as `1d6[fire]`."""

    term: Number | DiceTerm | Group
    labels: tuple[str, ...]

    def __str__(self) -> str:
        return str(self.term) + "".join(f"[{label}]" for label in self.labels)


@dataclass(slots=True)
class Signed:
    """A term with + or - signs before it."""

    signs: str
    term: "Node"

    @property
    def factor(self) -> int:
        return -1 if self.signs.count("-") % 2 else 1

    def __str__(self) -> str:
        return f"{self.signs}{self.term}"


@dataclass(slots=True)
class Chain:
    """Operators of one precedence, applied left to right. It is flat so that a long sum needs no deep recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join([f" {operator} {node}" for operator, node in self.rest])


Node: TypeAlias = Number | DiceTerm | Group | Labelled | Signed | Chain


@dataclass(slots=True)
class Expression:
    """All that was typed: a roll, how often to repeat it, its comment, and any further rolls after semicolons."""

    root: Node
    repeat: int
    comment: str
    typed: str = field(compare=False)  # this roll as it was typed, without its comment
    others: tuple["Expression", ...] = ()

    @property
    def comparison(self) -> tuple[Node, str, Node] | None:
        """The two sides and the sign between them, if the whole roll asks a question such as `3d6 >= 10`."""
        root = self.root
        if isinstance(root, Chain) and len(root.rest) == 1 and root.rest[0][0] in COMPARISONS:
            return root.first, *root.rest[0]
        return None

    @property
    def notation(self) -> str:
        """This roll alone, as understood."""
        return f"{self.repeat}x {self.root}" if self.repeat > 1 else str(self.root)

    def __str__(self) -> str:
        """The notation as understood, without comments. It always parses back to the same rolls."""
        rolls = (self, *self.others)
        text = "; ".join([each.notation for each in rolls])
        # Writing `d6+d6` out in full can take it past the limit that it kept to as typed.
        return text if len(text) <= LONGEST_TEXT else ";".join([each.typed for each in rolls])

    def with_comments(self) -> str:
        """Text that parses back to the same rolls, with their comments. Macros' can take it past `LONGEST_TEXT`."""
        rolls = (self, *self.others)
        if not any(each.comment for each in rolls):
            return str(self)
        text = "; ".join([f"{each.notation} # {each.comment}".rstrip() for each in rolls])
        if len(text) > LONGEST_TEXT:
            text = ";".join([f"{each.typed}#{each.comment}" for each in rolls])
        return text

    def for_keeping(self) -> str:
        """`with_comments`, refused if it is too long to be read back."""
        text = self.with_comments()
        if len(text) > LONGEST_TEXT:
            raise Refusal(
                f"Written out with its comments, that is {len(text)} characters long, and at most {LONGEST_TEXT} can"
                " be kept. Give it a shorter comment, after #."
            )
        return text
