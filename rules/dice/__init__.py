"""Dice notation: `notation` reads it, `rolling` rolls it, and `odds` gives its exact chances.

Text passes through `macros`, `spelling`, `tokens`, `parser` and `comments`, in that order, and becomes an `expression`.
If it is refused, `readings` finds what it may have meant.
"""
