"""Dice notation: `notation` reads it, `rolling` rolls it, and `odds` gives its exact chances."""
