"""A roll as it was understood: an immutable tree, each part of which can write itself as notation."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.limits import LONGEST_TEXT

Value: TypeAlias = int | Fraction


class Selector(NamedTuple):
    """Which dice a modifier picks: the highest or lowest few, or those above, below or equal to a number."""

    kind: Literal["h", "l", ">", "<", "="]
    number: int


class Modifier(NamedTuple):
    """`k`, `p`, `rr`, `ro`, `ra` or `e` with its pooled selectors, or `mi` or `ma` with its one number."""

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

    comparison: str
    target: int

    def __str__(self) -> str:
        return f"cs{self.comparison}{self.target}"


class Number(NamedTuple):
    value: Value
    digits: str

    def __str__(self) -> str:
        return self.digits


@dataclass(frozen=True, slots=True)
class DiceTerm:
    count: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()
    successes: Successes | None = None

    def __str__(self) -> str:
        sides = "F" if self.faces.start < 0 else len(self.faces)
        return f"{self.count}d{sides}{''.join(map(str, self.modifiers))}{self.successes or ''}"


FATE = range(-1, 2)


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Labelled:
    term: Number | DiceTerm | Group
    labels: tuple[str, ...]

    def __str__(self) -> str:
        return str(self.term) + "".join(f"[{label}]" for label in self.labels)


@dataclass(frozen=True, slots=True)
class Signed:
    signs: str
    term: "Node"

    @property
    def factor(self) -> int:
        return -1 if self.signs.count("-") % 2 else 1

    def __str__(self) -> str:
        return f"{self.signs}{self.term}"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, applied left to right. It is flat so that a long sum needs no deep recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join([f" {operator} {node}" for operator, node in self.rest])


Node: TypeAlias = Number | DiceTerm | Group | Labelled | Signed | Chain


@dataclass(frozen=True, slots=True)
class Expression:
    root: Node
    repeat: int
    comment: str
    typed: str = field(compare=False)  # without the comment

    def __str__(self) -> str:
        """The notation as understood, without the comment. It always parses back to the same roll."""
        text = f"{self.repeat}x {self.root}" if self.repeat > 1 else str(self.root)
        # Writing `d6+d6` out in full can take it past the limit that it kept to as typed.
        return text if len(text) <= LONGEST_TEXT else self.typed
