"""The grammar: builds the tree from tokens, by recursive descent."""

from rules.dice.comments import misplaced
from rules.dice.expression import (
    COMPARISONS,
    D20,
    FATE,
    Chain,
    DiceTerm,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
    Selector,
    Signed,
)
from rules.dice.limits import DEEPEST_NESTING, MOST_DICE, MOST_SIDES
from rules.dice.modifiers import ON_DICE, ON_SETS, read_keep_or_drop, read_modifier, read_successes
from rules.dice.reader import Reader
from rules.dice.tokens import Token

_COMPARISON, _SUM, _PRODUCT = 1, 2, 3
_PRECEDENCE = {
    **dict.fromkeys(COMPARISONS, _COMPARISON),
    **dict.fromkeys(("+", "-"), _SUM),
    **dict.fromkeys(("*", "/", "//", "%"), _PRODUCT),
}
_ADVANTAGE = {"adv": Modifier("k", (Selector("h", 1),)), "dis": Modifier("k", (Selector("l", 1),))}
_AFTER_DICE = ON_DICE | {"cs", *_ADVANTAGE}


class Parser(Reader):
    """Reads one expression. `advantage` is the word, if any, to apply to its first 1d20."""

    def __init__(self, text: str, tokens: list[Token], repeat: int, advantage: Token | None = None) -> None:
        super().__init__(text, tokens)
        self.last_dice: DiceTerm | None = None
        self.advantage_word: Token | None = None
        self._unused_advantage = advantage
        self._repeat = repeat
        self._dice = 0
        self._depth = 0

    def expression(self) -> Node:
        root = self._chain(_COMPARISON)
        self._note_advantage()
        if self.advantage_word and self.next.kind in _PRECEDENCE:
            raise misplaced(self.text, self.advantage_word)
        if word := self._unused_advantage:
            hint = "To roll other dice twice, write (2d6, 2d6)kh1 for the higher, or kl1 for the lower."
            raise self.fault(f"{word.text} needs a 1d20 to roll twice. {hint}", word)
        return root

    def _chain(self, loosest: int) -> Node:
        """Terms joined by operators that bind at least as tightly as `loosest`."""
        node = self._signed() if self.next.kind in ("+", "-") else self._labelled()
        while (precedence := _PRECEDENCE.get(self.next.kind, 0)) >= loosest:
            rest = []
            while _PRECEDENCE.get(self.next.kind) == precedence:
                rest.append((self.take().kind, self._chain(precedence + 1)))
            node = Chain(node, tuple(rest))
        return node

    def _signed(self) -> Signed:
        signs = ""
        while self.next.kind in ("+", "-"):
            signs += self.take().kind
        return Signed(signs, self._labelled())

    def _labelled(self) -> Node:
        first = self.next
        term = self._term()
        if self.next.kind != "label":
            return term
        labels = []
        while self.next.kind == "label":
            labels.append(self.take().text[1:-1])
        if isinstance(term, DiceTerm) and term.faces == D20 and (first.kind == "d" or int(first.text) == 1):
            self._note_advantage()
        return Labelled(term, tuple(labels))

    def _term(self) -> Number | DiceTerm | Group:
        first = self.next
        if first.kind == "(":
            return self._group()
        if first.kind in ("d", "df"):
            return self._dice_term(1, first)
        if first.kind == "decimal":
            decimal = self.decimal()
            if self.next.kind in ("d", "df"):
                raise self.fault("Dice come in whole numbers. To scale a roll, multiply it, as in 1d6 * 1.5.", first)
            return decimal
        number = self.whole("Dice or a number should come here, as in 1d20 + 5. A comment goes after the roll.")
        return self._dice_term(number, first) if self.next.kind in ("d", "df") else Number(number, str(number))

    def _group(self) -> Group:
        opening = self.take()
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            raise self.fault(f"Parentheses can nest at most {DEEPEST_NESTING} deep. Remove some.", opening)
        members = []
        commas = False
        while self.next.kind != ")":
            members.append(self._chain(_COMPARISON))
            if not self.skip(","):
                break
            commas = True
        if self.next.kind == "end":
            raise self.fault("A parenthesis is still open. Close it with ) before any comment.")
        if not self.skip(")"):
            raise misplaced(self.text, self.next)
        self._depth -= 1
        modifiers: list[Modifier] = []
        while self.next.kind in ON_SETS:
            read_keep_or_drop(self, modifiers)
        return Group(tuple(members), commas or not members, tuple(modifiers))

    def _dice_term(self, count: int, first: Token) -> DiceTerm:
        faces = self._faces()
        modifiers: list[Modifier] = []
        lone_d20 = count == 1 and faces == D20
        if lone_d20 and self._unused_advantage:
            count = 2
            modifiers.append(_ADVANTAGE[self._unused_advantage.kind])
            self._unused_advantage = None
        self._dice += count * self._repeat
        if self._dice > MOST_DICE:
            raise self.fault(f"A roll can use at most {MOST_DICE:,} dice, counting repeats. Roll fewer.", first)
        successes = None
        while self.next.kind in _AFTER_DICE:
            if self.next.kind in _ADVANTAGE:
                if not lone_d20:
                    break
                self._note_advantage()
            elif successes:
                raise self.fault("cs must be the last modifier. Put the others before it, as in 5d10!cs>=8.")
            elif self.skip("cs"):
                successes = read_successes(self)
            else:
                read_modifier(self, modifiers, count, faces)
        self.last_dice = DiceTerm(count, faces, tuple(modifiers), successes)
        return self.last_dice

    def _faces(self) -> range:
        if self.take().kind == "df":
            return FATE
        sides = 100 if self.skip("%") else self.whole("Dice need a whole number of sides, as in 2d6, d% or 4dF.")
        if not 1 <= sides <= MOST_SIDES:
            raise self.fault(f"A die can have from 1 to {MOST_SIDES:,} sides. Choose a number in between.", self.last)
        return range(1, sides + 1)

    def _note_advantage(self) -> None:
        """Takes an adv or dis if one comes next. It is applied by a second reading, as it follows its die."""
        while self.next.kind in _ADVANTAGE:
            if self.advantage_word:
                raise self.fault("A roll takes only one adv or dis. Remove this one, or both if they cancel out.")
            self.advantage_word = self.take()
