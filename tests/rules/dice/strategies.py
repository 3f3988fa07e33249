"""Text for property tests."""

from hypothesis import strategies as st


def joined(*parts):
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts)).map("".join)


def some(part, most, between=""):
    return st.lists(part, max_size=most).map(between.join)


def one_of(words):
    return st.sampled_from(words.split())


def numbers(low, high):
    return st.integers(low, high).map(str)


_keeps = joined(one_of("kh kl k> k< p ph pl p> p<"), numbers(0, 4))
_changes = joined(one_of("rr rr< rr> ro ro< roh rol ra ra> ral e e> e< eh el mi ma"), numbers(0, 5))
_labels = st.sampled_from(["", "", "", "[fire]", " [a][b c]"])
_dice = joined(numbers(0, 5), "d", one_of("2 4 6 8 20"), some(_keeps | _changes, 3))


def _compound(inner):
    return st.one_of(
        joined(inner, st.sampled_from(["+", " - ", "*", "//", " % ", "==", "!=", " < ", "<=", ">", ">="]), inner),
        joined(one_of("- +"), inner),
        joined("(", some(inner, 3, ","), ")", some(_keeps, 2), _labels),
        joined("(", inner, one_of(") ,)"), some(_keeps, 2)),
    )


# Notation that the d20 library reads as we do: no `/`, `d%`, bare `k` or decimals that binary fractions would round.
shared_notation = st.recursive(joined(_dice | numbers(0, 12) | one_of("1.5 .25"), _labels), _compound, max_leaves=5)

small_terms = joined(
    numbers(1, 3),
    one_of("d2 d3 dF"),
    some(joined(one_of("kh kl k= k> p ph pl rr ro ro< roh rol ra rah e mi ma"), numbers(0, 3)), 3),
    st.sampled_from(["", "", "cs>=2", "cs<=1"]),
)

_additions = joined(
    st.sampled_from(["", "", "3x ", "50#"]),
    one_of("d20 D% 4dF 4d6 3D8 (2d6,1.50) 100d6"),
    some(one_of("! k2 K=2 kh dl d1 ro=1 ra>3 adv dis cs>=3 [*_`] x2 ×.5 /3 −1 +d20"), 4),
    st.sampled_from(["", " adv", " to *hit*", " # 2d6 ~~"]),
)
_fragments = one_of(
    "0 1 2 6 20 999999999 . d d20 dF % k kh p rr ro e ! mi cs h l x × adv ( ) , [ ] + - − * / < >= = # ` İ ５ a <@1>"
)
any_text = st.one_of(
    st.text(max_size=30),
    some(_fragments | st.just(" "), 14),
    joined(shared_notation, some(_fragments | st.just(" "), 4)),
    _additions,
)
